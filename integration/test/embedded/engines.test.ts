import { openUngated, type Ungated } from '@sqlmoat/core/testing';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';

const BAD_PARAMETERS = { failure: { kind: 'syntax', code: 'parameters' } };

describe('SQLite', () => {
  let source: Ungated;
  useDatabase('sqlite', async ({ admin, url }) => {
    await admin("CREATE TABLE t (id INT, loose); INSERT INTO t VALUES (1, 'a'), (2, 2.5)");
    source = openUngated(sqlite, { url });
    return () => source.close();
  });

  test.each([
    ['?, ?', [1, 'b'], [1, 'b']],
    ['?2, ?1, ?', [1, 'b', 3], ['b', 1, 3]],
    ['$2, $1, $2', [1, 'b'], ['b', 1, 'b']],
    [':a, ?, :a, @b', [1, 'b', null], [1, 'b', 1, null]],
    ['\'?\' AS "?", ? AS [:a]', [true], ['?', 1]],
    ['typeof(?), typeof(?)', [5_000_000_000, 0.5], ['integer', 'real']],
  ])('binds %s by position', async (list, params, row) => {
    expect(await source.run(`SELECT ${list}`, { params })).toMatchObject({ data: { rows: [row] } });
  });

  test.each([[[]], [[1, 2]], [['a\0b']], [[1e-20]]])('does not bind %j to one placeholder', async (params) => {
    expect(await source.run('SELECT ?', { params })).toMatchObject(BAD_PARAMETERS);
  });

  test('never reads a double-quoted name as a string', async () => {
    expect(await source.run('SELECT "nope" FROM t')).toMatchObject({ failure: { kind: 'column_not_found' } });
  });

  test.each([1, 2, 3])('gives column types that do not depend on row %i', async (id) => {
    expect(await source.run(`SELECT id, loose, loose + 1 FROM t WHERE id = ${id}`)).toMatchObject({
      data: { columns: [{ type: 'INT' }, { type: 'ANY' }, { type: 'ANY' }] },
    });
  });
});

describe('DuckDB', () => {
  let source: Ungated;
  const db = useDatabase('duckdb', async ({ admin, url }) => {
    await admin(`CREATE SCHEMA "it's"; CREATE MACRO "it's".twice(x) AS x * 2; CREATE MACRO listing() AS TABLE SELECT 1;
      CREATE MACRO duckdb_tables() AS TABLE SELECT 1; CREATE TABLE t (id INT)`);
    source = openUngated(duckdb, { url });
    return () => source.close();
  });

  test.each([
    ['?, ?', [1, 'b'], [1, 'b']],
    ['$2, $1, $2', [1, 'b'], ['b', 1, 'b']],
    ['$b, $a, $b', [1e300, null], [1e300, null, 1e300]],
    ["DATE '2025-07-02' > ?, ?", ['2025-07-01', 5_000_000_000], [true, 5_000_000_000]],
  ])('binds %s by position', async (list, params, row) => {
    expect(await source.run(`SELECT ${list}`, { params })).toMatchObject({ data: { rows: [row] } });
  });

  test('does not bind across a gap in the numbers', async () => {
    expect(await source.run('SELECT $1, $3', { params: [1, 2] })).toMatchObject(BAD_PARAMETERS);
  });

  test.each([
    `['a', 'b c', 'it''s', '', NULL, 'null', 'a,b', ' x', 'a\\b', 'a"', 'a=b']`,
    "{a: 1.0::DOUBLE, 'b c': [1e100, 'nan'::DOUBLE, 1e-5, 1e15, 1e16], '1': 1.1::FLOAT}",
    "MAP {'a': DATE '2020-01-01', 'b,': NULL}",
    "(1, 'a', row(2))",
    "['\\x00a'::BLOB]",
    "[union_value(k := 'a,b')]",
    "{a: [1, 2], b: 'x,y'}::VARIANT",
    `{list: ['{"a": 1}'::JSON], one: '{"a": 1}'::JSON}`,
    "[[TIMESTAMP '2020-01-01 10:00:00'], [], NULL]",
    "['infinity'::DATE, '0044-03-15 (BC)'::DATE]::DATE[2]",
    "'1960-01-01 00:00:00.123456789'::TIMESTAMP_NS",
    "'0101'::BIT",
  ])('writes %s as the engine does', async (value) => {
    const result = await source.run(`SELECT x, x::VARCHAR FROM (SELECT ${value} AS x)`);
    const [ours, engines] = result.status === 'ok' ? (result.data.rows[0] ?? []) : [result];
    expect(ours).toBe(engines);
  });

  test('applies the search path to one call only', async () => {
    const searchPath = [{ schema: 'absent' }, { schema: "it's" }];
    expect(await source.run('SELECT twice(2)', { searchPath })).toMatchObject({ data: { rows: [[4]] } });
    expect(await source.run('SELECT twice(2)')).toMatchObject({ failure: { code: 'unknown_function' } });
  });

  test('lists the macros of every schema, and is not misled by them', async () => {
    const catalog = await source.database.introspect({ searchPath: [], others: [] }, new AbortController().signal);
    expect(catalog).toMatchObject({
      database: db.name,
      userFunctions: ['duckdb_tables', 'listing', 'twice'],
      tables: [{ name: 't' }],
    });
  });

  test('does not let explain execute', async () => {
    for (const sql of ['ANALYZE SELECT 1', 'PIVOT t ON id USING count(*)']) {
      expect(await source.explain(sql)).toMatchObject({ status: 'failed' });
    }
  });
});
