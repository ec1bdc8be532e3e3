import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diagnose, draftConfig, testPolicy, updateConfig } from '@sqlmoat/admin';
import { createMoat } from '@sqlmoat/core';
import { postgres } from '@sqlmoat/driver-postgres';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { useDatabase } from '../src/harness.js';

const drivers = [postgres];
const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-init-'));
const path = join(folder, 'sqlmoat.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

async function draft(url, options = {}) {
  vi.stubEnv('SHOP_URL', url);
  const drafted = await draftConfig({ url: '${SHOP_URL}', path, drivers, ...options });
  expect(drafted).toMatchObject({ status: 'ok' });
  writeFileSync(path, drafted.text);
  return drafted;
}

async function open() {
  const moat = await createMoat({ config: path, drivers });
  onTestFinished(() => moat.close());
  return moat;
}

/** What fails `doctor --strict`, less the tests' own admin login and advice on indexes. */
async function drift() {
  const found = [];
  for await (const { level, check, message } of diagnose((await open()).ownerSession())) {
    if (level !== 'ok' && check !== 'login' && check !== 'index') found.push(message);
  }
  return found;
}

const BILLING = join(process.env.SQLMOAT_CORPUS ?? '', 'schemas', 'billing.jsonl');

describe.runIf(existsSync(BILLING))('on a real billing schema (needs SQLMOAT_CORPUS)', () => {
  const schema = () =>
    readFileSync(BILLING, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const db = useDatabase('postgres', ({ admin }) => {
    const tables = schema().map(({ table, columns, primary_key }) => {
      const parts = columns.map(([name, type, nullable]) => `"${name}" ${type}${nullable ? '' : ' NOT NULL'}`);
      return `CREATE TABLE ${table} (${[...parts, ...(primary_key ? [`PRIMARY KEY (${primary_key})`] : [])]})`;
    });
    const keys = schema().flatMap(({ table, foreign_keys }) =>
      (foreign_keys ?? []).map(
        ([column, to, key]) => `ALTER TABLE ${table} ADD FOREIGN KEY (${column}) REFERENCES ${to} (${key})`,
      ),
    );
    return admin([...tables, ...keys].join(';'));
  });

  test('the draft is short, leaves no table open across tenants, and masks no key', async () => {
    const { text, tenancy } = await draft(db.url, { sample: false });
    expect(tenancy).toEqual({ column: 'organization_id', table: 'organizations' });
    expect(text.split('\n').length).toBeLessThan(250);
    const { policy } = await (await open()).ownerSession().source().snapshot();
    expect([policy.problems, policy.closed]).toEqual([[], []]);
    expect(policy.tables.filter(({ filter }) => !filter?.includes(':organization_id'))).toEqual([]);
    const visible = new Map(policy.tables.map((table) => [table.label, table]));
    for (const { table, columns, primary_key, foreign_keys } of schema()) {
      if (columns.some(([name]) => name === 'organization_id')) expect(visible.has(table), table).toBe(true);
      if (!visible.has(table)) continue;
      const plain = visible.get(table).columns.flatMap(({ definition, mask }) => (mask ? [] : definition.name));
      expect(plain).toEqual(
        expect.arrayContaining([...(primary_key ?? []), ...(foreign_keys ?? []).map(([name]) => name)]),
      );
      if (table === 'api_keys' || table === 'organizations')
        expect(plain.join()).not.toMatch(/\b(value|hmac_key|api_key)\b/);
    }
  });
});

describe.each([
  ['with tenancy', {}],
  ['without tenancy', { tenancy: false }],
])('init --update %s', (_, options) => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`
      CREATE TABLE tenants (id int PRIMARY KEY);
      CREATE TABLE orders (id int PRIMARY KEY, tenant_id int REFERENCES tenants, street text);
      CREATE TABLE events (tenant_id int, day int, ip inet) PARTITION BY RANGE (day);
      CREATE TABLE events_1 PARTITION OF events FOR VALUES FROM (0) TO (9);
      CREATE VIEW latest AS SELECT id, tenant_id FROM orders;
      INSERT INTO tenants VALUES (1), (2); INSERT INTO orders VALUES (1, 1, 'a'), (2, 2, 'b');
      INSERT INTO events VALUES (1, 1, NULL), (2, 1, NULL)`),
  );

  test('adds only what withholds, once, and keeps every line', async () => {
    const principals = 'principals: { a: { attributes: { tenant_id: 1 } }, b: { attributes: { tenant_id: 2 } } }\n';
    const mine = (await draft(db.url, options)).text.replace('{ mask: redact }', '{ hidden: false }') + principals;
    const before = `\ufeff${mine.replaceAll('\n', '\r\n')}`;
    writeFileSync(path, before);
    expect(await drift()).toEqual([]);

    await db.admin(`
      ALTER TABLE orders ADD otp text, ADD contact text DEFAULT 'ann@example.com', ADD ssn text;
      CREATE TABLE items (order_id int REFERENCES orders, first_name text); INSERT INTO items VALUES (1, 'a'), (2, 'b');
      CREATE TABLE plans (name text, pwd text); INSERT INTO plans VALUES ('gold', 'x')`);
    expect((await drift()).join('\n')).toMatch(/plans.*otp of orders/s);
    const { added } = await updateConfig({ path, drivers });
    expect(added.join('\n')).toMatch(/Hid orders.otp.*Masked orders.contact.*Added plans as rejected.*Hid plans.pwd/s);
    const after = readFileSync(path, 'utf8');
    const lines = after.split('\r\n');
    const lost = before.split('\r\n').filter((line) => lines.splice(0, lines.indexOf(line) + 1).length === 0);
    expect(lost).toEqual([]);
    expect(after).not.toMatch(/example\.com|[^\r]\n/);
    expect(await updateConfig({ path, drivers })).toMatchObject({ added: [], left: [] });
    expect(readFileSync(path, 'utf8')).toBe(after);
    expect(await drift()).toEqual([]);
    let moat = await open();
    const asked = async (sql) => {
      const answer = await moat.query(sql, { principal: 'a' });
      return answer.data?.rows ?? answer.refusal.rule;
    };
    expect(await asked('SELECT * FROM orders WHERE id = 1')).toEqual([[1, 1, 'a', '***@example.com', null]]);
    expect(await asked('SELECT * FROM plans')).toBe('table_scope');
    expect(await asked('SELECT order_id FROM items')).toEqual(options.tenancy === false ? 'table_scope' : [[1]]);

    writeFileSync(path, after.replace(/(?<=plans:\s+)review_state: rejected/, 'shared: true'));
    moat = await open();
    expect(await asked('SELECT * FROM plans')).toEqual([['gold']]);
    if (options.tenancy === false) return;
    const { results } = await testPolicy(moat.ownerSession());
    const passed = ['events', 'items', 'latest', 'orders', 'tenants'].map((name) =>
      expect.objectContaining({ name, status: 'passed' }),
    );
    expect(results).toEqual(expect.arrayContaining(passed));
  });
});

