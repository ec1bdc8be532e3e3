import { readFileSync } from 'node:fs';
import { diagnose } from '@sqlmoat/admin';
import { loadConfig } from '@sqlmoat/core';
import { expect, it } from 'vitest';
import { widening } from '../../admin/src/staging/widening.js';
import { sandbox, shopConfig } from './support.js';

const revenue = { table: 'orders', sql: 'sum(total)' };
const guide = readFileSync(new URL('../../../docs/guides/metrics.md', import.meta.url), 'utf8');

it("runs the guide's commands, and gives the figures that SQL does", async () => {
  const box = sandbox();
  const script = /```sh\n(.*?)```/s.exec(guide)[1];
  const via = ['sh', '-ec', `node=$0 bin=$1; sqlmoat() { "$node" "$bin" "$@" --format csv; }\n${script}`];
  const sql = `SELECT p.category, sum(quantity * price) AS revenue FROM order_items i JOIN products p ON p.id = product_id
    JOIN orders o ON o.id = order_id JOIN customers c ON c.id = customer_id
    WHERE status <> 'returned' AND city = 'Lima' GROUP BY 1 ORDER BY 1`;
  const { code, stdout } = await box.run([], { via });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^name,tables.*quarter,revenue,order_count,average_order\s+2025-01-01,\d/s),
  ]);
  const bySql = await box.run(['query', '--demo', '--format', 'csv', sql]);
  expect(bySql.stdout).toContain('Kitchen');
  expect(stdout).toContain(bySql.stdout);
  await expect(loadConfig(box.write('example.yaml', /```yaml\n(.*?)```/s.exec(guide)[1]))).resolves.toBeDefined();
});

it('offers the tool only with metrics, and doctor says which do not work', async () => {
  const metrics = {
    revenue,
    misspelt: { table: 'orders', sql: 'sum(totl)' },
    secrets: { table: 'customers', sql: 'count(secret)' },
    malformed: { table: 'orders', sql: 'sum(total, id)' },
    old: { sql: 'nothing', review_state: 'rejected' },
  };
  const box = sandbox(shopConfig({}, { metrics }));
  const moat = await box.moat();
  const offered = () => moat.tools({ principal: 'acme' }).some(({ name }) => name === 'query_metrics');
  const findings = [];
  for await (const { check, level, message } of diagnose(moat.ownerSession()))
    if (check === 'metric') findings.push(`${level}: ${message}`);
  expect(findings).toEqual([
    expect.stringMatching(/^problem: No caller can use the metric misspelt.*Did you mean orders.total/),
    expect.stringMatching(/^problem: No caller can use the metric secrets/),
    expect.stringMatching(/^problem: The metric malformed does not run/),
    'ok: 1 metric runs.',
  ]);
  expect(offered()).toBe(true);
  await moat.reload(box.configure(shopConfig()));
  expect(offered()).toBe(false);
});

it.each([
  [{ 'net-revenue': revenue }, /cannot have one named "net-revenue"/],
  [{ revenue, Revenue: revenue }, /but for letter case/],
  [{ revenue: { ...revenue, window: '7 days' } }, /has window, so it needs time/],
  [{ revenue: { ...revenue, time: 'id', window: 'a week' } }, /such as "7 days"/],
  [{ revenue: { ...revenue, time: 'id', window: '1 week', cumulative: true } }, /both cumulative and window/],
  [{ revenue: { sql: 'a', time: 'id' } }, /has time but no table/],
])('does not load %j', async (metrics, message) => {
  await expect(loadConfig(shopConfig({}, { metrics }))).rejects.toThrow(message);
});

it.each([
  [['revenue'], undefined, undefined],
  [['other'], revenue, 'adds an approved metric'],
  [['other'], { ...revenue, review_state: 'unreviewed' }, undefined],
  [['revenue', 'sql'], 'sum(id)', 'changes what a metric computes'],
  [['revenue', 'synonyms'], ['sales'], undefined],
  [['revenue', 'review_state'], 'rejected', undefined],
  [['revenue', 'review_state'], undefined, 'approves a metric'],
])('judges setting %j to %j', ([name, key], to, reason) => {
  const was = { ...revenue, review_state: 'unreviewed' };
  const before = shopConfig({}, { metrics: { revenue: was } });
  const after = shopConfig({}, { metrics: { revenue: was, [name]: key ? { ...was, [key]: to } : to } });
  const change = { path: ['sources', 'shop', 'metrics', name, ...(key ? [key] : [])], from: undefined, to };
  expect(widening(change, { before, after, written: before, policies: new Map() })).toBe(reason);
});
