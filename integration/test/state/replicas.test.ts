import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openState } from '@sqlmoat/store';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { sandbox, until } from '../../../packages/cli/test/support.js';
import { all, range } from '../../../packages/store/test/state-suite.js';
import { Unavailable } from '../../src/engine.js';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { postgres } from '../../src/servers/postgres.js';

const TENANTS = range(0, 3);
const SQL = 'SELECT tenant_id, name FROM orders ORDER BY id';
const shop = useDatabase('postgres', ({ admin }) =>
  admin(`CREATE TABLE orders AS SELECT i AS id, i % 4 AS tenant_id, 'name' || i AS name FROM generate_series(1, 20) i`),
);

/** The state database is restarted, so it is a server of its own. */
async function stateServer() {
  const dir = mkdtempSync(join(tmpdir(), 'sqlmoat-state-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  const server = await postgres.native(dir);
  onTestFinished(server.stop);
  const admin = async (sql) => {
    const client = new pg.Client(server.url).on('error', () => {});
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  await admin('CREATE DATABASE state');
  return { url: changeUrl(server.url, { path: 'state' }), admin };
}

it('three replicas serve as one, through a kill and a restart of the state database', { timeout: 240_000 }, async ({
  skip,
}) => {
  const { url, admin } = await stateServer().catch((error) => {
    skip(error instanceof Unavailable, `No native PostgreSQL: ${error.message}.`);
    throw error;
  });
  const env = { SQLMOAT_STATE_URL: url, SQLMOAT_STATE_KEY: '0123456789abcdef'.repeat(2) };
  const orders = { filter: 'tenant_id = :tenant', columns: { name: { mask: 'pseudonym' } } };
  const config = {
    service: { requests_per_minute: 100_000_000 },
    sources: { shop: { url: shop.url, tables: { orders } } },
    principals: Object.fromEntries(TENANTS.map((tenant) => [`t${tenant}`, { attributes: { tenant } }])),
  };
  // The exporter starts while the database turns it away, and waits.
  await admin('ALTER DATABASE state ALLOW_CONNECTIONS false');
  const exporter = sandbox().start(['audit', 'export', '--after', '0', '--follow'], { env });
  await until(() => expect(exporter.output.stderr).toContain('The export will go on after row 0'));
  await admin('ALTER DATABASE state ALLOW_CONNECTIONS true');
  // Each has a home of its own.
  const replicas = await Promise.all(range(1, 3).map(() => sandbox(config).serve([], { env })));
  const state = openState({ url, key: env.SQLMOAT_STATE_KEY });
  onTestFinished(() => state.close());
  const tokens = await Promise.all(TENANTS.map((at) => state.tokens.create({ name: `t${at}`, principal: `t${at}` })));

  const answered = new Map();
  const seen = TENANTS.map(() => new Set());
  const wrong = [];
  const served = [0, 0, 0];
  let [running, killed] = [true, false];
  onTestFinished(() => {
    running = false;
  });
  const clients = range(0, 11).map(async (client) => {
    const [tenant, at] = [client % 4, client % 3];
    for (; running; await sleep(20)) {
      const reply = await replicas[at].query(tokens[tenant].token, SQL).catch((error) => ({ error }));
      if (reply.error && killed && at === 2) return;
      if (reply.json?.status === 'ok') {
        answered.set(reply.json.audit_id, `t${tenant} ${tokens[tenant].id}`);
        seen[tenant].add(JSON.stringify(reply.json.data.rows));
        served[at]++;
      } else if (reply.json?.refusal?.rule !== 'audit_unavailable' || reply.json.data) wrong.push(reply);
    }
  });
  /** Waits until each of the first replicas has answered more calls. */
  const serving = (count) => {
    const before = [...served];
    return until(() =>
      expect(Math.min(...range(0, count - 1).map((at) => served[at] - before[at]))).toBeGreaterThan(15),
    );
  };
  const readiness = async () => (await replicas[0].http('/readyz')).status;

  await serving(3);
  await until(() => expect(exporter.output.stdout, exporter.output.stderr).not.toBe(''));
  killed = replicas[2].child.kill('SIGKILL');
  await serving(2);

  // When one backend dies, PostgreSQL ends every session and starts again from its log. Then it turns the replicas away.
  const mcp = await replicas[1].mcp(tokens[0].token);
  await admin('ALTER DATABASE state ALLOW_CONNECTIONS false');
  const crash = `DO $$ BEGIN EXECUTE format('COPY (SELECT WHERE false) TO PROGRAM ''kill -KILL %s''', pg_backend_pid()); END $$`;
  await expect(admin(crash)).rejects.toThrow();
  await until(async () => expect(await readiness()).toBe(503));
  await sleep(600);
  const refusal = { status: 'refused', refusal: { rule: 'audit_unavailable' } };
  expect((await replicas[0].query(tokens[0].token, SQL)).json).toMatchObject(refusal);
  expect(await mcp.call('execute_sql', { sql: SQL })).toMatchObject(refusal);
  await until(() => admin('ALTER DATABASE state ALLOW_CONNECTIONS true'));
  await serving(2);
  await until(async () => expect(await readiness()).toBe(200));
  running = false;
  await Promise.all(clients);

  expect(wrong).toEqual([]);
  // One answer for each tenant: its own rows, with the same pseudonyms from every replica.
  expect(seen.map((answers) => [...answers].map((rows) => JSON.parse(rows)))).toEqual(
    TENANTS.map((tenant) => [range(1, 5).map(() => [tenant, expect.not.stringMatching(/^name/)])]),
  );
  const rows = await all(state.audit.export());
  const logged = new Map(rows.map((row) => [row.id, `${row.principal} ${row.token_id}`]));
  expect([...answered].filter(([id, caller]) => logged.get(id) !== caller)).toEqual([]);
  expect(await state.audit.verify()).toMatchObject({ ok: true, rows: rows.length });
  await until(() => expect(exporter.output.stdout.split('\n')).toHaveLength(rows.length + 1));
  exporter.child.kill();
  const exported = await exporter.done;
  expect([
    exported.code,
    exported.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]).toEqual([0, rows]);

  const statuses = () =>
    Promise.all(replicas.slice(0, 2).map(async (it) => (await it.query(tokens[0].token, SQL)).status));
  expect(await statuses()).toEqual([200, 200]);
  await state.tokens.revoke('t0');
  await sleep(1000);
  expect(await statuses()).toEqual([401, 401]);
  const printed = [exporter, ...replicas].map(({ output }) => output.stdout + output.stderr).join();
  expect(printed).toContain('The state database in SQLMOAT_STATE_URL cannot be used');
  expect(printed).not.toContain(new URL(url).password);
});
