import { describe, expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';

const guard = await loadGuard('trino');
const column = (name, more = {}) => ({ name, type: 'integer', nullable: true, ...more });
const table = (name, more = {}) => ({
  database: 'd',
  schema: 's',
  name,
  kind: 'table',
  columns: [column('id'), column('secret')],
  ...more,
});
const view = (name, definition, more = {}) => table(name, { kind: 'view', definition, ...more });
const HIDDEN = { columns: { secret: { hidden: true } } };

function bind(rules, tables) {
  const searchPath = ['s', 'other'].map((schema) => ({ database: 'd', schema }));
  return guard.bind(rules, { database: 'd', searchPath, tables });
}
const labels = ({ tables }) => tables.map(({ label }) => label);

describe('patterns', () => {
  test('skip every view in a loop of names that reaches a protected table', () => {
    const views = [
      view('x', 'SELECT * FROM y, inner_view'),
      view('y', 'SELECT * FROM s.x', { schema: 'other' }),
      view('inner_view', 'SELECT * FROM people'),
    ];
    expect(labels(bind({ include: ['*'], tables: { people: HIDDEN } }, [...views, table('people')]))).toEqual([
      'people',
    ]);
  });

  test('do not take a table in another catalog for one of the same name in ours', () => {
    const tables = [table('t'), view('far', 'SELECT * FROM elsewhere.s.t'), view('near', 'SELECT * FROM d.s.t')];
    expect(labels(bind({ include: ['*'], exclude: ['x'] }, tables))).toEqual(['t', 'near']);
  });
});

test('a label does not tell of a withheld table of the same name', () => {
  const rules = { tables: { 'other.t': {} } };
  const visible = table('t', { schema: 'other' });
  expect(labels(bind(rules, [table('t'), visible]))).toEqual(labels(bind(rules, [visible])));
});

describe('a generated column', () => {
  const visible = (rule, ...generated) =>
    bind({ tables: { t: rule } }, [
      table('t', { columns: [column('id'), column('secret'), ...generated] }),
    ]).tables[0].columns.map(({ definition, mask }) => (mask ? `${definition.name}:${mask}` : definition.name));

  test('is hidden with its inputs, through others and in any order', () => {
    const generated = [
      ['a', 'b + 1'],
      ['b', '"SECRET" * 2'],
      ['c', 'id + 1'],
    ];
    expect(visible(HIDDEN, ...generated.map(([name, generated]) => column(name, { generated })))).toEqual(['id', 'c']);
  });

  test('draws on every column where the engine withholds its expression', () => {
    const unknown = [column('a', { generated: '' }), column('b', { generated: '' })];
    expect(visible(HIDDEN, ...unknown)).toEqual(['id']);
    expect(visible({ columns: { secret: { mask: 'last4' } } }, ...unknown)).toEqual([
      'id',
      'secret:last4',
      'a:redact',
      'b:redact',
    ]);
  });
});

describe('problems', () => {
  const severities = (rules, ...tables) => bind({ tables: rules }, tables).problems.map(({ severity }) => severity);

  test('a table without columns counts as missing for a protective entry only', () => {
    expect(severities({ t: HIDDEN }, table('t', { columns: [] }))).toEqual(['fatal']);
    expect(severities({ t: {} }, table('t', { columns: [] }))).toEqual([]);
  });

  test.for(['nothing = 1', 'id IN (SELECT id FROM blank)', 'id IN (SELECT id FROM u, u v)'])(
    'the filter %s makes its table unavailable',
    (filter) => {
      expect(severities({ t: { filter } }, table('t'), table('u'), table('blank', { columns: [] }))).toEqual([
        'unavailable',
      ]);
    },
  );

  test('quotes name a column with spaces at its ends', () => {
    const rules = { t: { columns: { '" key"': { hidden: true } } } };
    expect(severities(rules, table('t', { columns: [column('id'), column(' key')] }))).toEqual([]);
  });
});

test.for([
  ['a chain of views', (n) => view(`v${n}`, `SELECT * FROM ${n > 0 ? `v${n - 1}` : 'people'}`)],
  ['one name in many schemas', (n) => table('t', { schema: `tenant${n}` })],
])('binding %s reads the catalog in proportion to its size', ([, make]) => {
  const reads = (size) => {
    let count = 0;
    const counted = (target) => new Proxy(target, { get: (_, key) => ++count && target[key] });
    const tables = Array.from({ length: size }, (_, n) => counted(make(n)));
    const named = Object.fromEntries(tables.flatMap(({ schema }) => (schema === 's' ? [] : [[`${schema}.t`, HIDDEN]])));
    const policy = bind({ include: ['*'], tables: { people: HIDDEN, ...named } }, [...tables, table('people')]);
    expect(policy.tables).toHaveLength(1 + Object.keys(named).length);
    return count;
  };
  expect(reads(3000) / reads(300)).toBeLessThan(11);
});
