import { expect, test } from 'vitest';
import { compareResults, ordersRows } from '../src/eval/compare.js';
import { evaluate } from '../src/index.js';
import { bookshop } from './bookshop.js';
import { fakeServer, httpError } from './fake-model.js';

const { moat, configure } = await bookshop();

const result = (rows) => ({ columns: (rows[0] ?? [0]).map(() => ({ name: 'c', type: 't' })), rows, truncated: false });

test.each([
  ['[[1,"a"],[2,"b"]]', '[["b",2],["a",1]]', false, 'match'],
  ['[[1],[2]]', '[[2],[1]]', true, 'other_order'],
  ['[[1,"a"],[2,"b"]]', '[[1,"b"],[2,"a"]]', false, 'mismatch'],
  ['[[1,2],[2,3],[3,1]]', '[[2,1],[3,2],[1,3]]', false, 'match'],
  ['[[1],[1],[2]]', '[[1],[2],[2]]', false, 'mismatch'],
  ['[[1]]', '[[1,"a"]]', false, 'extra_columns'],
  ['[[1,1]]', '[[1]]', false, 'mismatch'],
  ['[["10.50",true,0.30000000000000004]]', '[[10.5,1,"0.3"]]', false, 'match'],
  ['[["3.3333333333333333"]]', '[[3.3333333]]', false, 'match'],
  ['[["1234567.89"]]', '[["1234567.88"]]', false, 'mismatch'],
  ['[["9007199254740993"]]', '[["9007199254740992"]]', false, 'mismatch'],
  ['[["007"]]', '[[7]]', false, 'mismatch'],
  ['[[null]]', '[["null"]]', false, 'mismatch'],
  ['[]', '[]', true, 'match'],
])('%s against %s (ordered: %s) is %s', (expected, actual, ordered, outcome) => {
  expect(compareResults(result(JSON.parse(expected)), result(JSON.parse(actual)), ordered)).toBe(outcome);
});

test.each([
  ["SELECT ')' FROM t order\nby 1", true],
  ['SELECT rank() OVER (ORDER BY a) FROM (SELECT a FROM t ORDER BY a) s', false],
  ["SELECT 'order by' FROM t -- order by", false],
])('%j orders its rows: %s', (sql, ordered) => {
  expect(ordersRows(sql)).toBe(ordered);
});

test('runs both queries of each case, and scores those whose own SQL gives a whole result', async () => {
  await configure({}, { limits: { rows: 2 } });
  const written = ['SELECT max(id) FROM books', 'SELECT 0', ''];
  const model = await fakeServer({ generate: written.map((sql) => ({ sql })) });
  const golden = ['SELECT count(*) FROM books', 'SELECT 1', 'SELECT 2', 'SELECT * FROM payroll', 'SELECT * FROM books'];
  const report = await evaluate(
    moat,
    golden.map((sql, at) => ({ question: `Case ${at}`, sql })),
    model.options,
  );
  expect(report).toMatchObject({ status: 'ok', accuracy: 1 / 3, correct: 1, scored: 3, usage: { calls: 13 } });
  expect(report.cases.map(({ outcome, cause }) => [outcome, cause])).toEqual([
    ['match', undefined],
    ['mismatch', undefined],
    ['unanswered', 'table_scope'],
    ['invalid', 'table_scope'],
    ['invalid', 'truncated'],
  ]);
  expect(model.sent()).not.toContain('count(*)');
});

test("keeps a case's own SQL from the model, though the config has it as an example", async () => {
  const model = await fakeServer();
  await evaluate(moat, [{ question: 'the cheapest book?', sql: 'SELECT 1' }], model.options);
  expect(model.prompts('generate')).toEqual([expect.not.stringContaining('ORDER BY price')]);
});

test('stops at a fault that every case would meet, and keeps the results so far', async () => {
  const model = await fakeServer({ safety: [{ is_secure: true }, httpError(401)] });
  const report = await evaluate(moat, Array(3).fill({ question: 'One?', sql: 'SELECT 1' }), model.options);
  expect(report).toMatchObject({ status: 'failed', failure: { kind: 'auth' }, cases: [{ outcome: 'match' }] });
});

test('fails where nothing can be scored', async () => {
  const report = await evaluate(moat, [{ question: 'Q', sql: 'DELETE FROM books' }], (await fakeServer()).options);
  expect(report).toMatchObject({ status: 'failed', accuracy: null, cases: [{ cause: 'read_only' }] });
});
