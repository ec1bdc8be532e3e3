import { describe, expect, test } from 'vitest';
import { ENGINES, useMoat } from './support.js';

const key = (column, parent) => `FOREIGN KEY (${column}) REFERENCES ${parent} (id)`;

/** Each table's columns, its rows, and the ids that tenants 1 and 2 see. A table without those is unavailable. */
const TABLES = {
  tenants: ['', '(1), (2)', [1], [2]],
  plans: ['', '(1), (2)', [1, 2], [1, 2]],
  orders: [`tenant_id int, number int`, '(1, 1, 7), (2, 2, 7), (3, NULL, 8), (4, 1, 9)', [1, 4], [2]],
  // Out of scope, and still the way to its children's tenant.
  users: ['org_id int NOT NULL', '(1, 1), (2, 2)'],
  both_names: ['tenant_id int, org_id int', '(1, 1, 1), (2, 1, 2), (3, NULL, 2), (4, NULL, NULL)', [1], [3]],
  text_tenant: ['tenant_id varchar(9)', `(1, '1'), (2, '2'), (3, '01'), (4, '1x')`, [1], [2]],
  api_keys: [`owner int, ${key('owner', 'tenants')}`, '(1, 1), (2, 2), (3, NULL)', [1], [2]],
  items: [
    `order_id int NOT NULL, plan_id int, ${key('order_id', 'orders')}, ${key('plan_id', 'plans')}`,
    '(1, 1, 2), (2, 2, 1), (3, 3, 1), (4, 4, NULL)',
    [1, 4],
    [2],
  ],
  // Its own filter adds to tenancy, and is not passed on to its children.
  notes: [
    `item_id int, kept int, ${key('item_id', 'items')}`,
    '(1, 1, 1), (2, 2, 1), (3, 1, 0), (4, NULL, 1)',
    [1],
    [2],
  ],
  note_tags: [`note_id int, ${key('note_id', 'notes')}`, '(1, 1), (2, 2), (3, 3), (4, 4)', [1, 3], [2]],
  tickets: [
    `order_id int, user_id int, ${key('order_id', 'orders')}, ${key('user_id', 'users')}`,
    '(1, 1, 1), (2, 1, 2), (3, NULL, 2), (4, 1, NULL), (5, NULL, NULL), (6, 3, 1)',
    [1, 4],
    [3],
  ],
  replies: [`ticket_id int, ${key('ticket_id', 'tickets')}`, '(1, 1), (2, 2), (3, 3), (4, 5)', [1], [3]],
  comments: [
    `order_id int NOT NULL, parent_id int, ${key('order_id', 'orders')}, ${key('parent_id', 'comments')}`,
    '(1, 1, NULL), (2, 2, NULL); (3, 1, 1), (4, 1, 2); (5, 1, 3)',
    [1, 3, 5],
    [2],
  ],
  // Only a root names its order.
  folders: [
    `order_id int, parent_id int, ${key('order_id', 'orders')}, ${key('parent_id', 'folders')}`,
    '(1, 1, NULL), (2, 2, NULL), (9, NULL, NULL); (3, NULL, 1), (4, NULL, 2), (8, NULL, 9); (5, NULL, 3), (6, 1, 4); (7, NULL, 5)',
    [1, 3, 5, 7],
    [2, 4],
  ],
  files: [`folder_id int, ${key('folder_id', 'folders')}`, '(1, 7), (2, 4), (3, 8), (4, 6)', [1], [2]],
  // Relationships tie these two to each other.
  teams: [
    `order_id int, lead_id int, ${key('order_id', 'orders')}`,
    '(1, 1, 1), (2, 2, NULL), (3, 1, 2), (4, NULL, 4)',
    [1],
    [2],
  ],
  members: ['team_id int', '(1, 1), (2, 2), (3, 3), (4, 4)', [1], [2]],
  // Rows 3 and 4 hang from each other, and so do 5 and 6.
  loops: [
    'order_id int, next_id int',
    '(1, 1, 1), (2, 2, NULL), (3, NULL, 4), (4, NULL, 3), (5, 2, 6), (6, NULL, 5)',
    [1],
    [2, 5, 6],
  ],
  batches: [
    'tenant_id int, region int, serial int, UNIQUE (region, serial)',
    '(1, 1, 1, 2), (2, 2, 2, 1), (3, 2, 1, 1)',
    [1],
    [2, 3],
  ],
  parcels: [
    'region int, serial int, FOREIGN KEY (region, serial) REFERENCES batches (region, serial)',
    '(1, 1, 2), (2, 2, 1), (3, 1, 1), (4, 1, NULL)',
    [1],
    [2, 3],
  ],
  declared: ['order_ref int', '(1, 1), (2, 2), (3, 99)', [1], [2]],
  // Both tenants have an order 7.
  by_number: ['number int', '(1, 7)'],
  plan_prices: [`plan_id int, ${key('plan_id', 'plans')}`, '(1, 1)'],
  forgotten: ['', '(1)'],
  legacy: ['client int', '(1, 1), (2, 2)', [1], [2]],
  legacy_lines: [`legacy_id int, ${key('legacy_id', 'legacy')}`, '(1, 1)'],
  templates: ['tenant_id int', '(1, 1), (2, 2), (3, NULL)', [1, 3], [2, 3]],
};

