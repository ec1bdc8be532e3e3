import { describe, expect, test } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';
import type { CatalogColumn, CatalogTable } from '../../src/guard/model/catalog.js';
import type { SourceRules, TableRule } from '../../src/guard/model/rules.js';
import { oneLine } from '../cases/rewriter.js';

const guard = await loadGuard('bigquery');

const column = (name: string, type: string, invisible?: boolean): CatalogColumn => ({
  name,
  type,
  nullable: true,
  invisible,
});
const STORED = [column('org', 'INT64'), column('qty', 'INT64'), column('pin', 'STRING')];
const PARTITIONS = [column('_PARTITIONTIME', 'TIMESTAMP', true), column('_PARTITIONDATE', 'DATE', true)];
const RULE: TableRule = { filter: 'org = :org', columns: { pin: { hidden: true } } };

function table(name: string, columns = STORED, more: Partial<CatalogTable> = {}): CatalogTable {
  return { schema: 's', name, kind: 'table', columns: columns.map((each) => ({ ...each })), ...more };
}

/** Gives the rewritten query without its backticks, or the rule that refused it. */
function reviewer(rules: SourceRules, tables: CatalogTable[], attributes = { org: 7 }) {
  const policy = guard.bind(rules, { searchPath: [{ schema: 's' }], tables });
  return (sql: string) => {
    const { accepted, refusal } = guard.review(sql, policy, { attributes, params: [] });
    return refusal?.rule ?? oneLine(accepted.sql).replaceAll('`', '');
  };
}

describe('a protected table that is partitioned by ingestion time', () => {
  const under = (rule: TableRule) => reviewer({ tables: { logs: rule } }, [table('logs', [...STORED, ...PARTITIONS])]);

  test.for<TableRule>([
    { columns: { _PARTITIONTIME: { hidden: true } } },
    { columns: { _PARTITIONDATE: { hidden: true } } },
    { columns: { _PARTITIONDATE: { mask: 'year' } } },
    { columns: { qty: {} }, other_columns: 'hidden' },
  ])('has neither pseudo-column under %j', (rule) => {
    const rules = PARTITIONS.map(({ name }) => under(rule)(`SELECT ${name} AS loaded FROM logs`));
    expect(rules).toEqual(['column_scope', 'column_scope']);
  });

  test('has a pseudo-column that is listed beside other_columns', () => {
    const listed = under({ columns: { qty: {}, _PARTITIONDATE: {} }, other_columns: 'hidden' });
    expect(listed('SELECT _PARTITIONDATE AS loaded FROM logs')).toBe(
      'SELECT _PARTITIONDATE AS loaded FROM (SELECT moat__t0._PARTITIONDATE FROM s.logs moat__t0) logs',
    );
  });

  test("still lacks the path of a row's file", () => {
    const files = table('logs', [...STORED, column('_FILE_NAME', 'STRING', true)]);
    expect(reviewer({ tables: { logs: RULE } }, [files])('SELECT _FILE_NAME AS f FROM logs')).toBe('column_scope');
  });
});

describe('a wildcard over protected shards', () => {
  const SHARDS = [table('events_1'), table('events_2')];
  const ALIKE = { tables: { events_1: RULE, events_2: RULE } };

  test("needs the filter's attribute", () => {
    expect(reviewer(ALIKE, SHARDS, {})('SELECT qty FROM `s.events_*`')).toBe('missing_attribute');
  });

  test('keeps a mask', () => {
    const masked: TableRule = { columns: { pin: { mask: 'last4' } } };
    const under = reviewer({ tables: { events_1: masked, events_2: masked } }, SHARDS);
    expect(under('SELECT pin FROM `s.events_*` e')).toBe(
      under('SELECT pin FROM s.events_1 e').replace('events_1', 'events_*'),
    );
    expect(under("SELECT qty FROM `s.events_*` WHERE pin = '1'")).toBe('sensitive_column');
  });

  test('has a column that only the newer shard has', () => {
    const grown = [table('events_1'), table('events_2', [...STORED, column('tag', 'STRING')])];
    expect(reviewer(ALIKE, grown)('SELECT tag FROM `s.events_*` e')).toBe(
      'SELECT tag FROM (SELECT moat__t0.tag FROM s.events_* moat__t0 WHERE (moat__t0.org = 7)) AS e',
    );
  });

  test.for<[string, TableRule | undefined, CatalogTable?]>([
    ['is out of scope', undefined],
    ['is open', {}],
    ['has no filter', { columns: RULE.columns }],
    ['has another filter', { ...RULE, filter: 'qty = :org' }],
    ['shows the hidden column', { filter: RULE.filter }],
    ['masks the hidden column', { ...RULE, columns: { pin: { mask: 'last4' } } }],
    ['hides a further column', { ...RULE, columns: { ...RULE.columns, qty: { hidden: true } } }],
    ['is a view', RULE, table('events_2', STORED, { kind: 'view' })],
    ['has another type for a column', RULE, table('events_2', STORED.with(1, column('qty', 'STRING')))],
  ])('is refused if one shard %s', ([, rule, shard = table('events_2')]) => {
    const rules = { tables: { events_1: RULE, ...(rule && { events_2: rule }) } };
    for (const tables of [
      [table('events_1'), shard],
      [shard, table('events_1')],
    ])
      expect(reviewer(rules, tables)('SELECT org FROM `s.events_*`')).toBe('table_scope');
  });
});
