import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, it } from 'vitest';
import { SHOP_SQL, sandbox, shopConfig, until } from '../../packages/cli/test/support.js';
import { changeUrl, freePort, useDatabase } from '../src/harness.js';
import { run } from '../src/native.js';

const SLOW = 'SELECT count(*) AS slow FROM numbers a, numbers b, numbers c, numbers d';
const db = useDatabase('postgres', async ({ admin }) => {
  await admin(`${SHOP_SQL} CREATE TABLE numbers AS SELECT generate_series(1, 1000) AS n`);
});

const shop = (extra = {}) => sandbox(shopConfig(extra, { url: db.url, include: ['numbers'] }));
const sessions = async (condition: string) => {
  const mine = `datname = '${db.name}' AND application_name LIKE 'sqlmoat%' AND pid <> pg_backend_pid()`;
  return Number((await db.admin(`SELECT count(*) FROM pg_stat_activity WHERE ${mine} AND ${condition}`))[0][0]);
};
const running = (count: number) =>
  until(async () => expect(await sessions("state = 'active' AND query LIKE '%slow%'")).toBe(count));

describe('sqlmoat mcp', () => {
  it('stops a cancelled query on the server, and leaves no session behind', async () => {
    const mcp = await sandbox().mcp([], { SQLMOAT_URL: db.url });
    const cancel = new AbortController();
    const cancelled = mcp.call('execute_sql', { sql: SLOW }, cancel.signal);
    await running(1);
    cancel.abort();
    await expect(cancelled).rejects.toThrow();
    await running(0);

    const abandoned = mcp.call('execute_sql', { sql: SLOW }).catch(() => {});
    await running(1);
    await Promise.all([mcp.client.close(), abandoned]);
    await until(async () => expect(await sessions('true')).toBe(0));
  });

  it('starts while the database is down, and shows no part of its URL', async () => {
    const url = changeUrl(db.url, { port: await freePort(), password: 'hunter2' });
    const mcp = await sandbox().mcp(['--url', '${DATABASE_URL}'], { DATABASE_URL: url });
    const answers = [await mcp.call('list_sources'), await mcp.call('execute_sql', { sql: 'SELECT 1' })];
    expect(answers).toMatchObject([
      { sources: [{ dialect: 'postgres', ready: false }] },
      { failure: { kind: 'network' } },
    ]);
    expect(JSON.stringify(answers)).not.toMatch(/hunter2|127\.0\.0\.1/);
  });
});

it('gives the same envelopes on every route, each with one audit row', async () => {
  const cases = [
    { expected: 'ok', sql: 'SELECT * FROM customers ORDER BY id' },
    {
      expected: 'ok',
      sql: "SELECT 9007199254740993, 1.50, DATE '2025-07-01', '\\x00ff'::bytea, NULL, E'\\x1b é\u2028'",
    },
    { expected: 'ok', sql: 'SELECT id FROM orders WHERE total > $1 AND $2 ORDER BY id', params: [10, true] },
    { expected: 'ok', sql: 'SELECT n FROM numbers ORDER BY n' },
    { expected: 'ok', sql: 'SELECT sum(c.id) FROM customers c JOIN orders o ON o.customer_id = c.id' },
    { expected: 'resource_limit', sql: `SELECT ${' '.repeat(100_000)}1` },
    { expected: 'read_only', sql: 'WITH gone AS (DELETE FROM orders RETURNING id) SELECT count(*) FROM gone' },
    { expected: 'unparseable', sql: 'SELECT FROM WHERE' },
    { expected: 'recon', sql: 'SELECT version()' },
    { expected: 'table_scope', sql: 'SELECT * FROM payroll' },
    { expected: 'column_scope', sql: 'SELECT secret FROM customers' },
    { expected: 'function_scope', sql: 'SELECT own_function(1)' },
    { expected: 'sensitive_column', sql: "SELECT id FROM customers WHERE email LIKE 'u%'" },
    { expected: 'syntax', sql: 'SELECT name::int FROM customers' },
  ];
  const requests = cases.map(({ sql, params }) => ({ sql, params }));
  const box = shop({ defaults: { rows: 5 } });
  const routes = [];
  for (const [, route, send] of (await box.routes([postgres])).routes) {
    routes.push([route, await Promise.all(requests.map(send))]);
  }

  const anonymous = (answers) => answers.map(({ audit_id: _, ...rest }) => rest);
  const reference = anonymous(routes[0][1]);
  expect(reference.map((it) => it.refusal?.rule ?? it.failure?.kind ?? it.status)).toEqual(
    cases.map((it) => it.expected),
  );
  for (const [route, answers] of routes) {
    expect(anonymous(answers), route).toEqual(reference);
    for (const { audit_id, status } of answers) {
      expect(box.audit.show(audit_id)).toMatchObject({ route, principal: 'acme', outcome: status });
    }
  }
  expect(box.audit.verify()).toMatchObject({ ok: true, rows: routes.length * cases.length });
});

