import { diagnose, draftConfig, replay } from '@sqlmoat/admin';
import { createMoat } from '@sqlmoat/core';
import { parseConfig } from '@sqlmoat/core/config';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changeUrl, freePort, useDatabase } from '../src/harness.js';

const drivers = [postgres, mysql, sqlite, duckdb];

const SHOP = `
  CREATE TABLE customers (id int PRIMARY KEY, tenant_id int, email text, contact text, password_hash text, tier text);
  CREATE TABLE products (id int PRIMARY KEY, name text);
  CREATE TABLE orders (id int PRIMARY KEY, customer_id int, product_id int, tenant_id int, FOREIGN KEY (customer_id) REFERENCES customers (id));
  CREATE TABLE vault (api_key text);
  CREATE VIEW mailing AS SELECT id, upper(email) AS shouted FROM customers;
  CREATE VIEW catalogue AS SELECT name FROM products;
  INSERT INTO customers VALUES (1, 7, 'user1@example.com', 'other1@example.com', 'made-up', 'gold'), (2, 8, 'user2@example.com', NULL, 'made-up', 'basic');
  INSERT INTO products VALUES (1, 'Product 1');
  INSERT INTO orders VALUES (1, 1, 1, 7)`;

async function open(config) {
  const log = [];
  const moat = await createMoat({ config, drivers, audit: { write: (record) => void log.push(record) } });
  onTestFinished(() => moat.close());
  return { moat, log };
}

async function drafted(url, options = {}) {
  const draft = await draftConfig({ url, path: 'sqlmoat.yaml', drivers, ...options });
  expect(draft).toMatchObject({ status: 'ok' });
  const loaded = await parseConfig(draft.text, 'sqlmoat.yaml', { env: { ...process.env, SQLMOAT_SOURCE_URL: url } });
  return { ...draft, loaded, source: loaded.config.sources.main };
}

/** Everything that is not `ok`, less the warning about the tests' own admin login. */
async function faults(config) {
  const found = [];
  const { moat } = await open(config);
  for await (const finding of diagnose(moat.ownerSession())) found.push(finding);
  return found.filter(({ level, check }) => level === 'problem' || (level === 'warning' && check !== 'login'));
}

