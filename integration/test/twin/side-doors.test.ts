import { describe, expect, test } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { isLeftOut } from '../../src/releases.js';
import { CALLER, CUSTOMERS, ENGINES, findings, readable, serve, TENANT } from './doors.js';

const PEOPLE = { people: { columns: { secret: { hidden: true } } } };

describe.each(ENGINES)('a pattern on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) =>
    admin(`
      CREATE TABLE people (id int, secret int); CREATE TABLE old_backup (id int); CREATE TABLE plain (id int);
      CREATE VIEW direct AS SELECT secret FROM people;
      CREATE VIEW indirect AS SELECT * FROM direct;
      CREATE VIEW nested AS SELECT (SELECT max(secret) FROM people) AS m FROM plain;
      CREATE VIEW shadowed AS WITH plain AS (SELECT secret FROM people) SELECT * FROM plain;
      CREATE VIEW restored AS SELECT * FROM old_backup;
      CREATE VIEW harmless AS SELECT p.id, count(*) AS n FROM plain p JOIN plain q ON p.id = q.id GROUP BY p.id;
      CREATE VIEW named AS SELECT id FROM people`),
  );

  test('skips views over protected and excluded tables, unless the owner names them', async () => {
    const moat = await serve(db.url, { exclude: ['*_backup'], tables: { ...PEOPLE, named: {} } });
    expect(await readable(moat, 'direct indirect nested shadowed restored harmless named')).toBe('harmless named');
  });
});

describe('a pattern on PostgreSQL', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`
      CREATE TABLE people (id int, secret int) PARTITION BY LIST (id);
      CREATE TABLE people_1 PARTITION OF people FOR VALUES IN (1);
      CREATE TABLE parent (id int); CREATE TABLE middle (secret int) INHERITS (parent);
      CREATE TABLE child () INHERITS (middle); CREATE TABLE sibling () INHERITS (parent);
      CREATE MATERIALIZED VIEW copied AS SELECT * FROM people_1;
      CREATE FUNCTION peek() RETURNS int LANGUAGE sql AS 'SELECT max(secret) FROM people';
      CREATE VIEW called AS SELECT peek();
      CREATE TABLE "History" (olds people[]); CREATE TABLE older (entry "History");
      CREATE VIEW printed AS SELECT entry::text FROM older;
      CREATE VIEW statistics AS SELECT most_common_vals::text FROM pg_stats`),
  );

  test('skips partitions, parents, children, materialized views and views that could read anything', async () => {
    const moat = await serve(db.url, { tables: { ...PEOPLE, middle: PEOPLE.people } });
    expect(await readable(moat, 'people_1 parent child sibling copied called statistics')).toBe('sibling');
  });

  test('skips tables that keep whole rows of a protected one', async () => {
    const moat = await serve(db.url, { tables: PEOPLE });
    expect(await readable(moat, '"History" older printed sibling')).toBe('sibling');
  });
});

