import { describe, expect, test } from 'vitest';
import { validate } from '../src/config/validate.js';
import { loadGuard } from '../src/guard/create.js';
import { DIALECT_NAMES } from '../src/guard/dialects/names.js';

const guard = await loadGuard('postgres');
const column = (name, more = {}) => ({ name, type: 'integer', nullable: false, ...more });
const table = (name, columns = [], more = {}) => ({
  schema: 's',
  name,
  kind: 'table',
  columns: [column('id'), ...columns.map((each) => (typeof each === 'string' ? column(each) : each))],
  primaryKey: ['id'],
  ...more,
});
const key = (from, to, referenced = 'id') => ({
  columns: [from],
  references: { schema: 's', name: to },
  referencedColumns: [referenced],
});
/** A table with one key to each parent. */
const child = (name, parents, nullable = false) =>
  table(
    name,
    parents.map((_, at) => column(`k${at}`, { nullable })),
    { foreignKeys: parents.map((parent, at) => key(`k${at}`, parent)) },
  );
const ROOT = table('root', ['org']);

function bind(tables, rules = {}, by = guard) {
  const policy = by.bind(
    { include: ['*'], tenancy: { column: 'org' }, ...rules },
    { searchPath: [{ schema: 's' }], tables },
  );
  const confinement = (name) => policy.confinements.get(tables.find((each) => each.name === name));
  const filter = (name) =>
    policy.tables.find(({ definition }) => definition.name === name)?.filter?.replaceAll('"', '');
  return { policy, confinement, filter };
}

test('the owner is told how each table is confined', () => {
  const tables = [
    ...[ROOT, table('orgs'), child('items', ['root']), child('notes', ['items']), child('links', ['root', 'notes'])],
    ...['plans', 'legacy', 'report', 'lost'].map((name) => table(name, [name])),
  ];
  const { policy } = bind(tables, {
    tenancy: { column: 'org', table: 'orgs' },
    tables: {
      items: { filter: 'id > 0' },
      plans: { shared: true },
      legacy: { filter: 'legacy = :org' },
      report: { trusted: true },
    },
  });
  expect(Object.fromEntries([...policy.confinements].map(([{ name }, { summary }]) => [name, summary]))).toEqual({
    root: 'by its column org',
    orgs: 'as the tenant table, by id',
    items: 'by its key k0 → root, and by its own filter',
    notes: 'by its key k0 → items, then k0 → root',
    links: 'by its keys k0 → root and k1 → notes',
    plans: 'shared',
    legacy: 'by its own filter',
    report: 'trusted, with no filter',
    lost: 'unavailable, because it has no column org, and no foreign key or relationship leads from it to a table that tenancy confines',
  });
});

describe('the tenant table', () => {
  const tenancy = { column: 'org', table: 'orgs' };
  const byCode = table('root', ['org'], { foreignKeys: [key('org', 'orgs', 'code')] });
  test.each([
    ['the column that tenant columns refer to', [table('orgs', ['code'], { uniqueKeys: [['code']] }), byCode], 'code'],
    ['a unique tenant column', [table('orgs', ['org'], { uniqueKeys: [['org']] })], 'org'],
    ['its key, where the tenant column names a parent', [table('orgs', ['org'])], 'id'],
    ['id, where it has no keys', [table('orgs', [], { primaryKey: undefined }), ROOT], 'id'],
  ])('is confined by %s', (_, tables, name) => {
    expect(bind(tables, { tenancy }).filter('orgs')).toBe(`${name} = :org`);
  });

  test('still confines those that refer to it when it is shared', () => {
    const { filter } = bind([ROOT, table('orgs'), child('keys', ['orgs'])], {
      tenancy,
      tables: { orgs: { shared: true } },
    });
    expect([filter('orgs'), filter('keys')]).toEqual([undefined, 'k0 = :org']);
  });

  test.each([
    [[ROOT], /matches no table/],
    [[ROOT, table('orgs', ['b'], { primaryKey: ['id', 'b'] })], /no primary key of one column/],
  ])('stops the source if it cannot be used', (tables, message) => {
    expect(bind(tables, { tenancy }).policy.problems).toEqual([
      { severity: 'fatal', message: expect.stringMatching(message) },
    ]);
  });
});

