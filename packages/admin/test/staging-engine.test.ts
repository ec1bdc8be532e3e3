import { expect, it } from 'vitest';
import { tablesOf } from '../src/staging/rows.js';
import { runStatement } from '../src/staging/sql/run.js';

const tables = tablesOf({ sources: { shop: { url: 'sqlite:shop.db' } } });
const run = (sql: string) => runStatement({ sql, limit: 10, tables, auditFile: '' });

it.each([
  'PRAGMA writable_schema = ON',
  "ATTACH ':memory:' AS other",
  'DROP TABLE sources',
  'CREATE TEMP TABLE t (a)',
  'ALTER TABLE sources ADD COLUMN url TEXT',
  'VACUUM',
  'REINDEX',
  'ANALYZE',
  'BEGIN',
  'SAVEPOINT a',
  "SELECT load_extension('none')",
  'SELECT * FROM pragma_database_list',
  "SELECT count(*) FROM 'PRAGMA_table_list'",
  'DELETE FROM query_executions',
])('the engine itself refuses %s', (sql) => {
  expect(() => run(sql)).toThrow(/is not allowed|is read-only/);
});

it.each(["x'00'", '1e999'])('rejects %s, which no config can hold', (value) => {
  expect(() => run(`UPDATE sources SET limits_rows = ${value}`)).toThrow(/CHECK constraint/);
});

it('lets JSON table functions through', () => {
  expect(run("SELECT value FROM json_each('[1, 2]')")).toMatchObject({ rows: [[1], [2]], rows_affected: 0 });
});