describe('sqlmoat serve', () => {
  it("answers a burst from two tenants at once, who never see each other's rows", async () => {
    const box = sandbox(shopConfig({}, { url: undefined, profile: 'shop' }));
    await box.run(['profile', 'add', 'shop', '--url-stdin'], { input: db.url });
    const service = await box.serve();
    const tenants = await Promise.all(['acme', 'globex'].map((name) => service.mcp(box.token(name))));
    const sql = 'SELECT DISTINCT o.tenant_id, c.tenant_id, $1::int FROM orders o CROSS JOIN customers c';
    const calls = Array.from({ length: 200 }, (_, at) => at);
    const answers = await Promise.all(calls.map((at) => tenants[at % 2].call('execute_sql', { sql, params: [at] })));
    expect(answers.map(({ data }) => data?.rows)).toEqual(calls.map((at) => [[1 + (at % 2), 1 + (at % 2), at]]));
    expect(box.audit.verify()).toMatchObject({ ok: true });
    expect([...box.audit.scan()].map(({ operation }) => operation)).toEqual([
      'profile_add',
      ...calls.map(() => 'query'),
    ]);
  });

  it("does not let one principal's slow queries starve another, and stops them when it leaves", async () => {
    const box = shop({ defaults: { concurrency: 2, timeout_seconds: 120 } });
    const service = await box.serve();
    const leave = new AbortController();
    const token = box.token('acme');
    const slow = Promise.allSettled(Array.from({ length: 6 }, () => service.query(token, SLOW, leave.signal)));
    await service.inFlight(6);
    await running(1);
    expect((await service.query(box.token('globex'), 'SELECT sum(total) FROM orders')).json.data.rows).toEqual([[400]]);
    await service.inFlight(6);
    leave.abort();
    await slow;
    await service.inFlight(0);
    await running(0);
    expect(box.audit.list({ principal: 'acme', rule: 'resource_limit' })).toHaveLength(6);
  });
});

describe('the examples in the docs', () => {
  const example = useDatabase('postgres', ({ admin }) =>
    admin(`${SHOP_SQL} ALTER TABLE customers ADD password_hash text;
      CREATE TABLE products (id int); CREATE TABLE order_items (order_id int);
      INSERT INTO customers VALUES (42, 7, 'Customer 42', 'user42@example.com')`),
  );
  const blocks = (page: string, language: string) =>
    readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8')
      .split(`\`\`\`${language}\n`)
      .slice(1)
      .map((rest) => rest.split('```')[0]);

  it.each([
    ['first example', 'reference/library', 'moat.query('],
    ['example of a session', 'reference/library', 'toolsFor('],
    ['example of tools', 'guides/embedding', 'executeSql.execute('],
  ])("run: the library's %s, on the config from the configuration page", async (_, page, mark) => {
    const box = sandbox();
    box.write('sqlmoat.yaml', blocks('reference/configuration', 'yaml')[0]);
    symlinkSync(new URL('../node_modules', import.meta.url), join(box.dir, 'node_modules'));
    const env = { ...box.env, SHOP_URL: example.url };
    const program = blocks(page, 'ts').find((text) => text.includes(mark));
    const { stdout } = await run(process.execPath, [box.write('main.mjs', program)], { cwd: box.dir, env });
    expect(stdout).toBe("[ [ 42, '***@example.com' ] ]\n");
    expect((await box.run(['doctor'], { env })).code).toBe(0);
  });
});

it('tests a profile, and exits with the kind of failure', async () => {
  const box = sandbox();
  const urls = {
    good: db.url,
    locked: changeUrl(db.url, { password: 'hunter2' }),
    down: changeUrl(db.url, { port: await freePort() }),
  };
  const results = await Promise.all(
    Object.entries(urls).map(async ([name, input]) => {
      await box.run(['profile', 'add', name, '--url-stdin'], { input });
      return box.run(['profile', 'test', name]);
    }),
  );
  expect(results.map(({ code }) => code)).toEqual([0, 4, 10]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});