describe('a table is unavailable', () => {
  const coded = table('root', ['org', column('code', { type: 'text' })], { uniqueKeys: [['code']] });
  const byCode = (more) => table('t', [column('code', more)], { foreignKeys: [key('code', 'root', 'code')] });
  test.each([
    ['if its number could match several texts', [coded, byCode({})], /does not share a type/],
    [
      'if its collation could match several texts',
      [coded, byCode({ type: 'text', collation: 'blind' })],
      /does not share a type/,
    ],
    ['if it reaches only itself', [ROOT, child('t', ['u']), child('u', ['t', 'u'])], /no foreign key/],
  ])('%s', (_, tables, reason) => {
    expect(bind(tables).confinement('t')).toMatchObject({ kind: 'unavailable', reason: expect.stringMatching(reason) });
  });

  test('if the login cannot follow one of its keys, whatever its own filter', () => {
    const tables = [ROOT, table('vault', [column('org', { unreadable: true })]), child('t', ['root', 'vault'])];
    expect(bind(tables, { tables: { t: { filter: 'id > 0' } } }).confinement('t')).toMatchObject({
      kind: 'unavailable',
      reason: expect.stringMatching(/cannot read the column org of vault/),
    });
  });
});

describe('in a deep graph', () => {
  /** Each level has two tables that refer to the one above, and a third that refers to both. */
  const diamonds = (count, nullable) => [
    table('d0', ['org']),
    ...Array.from({ length: count }, (_, n) => [
      child(`l${n}`, [`d${n}`]),
      child(`r${n}`, [`d${n}`]),
      child(`d${n + 1}`, [`l${n}`, `r${n}`], nullable),
    ]).flat(),
  ];
  const lookups = (filter) => filter.split('SELECT').length - 1;

  const chain = (length) => [
    ROOT,
    ...Array.from({ length }, (_, n) => child(`c${n + 1}`, [n ? `c${n}` : 'root'], true)),
  ];

  test('diamonds are looked up while that is small, and then stop doubling the filter', () => {
    const { filter } = bind(diamonds(7, true));
    expect([1, 2, 3].map((n) => lookups(filter(`d${n}`)))).toEqual([4, 12, 28]);
    expect([5, 6].map((n) => filter(`d${n}`).includes('RECURSIVE'))).toEqual([false, true]);
    expect(lookups(filter('d7'))).toBeLessThan(200);
  });

  test('a long chain is followed by recursion, where the engine has it', async () => {
    const rules = { include: ['c24', 'c25'] };
    const kinds = ({ confinement }) => ['c24', 'c25'].map((name) => confinement(name).kind);
    expect(kinds(bind(chain(25), rules))).toEqual(['keys', 'keys']);
    expect(kinds(bind(chain(25), rules, await loadGuard('trino')))).toEqual(['keys', 'unavailable']);
  });

  test.each(['mysql', 'mariadb'])('%s gets no recursion with more branches than MariaDB can prepare', async (name) => {
    const hubs = [4, 5].map((count) => child(`h${count}`, [...Array(count).fill(`h${count}`), 'root'], true));
    const { confinement } = bind([ROOT, ...hubs], {}, await loadGuard(name));
    expect(hubs.map((hub) => confinement(hub.name).kind)).toEqual(['keys', 'unavailable']);
  });

  test('a table with too many keys on the way is unavailable', () => {
    const hub = child('hub', Array(130).fill('hub').concat('root'), true);
    expect(bind([ROOT, hub]).confinement('hub').reason).toMatch(/too many keys/);
  });
});

describe('a filter on a table that tenancy does not reach', () => {
  test.each([
    ['is not enough with no attribute', ['internal'], { filter: 'internal = 0' }, /uses no attribute/],
    ['stands alone if the table is shared', ['internal'], { filter: 'internal = 0', shared: true }, /^shared, under/],
    ["is enough with the tenant's attribute", ['root_id', 'client'], { filter: 'client = :org' }, /^by its own filter/],
    ['is enough with another attribute', ['root_id'], { filter: 'root_id = :user' }, /^by its own filter/],
    [
      'is not, beside what was a key',
      ['root_id', 'area'],
      { filter: 'area = :area' },
      /root_id seems to refer to root/,
    ],
  ])('%s', (_, columns, rule, summary) => {
    expect(bind([ROOT, table('t', columns)], { tables: { t: rule } }).confinement('t').summary).toMatch(summary);
  });
});