describe('full-text tables on SQLite', () => {
  const db = useDatabase('sqlite', ({ admin }) =>
    admin(`
      CREATE VIRTUAL TABLE notes USING fts5(title, secret, email);
      INSERT INTO notes VALUES ('hello', 'swordfish', 'ann@example.com');
      CREATE VIRTUAL TABLE terms USING fts5vocab(notes, row);
      CREATE VIRTUAL TABLE old USING fts4(title, secret);
      CREATE TABLE people (id INTEGER PRIMARY KEY, secret);
      CREATE VIRTUAL TABLE people_index USING fts5(secret, content=people, content_rowid=id);
      CREATE VIEW searched AS SELECT title FROM notes('swordfish');
      CREATE VIRTUAL TABLE open USING fts5(title); INSERT INTO open VALUES ('hello');
      CREATE TABLE gone (id); CREATE VIEW broken AS SELECT id FROM gone; DROP TABLE gone`),
  );
  const notes = { columns: { secret: { hidden: true }, email: { mask: 'email' } } };
  const tables = { ...PEOPLE, notes, old: PEOPLE.people };

  test('cannot be searched once protected, since a search can name any column', async () => {
    const moat = await serve(db.url, { tables });
    for (const sql of [
      "SELECT title FROM notes WHERE notes MATCH 'swordfish'",
      "SELECT title FROM notes WHERE title MATCH 'secret:swordfish'",
      "SELECT title FROM old WHERE match('secret:swordfish', title)",
      "SELECT * FROM (SELECT title FROM old) WHERE title MATCH 'secret:swordfish'",
      "SELECT title FROM notes WHERE notes = 'ann'",
      "SELECT title FROM notes('swordfish')",
      "SELECT title FROM main.notes('swordfish')",
      "SELECT (1, 2, 3) IN notes('swordfish')",
      "SELECT title FROM notes JOIN (SELECT 'swordfish' AS notes) USING (notes)",
      "SELECT highlight(notes, 1, '', '') FROM notes",
      'SELECT rank FROM notes',
    ])
      expect.soft((await moat.query(sql)).status, sql).toBe('refused');
    const joined = await moat.query("SELECT title FROM notes NATURAL JOIN (SELECT 'nothing' AS notes)");
    expect(joined.data.rows).toEqual([['hello']]);
    expect((await moat.query('SELECT * FROM notes')).data.rows).toEqual([['hello', '***@example.com']]);
    expect((await moat.query("SELECT * FROM open WHERE open MATCH 'hello'")).data.rows).toEqual([['hello']]);
  });

  test('take their shadow tables, vocabularies and indexes out of every pattern', async () => {
    const names = 'notes_content notes_data notes_idx terms old_content old_segdir people_index people_index_data';
    expect(await readable(await serve(db.url, { tables }), `${names} searched open`)).toBe('open');
  });

  test('a protective entry on a broken view is a config error', async () => {
    const moat = await serve(db.url, { tables: { broken: { filter: '1 = 0' } } });
    expect(await moat.query('SELECT 1')).toMatchObject({ failure: { kind: 'config' } });
  });
});

describe('a MySQL login with grants on single tables', () => {
  const db = useDatabase('mysql', async ({ admin, name }) => {
    await admin(`CREATE TABLE people (id int, secret int); CREATE USER ${name} IDENTIFIED BY 'pw';
      GRANT SELECT ON people TO ${name}`);
    return () => admin(`DROP USER ${name}`);
  });

  test('does not let a misspelt protective entry pass for a table without a grant', async () => {
    const moat = await serve(changeUrl(db.url, { user: db.name, password: 'pw' }), {
      tables: { poeple: PEOPLE.people },
    });
    expect(await moat.query('SELECT secret FROM people')).toMatchObject({ failure: { kind: 'config' } });
  });
});

describe('nested schemas on DuckDB', () => {
  const db = useDatabase('duckdb', ({ admin }) =>
    admin(`
      CREATE TABLE people (id int, secret int); INSERT INTO people VALUES (1, 777);
      CREATE SCHEMA a; CREATE SCHEMA b; CREATE SCHEMA a.b;
      CREATE TABLE b.t AS SELECT 1 AS n; CREATE VIEW a.b.t AS SELECT secret AS n FROM main.people;
      CREATE VIEW absolute AS SELECT * FROM a.b.t;
      CREATE VIEW a.relative AS SELECT * FROM b.t;
      CREATE VIEW a.b.inner_only AS SELECT secret FROM main.people;
      CREATE VIEW harmless AS SELECT * FROM b.t`),
  );

  test('are never taken for top-level schemas of the same name', async () => {
    const moat = await serve(db.url, { schemas: ['main', 'a', 'b'], tables: PEOPLE });
    expect(await readable(moat, 'a.b.t b.inner_only inner_only absolute harmless')).toBe('harmless');
    for (const name of ['b.t', 't', 'a.relative'])
      expect(await moat.query(`SELECT * FROM ${name}`), name).toMatchObject({ data: { rows: [[1]] } });
  });
});