/** Likewise for views. */
const VIEWS = {
  open_orders: ['SELECT id, tenant_id FROM orders WHERE number = 7', [1], [2]],
  order_counts: ['SELECT count(*) AS id, tenant_id FROM orders GROUP BY tenant_id', [2], [1]],
  order_total: ['SELECT count(*) AS id FROM orders', [4], [4]],
  bare_orders: ['SELECT id FROM orders'],
  forged_orders: ['SELECT id, 1 AS tenant_id FROM orders'],
};

const SCRIPT = [
  ...Object.entries(TABLES).flatMap(([name, [columns, rows]]) => [
    `CREATE TABLE ${name} (id int PRIMARY KEY${columns && `, ${columns}`})`,
    ...rows.split(';').map((batch) => `INSERT INTO ${name} VALUES ${batch}`),
  ]),
  ...Object.entries(VIEWS).map(([name, [query]]) => `CREATE VIEW ${name} AS ${query}`),
].join(';\n');

const RULES = {
  include: ['*'],
  exclude: ['users'],
  tenancy: { column: ['TENANT_ID', 'org_id'], attribute: 'tenant', table: 'tenants' },
  tables: {
    plans: { shared: true },
    items: { columns: { order_id: { hidden: true } } },
    notes: { filter: 'kept = 1 OR kept = 2 -- not drafts' },
    legacy: { filter: 'client = :tenant' },
    templates: { shared: true, filter: 'tenant_id = :tenant OR tenant_id IS NULL' },
    order_counts: { trusted: true },
    order_total: { trusted: true },
  },
  relationships: [
    { from: 'orders.id', to: 'declared.order_ref', cardinality: 'one_to_many' },
    { from: 'members.team_id', to: 'teams.id', cardinality: 'many_to_one' },
    { from: 'teams.lead_id', to: 'members.id', cardinality: 'one_to_one' },
    { from: 'loops.order_id', to: 'orders.id', cardinality: 'many_to_one' },
    { from: 'loops.next_id', to: 'loops.id', cardinality: 'many_to_one' },
    { from: 'by_number.number', to: 'orders.number', cardinality: 'many_to_one' },
  ],
};

const EXPECTED = {
  ...Object.fromEntries(Object.entries(TABLES).map(([name, [, , ...ids]]) => [name, ids])),
  ...Object.fromEntries(Object.entries(VIEWS).map(([name, [, ...ids]]) => [name, ids])),
};

describe.each(ENGINES)('tenancy on %s', (engine) => {
  const context = useMoat(engine, SCRIPT, { shop: RULES });
  const ids = async (sql, tenant) => {
    const answer = await context.moat.query(sql, { attributes: tenant === undefined ? {} : { tenant } });
    return answer.data?.rows.map(([id]) => Number(id)) ?? answer.refusal?.rule ?? answer.failure;
  };

  // The division can raise, so the filter is also written in the form that is tested row by row.
  test.each(['', 'WHERE id IN (1, 2, 3, 4, 5, 6, 7, 8, 9) AND 100 / id > 0'])(
    'each tenant sees its own rows of every table %s',
    async (where) => {
      const seen = {};
      for (const name of Object.keys(EXPECTED)) {
        const sql = `SELECT id FROM ${name} ${where} ORDER BY id`;
        const both = [await ids(sql, 1), await ids(sql, '2')];
        seen[name] = both.filter((each) => each !== 'table_scope');
      }
      expect(seen).toEqual(EXPECTED);
    },
  );

  test('a caller who is no tenant sees only what is shared', async () => {
    for (const name of ['tenants', 'orders', 'note_tags', 'tickets', 'parcels']) {
      expect(await ids(`SELECT id FROM ${name}`)).toBe('missing_attribute');
      expect(await ids(`SELECT id FROM ${name}`, '1 OR true')).toEqual([]);
    }
    expect(await ids('SELECT id FROM plans ORDER BY id')).toEqual([1, 2]);
  });
});
