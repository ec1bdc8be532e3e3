import { describe, expect, test } from 'vitest';
import { parseConfig } from '../src/config/index.js';
import { describer } from '../src/discovery/describe.js';
import { loadGuard } from '../src/guard/create.js';

const configOf = (rule) =>
  parseConfig(
    JSON.stringify({
      version: 1,
      roles: { support: {} },
      sources: { s: { url: 'sqlite:x.db', tables: { t: { columns: { props: rule } } } } },
    }),
    'sqlmoat.yaml',
  );
const open = (...paths) => ({ keys: Object.fromEntries(paths.map((path) => [path, {}])) });

describe('the config', () => {
  test.for([
    [open('a', 'a.b'), /"a" and "a.b", which overlap/],
    [open('a.b.c', 'a.b'), /overlap/],
    [open('a', '"a"'), /overlap/],
    ...['$.a', 'a[0]', 'a.*', 'a..b', 'a.', '', '"a', 'a\nb'].map((path) => [open(path), /is not a path/]),
    [open('a.b.c.d.e.f.g.h.i'), /more than 8 keys deep/],
    [open(...Array.from({ length: 65 }, (_, at) => `k${at}`)), /the most is 64/],
    [{ keys: { a: { mask: 'pseudonym' } } }, /must be one of redact, email, last4, year/],
    [{ keys: ['a'] }, /must hold `name: value` entries/],
    [{ ...open('a'), mask: 'email' }, /both keys and a mask/],
    [{ ...open('a'), filterable: true }, /both keys and filterable/],
    [{ keys: { a: { unless_role: ['support'] } } }, /keys.*unless_role has nothing to lift/],
    [{ keys: { a: { mask: 'email', unless_role: ['suport'] } } }, /names no role/],
  ])('refuses %j', async ([rule, message]) => {
    await expect(async () => configOf(rule)).rejects.toThrow(message);
  });

  test('takes paths that only look alike', async () => {
    const rule = open('a.b', 'a.bc', '"a.b"', 'A', '$ref');
    expect((await configOf(rule)).config.sources.s.tables.t.columns.props).toEqual(rule);
  });
});

const column = (name, type, more = {}) => ({ name, type, nullable: true, ...more });
const table = (name, more = {}) => ({
  schema: 's',
  name,
  kind: 'table',
  columns: [column('id', 'integer'), column('props', 'json')],
  ...more,
});
const view = (name, definition) => table(name, { kind: 'view', definition });
const RULE = { keys: { plan: {}, 'contact.email': { mask: 'email' } } };
const under = (rule) => ({ columns: { props: rule } });

async function bind(rules, tables = [table('t')], { dialect = 'mysql', roles = [] } = {}) {
  return (await loadGuard(dialect)).bind(rules, { searchPath: [{ schema: 's' }], tables }, roles);
}
const described = (policy, name = 't') => {
  const found = policy.tables.find(({ label }) => label === name);
  return found && describer(policy, policy.tables)(found, 'full');
};
const propsOf = (policy) => described(policy).columns[1];

test('discovery lists the paths, and leaves out comments that could name others', async () => {
  const columns = [column('id', 'integer'), column('props', 'json', { comment: 'Has plan and ssn' })];
  const policy = await bind({ tables: { t: under(RULE) } }, [table('t', { columns, comment: 'See props for ssn' })]);
  expect(propsOf(policy).keys).toEqual([{ path: 'plan' }, { path: 'contact.email', masked: 'email' }]);
  expect(JSON.stringify(described(policy))).not.toMatch(/ssn/);
});

test.for([
  ['redshift', 'super', RULE, 'keys cannot be applied on this engine'],
  ['mysql', 'text', RULE, 'it has keys, and its type text is not JSON'],
  ['postgres', 'jsonb[]', RULE, 'it has keys, and its type jsonb[] is not JSON'],
  ['mariadb', 'longtext', open('-a'), 'this engine cannot look up the key "-a"'],
])('on %s, a column of %s is redacted and the owner is told', async ([dialect, type, rule, reason]) => {
  const tables = [table('t', { columns: [column('id', 'integer'), column('props', type)] })];
  const policy = await bind({ tables: { t: under(rule) } }, tables, { dialect });
  expect(propsOf(policy)).toEqual({ name: 'props', type, masked: 'redact', nullable: true });
  expect(policy.problems).toEqual([
    { severity: 'warning', message: expect.stringContaining(`redacted, because ${reason}.`) },
  ]);
});