describe.each(['sqlite', 'duckdb', 'postgres', 'mysql', 'mariadb'] as const)('on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) => admin(SHOP));
  const configOf = (rules, principals = undefined) => ({ sources: { shop: { url: db.url, ...rules } }, principals });

  test('init drafts a policy that works as written', async () => {
    const { text, loaded, source } = await drafted(db.url, { tenancy: false });
    expect(source.tables).toEqual({
      catalogue: { review_state: 'unreviewed' },
      customers: {
        review_state: 'unreviewed',
        columns: { email: { mask: 'email' }, contact: { mask: 'email' }, password_hash: { hidden: true } },
      },
      orders: { review_state: 'unreviewed' },
      products: { review_state: 'unreviewed' },
    });
    expect(source.relationships).toEqual([
      { from: 'orders.customer_id', to: 'customers.id', cardinality: 'many_to_one' },
      { from: 'orders.product_id', to: 'products.id', cardinality: 'many_to_one' },
    ]);
    expect(text).toContain('# Left out: it reads the protected table customers.');
    expect(text).toContain('# Left out: it has no column that could be shown.');
    expect(text).not.toContain('example.com');
    const { moat } = await open(loaded);
    expect((await moat.query('SELECT * FROM customers WHERE id = 1')).data.rows).toEqual([
      [1, 7, '***@example.com', '***@example.com', 'gold'],
    ]);
    expect(await faults(loaded)).toEqual([]);
  });

  test('doctor reports names that match nothing, and views over protected tables', async () => {
    const problem = (name) => [
      expect.objectContaining({ level: 'problem', kind: 'config', message: expect.stringContaining(name) }),
    ];
    expect(await faults(configOf({ tables: { custmers: { filter: 'id = 1' } } }))).toEqual(problem('custmers'));
    expect(await faults(configOf({ tables: { orders: {}, prodcts: {} } }))).toEqual(problem('prodcts'));
    expect(
      await faults(configOf({ tables: { orders: {}, customers: { columns: { emial: { mask: 'email' } } } } })),
    ).toEqual(problem('emial'));
    expect(await faults(configOf({ include: ['order*', 'prodct*'], exclude: ['vault', 'custmers'] }))).toMatchObject([
      { level: 'warning', message: expect.stringContaining('"prodct*" under include') },
      { level: 'warning', message: expect.stringContaining('"custmers" under exclude') },
    ]);
    const tables = { customers: { columns: { email: { mask: 'email' } } }, mailing: {}, catalogue: {} };
    expect(await faults(configOf({ tables }))).toMatchObject([
      { level: 'problem', message: expect.stringMatching(/mailing.*customers.*trusted: true/) },
    ]);
  });

  test('doctor tries filters without printing them', async () => {
    const filtered = (filter, principals) =>
      faults(configOf({ tables: { products: {}, orders: { filter } } }, principals));
    const principals = { acme: { attributes: { tenant_id: 7 } }, bare: {} };
    expect(await filtered('tenant_id = :tenant_id')).toEqual([]);
    expect(await filtered('tenant_id = :tenant_id', principals)).toMatchObject([
      { level: 'warning', message: expect.stringContaining('bare') },
    ]);
    for (const filter of ['tennant = :tenant_id AND id <> 31337', 'no_such_function(31337) = 1', 'id = = 31337']) {
      const found = await filtered(filter);
      expect(found).toMatchObject([{ level: 'problem', message: expect.stringContaining('orders') }]);
      expect(JSON.stringify(found)).not.toContain('31337');
    }
  });

  test('doctor logs one row for all the filters that run, and one for each that does not', async () => {
    const principals = Object.fromEntries([7, 8, 9].map((n) => [`p${n}`, { attributes: { tenant_id: n } }]));
    const mine = { filter: 'tenant_id = :tenant_id' };
    const tables = { customers: mine, orders: mine, products: { filter: 'no_such_function(id) = 1' } };
    const { moat, log } = await open(configOf({ tables }, principals));
    const found = [];
    for await (const finding of diagnose(moat.ownerSession())) if (finding.check === 'filter') found.push(finding);
    expect(found.map(({ level }) => level)).toEqual(['ok', 'ok', 'problem']);
    expect(log).toMatchObject([
      { route: 'doctor', operation: 'doctor', outcome: 'ok', source: 'shop' },
      { route: 'doctor', operation: 'query', outcome: 'failed', id: found[2].audit_id },
    ]);
  });

  test('replay shows what a new policy changes, and runs nothing', async () => {
    const principals = { acme: { attributes: { tenant_id: 7 } }, leaver: {} };
    const before = await open(configOf({ tables: { customers: {}, orders: {}, catalogue: {} } }, principals));
    const queries = [
      'SELECT name FROM catalogue',
      'SELECT tier FROM customers',
      'SELECT tier FROM customers',
      'SELECT email FROM customers',
      'SELECT id FROM orders',
      'SELECT id FROM products',
      'DELETE FROM orders',
    ];
    for (const sql of queries) await before.moat.query(sql, { principal: 'acme' });
    await before.moat.query('SELECT 1', { principal: 'leaver' });
    await before.moat.query('SELECT 1', { source: 'elsewhere' });
    const tables = {
      customers: { shared: true, columns: { tier: { hidden: true }, email: { mask: 'email' } } },
      orders: { filter: 'tenant_id = :tenant_id' },
      products: {},
      catalogue: {},
    };
    const after = await open(configOf({ tables }, { acme: principals.acme }));
    const changes = [];
    const report = (change) => changes.push(change);
    expect(await replay(before.moat.ownerSession(), before.log, report)).toMatchObject({ different: 0 });
    expect(await replay(after.moat.ownerSession(), before.log, report)).toMatchObject({
      replayed: 8,
      skipped: 1,
      different: 6,
    });
    expect(changes).toMatchObject([
      { sql: queries[1], change: 'now_refused', after: { rule: 'column_scope' } },
      { sql: queries[2], change: 'now_refused', after: { rule: 'column_scope' } },
      { sql: queries[3], change: 'rewritten', after: { masked: ['email'] } },
      { sql: queries[4], change: 'rewritten', after: { filters: ['orders'] } },
      { sql: queries[5], change: 'now_allowed', before: { rule: 'table_scope' } },
      { principal: 'leaver', change: 'now_refused', after: { rule: 'source_scope' } },
    ]);
    expect(after.log).toEqual([]);
  });
});