describe.each(ENGINES)('a table that the policy forgot on %s', (engine) => {
  const key = (column, table) => `FOREIGN KEY (${column}) REFERENCES ${table} (id)`;
  const db = useDatabase(engine, ({ admin }) =>
    admin(`
      CREATE TABLE accounts (id int PRIMARY KEY, signing varchar(9));
      CREATE TABLE hooks (id int PRIMARY KEY, owner int, ${key('owner', 'accounts')});
      CREATE TABLE products (id int PRIMARY KEY, name varchar(9), gone int);
      CREATE TABLE orders (id int PRIMARY KEY, tenant_id int, gone int, ${key('tenant_id', 'accounts')});
      CREATE TABLE items (id int PRIMARY KEY, order_id int, product int, qty int, ${key('order_id', 'orders')}, ${key('product', 'products')});
      CREATE TABLE remarks (id int PRIMARY KEY, item int, answers int, ${key('item', 'items')}, ${key('answers', 'remarks')});
      CREATE TABLE invoices (id int, tenantId int);
      CREATE TABLE tenants (id int, city varchar(9));
      CREATE TABLE parcels (id int, sent_for int);
      CREATE VIEW item_list AS SELECT id, qty FROM items;
      INSERT INTO accounts VALUES (1, 'a'), (2, 'b'); INSERT INTO products VALUES (1, 'p', NULL);
      INSERT INTO orders VALUES (1, 1, NULL), (2, 2, NULL); INSERT INTO items VALUES (1, 1, 1, 5), (2, 2, 1, 6);
      CREATE TABLE items_bak AS SELECT * FROM items`),
  );
  const ALL = 'accounts hooks products orders items remarks invoices tenants parcels item_list items_bak';
  const orders = { filter: 'tenant_id = :tenant AND gone IS NULL' };
  const relationships = [{ from: 'orders.id', to: 'parcels.sent_for', cardinality: 'one_to_many' }];
  const each = (rule) => Object.fromEntries(ALL.split(' ').map((name) => [name, rule]));

  test.for([
    ['a pattern', { tables: { orders } }],
    ['name', { include: [], tables: { ...each({}), orders } }],
  ])('is unavailable, when it comes in by %s', async ([, rules]) => {
    const moat = await serve(db.url, { ...rules, relationships });
    expect(await readable(moat, ALL)).toBe('products orders');
    const { objects } = await moat.search({ detail: 'full' });
    expect(objects.map(({ name }) => name).sort()).toEqual(['orders', 'products']);
    expect(JSON.stringify(objects)).not.toMatch(/accounts|parcels/);
    const refusalOf = async (name) => JSON.stringify((await moat.query(`SELECT 1 FROM ${name}`)).refusal);
    expect((await refusalOf('hooks')).replace('hooks', 'hoods')).toBe(await refusalOf('hoods'));
  });

  test('is available once it has a filter or is shared', async () => {
    const items = { filter: 'order_id IN (SELECT id FROM orders WHERE tenant_id = :tenant)' };
    const moat = await serve(db.url, {
      tables: { orders, items, accounts: { shared: true }, invoices: { shared: true } },
    });
    expect(await readable(moat, ALL)).toBe('accounts products orders items invoices parcels');
    expect((await moat.query('SELECT qty FROM items', CALLER)).data.rows).toEqual([[5]]);
  });

  test('stays available while no filter uses an attribute', async () => {
    expect(await readable(await serve(db.url, { tables: { orders: { filter: 'tenant_id = 1' } } }), ALL)).toBe(ALL);
  });

  test("is found from a filter on the tenants' own key, which every other table has too", async () => {
    const moat = await serve(db.url, { tables: { tenants: { filter: 'id = :tenant' } } });
    expect(await readable(moat, ALL)).toBe('products tenants parcels');
  });

  test('is named by doctor, with the cause and the cure', async () => {
    const moat = await serve(db.url, { tables: { orders, items: {}, invoices: { filter: 'id > 0' } } });
    expect(await findings(moat)).toEqual(
      expect.arrayContaining([
        'problem: The table items is unavailable, because its column order_id refers to orders, whose rows are not for every caller. Give it a filter, or set shared: true if every tenant may read all its rows.',
        expect.stringMatching(/^warning: The table accounts is unavailable, because .* tenant_id, .* orders/),
        expect.stringMatching(/^warning: The table items_bak is unavailable, because .* copy of items.*trusted: true/),
        expect.stringMatching(/^warning: The filter of invoices uses no attribute/),
      ]),
    );
  });

  test.for([
    ['order_id IN (SELECT order_id FROM orders WHERE tenant_id = :tenant)', 'items.order_id'],
    ['EXISTS (SELECT 1 FROM orders o WHERE o.id = order_id AND o.tenant_id = :tenant)', 'items.order_id'],
    [
      'order_id IN (SELECT o.id FROM orders o WHERE EXISTS (SELECT 1 FROM hooks WHERE tenant_id = :tenant))',
      'o.tenant_id',
    ],
  ])('the filter %s is a config error', async ([filter, cure]) => {
    const moat = await serve(db.url, { tables: { items: { filter } } });
    expect(await moat.query('SELECT * FROM items', CALLER)).toMatchObject({ failure: { kind: 'config' } });
    expect(await findings(moat)).toContainEqual(expect.stringMatching(`^problem: .*Write ${cure} if you mean that`));
  });

  test('a subquery may name the outer table in full', async () => {
    const filter = 'EXISTS (SELECT 1 FROM orders o WHERE o.id = items.order_id AND tenant_id = :tenant)';
    const moat = await serve(db.url, { tables: { items: { filter } } });
    expect((await moat.query('SELECT qty FROM items', CALLER)).data.rows).toEqual([[5]]);
  });

  test('is unavailable at once, when it is made or changed while the process runs', async () => {
    await db.admin('CREATE TABLE grows (id int); CREATE TABLE top (id int PRIMARY KEY)');
    await db.admin(`CREATE TABLE below (up int, ${key('up', 'top')})`);
    const moat = await serve(db.url, { tables: { orders } });
    expect(await readable(moat, 'grows below')).toBe('grows below');
    await db.admin('ALTER TABLE grows ADD COLUMN tenant_id int');
    expect(await readable(moat, 'grows below')).toBe('below');
    await db.admin(`CREATE TABLE late (tenant_id int); CREATE TABLE later (o int, ${key('o', 'orders')})`);
    expect(await readable(moat, 'late later below')).toBe('below');
    // SQLite and DuckDB cannot add a key to a table that they have.
    const isEmbedded = engine === 'sqlite' || engine === 'duckdb';
    await db.admin(`ALTER TABLE top ADD ${isEmbedded ? 'COLUMN tenant_id int' : key('id', 'orders')}`);
    expect(await readable(moat, 'below')).toBe('');
  });
});

