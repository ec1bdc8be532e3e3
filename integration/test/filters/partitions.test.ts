/** A filtered query reads the same partitions as one with the tenant's predicate written by hand. */
import { createMoat } from '@sqlmoat/core';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, test } from 'vitest';
import { plannerSteps } from '../../../packages/driver-postgres/src/settings.js';
import { useDatabase } from '../../src/harness.js';
import { recording } from '../../src/recording.js';
import { rows } from './twins.js';

const BOUNDS = ['2021-01-01', '2022-01-01', '2023-01-01'];

/** A partition for each of three years, and one for all later days. No index can stand in for pruning. */
function script(engine) {
  const table = 'CREATE TABLE events (id integer, tenant integer, kind integer, qty integer, day date)';
  const day = (n) => (n % 4 === 3 ? 'current_date' : `'${2020 + (n % 4)}-06-01'`);
  const limits = [...BOUNDS.map((bound) => `'${bound}'`), 'MAXVALUE'];
  const child = (limit, at) =>
    `CREATE TABLE part${at} PARTITION OF events FOR VALUES FROM (${limits[at - 1] ?? 'MINVALUE'}) TO (${limit})`;
  const parts = limits.map((limit, at) => `PARTITION part${at} VALUES LESS THAN (${limit})`);
  return [
    ...(engine === 'postgres'
      ? [`${table} PARTITION BY RANGE (day)`, ...limits.map(child)]
      : [`${table} PARTITION BY RANGE COLUMNS (day) (${parts})`]),
    `INSERT INTO events VALUES ${rows(600, (n) => `${n}, ${1 + (n % 3)}, ${n % 5}, ${1 + (n % 7)}, ${day(n)}`)}`,
    `CREATE TABLE kinds (id integer PRIMARY KEY); INSERT INTO kinds VALUES ${rows(6, (n) => n - 1)}`,
  ];
}

/** `[e]` is where a person would write the tenant's predicate. */
const QUERIES = [
  "SELECT count(*) FROM events e WHERE e.day >= '2021-01-01' AND e.day < '2022-01-01' [e]",
  "SELECT count(*) FROM events e WHERE e.day BETWEEN DATE '2022-02-01' AND DATE '2022-07-01' [e]",
  "SELECT count(*) FROM events e WHERE e.day > current_date - INTERVAL '7' DAY [e]",
  "SELECT sum(e.id) FROM events e WHERE e.day > current_date - INTERVAL '7' DAY AND 100 / e.qty > 20 [e]",
  "WITH w AS (SELECT * FROM events e WHERE 1 = 1 [e]) SELECT max(id) FROM w WHERE day > current_date - INTERVAL '7' DAY",
  "SELECT k.id, count(e.id) FROM kinds k LEFT JOIN events e ON e.kind = k.id AND e.day = '2021-06-01' [e] GROUP BY k.id",
];

describe.each(['postgres', 'mysql', 'mariadb'])('on %s', (engine) => {
  let [moat, sent] = [undefined, { sql: '' }];
  const db = useDatabase(engine, async ({ admin, url }) => {
    for (const part of script(engine)) await admin(part);
    moat = await createMoat({
      config: { sources: { s: { url, tables: { events: { filter: 'tenant = :tenant' }, kinds: {} } } } },
      drivers: [recording(engine === 'postgres' ? postgres : mysql, (_, statement) => (sent = statement))],
    });
    return () => moat.close();
  });

  async function partitions(statement) {
    const settings = engine === 'postgres' ? plannerSteps(statement).map(({ text }) => `${text};`) : [];
    const explain = `EXPLAIN ${{ postgres: '(ANALYZE)', mysql: 'FORMAT=TRADITIONAL', mariadb: 'PARTITIONS' }[engine]}`;
    const plan = await db.admin(`${settings.join(' ')} ${explain} ${statement.sql}`);
    const read = plan.map((row) => JSON.stringify(row)).filter((line) => !line.includes('never executed'));
    return [...new Set(read.join().match(/\bpart\d/g))].sort();
  }

  test.for(QUERIES)('%s', async (query) => {
    const byHand = query.replace('[e]', 'AND e.tenant = 1');
    const answer = await moat.query(query.replace(' [e]', ''), { attributes: { tenant: 1 } });
    expect(answer.data?.rows.map(String).sort()).toEqual((await db.admin(byHand)).map(String).sort());
    const expected = await partitions({ sql: byHand });
    expect(expected.length).toBeLessThanOrEqual(2);
    expect(expected.length).toBeGreaterThan(0);
    expect(await partitions(sent), sent.sql).toEqual(expected);
  });
});