describe.each(['sqlite', 'duckdb', 'postgres', 'mysql', 'mariadb'] as const)('with tenants on %s', (engine) => {
  const quoted = (sql) => (engine.startsWith('m') ? sql.replaceAll('"', '`') : sql);
  const db = useDatabase(engine, ({ admin }) =>
    admin(
      quoted(`
      CREATE TABLE tenants (id int PRIMARY KEY, password_changed_at date);
      CREATE TABLE taxes (id varchar(9) PRIMARY KEY, rate int);
      CREATE TABLE "order" (id int PRIMARY KEY, "tenantId" int NOT NULL, phone varchar(20), FOREIGN KEY ("tenantId") REFERENCES tenants (id));
      CREATE TABLE order_taxes (id int PRIMARY KEY, order_id int NOT NULL, tax_id varchar(9), FOREIGN KEY (tax_id) REFERENCES taxes (id));
      CREATE TABLE levies (order_tax_id int, amount int);
      CREATE TABLE offices (id int, line varchar(20));
      CREATE VIEW calls AS SELECT id, "tenantId", phone FROM "order";
      CREATE VIEW directory AS SELECT line AS phone FROM offices;
      INSERT INTO tenants VALUES (1, NULL), (2, NULL); INSERT INTO taxes VALUES ('vat', 20);
      INSERT INTO "order" VALUES (1, 1, NULL), (2, 2, NULL);
      INSERT INTO order_taxes VALUES (1, 1, 'vat'), (2, 2, 'vat'); INSERT INTO levies VALUES (1, 5), (2, 6)`),
    ),
  );
  const edited = async (edit) =>
    parseConfig(edit((await drafted(db.url, { tenancy: false })).text), 'sqlmoat.yaml', {
      env: { ...process.env, SQLMOAT_SOURCE_URL: db.url },
    });
  const CALLER = { attributes: { tenantId: 1 } };

  test('the tenancy that init drafts works as written, and leaves no table open across tenants', async () => {
    const { loaded, source } = await drafted(db.url);
    expect(source.tenancy).toEqual({ column: 'tenantId', table: 'tenants' });
    expect((await faults(loaded)).filter(({ check }) => check !== 'index')).toEqual([]);
    const { moat } = await open(loaded);
    const rows = async (table) => (await moat.query(quoted(`SELECT * FROM "${table}"`), CALLER)).data?.rows;
    expect(await Promise.all(['tenants', 'order', 'calls', 'order_taxes', 'levies', 'offices'].map(rows))).toEqual([
      [[1, null]],
      [[1, 1, null]],
      [[1, 1, null]],
      [[1, 1, 'vat']],
      [[1, 5]],
      undefined,
    ]);
  });

  test('a draft protects the columns that are added later', async () => {
    const { loaded } = await drafted(db.url);
    const added = ['ssn', '"ownerSsn"', 'reset_token', '"apiKey"'].map(
      (name) => `ALTER TABLE levies ADD COLUMN ${name} varchar(20)`,
    );
    await db.admin(quoted(added.join(';')));
    onTestFinished(() => db.admin(quoted(added.join(';').replace(/ADD( COLUMN \S+) varchar\(20\)/g, 'DROP$1'))));
    expect(await (await open(loaded)).moat.query('SELECT * FROM levies', CALLER)).toMatchObject({
      data: { columns: [{ name: 'order_tax_id' }, { name: 'amount' }, { name: 'ssn' }, { name: 'ownerSsn' }] },
      receipt: { masked: ['ssn', 'ownerSsn'] },
    });
  });

  test('rejecting a table brings no warning about its relationships', async () => {
    const loaded = await edited((text) => text.replace(/(taxes:\n +review_state:) unreviewed/g, '$1 rejected'));
    expect(loaded.config.sources.main.tables.taxes.review_state).toBe('rejected');
    expect(await faults(loaded)).toEqual([]);
  });

  test.runIf(engine === 'postgres')('doctor names a column that needs quotes', async () => {
    const tables = { order: { filter: 'tenantId = :tenant_id' }, taxes: {} };
    expect(await faults({ sources: { shop: { url: db.url, tables } } })).toMatchObject([
      { level: 'problem', message: expect.stringContaining('column tenantid. Write it in quotes, as "tenantId"') },
    ]);
  });

  test.skipIf(engine.startsWith('m'))('doctor warns of an allowed function that matches nothing', async () => {
    const shop = { url: db.url, include: ['*'], functions: { allow: ['json_*', 'lower', 'sst_*', 'lowr'] } };
    expect(await faults({ sources: { shop } })).toMatchObject(
      ['"sst_*"', '"lowr"'].map((entry) => ({ level: 'warning', message: expect.stringContaining(entry) })),
    );
  });
});

