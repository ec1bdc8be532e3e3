/** `npm run bench:metrics` prints the table of docs/reference/performance.md: compile times with 1,000 metrics. */
import assert from 'node:assert/strict';
import { cpus, loadavg } from 'node:os';
import type { MetricConfig, MetricsQuery } from '@sqlmoat/core';
import { loadGuard } from '@sqlmoat/core/guard';
import { metricSet } from '@sqlmoat/metrics';
import { amount, ratio, table } from './table.js';

const FACTS = 200;
const schema = 'public';

function catalogTable(name: string, parents: readonly string[]) {
  const columns = [
    ['id', 'integer'],
    ['name', 'text'],
    ['total', 'numeric'],
    ['created_at', 'timestamp'],
    ...parents.map((it) => [`${it}_id`, 'integer']),
  ];
  return {
    schema,
    name,
    kind: 'table' as const,
    columns: columns.map(([name = '', type = '']) => ({ name, type, nullable: true })),
    primaryKey: ['id'],
    foreignKeys: parents.map((it) => ({
      columns: [`${it}_id`],
      references: { schema, name: it },
      referencedColumns: ['id'],
    })),
  };
}

/** Five metrics on each table of facts. */
function metricsOf(n: number): [string, MetricConfig][] {
  const rows = { table: `sales_${n}`, time: 'created_at' };
  const inputs = { earlier: { metric: `revenue_${n}`, offset: '1 year' } };
  return [
    [`revenue_${n}`, { ...rows, sql: `sum(total * ${n + 1})`, filter: `name <> 'void ${n}'` }],
    [`count_${n}`, { ...rows, sql: 'count(*)' }],
    [`mean_${n}`, { sql: `revenue_${n} / count_${n}` }],
    [`buyers_${n}`, { ...rows, sql: 'count(DISTINCT customers_id)', window: '28 days' }],
    [`growth_${n}`, { sql: `revenue_${n} / earlier - 1`, inputs }],
  ];
}

const groupBy = ['time:month', 'regions.name'];
const where = "time >= '2025-01-01' AND products.name <> 'gift'";
const QUERIES: Record<string, (n: number) => MetricsQuery> = {
  'One metric': (n) => ({ metrics: [`revenue_${n}`] }),
  'Three tables, two groups and a condition': (n) => ({
    metrics: [0, 1, 2].map((step) => `mean_${(n + step) % FACTS}`),
    groupBy,
    where,
  }),
  'A window and a comparison, likewise': (n) => ({ metrics: [`buyers_${n}`, `growth_${n}`], groupBy, where }),
};

const numbers = Array.from({ length: FACTS }, (_, n) => n);

/** The mean CPU time in milliseconds, over one call for each table. Other work on the machine does not add to it. */
function cpuPerCall(work: (n: number) => unknown): number {
  const before = process.cpuUsage();
  for (const n of numbers) work(n);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / FACTS;
}

const metrics = Object.fromEntries(numbers.flatMap(metricsOf));
const tables = [
  catalogTable('regions', []),
  catalogTable('products', []),
  catalogTable('customers', ['regions']),
  ...numbers.map((n) => catalogTable(`sales_${n}`, ['customers', 'products'])),
];
const guard = await loadGuard('postgres');
const rows: string[][] = [];
for (const [title, queryOf] of Object.entries(QUERIES)) {
  // A new policy has checked none of its metrics yet.
  const policy = guard.bind({ include: ['*'] }, { searchPath: [{ schema }], tables });
  const set = await metricSet({ metrics, policy, dialect: 'postgres' });
  const first = cpuPerCall((n) => set.compile(queryOf(n)));
  const texts = numbers.map((n) => set.compile(queryOf(n)).sql);
  const later = cpuPerCall((n) => set.compile(queryOf(n)));
  const review = cpuPerCall((n) =>
    assert.equal(guard.review(texts[n] ?? '', policy, { attributes: {}, params: [] }).refusal, undefined),
  );
  rows.push([title, amount(later), ratio(later, review), amount(first)]);
}
console.log(
  `${Object.keys(metrics).length} metrics. ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}\n`,
);
console.log(table(['Query', 'Compile', "Against the guard's review of the result", 'First use under a policy'], rows));
