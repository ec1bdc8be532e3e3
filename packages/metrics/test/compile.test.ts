import { DIALECT_NAMES } from '@sqlmoat/core';
import { problemOf } from '@sqlmoat/core/calls';
import { loadGuard } from '@sqlmoat/core/guard';
import { describe, expect, test } from 'vitest';
import { metricSet } from '../src/index.js';
import { CASES, METRICS, RELATIONSHIPS, TABLES } from './shop.js';

async function shop({ dialect = 'postgres', metrics = METRICS, rules = {}, extra = [] } = {}) {
  const guard = await loadGuard(dialect);
  const stored = (name) => (guard.language.dialect.naming.folding === 'upper' ? name.toUpperCase() : name);
  const schema = stored('shop');
  const tables = Object.entries(TABLES).map(([name, columns]) => ({
    schema,
    name: stored(name),
    kind: 'table',
    columns: Object.entries(columns).map(([name, type]) => ({ name: stored(name), type, nullable: true })),
  }));
  const all = { include: ['*'], relationships: RELATIONSHIPS, join_traps: 'refuse', ...rules };
  const policy = guard.bind(all, { searchPath: [{ schema }], tables: [...tables, ...extra] });
  const set = await metricSet({ metrics, policy, dialect });
  const problem = (query) => {
    try {
      return set.compile({ metrics: ['revenue'], ...query });
    } catch (error) {
      const { refusal, failure } = problemOf(error);
      return refusal ? `${refusal.rule}: ${refusal.detail} ${refusal.remediation}` : failure.message;
    }
  };
  return { set, problem, review: (sql) => guard.review(sql, policy, { attributes: { org: 1 }, params: [] }) };
}

const table = (name, columns, more = {}) => ({
  schema: 'shop',
  name,
  kind: 'table',
  columns: columns.split(' ').map((name) => ({ name, type: name === 'doc' ? 'jsonb' : 'integer', nullable: true })),
  ...more,
});

test.each(DIALECT_NAMES)('the guard accepts every case in %s', async (dialect) => {
  const own = { filter: 'org = :org' };
  const tables = {
    orders: own,
    customers: own,
    items: own,
    tickets: own,
    places: { shared: true },
    stays: { shared: true },
  };
  const { set, review } = await shop({ dialect, rules: { tables } });
  expect(Object.keys(METRICS).flatMap((name) => set.faultOf(name) ?? [])).toEqual([]);
  for (const [title, query] of [...CASES, ['hours', { metrics: ['revenue'], groupBy: ['time:hour', 'time:minute'] }]])
    expect(review(set.compile(query).sql).refusal, title).toBeUndefined();
});

test('metrics of the same rows share one pass, and time bounds the stored column', async () => {
  const { set } = await shop();
  const query = { metrics: ['order_count', 'buyers'], groupBy: ['customers.region'], where: "time <= '2024-01-31'" };
  expect(set.compile(query).sql).toMatchInlineSnapshot(`
    "WITH metric_totals_1 AS (SELECT "customers"."region" AS g1, count(*) AS v1, count(DISTINCT "orders"."customer_id") AS v2 FROM "orders" LEFT JOIN "customers" ON "customers"."id" = "orders"."customer_id" WHERE (CAST("orders"."created_at" AS date) <= DATE '2024-01-31') AND "orders"."created_at" < DATE '2024-02-01' GROUP BY "customers"."region")
    SELECT r.g1 AS "region", COALESCE(r.v1, 0) AS "order_count", COALESCE(r.v2, 0) AS "buyers" FROM metric_totals_1 r ORDER BY CASE WHEN r.g1 IS NULL THEN 1 ELSE 0 END, 1"
  `);
});

test.each([
  [
    { groupBy: ['items.sku'] },
    /^fan_trap: items.sku would inflate a metric of orders.*Use a column of orders, customers, places\./,
  ],
  [{ where: "items.sku = 'a'" }, /^fan_trap/],
  [{ groupBy: ['customers.tickets.opened'] }, /^fan_trap/],
  [{ metrics: ['revenue', 'ticket_count'], groupBy: ['orders.status'] }, /^fan_trap.* a metric of tickets/],
  [{ groupBy: ['places.city'] }, /More than one path.*orders.place_id.city or orders.customer_id.place_id.city\.$/],
  [{ groupBy: ['customers.regin'] }, /^column_scope.*Did you mean customers.region\?/],
  [{ groupBy: ['custmers.region'] }, /^table_scope.*Did you mean customers\?/],
  [{ groupBy: ['time:fortnight'] }, /must be one of minute, hour, day, week/],
  [{ groupBy: ['total:month'] }, /needs a date or a timestamp/],
  [{ groupBy: ['1'] }, /must be a column/],
  [{ metrics: ['credit'], groupBy: ['time:day'] }, /credit has no time/],
  [{ metrics: ['turnover'] }, /no metric turnover that you can use. Did you mean revenue\?/],
  [{ metrics: ['growth'] }, /needs a period to start from/],
  [{ metrics: ['opening'], groupBy: ['time:week'] }, /periods that a quarter is made of/],
  [{ metrics: ['running'], where: "time > '2024-01-01' OR total = 1" }, /time cannot share a condition/],
  [{ metrics: ['running'], where: "created_at <= '2024-01-01'" }, /whole days/],
  [{ metrics: ['running'], groupBy: ['time:hour'] }, /whole days/],
  [{ where: "time > '2024-01-01 12:00'" }, /time is a whole day/],
  [{ where: "time > '2024-02-30'" }, /time is a whole day/],
  [{ where: 'time = 2024' }, /time is a whole day/],
  [{ where: 'sum(total) > 1' }, /cannot aggregate/],
  [{ where: 'total = $1' }, /placeholder/],
  [{ orderBy: ['total'] }, /order_by must be one of revenue/],
])('%j is turned down', async (query, message) => {
  expect((await shop()).problem(query)).toMatch(message);
});