describe.each(['duckdb', 'postgres', 'mysql', 'mariadb'] as const)(
  'with every table in another schema on %s',
  (engine) => {
    const db = useDatabase(engine, async ({ admin, name }) => {
      await admin(`CREATE SCHEMA a_${name}; CREATE SCHEMA api_${name};
      CREATE TABLE a_${name}.customers (id int, email varchar(40)); CREATE TABLE a_${name}.sales (id int, total int);
      INSERT INTO a_${name}.customers VALUES (1, 'user1@example.com');
      CREATE VIEW api_${name}.people AS SELECT id, email FROM a_${name}.customers;
      CREATE VIEW api_${name}.contacts AS WITH c AS (SELECT * FROM a_${name}.customers) SELECT email FROM c;
      CREATE VIEW api_${name}.scrambled AS SELECT reverse(email) AS code FROM a_${name}.customers;
      CREATE VIEW api_${name}.totals AS SELECT sum(total) AS total FROM a_${name}.sales`);
      return engine.startsWith('m') ? () => admin(`DROP SCHEMA api_${name}; DROP SCHEMA a_${name}`) : undefined;
    });

    test('init and doctor say which schemas have tables', async () => {
      expect((await drafted(db.url)).hint).toContain(`a_${db.name}`);
      expect(await faults({ sources: { shop: { url: db.url, include: ['*'] } } })).toContainEqual(
        expect.objectContaining({ message: expect.stringMatching(`a_${db.name}.*\`schemas\``) }),
      );
    });

    test('init lists a schema of views, but for one that would undo a mask', async () => {
      const { loaded, source } = await drafted(db.url, { schemas: [`api_${db.name}`] });
      expect(Object.keys(source.tables)).toEqual(['contacts', 'people', 'totals']);
      expect(await faults(loaded)).toEqual([]);
      const { moat } = await open(loaded);
      expect((await moat.query('SELECT * FROM people')).data.rows).toEqual([[1, '***@example.com']]);
    });
  },
);

