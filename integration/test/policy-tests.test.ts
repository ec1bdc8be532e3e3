import { testPolicy } from '@sqlmoat/admin';
import { createMoat } from '@sqlmoat/core';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, test } from 'vitest';
import { useDatabase } from '../src/harness.js';

const SHOP = `
  CREATE TABLE orders (id int PRIMARY KEY, tenant_id int, clerk varchar(9), total decimal(8, 2));
  CREATE TABLE items (id int PRIMARY KEY, order_id int, FOREIGN KEY (order_id) REFERENCES orders (id));
  CREATE TABLE logs (tenant_id int, line varchar(20));
  CREATE TABLE drafts (tenant_id int, body int);
  INSERT INTO orders VALUES (1, 2, 'ana', 12.5), (2, 1, 'ana', 3), (3, 1, 'al', 100), (4, NULL, NULL, 0);
  INSERT INTO items VALUES (1, 2), (2, 1);
  INSERT INTO logs VALUES (1, 'same-secret'), (2, 'same-secret'), (NULL, 'orphan-secret')`;
const MINE = 'tenant_id = :tenant_id';
const TWO = {
  ana: { attributes: { tenant_id: 1, clerk: 'ana' } },
  bob: { attributes: { tenant_id: 2, clerk: 'bob' } },
};

async function report(url, rules, rest = {}) {
  const log = [];
  const config = { sources: { shop: { url, ...rules } }, principals: TWO, ...rest };
  const audit = { write: (record) => void log.push(record) };
  const moat = await createMoat({ config, drivers: [postgres, mysql, sqlite, duckdb], audit });
  const { results } = await testPolicy(moat.ownerSession()).finally(() => moat.close());
  expect(JSON.stringify(results)).not.toContain('-secret');
  const of = (wanted) => results.filter(({ kind }) => kind === wanted);
  const said = ({ status, message }) => `${status}: ${message}`;
  return {
    log,
    tests: of('test').map(said),
    tables: Object.fromEntries(of('isolation').map((r) => [r.name, said(r)])),
  };
}

const filters = (tables) => ({
  tables: Object.fromEntries(Object.entries(tables).map(([name, filter]) => [name, { filter }])),
});
const like = (patterns) =>
  Object.fromEntries(Object.entries(patterns).map(([name, pattern]) => [name, expect.stringMatching(pattern)]));

describe.each(['sqlite', 'duckdb', 'postgres', 'mysql', 'mariadb'] as const)('on %s', (engine) => {
  const db = useDatabase(engine, ({ admin }) => admin(SHOP));

  test('sound filters pass, with no key and with equal visible values, and tests are judged', async () => {
    const { tables } = filters({
      orders: MINE,
      drafts: MINE,
      items: `order_id IN (SELECT id FROM orders WHERE ${MINE})`,
    });
    tables.logs = { filter: MINE, columns: { tenant_id: { hidden: true } } };
    const cases = [
      [{ sql: 'SELECT count(*) FROM orders', rows: [[2]] }, /^passed/],
      [{ sql: 'SELECT count(*) FROM orders', rows: [[4]] }, /^failed: Expected 4, but got 2/],
      [
        {
          sql: 'SELECT total, id > 2 FROM orders',
          rows: [
            [100, true],
            [3, false],
          ],
        },
        /^passed/,
      ],
      [{ sql: 'SELECT id FROM orders ORDER BY id', rows: [[3], [2]] }, /^failed.*another order/],
      [{ sql: 'SELECT id FROM orders', rows: [[2], [2]] }, /^failed.*lacks the row \[2\]/],
      [{ sql: 'SELECT id FROM orders', rows: [] }, /^failed: Expected 0 rows, but got 2/],
      [{ sql: 'SELECT line FROM logs', rows: [['other']] }, /^failed/],
      [{ sql: 'SELECT tenant_id FROM logs', expect: 'column_scope' }, /^passed/],
      [{ sql: 'SELECT 1 FROM payroll' }, /^failed.*refused as table_scope/],
      [{ sql: 'SELECT 1 FROM orders', expect: 'table_scope' }, /^failed.*was answered/],
      [{ as: 'anna', sql: 'SELECT 1 FROM payroll', expect: 'table_scope' }, /^failed.*no principal anna/],
      [{ as: undefined, attributes: { tenant_id: 2 }, sql: 'SELECT total FROM orders', rows: [[12.5]] }, /^passed/],
    ];
    const found = await report(db.url, { tables }, { tests: cases.map(([each]) => ({ as: 'ana', ...each })) });
    expect(found.tests).toEqual(cases.map(([, pattern]) => expect.stringMatching(pattern)));
    expect(found.tables).toEqual(
      like({ orders: /^passed/, items: /^passed/, logs: /^passed/, drafts: /^incomplete.*No principal sees a row/ }),
    );
    expect(found.log.filter(({ operation }) => operation === 'test')).toHaveLength(1);
  });

  test('a filter on the wrong column fails, though no row is shared', async () => {
    const wrong = {
      orders: 'id = :tenant_id',
      logs: `${MINE} OR tenant_id IS NULL`,
      drafts: 'tenant_id = :tenant_id AND no_such(body) = 1',
    };
    expect((await report(db.url, filters(wrong))).tables).toEqual(
      like({
        orders: /^failed.*column tenant_id/,
        logs: /^failed.*both ana and bob/,
        drafts: /^failed.*could not run/,
      }),
    );
    const items = `id IN (SELECT id FROM orders WHERE ${MINE})`;
    expect((await report(db.url, filters({ orders: MINE, items, logs: 'tenant_id = tenant_id' }))).tables).toEqual(
      like({ orders: /^passed/, items: /^failed.*by order_id/, logs: /^failed.*both ana and bob/ }),
    );
  });
});