test.each(['postgres', 'mysql', 'sqlserver'])('where is one condition in %s', async (dialect) => {
  const { problem } = await shop({ dialect });
  const texts = [
    '1 = 1) OR (1 = 1',
    '1 = 1; SELECT 1',
    '1 = 1 UNION SELECT 1',
    '1 = 1 GROUP BY 1',
    '1, 2',
    '(1 = 1',
    '-- x',
  ];
  for (const where of [...texts, 'SELECT 1', "status = 'a", '1 = 1 /* x'])
    expect(problem({ where }), where).toMatch(/^unparseable/);
});

describe('what is withheld', () => {
  const json = { table: 'events', sql: 'count(*)' };
  const metrics = {
    ...METRICS,
    emails: { table: 'customers', sql: 'count(email)' },
    last_email: { table: 'customers', sql: 'max(email)' },
    ticketed: { table: 'orders', sql: 'count(*)', filter: 'customer_id IN (SELECT customer_id FROM tickets)' },
    rebound: { table: 'items', sql: 'count(*)', filter: 'order_id IN (SELECT id FROM orders WHERE org = 1)' },
    unbound: { table: 'items', sql: 'count(*)', filter: 'order_id IN (SELECT id FROM orders WHERE items.org = 1)' },
    any_plan: { ...json, filter: "EXISTS (SELECT 1 FROM events e WHERE e.doc ->> 'plan' = 'a')" },
    any_cost: { ...json, filter: "EXISTS (SELECT 1 FROM events e WHERE e.doc ->> 'cost' = 'a')" },
    by_plan: { ...json, filter: "doc ->> 'plan' = 'a'" },
    by_cost: { ...json, filter: "doc ->> 'cost' = 'a'" },
    by_mail: { ...json, filter: "doc -> 'contact' ->> 'mail' = 'a'" },
  };
  const tables = {
    customers: { columns: { credit: { hidden: true }, email: { mask: 'email' }, region: { mask: 'redact' } } },
    orders: { columns: { org: { hidden: true } } },
    events: { columns: { doc: { keys: { plan: {}, 'contact.mail': { mask: 'email' } } } } },
  };
  const withheld = { rules: { tables, exclude: ['tickets'] }, extra: [table('events', 'doc')] };
  const gone =
    'northern ticket_count credit credit_use orders_per_ticket last_email ticketed by_cost by_mail rebound any_cost'.split(
      ' ',
    );

  test('takes away the metrics that need it, as if they were never defined', async () => {
    const real = await shop({ ...withheld, metrics });
    const kept = Object.fromEntries(Object.entries(metrics).filter(([name]) => !gone.includes(name)));
    const twin = await shop({ ...withheld, metrics: kept });
    expect(real.set.list().map(({ name }) => name)).toEqual(Object.keys(kept));
    for (const name of [...gone, 'credits', 'ticket_cont', '']) {
      expect(real.problem({ metrics: [name] })).toBe(twin.problem({ metrics: [name] }));
      expect(real.set.search(name, 5)).toEqual(twin.set.search(name, 5));
    }
  });

  test('is answered like a name that does not exist', async () => {
    const { problem } = await shop(withheld);
    expect(problem({ groupBy: ['tickets.id'] })).toBe(problem({ groupBy: ['zzz.id'] }).replace('zzz', 'tickets'));
    expect(problem({ where: 'customers.credit > 1' })).toBe(
      problem({ where: 'customers.zzz > 1' }).replace('zzz', 'credit'),
    );
  });
});