describe.each(['sqlite', 'postgres'] as const)('with odd names on %s', (engine) => {
  const NAMES = ['Order Items', 'a.b', 'null', 'x\n    include: ["*"] #', '${HOME}', 'q"uote', '2024'];
  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
  const db = useDatabase(engine, ({ admin }) =>
    admin(
      [
        'CREATE TABLE shops (id int PRIMARY KEY)',
        ...NAMES.map(
          (name) =>
            `CREATE TABLE ${quoted(name)} (shop_id int, "E-Mail: #1" text, " api key" text, "pass.word" text, "a.b password" text)`,
        ),
      ].join(';'),
    ),
  );

  test('init confines each table', async () => {
    const { loaded } = await drafted(db.url);
    const { moat } = await open(loaded);
    for (const name of NAMES) {
      const answer = await moat.query(`SELECT * FROM ${quoted(name)}`, { attributes: { shop_id: 1 } });
      expect(answer.receipt).toMatchObject({ masked: ['E-Mail: #1'], filters: { length: 1 } });
    }
  });

  test('init still protects each table', async () => {
    const { loaded, source } = await drafted(db.url, { tenancy: false });
    expect(source.include).toBeUndefined();
    expect(await faults(loaded)).toEqual([]);
    const { moat } = await open(loaded);
    for (const name of NAMES) {
      const answer = await moat.query(`SELECT * FROM ${quoted(name)}`);
      expect(answer).toMatchObject({
        data: { columns: [{ name: 'shop_id' }, { name: 'E-Mail: #1' }, { name: 'pass.word' }] },
        receipt: { masked: ['E-Mail: #1'] },
      });
    }
  });
});

describe('with the logins, schemas and partitions of postgres', () => {
  const db = useDatabase('postgres', async ({ admin, name }) => {
    await admin(`${SHOP};
      COMMENT ON COLUMN customers.tier IS 'PII';
      CREATE SCHEMA sales;
      CREATE TABLE sales.leads (id int, phone text) PARTITION BY RANGE (id);
      CREATE TABLE sales.leads_1 PARTITION OF sales.leads FOR VALUES FROM (0) TO (10);
      CREATE ROLE ${name}_reader LOGIN PASSWORD 'hunter2';
      REVOKE ALL ON DATABASE ${name} FROM PUBLIC;
      GRANT CONNECT ON DATABASE ${name} TO ${name}_reader;
      GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${name}_reader`);
    return () => admin(`DROP OWNED BY ${name}_reader; DROP ROLE ${name}_reader`);
  });
  const reader = (password = 'hunter2') => changeUrl(db.url, { user: `${db.name}_reader`, password });
  const strict = (url) => ({ sources: { shop: { url, include: ['*'], require_read_only_login: true } } });

  test('init reads comments, and never writes a password', async () => {
    const { text, variable, source } = await drafted(reader());
    expect([text.includes('hunter2'), variable]).toEqual([false, 'SQLMOAT_SOURCE_URL']);
    expect(source.tables.customers.columns.tier).toEqual({ mask: 'redact' });
    expect((await drafted(reader(), { sample: false })).source.tables.customers.columns.contact).toBeUndefined();
  });

  test('init masks a partition like its parent', async () => {
    const { loaded } = await drafted(db.url, { schemas: ['public', 'sales'], tenancy: false });
    const { moat } = await open(loaded);
    for (const table of ['leads', 'leads_1'])
      expect((await moat.query(`SELECT * FROM sales.${table}`)).receipt.masked).toEqual(['phone']);
    expect(await faults(loaded)).toEqual([]);
  });

  test('doctor reports a schema that is not there', async () => {
    const sources = { shop: { url: db.url, schemas: ['Public', 'sails'], include: ['*'] } };
    expect(await faults({ sources })).toMatchObject([{ message: expect.stringContaining('"sails" under schemas') }]);
  });

  test('require_read_only_login stops a login that can write', async () => {
    expect(await faults(strict(db.url))).toMatchObject([{ check: 'login', level: 'problem' }]);
    expect((await (await open(strict(db.url))).moat.query('SELECT 1')).failure.kind).toBe('config');
    expect(await faults(strict(reader()))).toEqual([]);
    expect((await (await open(strict(reader()))).moat.query('SELECT 1')).status).toBe('ok');
  });

  test('doctor and init name a failed connection', async () => {
    expect(await faults(strict(reader('wrong')))).toMatchObject([
      { check: 'connection', kind: 'auth', audit_id: expect.any(String) },
    ]);
    const closed = changeUrl(db.url, { port: await freePort() });
    expect(await faults(strict(closed))).toMatchObject([{ check: 'connection', kind: 'network' }]);
    expect((await draftConfig({ url: closed, path: 'sqlmoat.yaml', drivers })).failure.kind).toBe('network');
  });
});
