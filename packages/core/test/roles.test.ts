import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';
import { loadConfig } from '../src/index.js';
import { configOf, outcome, SQL, setUp } from './scripted-moat.js';

const guard = await loadGuard('postgres');
const table = (name, columns, more = {}) => ({
  schema: 'public',
  name,
  kind: 'table',
  columns: columns.split(' ').map((name) => ({ name, type: /id$/.test(name) ? 'integer' : 'text', nullable: true })),
  ...more,
});
const view = (name, columns, definition) => table(name, columns, { kind: 'view', definition });
const ORDERS = table('orders', 'id tenant_id total', { primaryKey: ['id'] });
const CUSTOMERS = table('customers', 'id email phone city');
const PAYROLL = table('payroll', 'id employee salary grade');
const TENANT = 'tenant_id = :tenant_id';
const unless = (...unless_role) => ({ unless_role });
const MASKED = { mask: 'email' };

const bind = (rules, tables, roles) => guard.bind(rules, { searchPath: [{ schema: 'public' }], tables }, roles);
/** Each table as `name(columns)`, with `*` after a masked column and `?` after a filtered table. */
const shown = ({ tables }) =>
  tables
    .map(({ label, columns, filter }) => {
      const names = columns.map(({ definition, mask }) => definition.name + (mask ? '*' : ''));
      return `${label}(${names.join(' ')})${filter ? '?' : ''}`;
    })
    .join(' ');

