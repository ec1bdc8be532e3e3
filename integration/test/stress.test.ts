import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, it } from 'vitest';
import { SHOP_SQL, sandbox, shopConfig, until } from '../../packages/cli/test/support.js';
import { useDatabase } from '../src/harness.js';
import { findProgram, run } from '../src/native.js';

const TOTAL = 'SELECT sum(total) FROM orders';
const times = (count: number, text: (at: number) => string) => Array.from({ length: count }, (_, at) => text(at));
const nested = (depth: number, open: string, core: string, close: string) =>
  open.repeat(depth) + core + close.repeat(depth);
const ladder = (rungs: number, body: (below: string) => string) =>
  `WITH c0 AS (SELECT * FROM customers), ${times(rungs, (at) => `c${at + 1} AS (${body(`c${at}`)})`)} SELECT * FROM c${rungs}`;

/** Each but the first is under the limit on length, so another limit has to catch it. */
const MONSTERS = {
  '5 MB': `SELECT ${'1,'.repeat(2_500_000)}1`,
  'nested brackets': `SELECT ${nested(40_000, '(', '1', ')')}`,
  'nested subqueries': nested(4000, 'SELECT * FROM (', 'SELECT * FROM orders', ') t'),
  'nested CASE': `SELECT ${nested(3000, 'CASE WHEN true THEN ', '1', ' END')}`,
  'a chain of NOT': `SELECT ${'NOT '.repeat(20_000)}true`,
  'a chain of sums': `SELECT ${'id+'.repeat(30_000)}1 FROM orders`,
  'a chain of unions': times(5000, () => 'SELECT 1').join(' UNION '),
  'a chain of joins': `SELECT 1 FROM ${times(3000, (at) => `orders t${at}`).join(' CROSS JOIN ')}`,
  'columns that double': ladder(40, (below) => `SELECT a.*, a.* FROM ${below} a`),
  'columns that double by joins': ladder(40, (below) => `SELECT * FROM ${below} a, ${below} b`),
};

const outcome = (answer) => answer.refusal?.rule ?? answer.failure?.kind ?? answer.status;

describe.each(['sqlite', 'duckdb', 'mysql', 'postgres'] as const)('monstrous SQL on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) => admin(SHOP_SQL));

  it('is refused by the gates, and the next query works', async () => {
    const moat = await sandbox(shopConfig({}, { url: db.url })).moat([sqlite, duckdb, mysql, postgres]);
    for (const [name, sql] of Object.entries(MONSTERS)) {
      expect.soft(outcome(await moat.check(sql, { principal: 'acme' })), name).toBe('resource_limit');
      expect(String((await moat.query(TOTAL, { principal: 'acme' })).data?.rows), name).toBe('60');
    }
  });

  it("meets our limit on a masked row well before the driver's, with the same refusal", async () => {
    const moat = await sandbox(shopConfig({}, { url: db.url })).moat([sqlite, duckdb, mysql, postgres]);
    const padded = (size: number) => {
      const padding = engine === 'sqlite' ? `printf('%.${size}c', 'a')` : `repeat('a', ${size})`;
      return moat.query(`SELECT email, ${padding} FROM customers WHERE id = 1`, { principal: 'acme' });
    };
    const [under, ours, drivers] = [await padded(2e6), await padded(3e6), await padded(9e6)];
    expect([under.status, outcome(ours), ours.refusal]).toEqual(['ok', 'resource_limit', drivers.refusal]);
  });

  if (engine !== 'postgres') return;

  it('is refused on every route, in under 400 MB', async () => {
    const box = sandbox(shopConfig({ service: { max_body_bytes: 8_000_000 } }, { url: db.url }));
    const { service, routes } = await box.routes([postgres]);
    for (const [route, , send] of routes) {
      for (const [name, sql] of Object.entries(MONSTERS)) {
        const answer = await send({ sql });
        expect.soft(outcome(answer), `${name} by ${route}`).toBe('resource_limit');
        expect(JSON.stringify(answer).length).toBeLessThan(1000);
        expect((await send({ sql: TOTAL })).data?.rows, `after ${name} by ${route}`).toEqual([[60]]);
      }
    }
    expect(await service.metric('process_resident_memory_bytes')).toBeLessThan(400e6);
    expect(box.audit.verify()).toMatchObject({ ok: true, rows: routes.length * Object.keys(MONSTERS).length * 2 });
  });
});

