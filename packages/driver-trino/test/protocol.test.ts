import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { openUngated } from '@sqlmoat/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { trino } from '../src/index.js';

// Faults that a real coordinator cannot be made to show, from a fake server.

const RESULT = { id: 'q', columns: [{ name: 'n', type: 'integer' }], data: [[1]] };

/** `meddle(call, response)` answers a call in the fake server's place by returning something. */
async function connect(meddle = () => {}, { query = '?ssl=false', ...options } = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const call = { method: request.method, path: request.url, headers: request.headers, sql: await text(request) };
    calls.push(call);
    if (meddle(call, response)) return;
    if (call.sql.startsWith('START')) response.setHeader('X-Trino-Started-Transaction-Id', 't1');
    const page = call.sql.startsWith('SELECT') ? { nextUri: 'http://other.invalid/page' } : {};
    response.end(JSON.stringify(call.path === '/page' ? RESULT : page));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const source = openUngated(trino, { url: `trino://u@127.0.0.1:${server.address().port}/c/s${query}`, ...options });
  onTestFinished(() => source.close().finally(() => server.close()));
  return { server, source, calls, run: () => source.run('SELECT 1') };
}

const OK = { data: { rows: [[1]] } };

test('pages are fetched from the configured host alone, inside the transaction', async () => {
  const { run, calls } = await connect(undefined, { limits: { scan_bytes: 1000, timeout_seconds: 20 } });
  expect(await run()).toMatchObject(OK);
  expect(calls.map(({ sql, path, headers }) => [sql || path, headers['x-trino-transaction-id']])).toEqual([
    ['START TRANSACTION READ ONLY', 'NONE'],
    ['SELECT 1', 't1'],
    ['/page', undefined],
    ['ROLLBACK', 't1'],
  ]);
  expect(calls[1].headers['x-trino-session']).toMatch(/^query_max_run_time=\d+ms,query_max_scan_physical_bytes=1000B$/);
});

test('nothing runs if a proxy drops the transaction header', async () => {
  const { run, calls } = await connect((_, response) => response.end('{}'));
  expect(await run()).toMatchObject({ failure: { kind: 'other' } });
  expect(calls).toHaveLength(1);
});

test('a busy server is asked again, but not for ever', async () => {
  let busy = 2;
  const { run } = await connect((_, response) => busy-- > 0 && response.writeHead(503).end());
  expect(await run()).toMatchObject(OK);
  busy = 100;
  expect(await run()).toMatchObject({ failure: { kind: 'network' } });
});

test('a redirect is not followed', async () => {
  const { run, calls } = await connect((_, response) => response.writeHead(307, { Location: '/moved' }).end());
  expect(await run()).toMatchObject({ failure: { kind: 'network' } });
  expect(calls).toHaveLength(1);
});

test('a socket dropped while idle is replaced', async () => {
  const { run, server } = await connect();
  for (const _ of [1, 2, 3]) {
    expect(await run()).toMatchObject(OK);
    server.closeAllConnections();
  }
});

test('a page that breaks off is other, and the query is cancelled', async () => {
  const { run, calls } = await connect(({ method }, response) => {
    if (method === 'GET') response.write('{"id":"q"', () => response.destroy());
    return method === 'GET';
  });
  expect(await run()).toMatchObject({ failure: { kind: 'other' } });
  expect(calls).toContainEqual(expect.objectContaining({ method: 'DELETE', path: '/page' }));
});

test.for([
  { errorName: 'EXCEEDED_SCAN_LIMIT', errorType: 'INSUFFICIENT_RESOURCES' },
  { errorName: 'PAGE_TOO_LARGE', errorType: 'INTERNAL_ERROR' },
])('$errorName is a refusal', async (error) => {
  const { run } = await connect(({ method }, response) => method === 'GET' && response.end(JSON.stringify({ error })));
  expect(await run()).toMatchObject({ refusal: { rule: 'resource_limit' } });
});

test('an expired token is fetched again without failing the call', async () => {
  let token = 'first';
  const password = vi.fn(async () => token);
  const { run } = await connect(
    ({ headers }, response) => headers.authorization !== `Bearer ${token}` && response.writeHead(401).end(),
    { query: '?ssl=false&auth=jwt', password },
  );
  expect(await run()).toMatchObject(OK);
  token = 'second';
  expect(await run()).toMatchObject(OK);
  expect(password).toHaveBeenCalledTimes(2);
});

test('only the default on loopback falls back to plain HTTP', async () => {
  expect(await (await connect(undefined, { query: '' })).run()).toMatchObject(OK);
  const { run, calls } = await connect(undefined, { query: '?sslmode=require' });
  expect(await run()).toMatchObject({ failure: { kind: 'network' } });
  expect(calls).toEqual([]);
});

test.for([
  ['h/c/s', 'no user'],
  ['u@h/a/b/c', '/catalog/schema'],
  ['u@h?auth=kerberos', 'password, jwt'],
  ['u%0Ax@h', 'Latin-1'],
])('rejects trino://%s', ([rest, message]) => {
  expect(() => openUngated(trino, { url: `trino://${rest}` })).toThrow(message);
});