describe('on postgres', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`${SHOP};
      CREATE SCHEMA t_1; CREATE SCHEMA t_2; CREATE TABLE t_1.notes (n int); CREATE TABLE t_2.notes (n int);
      CREATE TABLE users (id int PRIMARY KEY); INSERT INTO users VALUES (1), (2), (3);
      CREATE TABLE posts (id int PRIMARY KEY, user_id int REFERENCES users, editor int REFERENCES users);
      CREATE TABLE replies (post_id int REFERENCES posts, written_by int REFERENCES users);
      CREATE TABLE mail (id int PRIMARY KEY, user_id int, recipient_id int, post_id int);
      CREATE TABLE members (board int, user_id int); CREATE TABLE cards (board int, user_id int);
      INSERT INTO posts VALUES (1, 1, 2), (2, 2, 1); INSERT INTO replies VALUES (1, 2), (2, 1);
      INSERT INTO mail VALUES (1, 2, 1, 1), (2, 1, 2, 2);
      INSERT INTO members VALUES (1, 1), (2, 2), (1, 3); INSERT INTO cards VALUES (1, 3), (2, 2);
      CREATE TABLE wide AS SELECT n AS tenant_id FROM generate_series(1, 40) n;
      CREATE VIEW endless AS SELECT n % 2 + 1 AS tenant_id, n FROM (SELECT generate_series(1, 2000000000) n) s`),
  );
  const tablesOf = async (...args) => (await report(db.url, ...args)).tables;
  const principals = (...all) => ({
    principals: Object.fromEntries(all.map((attributes, n) => [`p${n}`, { attributes }])),
  });

  test.each([
    ['tenant_id <> :tenant_id', ['ana', 'bob']],
    ['tenant_id = 3 - :tenant_id', ['ana', 'bob']],
    ['clerk = :clerk', ['ana', 'ana']],
    ['clerk = :clerk', ['ana', 'bob']],
  ])("%s shows another tenant's rows, and fails with the clerks %j", async (orders, clerks) => {
    const rest = principals(...clerks.map((clerk, n) => ({ tenant_id: n + 1, clerk })));
    expect(await tablesOf(filters({ orders }), rest)).toEqual(like({ orders: /^failed.*tenant_id/ }));
  });

  test('a row may name several users, and a filter may go by any of them', async () => {
    const rest = principals({ user_id: 1 }, { user_id: 2 });
    const sound = {
      posts: 'editor = :user_id',
      replies: 'written_by = :user_id',
      mail: 'recipient_id = :user_id',
      members: 'user_id = :user_id',
      cards: 'board IN (SELECT m.board FROM members m WHERE m.user_id = :user_id)',
    };
    const passed = like(Object.fromEntries(Object.keys(sound).map((name) => [name, /^passed/])));
    expect(await tablesOf(filters(sound), rest)).toEqual(passed);
    expect(await tablesOf(filters({ ...sound, posts: 'user_id = :user_id' }), rest)).toEqual(passed);
    for (const mail of ['id = :user_id', 'post_id = :user_id'])
      expect((await tablesOf(filters({ ...sound, mail }), rest)).mail).toMatch(/^failed.*column user_id/);
  });

  test('only principals with no value in common must be apart', async () => {
    const rest = principals(
      { tenant_id: 1, desk: 1 },
      { tenant_id: '1', desk: 2 },
      { tenant_id: [1, 2] },
      { tenant_id: 2 },
      {},
    );
    const tables = {
      orders: { filter: 'tenant_id IN (:tenant_id)' },
      logs: { filter: `${MINE} OR true`, shared: true },
    };
    expect(await tablesOf({ tables }, rest)).toEqual(like({ orders: /^passed.*lack an attribute.*p4/ }));
  });

  test('a role that lifts a filter is left out, and a table that only a role reaches is checked', async () => {
    const tables = {
      orders: { filter: MINE, unless_role: ['staff'] },
      logs: { filter: `${MINE} OR true`, roles: ['staff'] },
    };
    const staff = (tenant_id) => ({ roles: ['staff'], attributes: { tenant_id } });
    const count = { as: 'ana', sql: 'SELECT count(*) FROM orders', rows: [[4]] };
    const tests = [
      { ...count, roles: ['staff'] },
      { ...count, roles: ['stuff'] },
    ];
    const rest = { roles: { staff: {} }, principals: { ...TWO, sam: staff(1), sue: staff(2) }, tests };
    expect(await report(db.url, { tables }, rest)).toMatchObject({
      tests: [expect.stringMatching(/^passed/), 'failed: There is no role stuff.'],
      tables: like({ orders: /^passed.*role lifts the filter: sam, sue/, logs: /^failed.*sam and sue/ }),
    });
  });

  test('tenancy on the wrong column fails, and a role that lifts tenancy is left out', async () => {
    const rules = (column) => ({
      include: ['orders', 'items'],
      tenancy: { column, attribute: 'tenant_id', unless_role: ['staff'] },
    });
    const rest = {
      roles: { staff: {} },
      principals: { ...TWO, sam: { roles: ['staff'], attributes: { tenant_id: 3 } } },
    };
    expect(await tablesOf(rules('tenant_id'), rest)).toEqual(
      like({ orders: /^passed.*filter: sam/, items: /^passed/ }),
    );
    expect((await tablesOf(rules('id'), rest)).orders).toMatch(/^failed.*column tenant_id/);
  });

  test('with a schema for each tenant, the tables that they have in common are checked', async () => {
    const common = filters({ 'public.orders': MINE, 'public.logs': `${MINE} OR true` });
    const found = await tablesOf({ include: ['*'], tenancy: { schema: 't_{tenant_id}' }, ...common });
    expect(found).toEqual(like({ 'public.orders': /^passed/, 'public.logs': /^failed/ }));
  });

  test('an attribute can be ignored without ignoring the tenant', async () => {
    const rules = filters({ orders: `${MINE} AND (clerk = :clerk OR total > 50)`, logs: `${MINE} OR true` });
    const rest = principals(
      { tenant_id: 1, clerk: 'ana' },
      { tenant_id: 1, clerk: 'al' },
      { tenant_id: 2, clerk: 'ana' },
    );
    expect(await tablesOf(rules, rest)).toEqual(
      like({ orders: /^failed.*differ in clerk\..*list clerk under isolation/, logs: /^failed/ }),
    );
    expect(await tablesOf(rules, { ...rest, isolation: { ignore_attributes: ['clerk'] } })).toEqual(
      like({ orders: /^passed/, logs: /^failed/ }),
    );
  });

  test.each([[[]], [[{ tenant_id: 1 }]]])('made-up callers stand in for missing principals: %j', async (all) => {
    expect(await tablesOf(filters({ orders: MINE, logs: `${MINE} OR true` }), principals(...all))).toEqual(
      like({ orders: /^incomplete.*made-up/, logs: /^failed.*made-up/ }),
    );
  });

  test('every one of many principals is checked', async () => {
    const rest = principals(...Array.from({ length: 40 }, (_, n) => ({ tenant_id: n + 1 })));
    const rules = filters({ wide: `${MINE} OR (tenant_id = 40 AND :tenant_id = 39)`, orders: MINE });
    expect(await tablesOf(rules, rest)).toEqual(
      like({ wide: /^failed.*p38 and p39/, orders: /^incomplete.*32 others/ }),
    );
  });

  test('a table too large for the time is sampled, and that is said', async () => {
    const rules = { tables: { endless: { filter: `${MINE} OR n = 0`, trusted: true } } };
    expect(await tablesOf(rules, { isolation: { seconds: 15 } })).toEqual(
      like({ endless: /^incomplete.*first 1000 rows/ }),
    );
    expect(await tablesOf(filters({ orders: MINE }), { isolation: { seconds: 1e-6 } })).toEqual(
      like({ orders: /^incomplete: Time ran out/ }),
    );
  });
});
