import { describe, expect, test } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';
import { formFor } from '../../src/guard/dialects/idioms/forms.js';
import { FUNCTION_IDIOMS } from '../../src/guard/dialects/idioms/functions.js';
import { FOREIGN_SYNTAX, SLIPS } from '../../src/guard/dialects/idioms/syntax.js';
import { loadDialect } from '../../src/guard/dialects/index.js';
import { DIALECT_NAMES } from '../../src/guard/dialects/names.js';
import { shopPolicy } from '../cases/shop.js';

// Model-written. Each is the code that a driver gives, a query, and a part of the hint.
// biome-ignore format: one case a line
const CASES = [
  ['ambiguous_column', 'SELECT region FROM orders o JOIN customers c ON c.id = o.customer_id', 'o.region or c.region'],
  ['grouping', 'SELECT status, region, count(*) FROM orders GROUP BY status', 'Add region to GROUP BY'],
  ['grouping', 'SELECT status FROM orders WHERE sum(total) > 1 GROUP BY status', 'the aggregate sum(total)'],
  ['type_mismatch', 'SELECT id FROM orders WHERE status = 5', 'status (text) with 5 (a number)'],
  ['type_mismatch', 'SELECT sum(status) FROM orders o WHERE o.total = o.region', 'o.total (a number) with o.region (text)'],
  ['invalid_value', "SELECT id FROM orders WHERE created_at > '2024-02-30'", "'2024-02-30' is not valid"],
  ['division_by_zero', 'SELECT price / quantity / 100 FROM order_items', 'by nullif(quantity, 0), which'],
  ['too_many_rows', 'SELECT id FROM orders WHERE total = (SELECT price FROM order_items) + (SELECT max(id) FROM orders)', '(SELECT price'],
  ['out_of_range', 'SELECT price * quantity FROM order_items', 'price * quantity may overflow'],
  ['syntax', 'SELECT id, total FROM orders UNION ALL SELECT id FROM customers', 'select 2 and 1 columns'],
  ['too_many_rows', 'SELECT id FROM orders', 'A subquery that stands for one value'],
];

describe.each(DIALECT_NAMES)('hints in %s', (name) => {
  test('follow from the code and the text', async () => {
    const { guard, policy } = await shopPolicy(name);
    for (const [code, sql, advice] of CASES) expect.soft(guard.hint(sql, policy, [], code), sql).toContain(advice);
  });

  test('do not blame a query for a change of schema', async () => {
    const { guard, policy } = await shopPolicy(name);
    const sql = 'SELECT status, max(created_at) AS latest FROM orders GROUP BY status ORDER BY latest';
    expect(guard.hint(sql, policy, [], 'column_not_found')).toBeUndefined();
  });

  test('recommend only functions that the guard accepts', async () => {
    const [guard, dialect] = [await loadGuard(name), await loadDialect(name)];
    const forms = FUNCTION_IDIOMS.flatMap(
      ([, , all]) => formFor(all, dialect)?.replace(/; .*/, '').split(' or ') ?? [],
    );
    expect(forms.filter((form) => guard.check(`SELECT ${form} FROM t`).refusal)).toEqual([]);
  });
});

test('every idiom is for dialects that exist, and has one form for each', () => {
  for (const forms of [...FUNCTION_IDIOMS, ...FOREIGN_SYNTAX, ...SLIPS].map((idiom) => idiom.at(-1))) {
    const names = Object.keys(forms).flatMap((key) => key.split(' '));
    expect([...DIALECT_NAMES, '*']).toEqual(expect.arrayContaining(names));
    expect(new Set(names).size).toBe(names.length);
  }
});

test('a hint is short and printable, however long or odd the query', async () => {
  const { guard, policy } = await shopPolicy('postgres');
  const tests = Array.from({ length: 900 }, (_, at) => `total = '\u001b[31m${'x'.repeat(80)}${at}'`);
  const hint = guard.hint(`SELECT 1 FROM orders WHERE ${tests.join(' OR ')}`, policy, [], 'invalid_value');
  expect(hint).toContain('is not valid for total');
  expect(hint.length).toBeLessThan(1_000);
  expect(hint).not.toContain('\u001b');
});

test('a query with hundreds of groups still gets its own hint', async () => {
  const { guard, policy } = await shopPolicy('postgres');
  const keys = Array.from({ length: 200 }, (_, at) => `total + ${at}`).join(', ');
  const hint = guard.hint(`SELECT ${keys}, region, count(*) FROM orders GROUP BY ${keys}`, policy, [], 'grouping');
  expect(hint).toContain('Add region to GROUP BY');
});

test('syntax that the guard reads and the engine rejects gets the right form', async () => {
  const { guard, policy } = await shopPolicy('sqlserver');
  expect(guard.hint('SELECT id FROM orders LIMIT 5', policy, [], 'syntax')).toContain('SELECT TOP 10');
  expect(guard.hint('SELECT now()', policy, [], 'unknown_function')).toContain('CURRENT_TIMESTAMP');
});

test('a function that the owner allows, or an alias, is not taken for a foreign word', async () => {
  const { guard, policy } = await shopPolicy('postgres', { functions: { allow: ['median'] } });
  const sql = 'SELECT median(totl), row_number() OVER () AS rownum FROM orders';
  expect(guard.review(sql, policy, { attributes: {}, params: [] }).refusal.remediation).toMatch(/^For totl, try total/);
});

test("a parameter's value is pointed to, and not repeated", async () => {
  const { guard, policy } = await shopPolicy('postgres');
  const hint = guard.hint('SELECT 1 FROM orders WHERE id = $1 AND total = $2', policy, ['1', 'ten'], 'invalid_value');
  expect(hint).toMatch(/^The value of parameter 2 is not valid for total/);
  expect(hint).not.toContain('ten');
});

test('words in strings and comments are not taken for syntax', async () => {
  const { refusal } = (await loadGuard('postgres')).check("SELECT nope('SELECT TOP 5 `a`') /* ifnull(a) */ FROM t");
  expect(refusal.remediation).toMatch(/^Use the engine's built-in ones/);
});

// biome-ignore format: one case a line
test.each([
  ['sqlserver', 'SELECT nvl(a, 0) FROM t', 'coalesce(x, 0)'],
  ['oracle', 'SELECT TOP 5 id FROM t', 'FETCH FIRST'],
  ['bigquery', "SELECT to_char(d, 'YYYY') FROM t", "format_date('%Y-%m', d)"],
  ['snowflake', 'SELECT group_concat(s) FROM t', 'listagg('],
  ['redshift', 'SELECT `id` FROM t', 'not backticks'],
  ['databricks', 'SELECT TOP 5 id FROM t', 'LIMIT 10'],
  ['postgres', "UPDATE t SET a = 1 WHERE b = 'x'", 'select those rows with the same WHERE'],
  ['postgres', "SELECT nextval('s')", 'ROW_NUMBER'],
  ['postgres', 'SELECT 1 /* open', 'Close it with */'],
  ['duckdb', "SELECT * FROM read_csv('a.csv')", 'cannot name a file'],
  ['mysql', 'SELECT id FROM t WHERE id > @least', 'one-row CTE'],
  ['mariadb', 'WITH RECURSIVE a AS (SELECT * FROM a UNION SELECT 1) SELECT * FROM a', 'Start with a branch'],
])('%s refuses %s, and says what to write', async (name, sql, advice) => {
  expect((await loadGuard(name)).check(sql).refusal?.remediation).toContain(advice);
});
