import { expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';
import { DIALECT_NAMES } from '../src/guard/dialects/names.js';
import { filterSql } from '../src/guard/policy/attributes.js';
import { loadLanguage } from '../src/guard/resolve/language.js';

/** A filter as the engine gets it, less the table's alias and the quotes around names; or the policy's problem. */
async function compiled(name, filter, x = 'aB1') {
  const [guard, { dialect }] = await Promise.all([loadGuard(name), loadLanguage(name)]);
  const stored = (text) => (dialect.naming.folding === 'upper' ? text.toUpperCase() : text);
  const columns = [
    { name: 'owner', type: 'varchar(9)', collation: 'blind' },
    { name: 'code', type: 'char(4)' },
    { name: 'id', type: 'integer' },
  ].map((column) => ({ ...column, name: stored(column.name), nullable: true }));
  const tables = [{ schema: 's', name: stored('t'), kind: 'table', columns }];
  const policy = guard.bind({ tables: { t: { filter } } }, { searchPath: [{ schema: 's' }], tables });
  const [{ parts } = {}] = policy.filters.values();
  if (!parts) return policy.problems[0];
  return filterSql(parts, { x }, dialect)
    .replace(/moat__t0\.["`[](\w+)["`\]]/g, (_, column) => column.toLowerCase())
    .replace(/\s+/g, ' ')
    .replace(/^\(|\s*\)$/g, '');
}

const BINARY = "CAST(CONVERT(owner USING utf8mb4) AS BINARY) = CAST(CONVERT('aB1' USING utf8mb4) AS BINARY)";
const EXACT = {
  postgres: `CAST(owner AS pg_catalog.text) COLLATE pg_catalog."C" = CAST('aB1' AS pg_catalog.text) COLLATE pg_catalog."C"`,
  mysql: BINARY,
  mariadb: BINARY,
  sqlite: "CAST(owner AS TEXT) COLLATE BINARY = CAST('aB1' AS TEXT) COLLATE BINARY",
  duckdb: "system.main.encode(CAST(owner AS VARCHAR)) = system.main.encode(CAST('aB1' AS VARCHAR))",
  trino: "CAST(owner AS varchar) = CAST('aB1' AS varchar)",
  sqlserver:
    "CAST(CAST(owner AS nvarchar(max)) AS varbinary(max)) = CAST(CAST('aB1' AS nvarchar(max)) AS varbinary(max))",
  oracle: "NLSSORT(TO_NCHAR(owner), 'NLS_SORT=BINARY') = NLSSORT(TO_NCHAR('aB1'), 'NLS_SORT=BINARY')",
  snowflake: "COLLATE(owner, '') = COLLATE('aB1', '')",
  bigquery: "CAST(owner AS BYTES) = CAST('aB1' AS BYTES)",
  redshift: "MD5(owner) = MD5('aB1')",
  databricks: "CAST(owner AS BINARY) = CAST('aB1' AS BINARY)",
};

const tight = (sql) => sql.replace(/\( /g, '(').replace(/ \)/g, ')');

test.for(DIALECT_NAMES)('on %s, a match that admits rows is made exact, and no other', async (name) => {
  expect(tight(await compiled(name, 'owner = :x'))).toBe(`(owner = 'aB1' AND ${EXACT[name]})`);
  expect(await compiled(name, 'owner <> :x')).toBe("owner <> 'aB1'");
  expect(await compiled(name, 'id = :x', '7')).toBe('id = 7');
  expect(await compiled(name, 'id = :x', '07')).toBe('id = NULL');
  expect(tight(await compiled(name, 'CASE WHEN owner = :x THEN 1 END = 1'))).toBe(
    `(CASE WHEN owner = 'aB1' THEN 1 END = 1) AND (CASE WHEN (owner = 'aB1' AND ${EXACT[name]}) THEN 1 END = 1)`,
  );
  for (const filter of ['owner LIKE :x', 'owner IN (:x)', ':x IN (SELECT owner FROM t)', 'lower(owner) = lower(:x)']) {
    expect(await compiled(name, filter), filter).toMatch(/'aB1'.* AND .*'aB1'/);
  }
});

test('the padding of a char column is no part of its value', async () => {
  expect(await compiled('sqlserver', 'code = :x')).toContain('CAST(CAST(RTRIM(code) AS nvarchar(max))');
});

test('a problem with a filter quotes none of it', async () => {
  const problem = await compiled('mysql', "canary(:canary) = 'canary'");
  expect(problem.severity).toBe('fatal');
  expect(problem.message).not.toContain('canary');
});

test.for(['postgres', 'mysql', 'sqlite', 'duckdb'])(
  'on %s, an attribute cannot reach a join by USING',
  async (name) => {
    const filter = 'id IN (SELECT id FROM t JOIN (SELECT CAST(:x AS char(3)) AS owner) z USING (owner))';
    expect(JSON.stringify(await compiled(name, filter))).toMatch(/could ignore case/);
  },
);
