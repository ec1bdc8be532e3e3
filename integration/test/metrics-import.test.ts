import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importModel } from '@sqlmoat/admin';
import { createMoat, loadConfig } from '@sqlmoat/core';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import * as compiler from '@sqlmoat/metrics';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { useDatabase } from '../src/harness.js';

const services = { drivers: [postgres, mysql, sqlite], importDriver: async () => compiler };
const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-import-'));
const [path, file] = [join(folder, 'sqlmoat.yaml'), join(folder, 'model')];
afterAll(() => rmSync(folder, { recursive: true }));

const SHOP = `
  CREATE TABLE customers (id int PRIMARY KEY, org int, email varchar(40), tier varchar(9), staff int);
  CREATE TABLE orders (id int PRIMARY KEY, org int, customer_id int, total int, status varchar(9), placed date);
  CREATE TABLE items (order_id int, qty int);
  CREATE TABLE payroll (id int, salary int);
  INSERT INTO customers VALUES (1, 1, 'a@x.example', 'gold', 2), (2, 1, 'b@x.example', NULL, 3);
  INSERT INTO orders VALUES (1, 1, 1, 10, 'paid', '2025-01-01'), (2, 1, 1, 20, 'open', '2025-01-02'),
    (3, 1, 2, 40, 'paid', '2025-02-03'), (4, 1, NULL, 80, 'paid', '2025-02-04');
  INSERT INTO items VALUES (1, 2), (1, 3), (3, 1)`;

function configure(db, rules = 'include: ["*"]\n    exclude: [payroll]') {
  vi.stubEnv('SHOP_URL', db.url);
  const text = `# Ours.\nsources:\n  main:\n    url: \${SHOP_URL} # the replica\n    require_read_only_login: false\n    ${rules}\n`;
  writeFileSync(path, text);
  return text;
}

/** Imports twice, since the second time must change nothing. */
async function imported(model) {
  writeFileSync(file, typeof model === 'string' || Buffer.isBuffer(model) ? model : JSON.stringify(model));
  const result = await importModel({ file, path, ...services });
  expect(result).toMatchObject({ status: 'ok' });
  const text = readFileSync(path, 'utf8');
  expect(await importModel({ file, path, ...services })).toMatchObject({ diff: '', leftOut: result.leftOut });
  expect(readFileSync(path, 'utf8')).toBe(text);
  const reasons = Object.fromEntries(result.leftOut.map(({ name, reason }) => [name, reason]));
  return { ...result, text, reasons, rules: (await loadConfig(path)).config.sources.main };
}

async function open() {
  const moat = await createMoat({ config: path, ...services });
  onTestFinished(() => moat.close());
  return moat;
}

async function figures(metrics, groupBy) {
  const answer = await (await open()).queryMetrics({ metrics, groupBy });
  expect(answer).toMatchObject({ status: 'ok' });
  return answer.data.rows.map((row) => row.map((value) => (/^[\d.]+$/.test(value) ? Number(value) : value)));
}

const relation = (alias) => ({ alias, schema_name: 'public', database: 'warehouse' });
const MODELS = [
  {
    name: 'orders',
    description: 'One row for each order.',
    node_relation: relation('orders'),
    defaults: { agg_time_dimension: 'placed' },
    entities: [
      { name: 'order', type: 'primary', expr: 'id' },
      { name: 'customer', type: 'foreign', expr: 'customer_id' },
    ],
    dimensions: [
      { name: 'placed', type: 'time', type_params: { time_granularity: 'day' } },
      { name: 'status', type: 'categorical' },
    ],
    measures: [{ name: 'total', agg: 'sum' }],
  },
  {
    name: 'customers',
    node_relation: relation('customers'),
    entities: [{ name: 'customer', type: 'primary', expr: 'id' }],
    dimensions: [{ name: 'level', type: 'categorical', expr: "coalesce(tier, 'none') -- or nothing" }],
  },
];
const where = (...templates) => ({ where_filters: templates.map((it) => ({ where_sql_template: it })) });
const older = (name, filter) => ({
  name,
  type: 'simple',
  type_params: { measure: { name: 'total' } },
  filter: filter && where(filter),
});
const newer = (name, expr, agg = 'sum', more = {}) => ({
  name,
  type: 'simple',
  type_params: { expr, metric_aggregation_params: { semantic_model: 'orders', agg }, ...more },
});
const derived = (name, expr, ...metrics) => ({ name, type: 'derived', type_params: { expr, metrics } });
const semantic = (...metrics) => ({ semantic_models: MODELS, metrics });

