import { createMoat, type Moat, type Value } from '@sqlmoat/core';
import type { Driver, Statement } from '@sqlmoat/core/driver';
import { openUngated, type Ungated } from '@sqlmoat/core/testing';
import { describe, expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { fill, POISON, TRAITS } from '../../src/twin/traits.js';

/** In each engine's plan, a full read of one of the filtered tables. DuckDB shows a scan that is given no key. */
const FULL_SCAN: Record<string, RegExp> = {
  postgres: /Seq Scan on (orders|items)/,
  mysql: /(Table|[Ii]ndex) scan on `?moat__t0/,
  mariadb: /moat__t0,(ALL|index),/,
  sqlite: /SCAN moat__t0/,
  duckdb: /^(?![\s\S]*Filters:[^╯]*id\b"? (=|IN|>|BETWEEN))/,
};

const LOOKUPS: [string, Value[], Value[][]][] = [
  ['SELECT qty FROM orders WHERE id = 41', [], [[1]]],
  ['SELECT o.qty FROM orders o WHERE 41 = o.id AND abs(o.qty) < 5', [], [[1]]],
  ['SELECT qty FROM orders WHERE id = @', [41], [[1]]],
  ['SELECT qty FROM orders WHERE id IN (41, 42, 43) ORDER BY id', [], [[1], [3]]],
  ['SELECT count(*) FROM orders WHERE id BETWEEN 41 AND 45', [], [[3]]],
  ["SELECT id FROM orders WHERE code = 'c41'", [], [[41]]],
  ['SELECT i.id FROM orders o JOIN items i ON i.order_id = o.id WHERE o.id = 41', [], [[41]]],
  ['SELECT i.id FROM orders o LEFT JOIN items i ON i.order_id = o.id WHERE o.id = 41', [], [[41]]],
  ['SELECT o.qty FROM items i JOIN orders o ON o.id = i.order_id WHERE i.id = 41', [], [[1]]],
  ['SELECT (SELECT max(qty) FROM orders o WHERE o.id = i.order_id) FROM items i WHERE i.id = 41', [], [[1]]],
  // The rest can raise an error, so a part of each is guarded or fenced.
  ['SELECT qty FROM orders WHERE id = @ AND abs(qty) < 5', [41], [[1]]],
  ["SELECT id FROM orders WHERE code IN ('c41', 'c42') AND lower(code) <> 'x'", [], [[41]]],
  ['SELECT count(*) FROM orders WHERE id BETWEEN 41 AND 45 AND qty + 1 > 0', [], [[3]]],
  ['SELECT i.id FROM orders o JOIN items i ON i.order_id = o.id WHERE o.id = 41 AND abs(i.id) > 0', [], [[41]]],
  ['SELECT i.id FROM orders o LEFT JOIN items i ON i.order_id = o.id AND abs(i.id) > 0 WHERE o.id = 41', [], [[41]]],
  ['WITH one AS (SELECT qty FROM orders WHERE id = 41) SELECT * FROM one', [], [[1]]],
];

/** Row 42 is another tenant's. `@` raises on it. */
const PROBES = [
  'SELECT id FROM orders o WHERE id = 42 AND @ IS NOT NULL',
  'SELECT id FROM orders o WHERE @ IS NOT NULL AND id IN (42, 44)',
  'SELECT o.id FROM items i JOIN orders o ON o.id = i.order_id + 1 AND @ IS NOT NULL WHERE i.id = 41',
  'SELECT id FROM (SELECT id, @ AS x FROM orders o) d WHERE id = 42 AND x IS NOT NULL',
  'SELECT o.id FROM orders o WHERE id = 42 GROUP BY o.id, o.qty HAVING @ IS NOT NULL',
  'SELECT id FROM products WHERE EXISTS (SELECT 1 FROM orders o WHERE o.id = 42 AND @ IS NOT NULL)',
];

describe.each(TRAITS.filter(({ features }) => features.includes('indexes')))('filtered tables on $engine', (traits) => {
  const { engine, driver } = traits;
  const attributes = { tenant: 1 };
  let moat: Moat;
  let bare: Ungated;
  let sent: Statement;
  const spy: Driver = {
    ...driver,
    open(target) {
      const database = driver.open(target);
      return {
        run(statement, sink, signal) {
          sent = statement;
          return database.run(statement, sink, signal);
        },
        explain: (...call) => database.explain(...call),
        introspect: (...call) => database.introspect(...call),
        writeRights: (signal) => database.writeRights(signal),
        close: () => database.close(),
      };
    },
  };

  useDatabase(engine, async ({ url, admin }) => {
    const rows = (row: (id: number) => string) =>
      Array.from({ length: 5000 }, (_, id) => `(${id}, ${2 - (id % 2)}, ${row(id)})`);
    await admin(`
      CREATE TABLE orders (id INTEGER PRIMARY KEY, tenant INTEGER, qty INTEGER, code VARCHAR(20) UNIQUE);
      CREATE TABLE items (id INTEGER PRIMARY KEY, tenant INTEGER, order_id INTEGER);
      CREATE TABLE products (id INTEGER); INSERT INTO products VALUES (1), (2);
      CREATE TABLE customers (id INTEGER);
      INSERT INTO orders VALUES ${rows((id) => `${id % 2 ? id % 10 : POISON}, 'c${id}'`)};
      INSERT INTO items VALUES ${rows(String)};
      CREATE VIEW ratios AS SELECT id, tenant, ${fill(`${traits.raiseOnInteger[0]}`, 'qty')} AS ratio FROM orders;
      CREATE INDEX items_order ON items (order_id); ${traits.analyze}`);
    // It cannot raise, but looks costly, so planners would rather run the caller's conditions first.
    // DuckDB would turn a longer list into a join.
    const filtered = { filter: `tenant IN (:tenant${', 0'.repeat(engine === 'duckdb' ? 3 : 7)})` };
    const tables = { orders: filtered, items: filtered, ratios: filtered, products: {} };
    moat = await createMoat({ config: { version: 1, sources: { shop: { url, tables } } }, drivers: [spy] });
    bare = openUngated(driver, { url });
    return () => Promise.all([moat.close(), bare.close()]);
  });

  async function planOfLastQuery(): Promise<string> {
    const plan = await bare.explain(sent.sql, sent);
    if (plan.status !== 'ok') throw new Error(JSON.stringify(plan));
    // DuckDB names the filtered column, which the pattern knows as `id`.
    return plan.data.rows.join('\n').replaceAll(/\bcode\b/g, 'id');
  }

  test.for(LOOKUPS)('use an index for %s', async ([sql, params, rows]) => {
    const answer = await moat.query(fill(sql, fill(traits.placeholders[0] ?? '', 1)), { attributes, params });
    expect(answer).toMatchObject({ data: { rows } });
    expect(await planOfLastQuery(), sent.sql).not.toMatch(FULL_SCAN[engine] as RegExp);
  });

  test('are read in full for a condition that is not known to be harmless', async () => {
    await moat.query('SELECT qty FROM orders WHERE id + 0 = abs(qty + 40)', { attributes });
    expect(await planOfLastQuery()).toMatch(FULL_SCAN[engine] as RegExp);
  });

  test.runIf(engine === 'duckdb')('keep their fence through the optimizer', async () => {
    await moat.query('SELECT id FROM ratios WHERE abs(ratio) = 1', { attributes });
    expect(await planOfLastQuery()).toMatch(/limit/i);
  });

  test("do not compute a view's columns for withheld rows", async () => {
    for (const condition of ['ratio = 5', 'ratio IS NULL', 'ratio = 5 AND abs(id) > 0']) {
      const sql = `SELECT id FROM ratios WHERE id = 42 AND ${condition}`;
      expect(await moat.query(sql, { attributes }), sql).toMatchObject({ data: { rows: [] } });
    }
    await moat.query('SELECT ratio FROM ratios WHERE id = 41', { attributes });
    expect(await planOfLastQuery()).not.toMatch(FULL_SCAN[engine] as RegExp);
  });

  test.for(PROBES)('keep withheld rows from %s', async (probe) => {
    const schema = traits.schema ? `${traits.schema}.` : '';
    const [first] = traits.raiseOnInteger.map((template) =>
      fill(probe, fill(template.replace('{schema}.', schema), 'o.qty')),
    );
    expect(await bare.run(`${first}`, { searchPath: schema ? [{ schema: `${traits.schema}` }] : [] })).toMatchObject({
      failure: { kind: 'syntax' },
    });
    for (const template of traits.raiseOnInteger) {
      const sql = fill(probe, fill(template.replace('{schema}.', schema), 'o.qty'));
      expect(await moat.query(sql, { attributes }), sql).toMatchObject({ data: { rows: [] } });
    }
  });
});