describe.each(ENGINES)('a view or copy of protected data on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) =>
    admin(`
      CREATE TABLE customers (id int PRIMARY KEY, tenant_id int, name varchar(9), email varchar(40), pin int);
      CREATE TABLE tags (id int PRIMARY KEY, name varchar(9));
      INSERT INTO customers VALUES (1, 1, 'Ann', 'ann@a.test', 11), (2, 2, 'Bo', 'bo@b.test', 22);
      CREATE TABLE _customers_old AS SELECT * FROM customers;
      CREATE TABLE stash AS SELECT * FROM customers;
      CREATE TABLE mailing AS SELECT id, email FROM customers;
      CREATE VIEW whole AS SELECT * FROM customers;
      CREATE VIEW stacked AS SELECT id, tenant_id, name FROM whole;
      CREATE VIEW renamed AS SELECT id, tenant_id, email AS contact FROM customers;
      CREATE VIEW computed AS SELECT id, tenant_id, upper(email) AS email FROM customers;
      CREATE VIEW swapped AS SELECT id AS tenant_id, name FROM customers;
      CREATE VIEW probing AS SELECT id, tenant_id FROM customers WHERE pin > 15;
      CREATE VIEW nulls AS SELECT id, tenant_id, pin IS NULL AS unset FROM customers;
      CREATE VIEW paired AS SELECT a.id, a.tenant_id, b.name FROM customers a, customers b;
      CREATE VIEW ranked AS SELECT id, tenant_id, count(*) OVER () AS n FROM customers;
      CREATE VIEW summed AS SELECT id, tenant_id, (SELECT max(name) FROM customers) AS m FROM customers;
      CREATE TABLE clients (id int PRIMARY KEY, org int, mail varchar(40));
      CREATE VIEW users AS SELECT id, org AS team, mail AS address FROM clients;
      CREATE VIEW other_door AS SELECT id, mail AS m FROM clients`),
  );
  const COPIES = '_customers_old stash mailing';
  const VIEWS = 'whole stacked renamed computed swapped probing nulls paired ranked summed';
  const named = (names, rule) => Object.fromEntries(names.split(' ').map((name) => [name, rule]));
  const under = (tables) => serve(db.url, { tables: { customers: CUSTOMERS, ...tables } });

  test.for([undefined, {}, { shared: true }])('is unavailable under the entry %j', async (rule) => {
    const moat = await under(rule && named(`${COPIES} ${VIEWS}`, rule));
    expect(await readable(moat, `${COPIES} ${VIEWS} tags`)).toBe('tags');
  });

  test('is available once trusted', async () => {
    const moat = await under(named(`${COPIES} ${VIEWS}`, { trusted: true }));
    expect(await readable(moat, `${COPIES} ${VIEWS}`)).toBe(`${COPIES} ${VIEWS}`);
    expect(await findings(moat)).toEqual([]);
  });

  test('is available only where its own rules cover all that it shows', async () => {
    const masked = (column, mask) => ({ ...TENANT, columns: { [column]: { mask } } });
    const filtered = named(`_customers_old stash ${VIEWS}`, TENANT);
    expect(await readable(await under(filtered), `${COPIES} ${VIEWS}`)).toBe('stacked');
    const tables = { ...filtered, ...named('_customers_old whole', CUSTOMERS), renamed: masked('contact', 'email') };
    const moat = await under({ ...tables, computed: masked('email', 'email') });
    expect(await readable(moat, `${COPIES} ${VIEWS}`)).toBe('_customers_old whole stacked renamed');
    expect((await moat.query('SELECT * FROM whole', CALLER)).data.rows).toEqual([[1, 1, 'Ann', '***@a.test']]);
    const other = await under({ computed: masked('email', 'redact'), whole: { ...CUSTOMERS, filter: 'id > :tenant' } });
    expect(await readable(other, 'computed whole')).toBe('computed');
  });

  test('so is the table beneath a protected view, and any other view of that', async () => {
    const users = { filter: 'team = :tenant', columns: { address: { mask: 'email' } } };
    const open = async (tables) =>
      readable(await serve(db.url, { tables: { users, ...tables } }), 'users clients other_door');
    expect(await open({})).toBe('users');
    expect(await open({ clients: { filter: 'org = :tenant' }, other_door: {} })).toBe('');
    expect(await open({ clients: { trusted: true } })).toBe('users clients other_door');
    const clients = { filter: 'org = :tenant', columns: { mail: { mask: 'email' } } };
    expect(await open({ clients, users: { ...users, trusted: true } })).toBe('users clients');
  });
});

