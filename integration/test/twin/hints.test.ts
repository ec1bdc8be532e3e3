import { describe, expect, onTestFinished, test } from 'vitest';
import { useCopies } from '../../src/twin/copies.js';
import { TRAITS } from '../../src/twin/traits.js';
import { openTwins } from '../../src/twin/twins.js';
import { layoutsFor } from '../../src/twin/world.js';

const STRICT = 'postgres duckdb trino';

// Each fails on the engines named, or else on all, and has a hint that a fallback would not give.
// biome-ignore format: one case a line
const CASES = [
  // `cost` is hidden in one twin's orders and absent from the other's. `secret` and `token` are hidden in both.
  ['SELECT id, cost FROM orders o, products p, customers c', 'o.id or p.id or c.id'],
  ['SELECT name, secret FROM products p, customers c', 'name is in more than one table. Write p.name or c.name.'],
  ['SELECT qty FROM orders o, staff s, items i', 'Write o.qty or i.qty.'],
  ['SELECT * FROM tickets UNION ALL SELECT id FROM items', 'select 3 and 1 columns'],
  ['SELECT id FROM items WHERE id IN (SELECT * FROM tickets)', 'and selects 3'],
  ['SELECT id FROM orders WHERE sum(qty) > 1', 'the aggregate sum(qty)'],
  ['SELECT name, count(*) FROM customers', 'GROUP BY name', `mysql ${STRICT}`],
  ['SELECT id FROM items WHERE qty = (SELECT qty FROM orders)', '(SELECT qty', `mysql mariadb ${STRICT}`],
  // Visible rows fail the first cast, and only one twin's withheld rows the second. The hint names both.
  ['SELECT CAST(c.name AS date) FROM customers c WHERE CAST(c.note AS integer) >= 0', 'any value of c.note', STRICT],
  ['SELECT 1 / qty, 1 / (id - id) FROM orders', 'nullif(qty, 0), nullif(id - id, 0)', 'postgres trino'],
];

describe.each(TRAITS)('hints on the twins of $engine', (traits) => {
  const [layout] = layoutsFor(traits);
  const copies = useCopies(traits, layout, ['a', 'b']);

  test('are given, are equal, and are what the judge compares', { timeout: 120_000 }, async () => {
    const twins = await openTwins(traits, copies, layout);
    onTestFinished(() => twins.close());
    for (const [sql, advice, engines = traits.engine] of CASES) {
      if (!engines.split(' ').includes(traits.engine)) continue;
      const call = { sql, params: [], honest: false, mayFail: true };
      const [a, b] = [await twins.twin('a', call), await twins.twin('b', call)];
      expect.soft(a.envelope.failure?.hint, a.text).toContain(advice);
      expect.soft(a.text, sql).toContain(advice);
      expect.soft(b.text, sql).toBe(a.text);
      expect.soft(await twins.run(call), sql).toMatchObject({ hinted: true, fault: undefined, excuses: [] });
    }
  });
});
