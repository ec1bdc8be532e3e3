import type { Config } from '@sqlmoat/core';
import { loadGuard, type Policy } from '@sqlmoat/core/guard';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withChanges } from '../../admin/src/staging/data.js';
import { changesOf, tablesOf } from '../../admin/src/staging/rows.js';
import { widening } from '../../admin/src/staging/widening.js';
import { sandbox } from './support.js';

const SCHEMA = `
  CREATE TABLE t (id integer, a text, g text GENERATED ALWAYS AS (upper(a)));
  CREATE TABLE u (id integer, a text, g text);
  CREATE TABLE t_old (id integer, a text);
  CREATE VIEW v AS SELECT * FROM t`;

const maybe = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
const tableName = fc.constantFrom('t', 't', 'T', 'main.t', 'u', 'v', 't_old');
const columnName = fc.constantFrom('a', 'A', 'g', 'id');
const KEYS = [{ x: {} }, { x: {}, y: {} }, { x: { mask: 'email' } }, { x: { hidden: true }, y: {} }];
const step = fc.oneof(
  fc.tuple(fc.tuple(fc.constantFrom('include', 'exclude')), maybe(['*'], ['t'], ['u', 'v'])),
  fc.tuple(fc.tuple(fc.constant('tables'), tableName), maybe({})),
  fc.tuple(
    fc.tuple(fc.constant('columns'), fc.constantFrom('*.a', 'u.g')),
    maybe(
      {},
      { hidden: true },
      { mask: 'redact' },
      { mask: 'email' },
      { mask: 'email', filterable: true },
      ...KEYS.map((keys) => ({ keys })),
    ),
  ),
  ...Object.entries({
    shared: maybe(true, false),
    trusted: maybe(true, false),
    filter: maybe('id = 1', "a = 'x'", 'a = :a'),
    other_columns: maybe('hidden', 'visible'),
    review_state: maybe('rejected', 'approved'),
    roles: maybe(['r']),
    unless_role: maybe(['r'], ['r', 's']),
  }).map(([key, value]) => fc.tuple(fc.tuple(fc.constant('tables'), tableName, fc.constant(key)), value)),
  ...Object.entries({
    '': maybe({}, ...KEYS.map((keys) => ({ keys }))),
    hidden: maybe(true, false),
    mask: maybe('redact', 'email'),
    filterable: maybe(true, false),
    description: maybe('Text'),
    unless_role: maybe(['r'], ['s']),
  }).map(([key, value]) =>
    fc.tuple(
      fc
        .tuple(tableName, columnName)
        .map(([table, column]) => ['tables', table, 'columns', column, key].filter(Boolean)),
      value,
    ),
  ),
);

const apply = (config: unknown, steps: [string[], unknown][]) =>
  withChanges(
    config,
    steps.map(([path, to]) => ({ path: ['sources', 's', ...path], from: undefined, to })),
  ) as Config;

const isFatal = ({ problems }: Policy) => problems.some(({ severity }) => severity === 'fatal');

/** What agents can learn under `after` and could not under `before`. */
function gains(before: Policy, after: Policy) {
  return after.tables.flatMap((table) => {
    const old = before.tables.find(({ definition }) => definition === table.definition);
    if (!old) return [table.label];
    if (old.filter !== undefined && old.filter !== table.filter) return [`rows of ${table.label}`];
    const was = (name: string) => old.columns.find(({ definition }) => definition.name === name);
    const tested = old.filter === table.filter ? undefined : table.filter?.split(' ')[0];
    if (tested && (!was(tested) || was(tested)?.mask || was(tested)?.paths)) return [`${tested}, by the filter`];
    return table.columns.flatMap(({ definition: { name }, mask, filterable, paths }) => {
      const column = was(name);
      if (column?.paths) {
        const wasShown = ({ keys: [key], mask }) =>
          column.paths.some((old) => old.keys[0] === key && (!old.mask || old.mask === mask || mask === 'redact'));
        return (paths ? paths.every(wasShown) : mask === 'redact' && !filterable) ? [] : [`keys of ${name}`];
      }
      const same = (mask === column?.mask || mask === 'redact') && (column?.filterable || !filterable);
      return column && (!column.mask || same) ? [] : [`${table.label}.${name}`];
    });
  });
}