describe.each(ENGINES)('a column pattern on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) =>
    admin(`
      CREATE TABLE staff (id int, Password_Hash varchar(9), password_hint varchar(9), ssn varchar(20));
      CREATE TABLE guests (id int, name varchar(9));
      INSERT INTO staff VALUES (1, 'hash', 'hint', '000-12-3456'); INSERT INTO guests VALUES (1, 'Ann');
      CREATE VIEW aliased AS SELECT ssn AS number FROM staff;
      CREATE VIEW kept AS SELECT id, ssn FROM staff`),
  );
  const columns = { '*.password*': { hidden: true }, '*.ssn': { mask: 'last4' }, 'staff.name': { hidden: true } };
  const rows = async (moat, table) => (await moat.query(`SELECT * FROM ${table}`)).data?.rows;

  test("reaches every table, and yields to a table's own rule but not to a description", async () => {
    expect(await rows(await serve(db.url, { columns }), 'staff')).toEqual([[1, '****3456']]);
    const own = { password_hint: { hidden: false }, ssn: { mask: 'redact' }, password_hash: { description: 'Bcrypt' } };
    const moat = await serve(db.url, { columns, tables: { staff: { columns: own } } });
    expect(await rows(moat, 'staff')).toEqual([[1, 'hint', '[redacted]']]);
  });

  test('cannot be passed by a view that renames the column', async () => {
    const moat = await serve(db.url, { columns, tables: { aliased: {}, kept: {} } });
    expect(await readable(moat, 'aliased kept')).toBe('kept');
    expect(await rows(moat, 'kept')).toEqual([[1, '****3456']]);
    expect(await readable(await serve(db.url, { columns, include: ['aliased'] }), 'aliased')).toBe('');
  });

  test('reaches a column that is added while the process runs', async () => {
    const moat = await serve(db.url, { columns });
    expect(await rows(moat, 'guests')).toEqual([[1, 'Ann']]);
    await db.admin(`ALTER TABLE guests ADD COLUMN ssn varchar(20); ALTER TABLE guests ADD COLUMN password varchar(9);
      UPDATE guests SET ssn = '000-65-4321', password = 'hunter2'`);
    expect(await rows(moat, 'guests')).toEqual([[1, 'Ann', '****4321']]);
  });
});

