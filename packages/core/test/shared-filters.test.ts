import { describe, expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';

const column = (name, type = 'integer', more = {}) => ({ name, type, nullable: true, ...more });
const table = (name, columns, more = {}) => ({ schema: 's', name, kind: 'table', columns, ...more });
const PARENT = table('parents', [column('id'), column('org')], { primaryKey: ['id'] });
const SHAPES = [
  table('t1', [column('id'), column('org')], { primaryKey: ['id'] }),
  table('t2', [column('org'), column('id'), column('zzz')], { primaryKey: ['id'] }),
  table('t3', [column('id'), column('org', 'text')]),
  table('t4', [column('id'), column('org', 'text', { collation: 'nocase' })]),
  table('t5', [column('id'), column('ORG')]),
  table('t6', [column('id')]),
  table('t7', [column('id'), column('org')], { indexes: [{ name: '', columns: ['id'] }] }),
  table('t8', [column('id'), column('org')], { indexes: [{ name: '', columns: ['org'] }] }),
  table('t9', [column('id'), column('org')], { drawsOn: 'unknown' }),
];
const FILTERS = [
  'org = :org',
  't1.org = :org',
  'rowid = :org',
  'id IN (SELECT id FROM parents WHERE org = :org)',
  'id IN (SELECT id FROM t2 WHERE org = :org)',
  'EXISTS (SELECT 1 FROM parents p WHERE p.org = :org AND zzz = 1)',
];

describe.each(['postgres', 'mysql', 'sqlite', 'duckdb'])('tables with one filter text on %s', async (dialect) => {
  const guard = await loadGuard(dialect);
  const bind = (tables, filter, all = SHAPES) =>
    guard.bind(
      { tables: Object.fromEntries(tables.map(({ name }) => [name, { filter, trusted: true }])) },
      { searchPath: [{ schema: 's' }], tables: [PARENT, ...all] },
    );
  const outcome = ({ tables, filters, problems }) => ({
    filters: tables.map((each) => [each.label, filters.get(each)]),
    problems,
  });

  test.each(FILTERS)('each get what they would get alone: %s', (filter) => {
    const alone = SHAPES.map((each) => outcome(bind([each], filter)));
    expect(outcome(bind(SHAPES, filter))).toEqual({
      filters: alone.flatMap(({ filters }) => filters),
      problems: alone.flatMap(({ problems }) => problems),
    });
  });

  test('share one compiled filter, whatever their other columns', () => {
    const { filters } = bind(SHAPES.slice(0, 2), 'org = :org');
    expect([filters.size, new Set(filters.values()).size]).toEqual([2, 1]);
  });

  test('are each named in an error of their own', () => {
    const twins = ['t1', 't2'].map((name) => table(name, [column('up')]));
    const { problems } = bind(twins, 'up IN (SELECT up FROM parents WHERE org = :org)', twins);
    expect(problems.map(({ message }) => /Write (\S+)/.exec(message)[1])).toEqual(['t1.up', 't2.up']);
  });

  test('each close the tables that hold their own key', () => {
    const owners = ['teams', 'shops'].map((name) => table(name, [column('id')]));
    const children = ['team_id', 'shop_id'].map((name) => table(`by_${name}`, [column(name)]));
    const rule = { filter: 'id = :org' };
    const { closed } = guard.bind(
      { include: ['*'], tables: { teams: rule, shops: rule } },
      { searchPath: [{ schema: 's' }], tables: [...owners, ...children] },
    );
    expect(closed.map(({ definition }) => definition)).toEqual(children);
  });
});