test.each([
  [{ sql: 'broken + 1' }, /defined by itself/],
  [{ sql: 'revenu * 2' }, /revenu is not a metric/],
  [{ sql: 'sum(total)' }, /needs a table/],
  [{ table: 'order', sql: 'count(*)' }, /does not exist or is out of scope/],
  [{ table: 'orders', sql: 'total' }, /must be an aggregate/],
  [{ table: 'orders', sql: 'sum(total) + id' }, /must be an aggregate/],
  [{ table: 'orders', sql: 'sum(customers.credit)' }, /once for each row of orders/],
  [{ table: 'orders', sql: 'sum(CASE WHEN total > 1 THEN customers.credit END)' }, /once for each row of orders/],
  [{ table: 'orders', sql: 'sum(items.qty)' }, /would inflate/],
  [{ table: 'orders', sql: 'sum(total) FROM orders' }, /not one SQL expression/],
  [{ table: 'orders', sql: 'sum(pg_sleep(1))' }, /pg_sleep/],
  [{ table: 'orders', sql: 'count(*)', time: 'total' }, /is a number/],
  [{ sql: 'credit', offset: '1 day' }, /has no time/],
  [{ sql: 'running', window: '2 days' }, /inside another window/],
  [{ sql: 'revenue', review_state: 'rejected' }, /rejected/],
])('%j does not exist, and the owner is told why', async (broken, fault) => {
  const { set, problem } = await shop({ metrics: { ...METRICS, broken, user: { sql: 'broken' } } });
  expect(set.faultOf('broken')).toMatch(fault);
  expect(problem({ metrics: ['user'] })).toMatch(/no metric user/);
});

test.each([
  [{ cumulative: true }, { groupBy: ['created_at:month'] }],
  [{ window: '7 days' }, { groupBy: ['time:day'], where: "created_at >= '2024-01-01'" }],
  [{ snapshot: 'last' }, { groupBy: ['created_at:month'] }],
])('with %j, a column that the time is made from cannot stand for it in %j', async (kind, query) => {
  const revenue = { ...METRICS.revenue, time: 'CAST(created_at AS date)', ...kind };
  const { problem } = await shop({ metrics: { revenue } });
  expect(problem(query)).toMatch(/works its time out from created_at.*Use time instead/);
  expect(problem({ groupBy: ['time:month', 'status'] })).toHaveProperty('sql');
});

test('a formula is unreviewed if a part is, and one that doubles without end is cut off', async () => {
  const doubling = Array.from({ length: 40 }, (_, n) => [`m${n + 1}`, { sql: `m${n} + m${n}` }]);
  const { set } = await shop({ metrics: { m0: METRICS.units, ...Object.fromEntries(doubling) } });
  expect(set.compile({ metrics: ['m2'] }).metrics).toEqual([{ name: 'm2', review_state: 'unreviewed' }]);
  expect(set.faultOf('m40')).toMatch(/more than 500 times/);
});

test("the database's keys are paths, if they lead to one row", async () => {
  const key = (columns, name, referenced) => ({
    columns: columns.split(' '),
    references: { schema: 'shop', name },
    referencedColumns: referenced.split(' '),
  });
  const foreignKeys = [
    key('boss_id', 'staff', 'id'),
    key('org team_id', 'teams', 'org id'),
    key('grade', 'grades', 'grade'),
  ];
  const extra = [
    table('staff', 'id org boss_id team_id grade', { primaryKey: ['id'], foreignKeys }),
    table('teams', 'org id size', { primaryKey: ['org', 'id'] }),
    table('grades', 'grade pay'),
    table('badges', 'staff_id colour', { primaryKey: ['staff_id'], foreignKeys: [key('staff_id', 'staff', 'id')] }),
  ];
  // The whole foreign key is used, though a part of it is declared too.
  const rules = { relationships: [{ from: 'staff.team_id', to: 'teams.id', cardinality: 'many_to_one' }] };
  const { problem } = await shop({ extra, rules, metrics: { revenue: { table: 'staff', sql: 'count(*)' } } });
  const sql = (group) => problem({ groupBy: [group] }).sql?.replaceAll('"', '');
  expect(sql('teams.size')).toContain('LEFT JOIN teams ON teams.org = staff.org AND teams.id = staff.team_id');
  expect(sql('boss_id.grade')).toContain('LEFT JOIN staff metric_join_1 ON metric_join_1.id = staff.boss_id');
  expect(sql('badges.colour')).toContain('LEFT JOIN badges ON badges.staff_id = staff.id');
  expect(problem({ groupBy: ['grades.pay'] })).toMatch(/^fan_trap/);
});

test('search finds a metric by its name, a synonym or its description', async () => {
  const { set } = await shop();
  const first = (pattern) => set.search(pattern, 1).map(({ name }) => name);
  expect(['turnover by month', 'paid', 'tickets', 'void_*', 'weather'].map(first)).toEqual([
    ['revenue'],
    ['revenue'],
    ['ticket_count'],
    ['void_share'],
    [],
  ]);
});