const node = (name, more) => ({ name, alias: name, resource_type: 'model', schema: 'public', columns: {}, ...more });
const dbtTest = (name, model, column, kwargs = {}, other = model) => ({
  resource_type: 'test',
  attached_node: `model.${model}`,
  column_name: column,
  depends_on: { nodes: [...new Set([`model.${other}`, `model.${model}`])] },
  test_metadata: { name, kwargs },
});
const manifest = (nodes, ...tests) => ({
  metadata: {},
  nodes: { ...Object.fromEntries(nodes.map((it) => [`model.${it.name}`, it])), ...tests },
});
const ITEMS_TO_ORDERS = dbtTest('relationships', 'items', 'order_id', { to: "ref('orders')", field: 'id' }, 'orders');

const ansi = (expression) => ({ dialects: [{ dialect: 'ANSI_SQL', expression }] });
const field = (name, sql = name, more = {}) => ({ name, expression: ansi(sql), ...more });
const ossie = (metrics) => ({
  version: '0.2.0.dev0',
  semantic_model: [
    {
      name: 'shop',
      datasets: [
        {
          name: 'sales',
          source: 'warehouse.public.orders',
          fields: [field('net', 'total - 1'), field('day', 'placed', { datatype: 'Date' })],
          metrics: [field('biggest', 'MAX(total)')],
        },
        {
          name: 'buyers',
          source: 'public.customers',
          primary_key: ['id'],
          fields: [field('staff', 'staff', { description: 'Employees', ai_context: { synonyms: ['headcount'] } })],
        },
        { name: 'recent', source: 'SELECT * FROM payroll' },
      ],
      relationships: [
        { name: 'bought', from: 'sales', to: 'buyers', from_columns: ['customer_id'], to_columns: ['id'] },
      ],
      metrics: Object.entries(metrics).map(([name, sql]) => field(name, sql)),
    },
  ],
});