it("tells each of the service's clients when 5 MB is over the limit on bodies", async () => {
  const box = sandbox(shopConfig());
  const [service, token] = [await box.service(), box.token('acme')];
  const [http, bridge] = await Promise.all([
    service.mcp(token),
    sandbox().mcp(['--connect', service.url], { SQLMOAT_TOKEN: token }),
  ]);
  const sql = MONSTERS['5 MB'];
  const headers = { authorization: `Bearer ${token}` };
  for (let round = 0; round < 3; round++) {
    const plain = await fetch(`${service.url}/v1/query`, { method: 'POST', headers, body: JSON.stringify({ sql }) });
    expect([plain.status, (await plain.json()).error]).toEqual([413, 'too_large']);
    await expect(http.call('execute_sql', { sql })).rejects.toThrow('The body is over');
    expect((await bridge.call('execute_sql', { sql })).refusal?.detail).toContain('The body is over');
    for (const client of [http, bridge]) {
      expect((await client.call('execute_sql', { sql: TOTAL })).data?.rows).toEqual([[60]]);
    }
  }
});

it('keeps every id that a client received through kill -9, in a log that verifies and goes on', async () => {
  const box = sandbox(shopConfig());
  const token = box.token('acme');
  const received = [];
  for (const enough of [100, 250]) {
    const service = await box.serve();
    const client = async () => {
      for (;;) {
        received.push((await service.query(token, received.length % 5 ? TOTAL : 'DROP TABLE orders')).json.audit_id);
        if (received.length === enough) service.child.kill('SIGKILL');
      }
    };
    await Promise.allSettled([...Array.from({ length: 16 }, client), service.done]);
    expect([service.child.signalCode, received.length >= enough]).toEqual(['SIGKILL', true]);
    expect(received.filter((id) => !box.audit.show(id))).toEqual([]);
    expect(box.audit.verify().ok).toBe(true);
    box.audit.close();
  }
});

// A limit on the size of files fails writes as a full disk does, and takes no privilege to set or lift.
const prlimit = findProgram('prlimit');

it.skipIf(!prlimit)('gives no data while the disk is full, says why, and recovers when there is room', async () => {
  const box = sandbox(shopConfig());
  const token = box.token('acme');
  const via = [prlimit, '--fsize=200000:'];
  const service = await box.serve([], { via });
  const answers = [];
  while (answers.length < 200 && answers.filter(({ status }) => status !== 'ok').length < 3) {
    answers.push((await service.query(token, TOTAL)).json);
  }
  const given = answers.slice(0, -3);
  expect(new Set(given.map(outcome))).toEqual(new Set(['ok']));
  for (const answer of answers.slice(-3)) {
    expect(answer).toEqual({ status: 'refused', refusal: expect.objectContaining({ rule: 'audit_unavailable' }) });
  }
  const query = await box.json(['query', '--as', 'acme', TOTAL], { via: [prlimit, '--fsize=4096'] });
  expect([query.code, outcome(query.value)]).toEqual([1, 'audit_unavailable']);
  const doctor = await box.json(['doctor'], { via: [prlimit, '--fsize=4096'] });
  expect([doctor.code, doctor.value.failure.message]).toEqual([2, expect.stringContaining('audit.db')]);
  expect([(await service.http('/healthz')).status, (await service.http('/readyz')).status]).toEqual([200, 503]);
  for (const [file, ...args] of [
    ['audit.db', 'audit', 'prune', '--older-than', '2999-01-01'],
    ['tokens.db', 'token', 'revoke', 'acme'],
    ['tokens.db', 'token', 'create', 'acme'],
  ]) {
    const { code, value } = await box.json(args, { via: [prlimit, '--fsize=4096'] });
    expect([code, value.failure.message]).toEqual([2, expect.stringMatching(`${file} cannot be used.*disk.*full`)]);
  }

  await run(prlimit, ['--pid', String(service.child.pid), '--fsize=unlimited:']);
  expect((await service.http('/readyz')).status).toBe(200);
  given.push((await service.query(token, TOTAL)).json);
  expect([...box.audit.scan()].map(({ id }) => id)).toEqual(given.map(({ audit_id }) => audit_id));
  expect(box.audit.verify().ok).toBe(true);
  const logged = () =>
    service.output.stderr
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  await until(() =>
    expect(logged()).toMatchObject([
      { event: 'listening' },
      { event: 'audit_unavailable', message: expect.stringContaining('cannot be written') },
      { event: 'audit_recovered', message: 'The audit log can be written again.' },
    ]),
  );
});
