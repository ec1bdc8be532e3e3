import { once } from 'node:events';
import { createServer } from 'node:net';
import { classify } from '@sqlmoat/core/driver';
import { openUngated } from '@sqlmoat/core/testing';
import client from 'oracledb';
import { expect, test, vi } from 'vitest';
import { oracle } from '../src/index.js';
import { openFake, oraError } from './fake-session.js';

const ID = { name: 'ID', dbType: client.DB_TYPE_NUMBER, dbTypeName: 'NUMBER', scale: 0 };
const one = () => ({ columns: [ID], rows: [['1']] });
const sent = (session) => session.log.map(([sql]) => sql);

test('a query runs in a read-only transaction that is rolled back', async () => {
  const { source, sessions } = openFake(one);
  const answer = await source.run('SELECT 1 FROM t', { searchPath: [{ schema: 'SHOP' }] });
  expect(answer.data).toEqual({ columns: [{ name: 'ID', type: 'NUMBER' }], rows: [[1]], truncated: false });
  expect(sent(sessions[0])).toEqual([
    "ALTER SESSION SET TIME_ZONE = '+00:00' NLS_CALENDAR = 'GREGORIAN' NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF' NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF TZH:TZM'",
    'ALTER SESSION SET CURRENT_SCHEMA = "SHOP"',
    'SET TRANSACTION READ ONLY',
    'SELECT 1 FROM t',
    'close cursor',
    expect.stringMatching(/^BEGIN ROLLBACK;/),
  ]);
  expect(sessions[0].callTimeout).toBeGreaterThan(0);
});

test.for([
  'DROP TABLE t',
  'BEGIN NULL; END',
  'SELECT 1 FROM t; SELECT 2 FROM t',
  'WITH FUNCTION f RETURN NUMBER IS BEGIN RETURN 1; END; SELECT f FROM t',
  "SELECT q'[']' FROM t; DROP TABLE t --'",
  '/* SELECT */ TRUNCATE TABLE t',
  'SELECT ids.NEXTVAL FROM t',
])('never sends %s', async (sql) => {
  const { source, sessions } = openFake(one);
  expect(await source.run(sql)).toMatchObject({ refusal: { rule: 'read_only' } });
  expect(await source.explain(sql)).toMatchObject({ refusal: { rule: 'read_only' } });
  expect(sessions).toEqual([]);
});

test.for([
  ['SELECT :2, :1, :2 FROM t', ['a', true], { 1: 'a', 2: 1 }],
  [`(SELECT :b, ':1;', q'{it's :2;}', ":3;", :a, :B FROM t)`, [1, 2], { b: 1, a: 2 }],
  ['SELECT :1 FROM t', [1, 2], [1, 2]],
])('binds %s', async ([sql, params, binds]) => {
  const { source, sessions } = openFake(one);
  await source.run(sql, { params });
  expect(sessions[0].log).toContainEqual([sql, binds]);
});

test('the row cap stops fetching', async () => {
  function* endless() {
    for (;;) yield ['1'];
  }
  const { source, sessions } = openFake(() => ({ columns: [ID], rows: endless() }), { limits: { rows: 5 } });
  expect(await source.run('SELECT 1 FROM t')).toMatchObject({ data: { truncated: true } });
  expect(sessions[0].fetched).toBe(6);
  expect(sent(sessions[0])).toContain('close cursor');
});

test('a signal breaks until the call ends, and that session is never used again', async () => {
  const controller = new AbortController();
  const { source, sessions } = openFake((sql, session) => {
    if (!sql.includes('slow')) return one();
    controller.abort();
    // The first break came too early and is lost.
    return new Promise((_, reject) => {
      session.onBreak = () => reject(oraError('ORA-01013'));
    });
  });
  const answer = await source.run('SELECT slow FROM t', { signal: controller.signal });
  expect(answer).toMatchObject({ refusal: { rule: 'resource_limit' } });
  expect(sessions[0].close).toHaveBeenCalled();
  expect((await source.run('SELECT 1 FROM t')).status).toBe('ok');
  expect(sessions).toHaveLength(2);
});

test('a session lost while idle is replaced, and one lost in mid-query is other', async () => {
  const answer = vi.fn(one);
  const { source, sessions } = openFake(answer);
  await source.run('SELECT 1 FROM t');
  sessions[0].dead = true;
  expect((await source.run('SELECT 1 FROM t')).status).toBe('ok');
  answer.mockRejectedValue(oraError('NJS-500'));
  expect(await source.run('SELECT 1 FROM t')).toMatchObject({ failure: { kind: 'other' } });
});

test('explain plans the query without running it', async () => {
  const { source, sessions } = openFake(one);
  expect((await source.explain('SELECT :1 FROM t', { params: [1] })).status).toBe('ok');
  expect(sessions[0].log.slice(2, 4)).toEqual([
    [
      expect.stringContaining('EXECUTE IMMEDIATE :text'),
      { text: expect.stringMatching(/^EXPLAIN PLAN .* FOR SELECT :1/) },
    ],
    [expect.stringContaining('DBMS_XPLAN'), []],
  ]);
  expect(sent(sessions[0]).at(-1)).toContain('ROLLBACK');
});

test('with the real client, a closed port is network', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  for (const query of ['', '?sslmode=verify-full']) {
    const source = openUngated(oracle, { url: `oracle://u:p@127.0.0.1:${port}/shop${query}` });
    const refused = { failure: { kind: 'network' }, detail: expect.stringContaining('ECONNREFUSED') };
    expect(await source.run('SELECT 1 FROM dual')).toMatchObject(refused);
    await source.close();
  }
});

test('each sample in the corpus classifies as its entry', () => {
  for (const entry of oracle.errors.entries) expect(classify(entry.sample, oracle.errors.entries)).toBe(entry);
});
