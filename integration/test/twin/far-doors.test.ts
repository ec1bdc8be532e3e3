import { describe, expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { CUSTOMERS, ENGINES, findings, readable, serve, TENANT } from './doors.js';

const TABLE = 'CREATE TABLE customers (id int PRIMARY KEY, tenant_id int, name varchar(9), email varchar(40), pin int)';
const MASKED = { columns: CUSTOMERS.columns };

describe('row types from other schemas on PostgreSQL', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`${TABLE}; CREATE SCHEMA far;
      CREATE TABLE far.customers_old AS SELECT id, email FROM customers; CREATE TABLE of_copy (a far.customers_old);
      CREATE TABLE far.stash AS TABLE customers; CREATE DOMAIN far.pile AS far.stash[]; CREATE TABLE of_domain (b far.pile);
      CREATE VIEW far.pins AS SELECT pin AS p FROM customers; CREATE TABLE of_view (c far.pins);
      CREATE TABLE far.notes (about int REFERENCES customers); CREATE TABLE of_child (d far.notes[]);
      CREATE TABLE far.customers_2 AS TABLE customers; CREATE TABLE far.log (id int PRIMARY KEY, was far.customers_2);
      CREATE TYPE far.entry AS (l far.log); CREATE TABLE of_holder (e far.entry);
      CREATE TYPE person AS (id int, name text, email text, pin int); CREATE TABLE of_composite (f person[]);
      CREATE TABLE far.colours (hue int); CREATE TABLE harmless (g far.colours)`),
  );
  const ALL = 'of_copy of_domain of_view of_child of_holder of_composite harmless';

  test('close the tables that hold them, if their own table would be closed', async () => {
    expect(await readable(await serve(db.url, { tables: { customers: CUSTOMERS } }), ALL)).toBe('harmless');
    expect(await readable(await serve(db.url, { tables: { customers: MASKED } }), ALL)).toBe('of_child harmless');
  });

  test('and at once, when their table comes to hold protected data', async () => {
    const moat = await serve(db.url, { tables: { customers: CUSTOMERS } });
    expect(await readable(moat, 'harmless')).toBe('harmless');
    await db.admin('ALTER TABLE far.colours ADD COLUMN tenant_id int');
    expect(await readable(moat, 'harmless')).toBe('');
  });
});

describe('structs on DuckDB', () => {
  const db = useDatabase('duckdb', ({ admin }) =>
    admin(`${TABLE};
      CREATE TABLE packed AS SELECT c AS a FROM customers c;
      CREATE TABLE listed AS SELECT {'n': 1.5, 'all': list(c)} AS b FROM customers c;
      CREATE VIEW printed AS SELECT a::text AS t FROM packed;
      CREATE TABLE harmless (c STRUCT(id int, name text, size DECIMAL(4, 2)))`),
  );
  const ALL = 'packed listed printed harmless';

  test.for([CUSTOMERS, MASKED, TENANT])('with the columns of a table under %j close their own', async (customers) => {
    expect(await readable(await serve(db.url, { tables: { customers } }), ALL)).toBe('harmless');
  });

  test('close nothing once redacted', async () => {
    const tables = { customers: MASKED, packed: { columns: { a: { mask: 'redact' } } } };
    expect(await readable(await serve(db.url, { tables }), ALL)).toBe('packed harmless');
  });
});

describe.each(ENGINES)('a table that is two steps from protected data on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) =>
    admin(`${TABLE};
      CREATE VIEW contacts AS SELECT id AS who, name AS called, email AS address FROM customers;
      CREATE TABLE contacts_bak AS SELECT address FROM contacts;
      CREATE TABLE handout AS SELECT * FROM contacts;
      CREATE VIEW reprint AS SELECT address AS a FROM handout;
      CREATE TABLE goods (sku int, price int, weight int); CREATE TABLE goods_old AS SELECT * FROM goods;
      CREATE VIEW bought AS SELECT g.* FROM goods g JOIN customers c ON c.id = g.sku;
      CREATE TABLE clients (id int PRIMARY KEY, org int); CREATE VIEW users AS SELECT id, org AS team FROM clients;
      CREATE TABLE calls (id int PRIMARY KEY, callee int, FOREIGN KEY (callee) REFERENCES clients (id));
      CREATE TABLE tapes (a int, b int, of_call int, PRIMARY KEY (a, b), FOREIGN KEY (of_call) REFERENCES calls (id));
      CREATE TABLE cuts (x int, y int, FOREIGN KEY (x, y) REFERENCES tapes (a, b))`),
  );
  const COPIES = 'contacts_bak handout reprint goods goods_old';

  test('is closed as a copy of a closed view', async () => {
    for (const customers of [CUSTOMERS, MASKED]) {
      expect(await readable(await serve(db.url, { tables: { customers } }), COPIES)).toBe('goods goods_old');
    }
    const trusting = await serve(db.url, { tables: { customers: CUSTOMERS, handout: { trusted: true } } });
    expect(await readable(trusting, COPIES)).toBe('handout reprint goods goods_old');
  });

  test('is closed for a key to the table beneath a filtered view', async () => {
    const moat = await serve(db.url, { tables: { users: { filter: 'team = :tenant' } } });
    expect(await readable(moat, 'users clients calls tapes cuts goods')).toBe('users goods');
  });
});

describe('a full-text index that keeps its own text, on SQLite', () => {
  const db = useDatabase('sqlite', ({ admin }) =>
    admin(`${TABLE};
      CREATE VIRTUAL TABLE customers_fts USING fts5(customer UNINDEXED, name, email);
      CREATE VIRTUAL TABLE lookup USING fts4(name, email, pin);
      CREATE VIRTUAL TABLE terms USING fts5vocab(customers_fts, row);
      CREATE VIRTUAL TABLE manual USING fts5(name, chapter)`),
  );

  test.for([CUSTOMERS, MASKED])('is a copy under %j, and closes the tables that store it', async (customers) => {
    const names = 'customers_fts customers_fts_content terms lookup lookup_content manual';
    expect(await readable(await serve(db.url, { tables: { customers } }), names)).toBe('manual');
  });
});

describe('a view whose reads cannot be told', () => {
  const db = useDatabase('sqlite', ({ admin }) =>
    admin(`${TABLE}; CREATE TABLE plain (n int);
      CREATE VIEW odd AS SELECT ${'('.repeat(400)}n${')'.repeat(400)} AS n FROM plain;
      CREATE VIEW above AS SELECT n FROM odd;
      CREATE VIEW calling AS SELECT sqlite_version() AS v;
      CREATE VIEW beyond AS SELECT name FROM sqlite_temp_master`),
  );

  test.for([{ tables: { customers: MASKED } }, { exclude: ['customers'] }])(
    'is named by doctor with the cause, under %j',
    async (rules) => {
      const moat = await serve(db.url, rules);
      expect(await readable(moat, 'odd above calling beyond plain')).toBe('plain');
      expect(await findings(moat)).toEqual(
        expect.arrayContaining([
          expect.stringMatching(/table odd is unavailable, .* cannot parse its definition/),
          expect.stringMatching(/table above is unavailable, .* reads odd/),
          expect.stringMatching(/table calling is unavailable, .* calls sqlite_version/),
          expect.stringMatching(/table beyond is unavailable, .* names sqlite_temp_master/),
        ]),
      );
    },
  );
});