test.each(DIALECT_NAMES)('every shape of derived filter compiles on %s', async (dialect) => {
  const pair = { columns: ['a', 'b'], references: { schema: 's', name: 'pairs' }, referencedColumns: ['id', 'b'] };
  const tables = [
    ROOT,
    table('pairs', ['org', 'b']),
    table('referenced', ['a', 'b'], { foreignKeys: [pair] }),
    child('select', ['root', 'referenced'], true),
    child('tree', ['select', 'tree'], true),
  ];
  const { policy } = bind(tables, {}, await loadGuard(dialect));
  const recurses = ['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'].includes(dialect);
  const closed = recurses ? [] : [expect.stringMatching(/^The table tree .* round a cycle/i)];
  expect([policy.problems, policy.closed.map(({ message }) => message.replaceAll(/["`]/g, ''))]).toEqual([[], closed]);
  expect(policy.filters.size).toBe(tables.length - closed.length);
});

test.each([
  [{}, /tenancy.* needs column/],
  [{ column: [] }, /tenancy.column/],
  [{ table: 'orgs' }, /tenancy.attribute.* must name/],
  [{ column: 'Tenant Id' }, /tenancy.attribute.* must name/],
  [{ column: 'org', attribute: 'org OR 1 = 1' }, /tenancy.attribute.* must name/],
])('the config %j is an error', (tenancy, message) => {
  expect(() => validate({ sources: { s: { url: 'sqlite:x.db', tenancy } } }, {})).toThrow(message);
});

describe("a filter that withholds some of a tenant's rows", () => {
  const fields = ['org', 'owner', 'secret', 'words'];
  const view = (name, source, list = `id, ${fields.join(', ')}`) => ({
    ...table(name, list.split(', ').slice(1)),
    kind: 'view',
    primaryKey: undefined,
    definition: `SELECT ${list} FROM s.${source}`,
    drawsOn: [{ schema: 's', name: source }],
  });
  const DOCS = [
    table('orgs', ['favourite'], { foreignKeys: [key('favourite', 'docs')] }),
    table('root', ['org'], { foreignKeys: [key('org', 'orgs')] }),
    table('docs', fields),
    table('docs_old', fields),
    view('reprint', 'docs_old', 'id, org, words'),
    table('packed', ['org', column('was', { type: 'STRUCT(id int, org int, owner int, secret int, words int)' })]),
    child('revisions', ['docs']),
    child('remarks', ['revisions']),
  ];
  const closed = (tables, entries, roles = []) => {
    const tenancy = { column: 'org', table: tables === DOCS ? 'orgs' : undefined, unless_role: ['staff'] };
    const catalog = { searchPath: [{ schema: 's' }], tables };
    const policy = guard.bind({ include: ['*'], tenancy, tables: entries }, catalog, roles);
    return policy.closed.map(({ definition }) => definition.name).join(' ');
  };

  test.each([
    ['secret = 0', 'docs_old reprint packed'],
    ['org = :org AND secret = 0', 'docs_old reprint packed'],
    ['owner = :user', 'docs_old reprint packed revisions remarks'],
    ['org = :org OR org IS NULL', ''],
  ])('closes what would show them, for staff too: %s', (filter, names) => {
    for (const roles of [[], ['staff']]) expect(closed(DOCS, { docs: { filter } }, roles)).toBe(names);
  });

  test('closes the tables beneath a view', () => {
    const tables = [table('stored', fields), view('middle', 'stored'), view('memos', 'middle')];
    expect(closed(tables, { memos: { filter: 'secret = 0', trusted: true } })).toBe('stored middle');
    expect(closed(tables, { memos: { filter: 'org = :org', trusted: true } })).toBe('');
  });

  test('is answered by a filter, or by trusted, which keeps the tenancy', () => {
    const docs = { filter: 'owner = :user' };
    const { policy, filter } = bind(DOCS.slice(2), { tables: { docs, docs_old: docs, revisions: { trusted: true } } });
    expect(filter('docs_old')).toContain('owner = :user');
    expect(filter('revisions')).toContain('org = :org');
    expect(policy.closed.at(-1).message).toBe(
      "The table remarks is unavailable, because its column k0 refers to revisions, whose rows are not for all of a tenant's callers. Give it a filter, or set trusted: true if each caller may read all its tenant's rows.",
    );
  });
});