test('a rule whose column is gone makes the table unavailable', async () => {
  expect((await bind({ tables: { t: { columns: { settings: RULE } } } })).tables).toEqual([]);
});

test.for([
  [open('contact', 'zip'), { keys: [{ path: 'contact.email', masked: 'email' }] }],
  [
    { keys: { 'plan.tier': {}, 'contact.email': { mask: 'last4' } } },
    { keys: [{ path: 'plan.tier' }, { path: 'contact.email', masked: 'redact' }] },
  ],
  [{ keys: { contact: { mask: 'redact' } } }, { keys: [] }],
  [{ mask: 'email', filterable: true }, { masked: 'redact' }],
])('two patterns show only what both do: %j', async ([other, expected]) => {
  for (const [first, second] of [
    [RULE, other],
    [other, RULE],
  ]) {
    const policy = await bind({ include: ['*'], columns: { '*.props': first, '*.p*': second } });
    expect(propsOf(policy)).toEqual({ name: 'props', type: 'json', nullable: true, ...expected });
  }
});

test('a column that is generated from it is redacted', async () => {
  const columns = [...table('t').columns, column('ssn', 'json', { generated: "json_extract(props, '$.ssn')" })];
  const policy = await bind({ tables: { t: under(RULE) }, columns: { '*.ssn': open('a') } }, [table('t', { columns })]);
  expect(described(policy).columns[2]).toEqual({ name: 'ssn', type: 'json', nullable: true, masked: 'redact' });
});

describe('views and copies', () => {
  const COPY = 'SELECT id, props FROM t';
  test.for([
    [COPY, undefined, false],
    [COPY, RULE, true],
    [COPY, open('plan.tier'), true],
    [COPY, { mask: 'redact' }, true],
    [COPY, open('contact'), false],
    [COPY, open('contact.email'), false],
    [COPY, { mask: 'last4' }, false],
    [COPY, { mask: 'redact', filterable: true }, false],
    ["SELECT id, json_extract(props, '$.spouse') AS props FROM t", RULE, false],
    [`${COPY} WHERE json_extract(props, '$.ssn') IS NULL`, RULE, false],
  ])('%s under %j is available: %s', async ([sql, rule, isAvailable]) => {
    const policy = await bind({ tables: { t: under(RULE), v: rule ? under(rule) : {} } }, [table('t'), view('v', sql)]);
    expect(described(policy, 'v') !== undefined).toBe(isAvailable);
  });

  test('a copy is closed, and the cure gives the rule', async () => {
    const policy = await bind({ include: ['*'], tables: { t: under(RULE) } }, [table('t'), table('t_backup')]);
    expect(policy.closed.map(({ cure }) => cure)).toEqual([
      expect.stringContaining('props: { keys: { plan: {}, contact.email: { mask: email } } }'),
    ]);
  });
});

describe.each([
  ['an entry', (rule) => ({ tables: { t: under(rule) } })],
  ['a pattern', (rule) => ({ include: ['*'], columns: { '*.props': rule } })],
])('roles, in %s', (_, rulesOf) => {
  const rule = {
    unless_role: ['staff'],
    keys: {
      email: { mask: 'email', unless_role: ['support'] },
      card: { mask: 'last4' },
      notes: { hidden: true, unless_role: ['support'] },
    },
  };
  const card = { path: 'card', masked: 'last4' };
  test.for([
    [[], [{ path: 'email', masked: 'email' }, card]],
    [['support'], [{ path: 'email' }, card, { path: 'notes' }]],
    [['staff'], undefined],
  ])('%j lifts only what names it', async ([roles, keys]) => {
    const policy = await bind(rulesOf(rule), undefined, { roles });
    expect(propsOf(policy)).toEqual({ name: 'props', type: 'json', nullable: true, keys });
  });
});