// biome-ignore format: one case to a few lines
const CASES = [
  ['a role lifts only the rule that names it', [ORDERS, CUSTOMERS],
    { tables: { orders: { filter: TENANT, ...unless('a'), columns: { total: { hidden: true } } },
      customers: { columns: { email: { ...MASKED, ...unless('b') }, phone: { hidden: true, ...unless('a', 'b') } } } } },
    { '': 'orders(id tenant_id)? customers(id email* city)',
      a: 'orders(id tenant_id) customers(id email* phone city)',
      b: 'orders(id tenant_id)? customers(id email phone city)',
      'a b': 'orders(id tenant_id) customers(id email phone city)' }],
  ['a lifted pattern leaves other patterns and the own rules', [CUSTOMERS],
    { columns: { '*.*e*': { hidden: true, ...unless('a') }, '*.email': MASKED }, tables: { customers: { columns: { phone: { mask: 'last4' } } } } },
    { '': 'customers(id phone* city)', a: 'customers(id email* phone* city)' }],
  ["a lifted rule still takes a pattern's place, and is still listed", [CUSTOMERS],
    { columns: { '*.email': { hidden: true } },
      tables: { customers: { other_columns: 'hidden', columns: { email: { ...MASKED, description: 'Text', ...unless('a') } } } } },
    { '': 'customers(email*)', a: 'customers(email)' }],
  ['a generated column is still withheld with its input',
    [{ ...CUSTOMERS, columns: CUSTOMERS.columns.map((it) => (it.name === 'city' ? { ...it, generated: 'upper(email)' } : it)) }],
    { tables: { customers: { columns: { email: { ...MASKED, ...unless('a') }, city: { hidden: true, ...unless('b') } } } } },
    { b: 'customers(id email* phone city*)', 'a b': 'customers(id email phone city)' }],
  ['lifting a filter opens no forgotten table',
    [ORDERS, table('invoices', 'id tenant_id'), table('tenants', 'id'), table('orders_old', 'id total'), view('v', 'id', 'SELECT id FROM orders'),
      table('items', 'id order_id', { foreignKeys: [{ columns: ['order_id'], references: ORDERS, referencedColumns: ['id'] }] })],
    { include: ['*'], tables: { orders: { filter: TENANT, ...unless('a') } } },
    { '': 'orders(id tenant_id total)?', a: 'orders(id tenant_id total)' }],
  ['a table whose filter is lifted is not taken for a forgotten one', [ORDERS, table('invoices', 'id tenant_id')],
    { tables: { orders: { filter: TENANT, ...unless('a') }, invoices: { filter: TENANT } } },
    { a: 'orders(id tenant_id total) invoices(id tenant_id)?' }],
  ['tenancy and a filter are lifted apart, and a table that is tied to no tenant stays closed',
    [ORDERS, CUSTOMERS, table('notes', 'id tenant_id body'), view('v', 'id tenant_id', 'SELECT id, tenant_id FROM orders'),
      view('sums', 'n', 'SELECT count(*) FROM orders'), table('drafts', 'id tenant_id user_id')],
    { include: ['*'], tenancy: { column: 'tenant_id', ...unless('a') },
      tables: { notes: { filter: "body <> ''", ...unless('b') }, drafts: { filter: `${TENANT} AND user_id = :user` } } },
    { b: 'orders(id tenant_id total)? notes(id tenant_id body)? v(id tenant_id)? drafts(id tenant_id user_id)?',
      a: 'orders(id tenant_id total) notes(id tenant_id body)? v(id tenant_id) drafts(id tenant_id user_id)?',
      'a b': 'orders(id tenant_id total) notes(id tenant_id body) v(id tenant_id) drafts(id tenant_id user_id)?' }],
  ['a view cannot lift the rules of the table beneath it',
    [ORDERS, CUSTOMERS, view('v', 'id tenant_id', 'SELECT id, tenant_id FROM orders'), view('w', 'email', 'SELECT email FROM customers')],
    { tables: { orders: { filter: TENANT, ...unless('b') }, v: { filter: TENANT, ...unless('a') },
      customers: { columns: { email: { ...MASKED, ...unless('b') } } }, w: { columns: { email: { ...MASKED, ...unless('a') } } } } },
    { '': 'orders(id tenant_id total)? customers(id email* phone city) v(id tenant_id)? w(email*)',
      a: 'orders(id tenant_id total)? customers(id email* phone city)',
      b: 'orders(id tenant_id total) customers(id email phone city) v(id tenant_id)? w(email*)',
      'a b': 'orders(id tenant_id total) customers(id email phone city) v(id tenant_id) w(email)' }],
  ['a copy that only a lifted pattern covered is closed', [CUSTOMERS, table('customers_old', 'id email')],
    { include: ['*'], columns: { '*.email': { ...MASKED, ...unless('a') } }, tables: { customers: { columns: { email: MASKED } } } },
    { '': 'customers(id email* phone city) customers_old(id email*)', a: 'customers(id email* phone city)' }],
  ['a table that needs a role takes its views and copies with it',
    [PAYROLL, CUSTOMERS, table('payroll_2024', 'id salary'), view('heads', 'n', 'SELECT count(*) FROM payroll'), view('bands', 'grade', 'SELECT grade FROM payroll')],
    { include: ['*'], tables: { payroll: { roles: ['a', 'b'] }, payroll_2024: { filter: 'id > 0' }, heads: {}, bands: { trusted: true } } },
    { '': 'customers(id email phone city) bands(grade)',
      c: 'customers(id email phone city) bands(grade)',
      b: 'payroll(id employee salary grade) customers(id email phone city) payroll_2024(id salary)? heads(n) bands(grade)' }],
  ['a view that needs a role leaves open a table that is named, or that it only sums',
    [CUSTOMERS, ORDERS, view('v', 'id email phone city', 'SELECT * FROM customers'), view('w', 'n', 'SELECT count(*) FROM orders')],
    { include: ['*'], tables: { customers: {}, v: { roles: ['a'] }, w: { roles: ['a'] } } },
    { '': 'customers(id email phone city) orders(id tenant_id total)' }],
  ['a table stays closed when it is renamed and a view takes its name',
    [table('wages', 'id salary'), view('inner_view', 'id salary', 'SELECT * FROM wages'), view('payroll', 'id salary', 'SELECT * FROM inner_view')],
    { include: ['*'], tables: { payroll: { roles: ['a'] }, inner_view: { review_state: 'rejected' } } },
    { '': '', a: 'wages(id salary) payroll(id salary)' }],
  ['a table that shares only keys is no copy', [ORDERS, table('seats', 'id tenant_id')],
    { include: ['*'], tables: { orders: { roles: ['a'] } } },
    { '': 'seats(id tenant_id)' }],
  ["a partition needs its parent's roles too, and keeps its filter", [ORDERS, table('part', 'id tenant_id total', { ancestors: [ORDERS] })],
    { tables: { orders: { roles: ['a'], filter: TENANT }, part: { roles: ['b'], filter: 'id > 0', ...unless('b') } } },
    { a: 'orders(id tenant_id total)?', b: '', 'a b': 'orders(id tenant_id total)? part(id tenant_id total)?' }],
  ['an empty list admits nobody', [PAYROLL], { tables: { payroll: { roles: [] } } }, { '': '', a: '' }],
];

