import { configKeys } from '@sqlmoat/core/config';
import { afterEach, describe, expect, test } from 'vitest';
import { flag, list, named, section } from '../../core/src/guard/model/fields.js';
import { EDITABLE, optional } from '../../core/src/guard/model/keys.js';
import { ruleKeys } from '../../core/src/guard/model/rules.js';
import { withChanges } from '../src/staging/data.js';
import { LAYOUT, modelOf, VARIABLES } from '../src/staging/model.js';
import { widening } from '../src/staging/widening.js';

const LIMITS = ['rows', 'bytes', 'timeout_seconds', 'concurrency', 'memory_mb', 'scan_bytes'];

test('admins can edit these keys, and no others', () => {
  const tables = Object.entries(LAYOUT).map(([name, { columns }]) => `${name}: ${columns.map(([it]) => it).join(' ')}`);
  expect(tables).toEqual([
    'global_variables: variable_name variable_value',
    'roles: name description',
    'sources: name schemas include exclude object_types tenancy_column tenancy_attribute tenancy_table tenancy_unless_role ' +
      'functions_allow operators_allow types_allow join_traps roles ' +
      `require_read_only_login ${LIMITS.map((limit) => `limits_${limit}`).join(' ')}`,
    'tables: source table_name description filter unless_role roles other_columns review_state shared trusted',
    'columns: source table_name column_name description hidden mask filterable unless_role keys',
    'column_patterns: source pattern hidden mask filterable unless_role keys',
    'metrics: source metric_name table_name sql filter time inputs cumulative window to_date period_value offset offset_to ' +
      'snapshot snapshot_per fill every_period description synonyms review_state',
    'principals: name sources attributes roles',
    'saved_queries: name description source sql roles params',
    'relationships: source from_column to_column cardinality',
  ]);
  expect(VARIABLES.map(({ name }) => name)).toEqual([
    ...LIMITS.map((limit) => `defaults.${limit}`),
    ...['max_body_bytes', 'requests_per_minute', 'drain_seconds', 'allowed_hosts'].map((key) => `service.${key}`),
    ...['sources', 'scopes', 'attributes', 'roles'].map((key) => `service.jwt.${key}`),
  ]);
});

test('a change to a table needs the owner where the database or a schema does the confining', () => {
  const to = { filter: 'org = :org' };
  for (const confined of [{ session: { role: 'reader' } }, { tenancy: { schema: 't_{org}' } }]) {
    const [before, after] = [{}, { t: to }].map((tables) => ({
      sources: { s: { include: ['*'], tables, ...confined } },
    }));
    const change = { path: ['sources', 's', 'tables', 't'], to };
    expect(widening(change, { before, after, policies: new Map() })).toBeDefined();
  }
});

describe('a new key', () => {
  const today = modelOf(configKeys);
  const [closed, open] = [optional('', flag), optional('', flag, EDITABLE)];

  test.each([
    ['alone', closed],
    ['in an editable section', optional('', section({ closed }), EDITABLE)],
    ['over editable keys', optional('', configKeys.defaults.field)],
    ['over editable tables', optional('', configKeys.sources.field)],
  ])('is not editable unless it says so: %s', (_, added) => {
    expect(modelOf({ ...configKeys, added })).toEqual(today);
  });

  test('gets a column where it says so', () => {
    const added = optional('', named(section({ closed, open })), { editable: { table: 'added' } });
    const [entity] = modelOf({ added }).entities;
    expect(entity).toMatchObject({ table: 'added', keys: ['name'], fields: [{ name: 'open', kind: 'flag' }] });
  });

  test.each([
    ['a cell of JSON', optional('', named(section({ closed, open })), EDITABLE)],
    ['a list', optional('', list(section({ closed, open })), { editable: { table: 'added' } })],
  ])('cannot slip in with %s that is edited whole', (_, added) => {
    expect(() => modelOf({ added })).toThrow('added.closed is not editable');
  });
});

describe('a key that no rule knows needs the owner', () => {
  const link = { from: 't.a', to: 'u.a', cardinality: 'one_to_one' };
  const BASE = {
    sources: { s: { url: 'sqlite:a', tables: { t: { columns: { a: { hidden: true }, b: {} } }, u: {} } } },
    principals: { p: {} },
    queries: { q: { sql: 'SELECT 1' } },
  };
  const set = (data, path, to) => withChanges(data, [{ path: path.split('.'), from: undefined, to }]);
  const judge = (before, path, to) =>
    widening({ path: path.split('.'), to }, { before, after: set(before, path, to), policies: new Map() });
  afterEach(() => delete ruleKeys.added);

  test.each([
    'added',
    'defaults.added',
    'service.added',
    'service.jwt.added',
    'principals.p.added',
    'queries.q.added',
    'sources.s.added',
    'sources.s.limits.added',
    'sources.s.functions.added',
    'sources.s.tables.u.added',
    'sources.s.tables.t.columns.a.added',
    'sources.s.tables.t.columns.b.added',
  ])('to be set, lowered or removed: %s', (path) => {
    expect(judge(BASE, path, 2)).toBeDefined();
    for (const to of [1, undefined]) expect(judge(set(BASE, path, 2), path, to)).toBeDefined();
  });

  test.each([
    ['sources.s.tables.u.added', 'sources.s.tables.u', undefined],
    ['sources.s.tables.t.columns.b.added', 'sources.s.tables.t.columns.b', undefined],
    ['sources.s.added', 'sources.s.tables.t.columns.c', {}],
  ])('where it could matter: %s, for a change to %s', (key, path, to) => {
    ruleKeys.added = optional('', flag);
    expect(judge(BASE, path, to)).toBeUndefined();
    expect(judge(set(BASE, key, true), path, to)).toBeDefined();
  });

  test('in a relationship', () => {
    expect(judge(BASE, 'sources.s.relationships', [link])).toBeUndefined();
    expect(judge(BASE, 'sources.s.relationships', [{ ...link, added: true }])).toBeDefined();
  });
});
