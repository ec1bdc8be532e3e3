/** The window fence has run on no service. These tests show that its text is valid, and holds on another planner. */
// biome-ignore-all assist/source/organizeImports: the switches must load first
import { without } from '../filters/switches.js';
import { createMoat } from '@sqlmoat/core';
import { bigquery } from '@sqlmoat/driver-bigquery';
import { redshift } from '@sqlmoat/driver-redshift';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { FakeBigQuery } from './fake-bigquery.js';

async function asker(driver, source) {
  const moat = await createMoat({ config: { version: 1, sources: { shop: source } }, drivers: [driver] });
  onTestFinished(() => moat.close());
  return (sql: string, params = []) => moat.query(sql, { attributes: { tenant: 7 }, params });
}

describe('Redshift, with PostgreSQL standing in', () => {
  const database = useDatabase('postgres', ({ admin }) =>
    admin(`CREATE TABLE events (id int, tenant int, qty int, day date);
      INSERT INTO events VALUES (1, 7, 1, current_date), (2, 7, 2, current_date - 30), (3, 8, 777, current_date);
      CREATE TABLE barred AS SELECT 8 AS tenant`),
  );

  test('a withheld row raises no error, and does without the fence', async () => {
    const ask = await asker(redshift, {
      url: database.url.replace(/^\w+/, 'redshift'),
      tables: { events: { filter: 'NOT EXISTS (SELECT 1 FROM barred WHERE barred.tenant = events.tenant)' } },
    });
    const sql = "SELECT id FROM events WHERE day >= current_date - INTERVAL '7 days' AND 1 / (qty - 777) < 1";
    expect(await ask(sql)).toMatchObject({ data: { rows: [[1]] } });
    expect(await without('fences', () => ask(sql))).toMatchObject({ failure: { code: 'division_by_zero' } });
  });
});

describe('BigQuery, on a fake server', () => {
  const service = new FakeBigQuery();
  const fields = ['id', 'tenant'].map((name) => ({ name, type: 'INTEGER' }));
  const daily = { type: 'TABLE', timePartitioning: { type: 'DAY' }, schema: { fields } };
  const rule = { filter: 'tenant = :tenant' };

  test.for([
    ['logs', 'sales.logs', '_PARTITIONDATE'],
    ['`events_*`', '"shop.sales.events_*"', '_TABLE_SUFFIX'],
  ])('a condition on a pseudo-column of %s goes inside the fence', async ([name, stored, column]) => {
    service.datasets = { sales: { logs: daily, events_1: daily, events_2: daily } };
    await service.admin(`CREATE TABLE ${stored} (id INT, tenant INT, ${column} TEXT)`);
    await service.admin(
      `INSERT INTO ${stored} VALUES (1, 7, '2025-01-15'), (2, 7, '2025-01-16'), (3, 8, '2025-01-15')`,
    );
    const ask = await asker(bigquery, { url: service.url(), tables: { logs: rule, events_1: rule, events_2: rule } });
    const answer = await ask(`SELECT * FROM ${name} t WHERE abs(id) > ? AND ${column} = ?`, [0, '2025-01-15']);
    expect(answer).toMatchObject({ data: { rows: [[1, 7]] }, receipt: { filters: [name.replaceAll('`', '')] } });
    expect(service.statements.at(-1)).toContain(`AND moat__t0.\`${column}\` = ?) moat__rows`);
  });
});
