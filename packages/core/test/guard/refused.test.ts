import { describe, expect, it } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';
import { words } from '../../src/guard/dialects/common.js';
import { loadDialect } from '../../src/guard/dialects/index.js';
import { DIALECT_NAMES } from '../../src/guard/dialects/names.js';
import { casesIn, linesOf } from '../cases/index.js';
import { shopReviewer } from '../cases/shop.js';

const [refused, hidden] = [casesIn('refused'), linesOf('hidden-reads')];
const OFFLINE_RULES = ['read_only', 'unparseable', 'recon'];

describe.each(DIALECT_NAMES)('%s', async (name) => {
  const [guard, review] = await Promise.all([loadGuard(name), shopReviewer(name)]);
  const own = refused.filter(({ dialect }) => dialect === name);

  it.each([...new Set(own.map(({ file }) => file))])('refuses by %s', (rule) => {
    const wrong = own
      .filter(({ file }) => file === rule)
      .flatMap(({ title, sql }) => {
        const verdicts = [review(sql), ...(OFFLINE_RULES.includes(rule) ? [guard.check(sql)] : [])];
        const other = verdicts.find(({ refusal }) => refusal?.rule !== rule || /not be analysed/.test(refusal.detail));
        return other ? `${title}: ${sql} (${other.refusal?.rule ?? 'accepted'} ${other.refusal?.detail ?? ''})` : [];
      });
    expect(wrong).toEqual([]);
  });

  it('refuses every hidden read when only pub is allowed', () => {
    const cases = hidden.filter(({ dialect }) => dialect === name || (dialect === 'mysql' && name === 'mariadb'));
    expect(guard.check('SELECT x FROM pub', ['pub'])).toEqual({ accepted: ['pub'] });
    expect(cases.filter(({ sql }) => !guard.check(sql, ['pub']).refusal)).toEqual([]);
  });

  it('names only the offending tables', () => {
    const sql = 'SELECT 1 FROM pub, secret, absent';
    for (const { refusal } of [review(sql), guard.check(sql, ['pub'])]) {
      expect(refusal?.detail).toBe('These tables are not available: secret, absent.');
    }
  });

  it('lets the owner allow a function, but none that read_only refuses', async () => {
    const { builtins } = await loadDialect(name);
    const unsafe = [...words(builtins.unsafe)].filter((word) => /^\w+$/.test(word));
    const allowing = await shopReviewer(name, { functions: { allow: ['margin'] } });
    expect(allowing('SELECT margin(x) FROM pub').refusal).toBeUndefined();
    const everything = await shopReviewer(name, { functions: { allow: ['*'] } });
    expect(unsafe.filter((word) => everything(`SELECT ${word}(x) FROM pub`).refusal?.rule !== 'read_only')).toEqual([]);
  });
});

it('points EXPLAIN to explain_sql, and names an export', async () => {
  const explain = (await loadGuard('mysql')).check('EXPLAIN ANALYZE SELECT count(*) FROM parcels');
  expect(explain.refusal?.remediation).toContain('explain_sql');
  const snowflake = await loadGuard('snowflake');
  expect(snowflake.check('SELECT doc:route.city::string FROM scans')).toEqual({ accepted: ['scans'] });
  expect(snowflake.check('COPY INTO @outbox FROM parcels').refusal?.detail).toContain('export');
});

it("lets the owner allow an extension's operators and types, and a schema named sys", async () => {
  const sql = "SELECT x::vector <=> '[1]' FROM sys.pub";
  const tables = { 'sys.pub': {} };
  expect((await shopReviewer('postgres', { tables }))(sql).refusal?.detail).toMatch(/<=>, vector/);
  const allowing = await shopReviewer('postgres', {
    tables,
    operators: { allow: ['<=>'] },
    types: { allow: ['vector'] },
  });
  expect(allowing(sql).refusal).toBeUndefined();
});

it('takes a BigQuery wildcard table only if all that it matches is in scope', async () => {
  const review = await shopReviewer('bigquery');
  expect(review('SELECT id FROM `shop.order*`').refusal).toBeUndefined();
  expect(review('SELECT x FROM `shop.sec*`').refusal?.rule).toBe('table_scope');
  const guard = await loadGuard('bigquery');
  expect(guard.check('SELECT x FROM `d.events_2025*`', ['d.events_*']).refusal).toBeUndefined();
  expect(guard.check('SELECT x FROM `d.events_*`', ['d.events_2025*']).refusal?.rule).toBe('table_scope');
});

it.each(['snowflake', 'databricks'] as const)('%s keeps the mask of a column with the alias ISNULL', async (name) => {
  const verdict = (await shopReviewer(name))('SELECT email isnull FROM people');
  expect(verdict).toMatchObject({ accepted: { masks: { columns: [{ mask: 'redact' }] } } });
});
