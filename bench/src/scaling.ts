/** What ten times the input costs. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { type AuditRecord, type Config, createMoat, type Moat } from '@sqlmoat/core';
import { postgres } from '@sqlmoat/driver-postgres';
import { AuditLog } from '@sqlmoat/store';
import { alternate, timed } from './measure.js';
import type { Stage } from './stage.js';
import { amount, ratio, table } from './table.js';

const CALLER = { attributes: { tenant_id: 1 } };
const MANY = { warmUp: 50, kept: 200 };
const FEW = { warmUp: 1, kept: 7 };

/** Queries that grow in different ways, each with the size of its smaller form. */
const SHAPES: readonly (readonly [label: string, size: number, sql: (size: number) => string])[] = [
  ['selected columns', 150, (size) => `SELECT ${list(size, (n) => `amount + ${n} AS a${n}`, ', ')} FROM t0`],
  ['values in IN', 1000, (size) => `SELECT id FROM t0 WHERE id IN (${list(size, String, ', ')})`],
  ['OR terms', 90, (size) => `SELECT id FROM t0 WHERE ${list(size, (n) => `amount = ${n}`, ' OR ')}`],
  ['UNION branches', 50, (size) => list(size, (n) => `SELECT id, email FROM t0 WHERE id = ${n}`, ' UNION ALL ')],
  ['joins', 20, (size) => `SELECT t.id FROM t0 t ${list(size, (n) => `JOIN t1 j${n} ON j${n}.id = t.id`, ' ')}`],
  [
    'chained CTEs',
    20,
    (size) => `WITH c0 AS (SELECT * FROM t0), ${list(size, (n) => `c${n + 1} AS (SELECT * FROM c${n})`, ', ')}
      SELECT * FROM c${size}`,
  ],
];

/** Times each kind of work at one size and at ten times that, and gives the table of results. */
export async function compareSizes(stage: Stage): Promise<string> {
  const rows: string[][] = [];
  const compare = async <T>(label: string, pair: T[], trial: (it: T, n: number) => Promise<number>, rounds = MANY) => {
    const trials = pair.map((it) => (n: number) => trial(it, n));
    const [small = 0, large = 0] = await alternate(trials, rounds);
    rows.push([label, amount(small), amount(large), ratio(large, small)]);
  };

  const configs = [await configWith(stage, 200), await configWith(stage, 2000)];
  const moats = await Promise.all(configs.map(open));
  const [moat] = moats as [Moat];
  for (const [label, size, sql] of SHAPES) {
    const check = (text: string): Promise<number> => timed(() => moat.check(text, CALLER), ok);
    await compare(`\`check\` of ${size.toLocaleString('en')} ${label}`, [sql(size), sql(size * 10)], check, {
      warmUp: 20,
      kept: 60,
    });
  }
  const lookup = (it: Moat, n: number): Promise<number> =>
    timed(() => it.query(`SELECT * FROM t7 WHERE id = ${n}`, CALLER), ok);
  const first = async (config: Config, n: number): Promise<number> => {
    const fresh = await open(config);
    return lookup(fresh, n).finally(() => fresh.close());
  };
  await compare('First query, which reads a catalog of 200 tables', configs, first, FEW);
  await compare('Later query, with 200 tables', moats, lookup);
  await Promise.all(moats.map((it) => it.close()));

  const logs = [10_000, 100_000].map((size) => logWith(stage, size));
  const verified = ({ ok }: { ok: boolean }): void => assert.ok(ok);
  await compare('`audit verify` of 10,000 rows', logs, (log) => timed(() => log.verify(), verified), FEW);
  await compare('`audit list` of 10,000 rows', logs, (log) => timed(() => log.list()));
  await compare('One more audit row after 10,000', logs, (log, n) => timed(() => log.write(record(1e6 + n))));
  for (const log of logs) log.close();
  return table(['Work', 'At this size', 'At ten times the size', 'Growth'], rows);
}

function list(size: number, item: (n: number) => string, separator: string): string {
  return Array.from({ length: size }, (_, n) => item(n)).join(separator);
}

function ok(answer: { readonly status: string }): void {
  assert.equal(answer.status, 'ok', JSON.stringify(answer));
}

function open(config: Config): Promise<Moat> {
  return createMoat({ config, drivers: [postgres] });
}

/** A database of linked tables, and a policy with a filter and a mask on each. */
async function configWith(stage: Stage, size: number): Promise<Config> {
  const { url, admin } = await stage.database(`tables${size}`);
  const policy = { filter: 'tenant_id = :tenant_id', columns: { email: { mask: 'email' } } } as const;
  const names = Array.from({ length: size }, (_, n) => `t${n}`);
  for (const [n, name] of names.entries()) {
    const columns = 'id integer PRIMARY KEY, tenant_id integer, email varchar(80), amount integer';
    await admin(`CREATE TABLE ${name} (${columns}, parent integer REFERENCES t${n >> 1})`);
  }
  await admin('ANALYZE');
  return { version: 1, sources: { many: { url, tables: Object.fromEntries(names.map((name) => [name, policy])) } } };
}

function logWith(stage: Stage, size: number): AuditLog {
  const log = new AuditLog(join(stage.dir, `audit-${size}`));
  for (let n = 0; n < size; n++) void log.write(record(n));
  return log;
}

function record(n: number): AuditRecord {
  return {
    id: String(n).padStart(36, '0'),
    time: new Date().toISOString(),
    source: 'shop',
    principal: 'first',
    route: 'stdio',
    operation: 'query',
    sql: `SELECT * FROM customers WHERE id = ${n}`,
    params: null,
    question: null,
    outcome: 'ok',
    rule: null,
    kind: null,
    row_count: 1,
    duration_ms: 1,
    policy_hash: null,
    error_detail: null,
  };
}