test.for(CASES)('%s', ([, tables, rules, expected]) => {
  const actual = Object.keys(expected).map((roles) => [roles, shown(bind(rules, tables, roles.split(' ')))]);
  expect(Object.fromEntries(actual)).toEqual(expected);
});

test('an entry that needs a role and matches no table stops the source', () => {
  const { problems } = bind({ include: ['*'], tables: { salaries: { roles: ['a'] } } }, [PAYROLL]);
  expect(problems.map(({ severity }) => severity)).toEqual(['fatal']);
});

test('no set of roles shows more than the rules that name them give', () => {
  const tables = [
    ORDERS,
    table('invoices', 'id tenant_id total'),
    table('orders_old', 'id tenant_id total'),
    view('v', 'id tenant_id total', 'SELECT * FROM orders'),
  ];
  const roles = fc.subarray(['a', 'b', 'c']);
  const liftable = (rule) =>
    fc.option(
      roles.map((unless_role) => ({ ...rule, unless_role })),
      { nil: undefined, freq: 2 },
    );
  const entry = fc
    .tuple(liftable({ filter: TENANT }), liftable({ mask: 'redact' }))
    .map(([filter, total]) => ({ ...filter, ...(total && { columns: { total } }) }));
  const policies = fc.record(Object.fromEntries(tables.map(({ name }) => [name, entry])));
  const property = fc.property(policies, roles, (entries, held) => {
    const [plain, policy] = [[], held].map((some) => bind({ tables: entries }, tables, some));
    const holds = (rule) => rule !== undefined && !rule.unless_role?.some((role) => held.includes(role));
    const isFiltered = (name) => entries[name].filter !== undefined && holds(entries[name]);
    const isMasked = (name) => holds(entries[name].columns?.total);
    for (const { label, filter, columns } of policy.tables) {
      expect(plain.tables.map((it) => it.label)).toContain(label);
      const masked = columns.some(({ mask }) => mask);
      expect([filter !== undefined, masked]).toEqual([isFiltered(label), isMasked(label)]);
      if (label === 'v' && isFiltered('orders')) expect(filter).toBe(TENANT);
      if (label === 'v' && isMasked('orders')) expect(masked).toBe(true);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 200 });
});

test.for([
  [{ roles: ['suport'] }, {}, 'sources.s.roles[0] names no role. The nearest is "support"'],
  [{ tenancy: { column: 'a', ...unless('x') } }, {}, 'tenancy.unless_role[0] names no role'],
  [{ tables: { t: { roles: ['Support'] } } }, {}, 'tables.t.roles[0] names no role'],
  [{ tables: { t: { filter: 'a = 1', ...unless('support', 'x') } } }, {}, 'tables.t.unless_role[1] names no role'],
  [{ tables: { t: { columns: { a: { ...MASKED, ...unless('x') } } } } }, {}, 'columns.a.unless_role[0] names no role'],
  [{ columns: { '*.a': { ...MASKED, ...unless('constructor') } } }, {}, 'unless_role[0] names no role'],
  [{}, { principals: { p: { roles: ['x'] } } }, 'principals.p.roles[0] names no role'],
  [{}, { queries: { q: { sql: SQL, roles: ['x'] } } }, 'queries.q.roles[0] names no role'],
  [{}, { roles: undefined, principals: { p: { roles: ['x'] } } }, 'Declare it under roles'],
  [{ tables: { t: unless('support') } }, {}, 'lifts only a filter beside it'],
  [{ tables: { t: { columns: { a: { hidden: false, ...unless('support') } } } } }, {}, 'has nothing to lift'],
  [{ tables: { t: { roles: 'support' } } }, {}, 'must be a list'],
])('the config %j %j is an error', async ([source, top, message]) => {
  await expect(loadConfig(configOf(source, { roles: { support: {} }, ...top }))).rejects.toThrow(message);
});

describe('a moat', () => {
  const names = Array.from({ length: 6 }, (_, at) => `r${at}`);
  const top = { roles: Object.fromEntries(names.map((name) => [name, {}])), principals: { p: { roles: ['r0'] } } };
  const rules = { tables: { t: { roles: ['r0'], filter: 'a > 1', ...unless(...names.slice(1)) } } };

  test.for([[['r9']], ['r0'], [[1]], [['constructor']], [{ 0: 'r0' }]])('turns down the roles %j', async ([roles]) => {
    const { moat } = await setUp(rules, top);
    const [tool] = moat.tools({ roles });
    const answers = [moat.query(SQL, { roles }), moat.search({ roles }), tool.execute({ sql: SQL })];
    for (const { failure } of await Promise.all(answers)) {
      expect(failure).toMatchObject({ kind: 'config', message: expect.stringMatching(/not declared|list of names/) });
    }
  });

  test('keeps every set of roles apart, at once and over one catalog', async () => {
    const { moat, driver } = await setUp(rules, top);
    await moat.query(SQL, { principal: 'p' });
    const reads = driver.reads;
    const sets = Array.from({ length: 2 ** names.length }, (_, bits) => names.filter((_, at) => (bits >> at) & 1));
    const allowed = sets.filter((roles) => roles.includes('r0'));
    const check = async (roles) => {
      const answer = await moat.check(SQL, { roles });
      const expected = roles.includes('r0') ? ['ok', roles.length > 1 ? undefined : ['t']] : ['table_scope', undefined];
      expect([outcome(answer), answer.receipt?.filters]).toEqual(expected);
    };
    await Promise.all(allowed.map(check));
    expect(driver.reads).toBe(reads);
    await Promise.all([...sets, ...sets].map(check));
  });

  test('follows a reload that takes a role away, in a session that is open', async () => {
    const { moat } = await setUp(rules, top);
    const session = moat.agentSession({ principal: 'p' });
    const source = moat.ownerSession({ principal: 'p' }).source();
    expect([outcome(await session.query(SQL)), source.isCurrent()]).toEqual(['ok', true]);
    await moat.reload(configOf(rules, { ...top, principals: { p: {} } }));
    expect([outcome(await session.query(SQL)), source.isCurrent()]).toEqual(['table_scope', false]);
  });

  test('keeps the roles that a session was made with', async () => {
    const { moat } = await setUp(rules, top);
    const roles = [];
    const session = moat.agentSession({ roles });
    roles.push('r0');
    expect(outcome(await session.query(SQL, { roles }))).toBe('table_scope');
  });

  test('refuses a reload that breaks a filter which only a role reaches', async () => {
    const { moat, driver } = await setUp(rules, top);
    driver.tables = [...driver.tables, { ...table('u', 'id'), schema: 'main' }];
    await moat.query(SQL);
    const broken = { tables: { t: { roles: ['r0'], filter: 'a IN (SELECT a FROM u)' } } };
    await expect(moat.reload(configOf(broken, top))).rejects.toThrow('The filter of t cannot be used');
  });
});