describe('where a key does not say whose a row is', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`
      CREATE TABLE organizations (id int PRIMARY KEY); CREATE TABLE charities (id int PRIMARY KEY);
      CREATE TABLE projects (id int PRIMARY KEY, organization_id int REFERENCES organizations);
      CREATE TABLE hooks (organization_id int REFERENCES organizations, config jsonb);
      CREATE TABLE users (id int PRIMARY KEY, current_organization_id int REFERENCES organizations);
      CREATE TABLE searches (user_id int REFERENCES users, words text);
      CREATE TABLE tasks (project_id int REFERENCES projects, user_id int REFERENCES users);
      CREATE TABLE gifts (id int PRIMARY KEY, organization_id int REFERENCES charities);
      CREATE TABLE receipts (gift_id int REFERENCES gifts);
      INSERT INTO organizations VALUES (1), (2); INSERT INTO charities VALUES (1); INSERT INTO projects VALUES (1, 1), (2, 2);
      INSERT INTO users VALUES (1, 1), (2, 2); INSERT INTO searches VALUES (1, 'made in 2'); INSERT INTO tasks VALUES (1, 2), (2, 1);
      INSERT INTO gifts VALUES (1, 1); INSERT INTO receipts VALUES (1); INSERT INTO hooks VALUES (1, '{}')`),
  );

  test('no table is confined through it, now or later', async () => {
    await draft(db.url);
    expect(await drift()).toEqual([]);
    await db.admin('CREATE TABLE thanks (gift_id int REFERENCES gifts); INSERT INTO thanks VALUES (1)');
    const moat = await open();
    const seen = {};
    for (const table of ['users', 'searches', 'gifts', 'receipts', 'thanks', 'tasks', 'hooks']) {
      const answer = await moat.query(`SELECT * FROM ${table}`, { attributes: { organization_id: 1 } });
      if (answer.refusal?.rule !== 'table_scope') seen[table] = answer.data?.rows ?? answer;
    }
    expect(seen).toEqual({ tasks: [[1, 2]], hooks: [[1]] });
  });

  test('doctor finds one that a migration adds', async () => {
    await draft(db.url);
    await db.admin(`
      CREATE TABLE admins (last_organization_id int REFERENCES organizations);
      CREATE TABLE pledges (organization_id int REFERENCES charities);
      CREATE TABLE settings (id int PRIMARY KEY REFERENCES organizations);
      CREATE TABLE flags (organization_id int REFERENCES settings)`);
    expect((await drift()).sort()).toEqual([
      expect.stringContaining('admins.last_organization_id, which looks like a choice'),
      expect.stringContaining('pledges.organization_id, which refers to charities'),
    ]);
  });
});

describe('with a schema for each tenant', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`
      CREATE SCHEMA t_1; CREATE SCHEMA t_2; CREATE TABLE t_1.orders (id int); CREATE TABLE t_2.orders (id int, otp text);
      CREATE TABLE t_2.logins (id int, pwd text); INSERT INTO t_1.orders VALUES (1); INSERT INTO t_2.orders VALUES (2, 'x')`),
  );

  test('init --update hides what one schema has gained, and stops no other tenant', async () => {
    vi.stubEnv('SHOP_URL', db.url);
    const source = '    url: ${SHOP_URL}\n    include: ["*"]\n    tenancy: { schema: "t_{tenant_id}" } # ours\n';
    writeFileSync(path, `sources:\n  shop:\n${source}`);
    expect(await updateConfig({ path, drivers })).toMatchObject({
      added: [expect.stringContaining('Hid logins.pwd'), expect.stringContaining('Hid orders.otp')],
      left: [],
    });
    expect(readFileSync(path, 'utf8')).toContain(source);
    expect(await updateConfig({ path, drivers })).toMatchObject({ added: [] });
    const moat = await open();
    for (const tenant_id of [1, 2]) {
      const answer = await moat.query('SELECT * FROM orders', { attributes: { tenant_id } });
      expect(answer).toMatchObject({ data: { rows: [[tenant_id]] } });
    }
  });
});
