/** On SQLite, a filter with a subquery must not list all of the caller's parent rows for a query that needs a few. */
import { createMoat } from '@sqlmoat/core';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { recording } from '../../src/recording.js';
import { rows } from './twins.js';

const FILTER = 'order_id IN (SELECT id FROM orders WHERE tenant_id = :tenant)';
const OWN = `WITH orders AS (SELECT * FROM main.orders WHERE tenant_id = 1),
  items AS (SELECT * FROM main.items WHERE order_id IN (SELECT id FROM orders))`;

let [moat, sent] = [undefined, ''];
const db = useDatabase('sqlite', async ({ admin, url }) => {
  await admin(`CREATE TABLE orders (id integer PRIMARY KEY, tenant_id integer);
    INSERT INTO orders VALUES ${rows(400, (n) => `${n}, ${1 + (n % 2)}`)};
    CREATE TABLE items (id integer PRIMARY KEY, order_id integer, qty integer);
    INSERT INTO items VALUES ${rows(900, (n) => `${n}, ${n % 450}, ${n % 2 ? -(2n ** 63n) : n % 7}`)};
    CREATE INDEX by_order ON items (order_id);
    CREATE TABLE codes (code text PRIMARY KEY, tenant_id integer); INSERT INTO codes VALUES ('7', 1);
    CREATE TABLE uses (id integer PRIMARY KEY, same varchar(9), blind text COLLATE NOCASE, number integer);
    INSERT INTO uses VALUES (1, '7', '7', 7); ANALYZE`);
  const tables = { orders: { filter: 'tenant_id = :tenant' }, items: { filter: FILTER } };
  const drivers = [recording(sqlite, (sql) => (sent = sql))];
  moat = await createMoat({ config: { sources: { shop: { url, tables } } }, drivers });
  return () => moat.close();
});

test.for([
  ['SELECT id FROM items WHERE order_id IN (8, 9, 420)', false],
  ['SELECT id FROM items WHERE id IN (8, 9) AND abs(qty) >= 0', false],
  ['SELECT i.id FROM orders o JOIN items i ON i.order_id = o.id WHERE o.id < 9 AND abs(i.qty) > 0', false],
  ['SELECT o.id, i.id FROM orders o LEFT JOIN items i ON i.order_id = o.id WHERE o.id = 8', false],
  ['SELECT (SELECT count(*) FROM items i WHERE i.order_id = o.id) FROM orders o WHERE o.id = 8', false],
  ['SELECT id FROM (SELECT * FROM items) x WHERE x.order_id = 8', false],
  ['SELECT b.id FROM items a JOIN items b ON b.id = a.qty WHERE a.id = 4', false],
  ['SELECT count(*) FROM items', true],
  ['SELECT count(*) FROM items i LEFT JOIN orders o ON i.order_id = o.id', true],
  ['SELECT sum((SELECT o.id FROM orders o WHERE o.id = i.order_id)) FROM items i', true],
])('%s', async ([sql, listsParents]) => {
  const answer = await moat.query(sql, { attributes: { tenant: 1 } });
  // The copy is made first, so that abs() meets none of the withheld values on which it fails.
  const expected = await db.admin(`${OWN.replace('items AS', 'items AS MATERIALIZED')} ${sql}`);
  expect(expected.length).toBeGreaterThan(0);
  expect(answer.data?.rows.map(String).sort()).toEqual(expected.map(String).sort());
  expect(/LIST SUBQUERY|FOR IN-OPERATOR/.test(String(await db.admin(`EXPLAIN QUERY PLAN ${sent}`))), sent).toBe(
    listsParents,
  );
});

test.for([
  ['same IN (SELECT code FROM codes WHERE tenant_id = :tenant)', true],
  ['same IN ((SELECT code FROM codes WHERE tenant_id = :tenant))', false],
  ['blind IN (SELECT code FROM codes WHERE tenant_id = :tenant)', false],
  ['number IN (SELECT code FROM codes WHERE tenant_id = :tenant)', false],
])('a parent is looked up only where its index can serve: %s', async ([filter, looksUp], { onTestFinished }) => {
  const config = { sources: { shop: { url: db.url, tables: { uses: { filter } } } } };
  const own = await createMoat({ config, drivers: [recording(sqlite, (sql) => (sent = sql))] });
  onTestFinished(() => own.close());
  expect((await own.query('SELECT id FROM uses WHERE id = 1', { attributes: { tenant: 1 } })).data?.rows).toEqual([
    [1],
  ]);
  expect(sent.includes('EXISTS')).toBe(looksUp);
});
