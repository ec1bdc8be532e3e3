import { describe, expect, test } from 'vitest';
import { loadLanguage } from '../../src/guard/resolve/language.js';
import { casesIn, linesOf } from '../cases/index.js';

const AWKWARD = [
  "SELECT (a).b[1].c, -(5), 'a'\n'b', x::timestamp(3) with time zone y, interval '1' day to second(2), a::int[] FROM t",
  'SELECT a COLLATE pg_catalog."C" b, now(), count(*) OVER w, current_time(2), ARRAY[]::int[], ROW() FROM t',
  'SELECT 1 WHERE (a + 1) IS NOT NULL AND b IS NFC NORMALIZED AND c IS NOT JSON OBJECT WITH UNIQUE KEYS AND d ISNULL',
  'SELECT 1 WHERE CASE WHEN a THEN (b) END AND (a) = ANY (SELECT 1) AND NOT (b) AND EXISTS (SELECT) AND t.is',
  'SELECT 1 WHERE a NOT IN (SELECT 1) AND (a, b) = (1, 2) AND a AT LOCAL > $1 AND a OPERATOR(pg_catalog.=) ALL (TABLE t)',
].map((sql) => ({ dialect: 'postgres', sql }));

/** The conditions, sides of comparisons and select items anywhere in a tree. */
function wholeExpressions(node) {
  if (typeof node !== 'object' || node === null) return [];
  const own = {
    select: () => [node.where, ...(node.having ?? [])],
    join: () => node.on,
    logic: () => node.operands,
    comparison: () => [node.left, ...node.right].filter(({ form }) => form !== 'rows'),
    item: () => [node.expr].filter(({ kind }) => kind !== 'dynamic'),
  }[node.kind]?.();
  return [...(own ?? []).filter(Boolean), ...Object.values(node).flatMap(wholeExpressions)];
}

const shape = ({ query }) =>
  JSON.stringify(query, (key, value) => (/^(start|end|span)$/.test(key) ? undefined : value));

describe.each(['postgres', 'mysql', 'sqlite', 'duckdb'])('the spans of expressions in %s', async (dialect) => {
  const language = await loadLanguage(dialect);
  const cases = [...casesIn('honest'), ...linesOf('everyday'), ...AWKWARD].filter((it) => it.dialect === dialect);

  test('can be put in parentheses without changing the tree', () => {
    let checked = 0;
    for (const { sql } of cases) {
      const { text, tree } = language.analyse(sql).parsed;
      for (const { start, end } of wholeExpressions(tree.query).flatMap((expr) => tree.spanOf(expr) ?? [])) {
        const wrapped = `${text.slice(0, start)} (${text.slice(start, end)}) ${text.slice(end)}`;
        expect(shape(language.analyse(wrapped).parsed.tree), wrapped).toBe(shape(tree));
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(200);
  });
});