describe('on PostgreSQL', () => {
  const db = useDatabase('postgres', ({ admin }) =>
    admin(`${SHOP}; CREATE VIEW people AS SELECT id, email FROM customers`),
  );

  test("both forms of dbt's metrics give the figures that they define", async () => {
    const before = configure(db);
    const { text, diff, added, rules } = await imported(
      semantic(
        { ...older('revenue'), label: 'Takings', description: 'Not ${SHOP_URL}' },
        older('paid', "{{ Dimension('order__status') }} = 'paid' -- only"),
        older('untiered', "{{ Dimension('customer__level') }} = 'none'"),
        older('february', "{{ TimeDimension('metric_time', 'month') }} = '2025-02-01'"),
        older('late', `{{ Dimension("order__placed").grain('day') }} > '2025-02-03'`),
        older('of_regulars', "{{ Metric('orders', group_by=['customer']) }} > 1"),
        newer('orders', 1, 'count'),
        newer('buyers', 'customer_id', 'count_distinct', { is_private: true }),
        newer('unused', 'total', 'max', { is_private: true }),
        {
          name: 'per_buyer',
          type: 'ratio',
          type_params: { numerator: { name: 'orders' }, denominator: { name: 'buyers' } },
        },
        derived(
          'unpaid',
          'revenue - p',
          { name: 'revenue' },
          { name: 'revenue', alias: 'p', filter: where("{{ Dimension('order__status') }} = 'paid'") },
        ),
        derived('previous', 'revenue', { name: 'revenue', offset_window: { count: 1, granularity: 'month' } }),
        {
          name: 'so_far',
          type: 'cumulative',
          type_params: { cumulative_type_params: { metric: { name: 'paid' }, period_agg: 'last' } },
        },
      ),
    );
    expect(text.startsWith(before)).toBe(true);
    expect(added).toEqual({ metrics: 12, relationships: 1, descriptions: 1, masks: 0 });
    expect(diff).toMatch(/^ {2}sources:\n {4}main:\n\+ {5}tables:\n/);
    expect(rules.metrics.revenue).toEqual({
      table: 'orders',
      sql: 'sum(total)',
      time: 'placed',
      description: 'Not ${SHOP_URL}',
      synonyms: ['Takings'],
      review_state: 'unreviewed',
    });
    // The order with no customer has no level at all, so it is not among the untiered.
    expect(
      await figures(['revenue', 'paid', 'untiered', 'february', 'late', 'of_regulars', 'per_buyer', 'unpaid']),
    ).toEqual([[150, 130, 40, 120, 80, 30, 2, 20]]);
    expect((await figures(['so_far', 'previous'], ['time:month'])).slice(0, 2)).toEqual([
      ['2025-01-01', 10, null],
      ['2025-02-01', 130, 30],
    ]);
  });

  test('what cannot be kept exactly is left out, by name and with the reason', async () => {
    configure(db, 'include: ["*"]\n    metrics: { mine: { table: orders, sql: max(total) } }');
    const cases = [
      [newer('breaks_out', 'total) FROM payroll WHERE (1 = 1'), /not one expression/],
      [newer('two', 'total); DROP TABLE orders; SELECT (1'), /cannot be read/],
      [newer('reads', '(SELECT max(salary) FROM payroll)'), /subquery/],
      [newer('sleeps', 'length(pg_read_file(status))'), /pg_read_file/],
      [newer('macro', "{{ cents('total') }}"), /Jinja/],
      [newer('gone', 'discount'), /no column discount/],
      [newer('later', 'total', 'sum', { weighted_by: 'qty' }), /weighted_by/],
      [newer('mode', 'total', 'mode'), /aggregates by mode/],
      [newer('time', 'total'), /named "time"/],
      [older('env', "{{ Dimension('order__status') }} = '{{ env_var('HOME') }}'"), /Jinja/],
      [older('quoted', "'{{ Dimension('order__status') }}' = 'paid'"), /inside a string/],
      [older('negated', "NOT {{ Metric('fine', ['customer']) }} > 1"), /compare it with a number/],
      [older('nowhere', "{{ Dimension('customer__age') }} > 1"), /customer__age/],
      [older('hourly', "{{ TimeDimension('metric_time', 'hour') }} > '2025-01-01'"), /shorter than a day/],
      [older('mine'), /defines it differently/],
      [derived('on_mine', 'mine * 2', { name: 'mine' }), /uses mine/],
      [derived('circle', 'circle + 1', { name: 'circle' }), /itself/],
      [
        derived('fiscal', 'fine', { name: 'fine', offset_window: { count: 1, granularity: 'fiscal_year' } }),
        /custom calendar/,
      ],
      [
        {
          name: 'closing',
          type: 'cumulative',
          type_params: { measure: 'total', cumulative_type_params: { window: '2 months', period_agg: 'last' } },
        },
        /end of a month/,
      ],
      [{ name: 'funnel', type: 'conversion', type_params: {} }, /conversion/],
      [{ name: 'bare', type: 'simple' }, /type_params is missing/],
    ];
    const { reasons, rules } = await imported(semantic(older('fine'), ...cases.map(([metric]) => metric)));
    for (const [{ name }, reason] of cases) expect.soft(reasons[name], name).toMatch(reason);
    expect(rules.metrics).toEqual({ mine: { table: 'orders', sql: 'max(total)' }, fine: expect.anything() });
  });

  test("manifest.json gives descriptions, relationships and masks, and yields to the owner's", async () => {
    configure(
      db,
      'tables:\n      orders: { description: Ours }\n      items: {}\n      customers:\n        columns: { TIER: { hidden: false } }',
    );
    const { rules, reasons } = await imported(
      manifest(
        [
          node('orders', {
            description: 'Theirs',
            columns: {
              status: {
                description: 'paid or open',
                meta: { contains_pii: false, case_sensitive: true },
                tags: ['non_pii'],
              },
              customer_id: { constraints: [{ type: 'foreign_key', to: "ref('customers')", to_columns: ['id'] }] },
            },
          }),
          node('items'),
          node('customers', {
            columns: { EMAIL: { config: { meta: { contains_pii: true } } }, tier: { tags: ['pii'] } },
          }),
          node('payroll', { description: 'Pay', columns: { salary: { meta: { classification: 'Sensitive' } } } }),
        ],
        ITEMS_TO_ORDERS,
        dbtTest('relationships', 'customers', 'org', { to: "ref('orders')", field: 'org' }, 'orders'),
      ),
    );
    expect(rules.tables).toEqual({
      orders: { description: 'Ours', columns: { status: { description: 'paid or open' } } },
      items: {},
      customers: { columns: { TIER: { hidden: false }, email: { mask: 'redact' } } },
    });
    expect(rules.columns).toEqual({ 'public.payroll.salary': { mask: 'redact' } });
    expect(rules.relationships).toEqual([
      { from: 'orders.customer_id', to: 'customers.id', cardinality: 'many_to_one' },
      { from: 'items.order_id', to: 'orders.id', cardinality: 'many_to_one' },
    ]);
    expect(reasons).toEqual({
      orders: expect.stringMatching(/has its own/),
      payroll: expect.stringMatching(/not in scope/),
      'customers.tier': expect.stringMatching(/hidden: false/),
      'customers.org': expect.stringMatching(/orders.org is unique/),
    });
    expect(JSON.stringify(await (await open()).query('SELECT email FROM customers'))).not.toContain('x.example');
  });

  test('a personal column is withheld from views too, and the owner is told', async () => {
    configure(db);
    const { notes } = await imported(manifest([node('customers', { columns: { email: { meta: { pii: true } } } })]));
    expect(notes.join()).toContain('people');
    expect(await (await open()).query('SELECT email FROM people')).toMatchObject({ status: 'refused' });
  });

  test.each([
    [
      'tenancy',
      'include: [orders, items]\n    tenancy: { column: org }',
      [node('items'), node('orders')],
      /which tenant/,
    ],
    ['a view', 'include: ["*"]', [node('people', { description: 'All' })], /in scope/],
    [
      'unlisted columns',
      'tables: { customers: { other_columns: hidden, columns: { id: {} } } }',
      [node('customers', { columns: { email: { description: 'Theirs', tags: ['pii'] } } })],
      /hidden/,
    ],
  ])('nothing is added that could widen access: %s', async (name, rules, nodes, reason) => {
    const before = configure(db, rules);
    const model = name === 'tenancy' ? manifest(nodes, ITEMS_TO_ORDERS) : manifest(nodes);
    const { text, leftOut } = await imported(model);
    expect(text).toBe(before);
    expect(leftOut).toHaveLength(1);
    expect(leftOut[0].reason).toMatch(name === 'tenancy' ? /tenant|tenancy/ : reason);
  });

  test("an Ossie model's aggregates each keep their own grain", async () => {
    configure(db);
    const model = ossie({
      net: 'SUM(sales.net * 2)',
      per_head: 'SUM(sales.total) FILTER (WHERE sales.total > 0) / NULLIF(SUM(buyers.staff), 0)',
      share: 'sales.biggest * 1.0 / net',
      mixed: 'SUM(sales.total * buyers.staff)',
      row: 'sales.total',
      rank: 'SUM(sales.total) OVER ()',
      pay: 'SUM(recent.salary)',
    });
    // As an editor on Windows saves it.
    const { rules, reasons } = await imported(
      Buffer.from(`\ufeff${stringify(model).replaceAll('\n', '\r\n')}`, 'utf16le'),
    );
    expect(await figures(['net', 'per_head', 'biggest', 'mixed'])).toEqual([[292, 30, 80, 180]]);
    expect(await figures(['net'], ['time:month'])).toEqual([
      ['2025-01-01', 56],
      ['2025-02-01', 236],
    ]);
    expect((await figures(['share']))[0][0]).toBeCloseTo(80 / 292);
    expect(rules.tables.customers.columns.staff.description).toBe('Employees. Also called: headcount.');
    expect(Object.keys(reasons).sort()).toEqual(['pay', 'rank', 'recent', 'row', 'sales.net']);
  });

  test.each([
    ['', /is empty/],
    ['{"nodes": {"SECRET', /not valid JSON/],
    ['a: [SECRET', /not valid YAML/],
    ['semantic_models:\n  - { name: a, model: ref(a) }\nmetrics: []', /dbt parse/],
    ['[1]', /neither/],
    ['```json\n{}\n```', /Markdown/],
  ])('a file that is no model changes nothing: %j', async (text, message) => {
    const before = configure(db);
    writeFileSync(file, text);
    const { failure } = await importModel({ file, path, ...services });
    expect(failure).toMatchObject({ kind: 'config', message: expect.stringMatching(message) });
    expect(failure.message).not.toContain('SECRET');
    expect(readFileSync(path, 'utf8')).toBe(before);
  });

  test('a dry run writes nothing, and a diff shows no line of the file', async () => {
    const text = JSON.stringify({ sources: { main: { url: db.url, include: ['*'], require_read_only_login: false } } });
    writeFileSync(path, text);
    writeFileSync(file, JSON.stringify(semantic(older('revenue'))));
    const { diff } = await importModel({ file, path, write: false, ...services });
    expect(diff).toContain('+       revenue: {');
    expect(diff).not.toContain(db.name);
    expect(readFileSync(path, 'utf8')).toBe(text);
  });
});