describe('partitions, types and other schemas on PostgreSQL', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`
      CREATE TABLE customers (id int, tenant_id int, email text, pin int) PARTITION BY RANGE (id);
      CREATE TABLE low PARTITION OF customers FOR VALUES FROM (0) TO (10) PARTITION BY RANGE (id);
      CREATE TABLE lowest PARTITION OF low FOR VALUES FROM (0) TO (5);
      INSERT INTO customers VALUES (1, 1, 'ann@a.test', 11), (2, 2, 'bo@b.test', 22), (3, 1, 'cy@c.test', 33);
      CREATE TABLE things (n int); CREATE TABLE secret_things (code text) INHERITS (things);
      CREATE DOMAIN one AS customers; CREATE DOMAIN many AS one[]; CREATE TYPE pair AS (n int, c many);
      CREATE TYPE span AS RANGE (subtype = customers); CREATE TYPE point3 AS (x int);
      CREATE TABLE by_domain (n int, v one); CREATE TABLE by_array (n int, v many);
      CREATE TABLE by_composite (n int, v pair[]); CREATE TABLE by_range (n int, v ${isLeftOut('multirange') ? 'span' : 'span_multirange'});
      CREATE TABLE by_partition (n int, v lowest); CREATE TABLE harmless (v point3);
      CREATE VIEW printed AS SELECT v::text FROM by_composite;
      CREATE TABLE orders (id int PRIMARY KEY, tenant_id int);
      CREATE SCHEMA far; CREATE TABLE far.middle (id int PRIMARY KEY, o int REFERENCES orders, ssn text);
      CREATE TABLE leaf (m int REFERENCES far.middle); CREATE VIEW from_far AS SELECT ssn AS n FROM far.middle;
      CREATE TABLE ring_a (id int PRIMARY KEY, b int); CREATE TABLE ring_b (id int PRIMARY KEY, a int REFERENCES ring_a, o int REFERENCES orders);
      ALTER TABLE ring_a ADD FOREIGN KEY (b) REFERENCES ring_b`),
  );
  const rows = async (moat, table) => (await moat.query(`SELECT * FROM ${table} ORDER BY 1`, CALLER)).data?.rows;
  const WRAPPERS = 'by_domain by_array by_composite by_range by_partition printed';

  test("a partition has its parent's rules, to which its own can only add", async () => {
    const customers = { ...CUSTOMERS, filter: 'customers.tenant_id = :tenant -- one tenant' };
    const lowest = { filter: 'id > 1', trusted: true, columns: { pin: { hidden: false } } };
    const moat = await serve(db.url, { tables: { customers, low: { trusted: true }, lowest } });
    expect(await rows(moat, 'low')).toEqual([
      [1, 1, '***@a.test'],
      [3, 1, '***@c.test'],
    ]);
    expect(await rows(moat, 'lowest')).toEqual([[3, 1, '***@c.test']]);
    const listed = { ...TENANT, other_columns: 'hidden', columns: { id: {} } };
    const other = await serve(db.url, { tables: { customers: listed, lowest: { columns: { email: {} } } } });
    expect([await rows(other, 'lowest'), await readable(other, 'customers')]).toEqual([[[1], [3]], 'customers']);
  });

  test("a parent is unavailable if it would show what a child's rules withhold", async () => {
    const open = async (rule) =>
      readable(await serve(db.url, { tables: { things: {}, secret_things: rule } }), 'things');
    expect(await open({ filter: 'n > 0' })).toBe('');
    expect(await open({ columns: { n: { hidden: true } } })).toBe('');
    expect(await open({ columns: { code: { hidden: true } } })).toBe('things');
  });

  test('a column pattern leaves a partitioned table available', async () => {
    const moat = await serve(db.url, { columns: { 'customers.pin': { hidden: true } } });
    for (const table of ['customers', 'lowest']) expect((await rows(moat, table))[0]).toEqual([1, 1, 'ann@a.test']);
  });

  test('a table is unavailable while a column holds protected rows, under any type', async () => {
    const under = (rule) =>
      serve(db.url, {
        tables: { customers: CUSTOMERS, ...Object.fromEntries(WRAPPERS.split(' ').map((name) => [name, rule])) },
      });
    expect(await readable(await serve(db.url, { tables: { customers: CUSTOMERS } }), `${WRAPPERS} harmless`)).toBe(
      'harmless',
    );
    expect(await readable(await under({}), WRAPPERS)).toBe('');
    expect(await readable(await under({ columns: { v: { hidden: true } } }), WRAPPERS)).toBe(
      WRAPPERS.replace(' printed', ''),
    );
  });

  test('and at once, when its type comes to hold them', async () => {
    const moat = await serve(db.url, { tables: { customers: CUSTOMERS } });
    expect(await readable(moat, 'harmless')).toBe('harmless');
    await db.admin('ALTER TYPE point3 ADD ATTRIBUTE c customers');
    expect(await readable(moat, 'harmless')).toBe('');
  });

  test('a migration that locks the table beneath a named view does not hold up other tables', async () => {
    await db.admin('BEGIN; LOCK far.middle');
    try {
      const moat = await serve(db.url, { columns: { '*.ssn': { hidden: true } }, tables: { from_far: {} } });
      expect(await readable(moat, 'things from_far')).toBe('things');
    } finally {
      await db.admin('ROLLBACK');
    }
  });

  test('keys and views are followed around cycles, and through schemas that the policy does not name', async () => {
    const names = 'leaf ring_a ring_b from_far things';
    expect(await readable(await serve(db.url, { tables: { orders: TENANT } }), names)).toBe('things');
    const moat = await serve(db.url, { columns: { '*.ssn': { hidden: true } }, tables: { from_far: {} } });
    expect(await readable(moat, names)).toBe('leaf ring_a ring_b things');
  });
});
