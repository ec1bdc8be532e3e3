import { describe, expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';
import { DIALECT_NAMES } from '../src/guard/dialects/names.js';

const TEXT_TYPES = {
  bigquery: 'STRING',
  databricks: 'string',
  oracle: 'VARCHAR2(20)',
  duckdb: 'VARCHAR',
  postgres: 'text',
};
const WHOLE_TYPES = { bigquery: 'INT64', oracle: 'NUMBER(10)', snowflake: 'NUMBER(38,0)' };

/** Judges a change to the filter of `t`, in which `secret` is hidden and `mail` is masked. */
async function judge(dialect, before, after, hidden = 'secret') {
  const guard = await loadGuard(dialect);
  const stored = (name) => (dialect === 'oracle' || dialect === 'snowflake' ? name.toUpperCase() : name);
  const columns = (type, ...names) => names.map((name) => ({ name: stored(name), type, nullable: true }));
  const table = (name) => ({
    schema: 's',
    name: stored(name),
    kind: 'table',
    columns: [
      ...columns(WHOLE_TYPES[dialect] ?? 'integer', 'org', 'a', 'b', hidden),
      ...columns(TEXT_TYPES[dialect] ?? 'varchar(20)', 'note', 'mail'),
    ],
  });
  const rule = { filter: before, columns: { [hidden]: { hidden: true }, mail: { mask: 'redact' } } };
  const policy = guard.bind({ tables: { t: rule } }, { searchPath: [{ schema: 's' }], tables: ['t', 'u'].map(table) });
  expect(policy.tables).toHaveLength(1);
  return guard.narrowing(policy, policy.tables[0], after);
}

const FIRST = [
  ['a = 1', true],
  ["a IN (1, -2, :mine) OR NOT (note LIKE 'x%' AND b IS NULL)", true],
  ['a BETWEEN 1 AND b', true],
  ['a = TRUE OR b = false', true],
  ['t.a <> 1 /* secret */ -- (SELECT 1)', true],
  ["note = 'secret) OR f('", true],
  ['secret = 1', false],
  ['t.secret IS NULL', false],
  ["mail = 'ann@a.test'", false],
  ['a BETWEEN 1 AND secret', false],
  ['missing = 1', false],
  ['t IS NULL', false],
  ['abs(a) = 1', false],
  ['note = current_user', false],
  ['a IN (SELECT a FROM u)', false],
  ['EXISTS (SELECT 1 FROM t)', false],
  ['CASE WHEN a = 1 THEN secret END = 1', false],
  ['a = 1) OR (b = 1', false],
  ['a = = 1', false],
] as const;

const OLD = 'org = :org';
const CHANGED = [
  [OLD, 'org = :org AND a IS NULL', true],
  [OLD, '(a IS NULL OR b IS NULL) AND ((org = :org)) -- OR 1 = 1', true],
  [OLD, 'org = :org AND a BETWEEN b AND :most', true],
  ['org = :org OR a = 1', '(org = :org OR a = 1) AND b IS NULL', true],
  ['a BETWEEN 1 AND 5 AND secret = 1', 'secret = 1 AND b IS NULL AND a BETWEEN 1 AND 5', true],
  ['org IN (SELECT org FROM u)', 'org IN (SELECT org FROM u) AND a IS NULL', true],
  [OLD, 'org = :org AND a IS NULL OR b IS NULL', false],
  [OLD, 'org = :org AND note LIKE note', false],
  [OLD, 'b IS NULL OR a IS NULL AND org = :org', false],
  ['org = :org OR a = 1', 'org = :org OR a = 1 AND b IS NULL', false],
  ['org = :org AND a = 1', 'org = :org', false],
  [OLD, 'NOT (org = :org AND a IS NULL)', false],
  [OLD, 'NOT org = :org AND a IS NULL', false],
  [OLD, 'org = :orgs AND a IS NULL', false],
  [OLD, 'org = :own AND a IS NULL', false],
  [OLD, "org = '' AND a IS NULL", false],
  [OLD, "note <> ' AND org = :org AND '", false],
  [OLD, 'a IS NULL -- AND org = :org', false],
  [OLD, 'a IS NULL /* AND org = :org */', false],
  [OLD, 'org = :org) OR (a IS NULL', false],
  [OLD, 'a BETWEEN b AND org = :org', false],
  [OLD, 'CASE WHEN a IS NULL AND org = :org AND b IS NULL THEN 1 ELSE 1 END = 1', false],
  ["note = 'a'", "note = 'A' AND a IS NULL", false],
  ["note = 'a b'", "note = 'a  b' AND a IS NULL", false],
  [OLD, 'org = :org AND secret IS NULL', false],
  [OLD, 'org = :org AND a IN (SELECT a FROM u)', false],
  [OLD, "org = :org AND note = 'Ann'", false],
  [OLD, 'org = :org AND a = 1', false],
] as const;

describe.each(DIALECT_NAMES)('on %s', (dialect) => {
  test.each(FIRST)('a first filter of %s narrows: %s', async (filter, narrows) => {
    expect((await judge(dialect, undefined, filter)) !== undefined).toBe(narrows);
  });

  test.each(CHANGED)('%s to %s narrows: %s', async (before, after, narrows) => {
    expect((await judge(dialect, before, after)) !== undefined).toBe(narrows);
  });
});

test.each([
  ['postgres', undefined, '"a" = 1', true],
  ['postgres', undefined, 'note = "secret"', false],
  ['postgres', undefined, 'note = $$ secret $$', true],
  ['postgres', undefined, "note = '\\' OR secret = 1 --'", false],
  ['postgres', OLD, 'a IS NULL /* /* */ AND org = :org -- */', false],
  ['postgres', '1 / a = 1', '1 / a = 1 AND b IS NULL', false],
  ['mysql', undefined, '`a` = 1', true],
  ['mysql', undefined, '`secret` = 1', false],
  ['mysql', undefined, 'a = 1 /*! OR secret = 1 */', false],
  ['mysql', undefined, 'a = @v', false],
  ['mysql', OLD, 'org = :org AND a IS NULL || b IS NULL', false],
  ['mysql', OLD, 'org = :org AND a IS NULL XOR b IS NULL', false],
  ['mysql', OLD, 'a IS NULL # AND org = :org', false],
  ['sqlite', undefined, 'a IS TRUE', true],
  ['sqlite', undefined, 'note = "secret"', false],
  ['sqlite', undefined, 'a IN u', false],
  ['sqlite', undefined, 'rowid = 1', false],
  ['sqlserver', undefined, '[a] = 1', true],
  ['sqlserver', undefined, '[secret] = 1', false],
  ['sqlserver', OLD, 'org = :org AND note = a', false],
  ['bigquery', undefined, 'note = "secret"', true],
])('on %s, %s to %s narrows: %s', async (dialect, before, after, narrows) => {
  expect((await judge(dialect, before, after)) !== undefined).toBe(narrows);
});

test('a word that SQLite would take for a hidden column is no literal', async () => {
  expect(await judge('sqlite', undefined, 'a = true', 'true')).toBeUndefined();
});

test('only the attributes of new conditions are reported', async () => {
  expect(await judge('postgres', OLD, 'a IN (:mine) AND org = :org')).toEqual({ attributes: ['mine'] });
});