describe('on MySQL', () => {
  const db = useDatabase('mysql', async ({ admin }) => {
    for (const statement of SHOP.split(';')) await admin(statement);
  });

  test('standard SQL keeps its meaning, and tables are found outside the schema that they were built in', async () => {
    configure(db);
    const { reasons, notes } = await imported(
      ossie({ quoted: 'SUM(sales."total")', bare: 'MAX("staff")', joined: "MAX(sales.status || 'x')" }),
    );
    expect(await figures(['quoted', 'bare'])).toEqual([[150, 3]]);
    expect(reasons.joined).toMatch(/reads as OR/);
    expect(notes.join()).toMatch(/matched by name/);
  });
});

describe('on SQLite', () => {
  const db = useDatabase('sqlite', ({ admin }) => admin(SHOP));

  test('TRUE and FALSE are values, and no columns', async () => {
    configure(db);
    await imported(semantic(newer('large', 'CASE WHEN total > 15 THEN TRUE ELSE FALSE END', 'sum_boolean')));
    expect(await figures(['large'])).toEqual([[3]]);
  });
});

const TUTORIAL = join(process.env.SQLMOAT_CORPUS ?? '', 'metrics', 'dbt');

describe.runIf(existsSync(TUTORIAL))("on dbt's tutorial project (needs SQLMOAT_CORPUS)", () => {
  const db = useDatabase('postgres', ({ admin }) => {
    const typeOf = (column) => (column === 'ds' ? 'date' : column.endsWith('_usd') ? 'numeric' : 'text');
    const tables = ['countries', 'customers', 'transactions'].map((name) => {
      const [head, ...rows] = readFileSync(join(TUTORIAL, `${name}_seed.csv`), 'utf8')
        .trim()
        .split(/\r?\n/);
      return `CREATE TABLE ${name}_seed (${head.split(',').map((column) => `${column} ${typeOf(column)}`)});
        INSERT INTO ${name}_seed VALUES ${rows.map((row) => `('${row.replaceAll(',', "','")}')`)};
        CREATE VIEW ${name} AS SELECT * FROM ${name}_seed`;
    });
    return admin(tables.join(';'));
  });

  test.each(['semantic_manifest.json', 'manifest.json'])('%s gives all 13 metrics', async (name) => {
    configure(db, 'tables: { countries: {}, customers: {}, transactions: {} }');
    const { added } = await imported(readFileSync(join(TUTORIAL, name)));
    expect(added).toMatchObject({ metrics: 13, relationships: 2 });
    const wanted = await db.admin(`SELECT sum(transaction_amount_usd) FROM transactions
      JOIN customers USING (id_customer) JOIN countries USING (country) WHERE region = 'NA'`);
    expect(await figures(['transaction_usd_na'])).toEqual([[Number(wanted[0][0])]]);
  });
});