it('lets no change through that shows agents more, going by the policy bound to a real catalog', async () => {
  const start = { sources: { s: { url: 'sqlite:odd.db', include: ['*'] } } };
  const box = sandbox(start);
  box.database('odd.db', SCHEMA);
  const { guard, policy } = await (await box.moat()).ownerSession().source().snapshot();
  let passed = 0;
  const steps = (most: number) => fc.array(step, { minLength: 1, maxLength: most });
  const property = fc.property(steps(6), steps(2), fc.boolean(), (history, edits, reachable) => {
    const before = apply(start, history);
    const changes = changesOf(before, tablesOf(apply(before, edits)));
    const after = withChanges(before, changes) as Config;
    expect(changesOf(after, tablesOf(apply(before, edits)))).toEqual([]);
    const [old, next] = [before, after].map(({ sources }) => guard.bind(sources.s, policy.catalog));
    const policies = new Map(reachable ? [['s', { guard, policy: old }]] : []);
    const comparison = { before, after, written: before, policies };
    if (changes.length === 0 || isFatal(next) || changes.some((change) => widening(change, comparison))) return;
    passed++;
    // Without the catalog, it cannot be known that a source's entries have stopped it.
    if (isFatal(old)) expect(reachable).toBe(false);
    else expect(gains(old, next)).toEqual([]);
    // Taking a role off a rule brings its holders level with those who have none.
    if (isFatal(old) || changes.some(({ path }) => path.at(-1) === 'unless_role')) return;
    for (const roles of [['r'], ['s'], ['r', 's']]) {
      const [was, is] = [before, after].map(({ sources }) => guard.bind(sources.s, policy.catalog, roles));
      expect(gains(was, is), roles.join()).toEqual([]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
  expect(passed).toBeGreaterThan(200);
});

it.for([
  ['a relationship between unmasked columns', ['relationships'], [{ from: 'u.id', to: 't.id' }], false],
  ['a relationship to a masked column', ['relationships'], [{ from: 'u.a', to: 't.a' }], true],
  ['a relationship to a masked column, spelt otherwise', ['relationships'], [{ from: '"t"."A"', to: 'u.a' }], true],
  ['a pseudonym for known values', ['tables', 'u', 'columns', 'a', 'mask'], 'pseudonym', true],
  ['a mask that keeps equality, on a foreign key', ['tables', 'u', 'columns', 'mail', 'mask'], 'email', true],
  ['a mask that keeps equality, on another column', ['tables', 'u', 'columns', 'a', 'mask'], 'email', false],
  ['keys on a readable column', ['tables', 'u', 'columns', 'a', 'keys'], { x: {} }, false],
  ['fewer keys', ['tables', 't', 'columns', 'doc', 'keys'], { 'x.y': { mask: 'email' } }, false],
  ['a further key', ['tables', 't', 'columns', 'doc', 'keys'], { x: {}, z: {} }, true],
  ['the end of keys', ['tables', 't', 'columns', 'doc', 'keys'], undefined, true],
  ['a mask that keeps none, on a foreign key', ['tables', 'u', 'columns', 'mail', 'mask'], 'redact', false],
] as const)('judges %s', async ([, path, to, needsOwner]) => {
  const columns = { a: { mask: 'pseudonym' }, mail: { mask: 'email' }, doc: { keys: { x: {} } } };
  const before = { sources: { s: { url: 'sqlite:odd.db', include: ['*'], tables: { t: { columns } } } } } as Config;
  const box = sandbox(before);
  box.database('odd.db', 'CREATE TABLE t (id, a, doc, mail UNIQUE); CREATE TABLE u (id, a, mail REFERENCES t (mail))');
  const snapshot = await (await box.moat()).ownerSession().source().snapshot();
  const value = Array.isArray(to) ? to.map((ends) => ({ ...ends, cardinality: 'many_to_one' })) : to;
  const changes = changesOf(before, tablesOf(apply(before, [[[...path], value]])));
  const after = withChanges(before, changes) as Config;
  const comparison = { before, after, written: before, policies: new Map([['s', snapshot]]) };
  expect(changes.length).toBeGreaterThan(0);
  expect(changes.some((change) => widening(change, comparison))).toBe(needsOwner);
});

it.for([
  ['sharing a table', ['tables', 'lines', 'shared'], true, true],
  ['trusting a table that is open already', ['tables', 'open', 'trusted'], true, true],
  ['ending the sharing of a table', ['tables', 'open', 'shared'], undefined, false],
  ['dropping a pattern', ['columns', '*.ssn'], undefined, true],
  ['turning a pattern that hides into a mask', ['columns', '*.ssn'], { mask: 'redact' }, true],
  ['a pattern that hides', ['columns', '*.pin'], { hidden: true }, false],
  ['an empty entry for a later column that a pattern matches', ['tables', 'open', 'columns', 'SSN'], {}, true],
  ['a description of such a column', ['tables', 'open', 'columns', 'ssn', 'description'], 'Text', false],
  ['the mask that a copy lacked', ['tables', 't_old', 'columns', 'mail', 'mask'], 'redact', true],
  ['a pattern that gives it that mask', ['columns', '*.mail'], { mask: 'redact' }, true],
  ['dropping the relationship that closes a table', ['relationships'], undefined, true],
] as const)('judges %s', async ([, path, to, needsOwner]) => {
  const rules = {
    columns: { '*.ssn': { hidden: true } },
    tables: {
      t: { filter: 'org = :org', columns: { mail: { mask: 'email' } } },
      t_old: { filter: 'org = :org' },
      lines: {},
      open: { shared: true },
    },
    relationships: [{ from: 'lines.up', to: 't.id', cardinality: 'many_to_one' }],
  };
  const before = { sources: { s: { url: 'sqlite:odd.db', ...rules } } } as Config;
  const box = sandbox(before);
  const copies = ['t', 't_old'].map((name) => `CREATE TABLE ${name} (id integer, org integer, mail text);`).join('');
  box.database('odd.db', `${copies} CREATE TABLE lines (up integer); CREATE TABLE open (n integer)`);
  const snapshot = await (await box.moat()).ownerSession().source().snapshot();
  const changes = changesOf(before, tablesOf(apply(before, [[[...path], to]])));
  const after = withChanges(before, changes) as Config;
  const comparison = { before, after, written: before, policies: new Map([['s', snapshot]]) };
  expect(changes.length).toBeGreaterThan(0);
  expect(changes.some((change) => widening(change, comparison))).toBe(needsOwner);
});

it('judges changes to roles', async () => {
  const jwt = { issuer: 'i', audience: 'a', jwks_url: 'https://id.example/keys', roles: 'roles' };
  const mail = { mask: 'email', unless_role: ['a'] };
  const tables = {
    t: { roles: ['a'], columns: { pin: { hidden: true } } },
    t_old: {},
    u: { filter: 'n > 0', unless_role: ['a'], columns: { mail, doc: { keys: { pin: { hidden: true } } } } },
  };
  const before = {
    roles: { a: {}, b: {}, idle: {} },
    sources: { s: { url: 'sqlite:odd.db', roles: ['a', 'b'], columns: { '*.ssn': { hidden: true } }, tables } },
    principals: { p: { roles: ['a'] } },
    queries: { q: { sql: 'SELECT 1', roles: ['a'] } },
    service: { jwt },
  } as Config;
  const box = sandbox(before);
  box.database(
    'odd.db',
    'CREATE TABLE t (id, pin); CREATE TABLE t_old (id, pin); CREATE TABLE u (n, mail, roles, doc)',
  );
  const policies = new Map([['s', await (await box.moat()).ownerSession().source().snapshot()]]);
  const cases = [
    ['principals/p/roles', ['a', 'b'], 'grants the caller a role'],
    ['principals/p/roles', undefined, undefined],
    ['roles/c', {}, 'declares a role'],
    ['roles/a/description', 'Text', undefined],
    ['roles/idle', undefined, undefined],
    ['service/jwt/roles', 'groups', 'changes which roles JWT callers hold'],
    ['service/jwt/roles', undefined, undefined],
    ['queries/q/roles', undefined, 'changes which roles get a saved query'],
    ['sources/s/roles', undefined, 'changes which roles may use a source'],
    ['sources/s/tables/t/roles', ['a', 'b'], 'changes which roles may read a table'],
    ['sources/s/tables/t/roles', undefined, 'changes which roles may read a table'],
    ['sources/s/tables/t', undefined, "removes the table's protection"],
    ['sources/s/tables/u/unless_role', ['b'], 'lifts a rule for a role'],
    ['sources/s/tables/u/unless_role', undefined, undefined],
    ['sources/s/tables/u/columns/mail/unless_role', ['a', 'b'], 'lifts a rule for a role'],
    ['sources/s/tables/u/columns/n', { hidden: true, unless_role: ['a'] }, 'lifts a rule for a role'],
    ['sources/s/columns/*.ssn/unless_role', ['a'], 'lifts a rule for a role'],
    ['sources/s/tables/u/columns/doc/keys/pin/unless_role', ['a'], 'is not known to be safe'],
    ['sources/s/tables/u/columns/roles', { hidden: true }, undefined],
    ['sources/s/tables/t_old/columns/pin', { hidden: true }, 'makes the closed table t_old available'],
  ] as const;
  for (const [path, to, reason] of cases) {
    const changes = changesOf(before, tablesOf(withChanges(before, [{ path: path.split('/'), from: undefined, to }])));
    const comparison = { before, after: withChanges(before, changes) as Config, written: before, policies };
    expect(changes.length, path).toBeGreaterThan(0);
    expect(changes.map((change) => widening(change, comparison)).find(Boolean), path).toBe(reason);
  }
});

it.for([
  ['another tenant column', ['tenancy', 'column'], ['org', 'owner'], true],
  ['another attribute', ['tenancy', 'attribute'], 'team', true],
  ['a tenant table', ['tenancy', 'table'], 'plans', true],
  ['a relationship', ['relationships'], [{ from: 'lines.up', to: 't.id', cardinality: 'many_to_one' }], true],
  ['ending the sharing of a table', ['tables', 'plans', 'shared'], undefined, true],
  ['deleting the entry of a shared table', ['tables', 'plans'], undefined, true],
  ['a filter that opens a table', ['tables', 'lines', 'filter'], 'up > 0', true],
  ['hiding a column', ['tables', 'plans', 'columns', 'org', 'hidden'], true, false],
  ['a pattern that hides', ['columns', '*.pin'], { hidden: true }, false],
] as const)('under tenancy, judges %s', async ([, path, to, needsOwner]) => {
  const rules = { include: ['*'], tenancy: { column: 'org' }, tables: { plans: { shared: true } } };
  const before = { sources: { s: { url: 'sqlite:odd.db', ...rules } } } as Config;
  const tables = Object.entries({ t: ['id', 'org'], plans: ['tier', 'org'], lines: ['up'] }).map(([name, columns]) => ({
    schema: 'main',
    name,
    kind: 'table' as const,
    columns: columns.map((column) => ({ name: column, type: 'integer', nullable: true })),
  }));
  const guard = await loadGuard('sqlite');
  const policy = guard.bind(rules, { searchPath: [{ schema: 'main' }], tables });
  const changes = changesOf(before, tablesOf(apply(before, [[[...path], to]])));
  const after = withChanges(before, changes) as Config;
  const comparison = { before, after, written: before, policies: new Map([['s', { guard, policy }]]) };
  expect(changes.length).toBeGreaterThan(0);
  expect(changes.some((change) => widening(change, comparison))).toBe(needsOwner);
});
