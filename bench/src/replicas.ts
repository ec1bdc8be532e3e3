/** `pnpm bench:replicas` prints the table in docs/guides/deployment.md: calls a second, by the number of replicas. */
import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { openState, type State } from '@sqlmoat/store';
import { EVENTS, lookup, SHOP_TABLES, shopConfig } from './shop.js';
import { withStage } from './stage.js';
import { table } from './table.js';

const BIN = fileURLToPath(new URL('../../packages/cli/bin/sqlmoat.js', import.meta.url));
const SECONDS = Number(process.env.SQLMOAT_BENCH_SECONDS ?? 10);
const CLIENTS = 96;
/** The log alone needs more writes in flight than a replica would have, to fill its batches. */
const WRITERS = 1500;

/** Keeps `width` calls in flight, first to warm up and then to count. Gives the columns of a row. */
async function measure(width: number, call: (lane: number, n: number) => Promise<unknown>): Promise<string[]> {
  let n = 0;
  const run = async (seconds: number): Promise<number[]> => {
    const [times, end] = [[] as number[], performance.now() + seconds * 1000];
    const lane = async (_: unknown, at: number): Promise<void> => {
      for (let start = performance.now(); start < end; start = performance.now()) {
        await call(at, n++);
        times.push(performance.now() - start);
      }
    };
    await Promise.all(Array.from({ length: width }, lane));
    return times.sort((a, b) => a - b);
  };
  await run(SECONDS / 2);
  const [before, start] = [ticks(), performance.now()];
  const times = await run(SECONDS);
  const [after, seconds] = [ticks(), (performance.now() - start) / 1000];
  const busy = 1 - (after.idle - before.idle) / (after.all - before.all);
  const ms = (share: number): string => `${times[Math.floor(times.length * share)]?.toFixed(0)} ms`;
  return [Math.round(times.length / seconds).toLocaleString('en'), ms(0.5), ms(0.99), `${Math.round(busy * 100)}%`];
}

function ticks(): { idle: number; all: number } {
  const times = cpus().map((cpu) => cpu.times);
  const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((each) => Object.values(each))) };
}

/** Lookups by key over `/v1/query`, spread evenly over some replicas. Every answer is checked. */
async function throughReplicas(count: number, state: State, cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const { token } = await state.tokens.create({ name: 'bench', principal: 'first' });
  const args = [BIN, 'serve', '--port', '0'];
  const children = Array.from({ length: count }, () =>
    spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] }),
  );
  const agent = new Agent({ keepAlive: true });
  try {
    const urls = await Promise.all(children.map(urlOf));
    const headers = { authorization: `Bearer ${token}` };
    return await measure(CLIENTS, async (lane, n) => {
      const { sql, firstId } = lookup(n);
      const outgoing = request(`${urls[lane % count]}/v1/query`, { method: 'POST', agent, headers });
      const [response] = await once(outgoing.end(JSON.stringify({ sql })), 'response');
      const answer = (await json(response)) as { data?: { rows: unknown[][] } };
      if (answer.data?.rows[0]?.[0] !== firstId) assert.fail(JSON.stringify(answer));
    });
  } finally {
    agent.destroy();
    await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
  }
}

async function urlOf(child: ChildProcess): Promise<string> {
  for await (const text of child.stdout ?? []) return /http:\S+/.exec(String(text))?.[0] ?? assert.fail(String(text));
  assert.fail('The service did not start.');
}

/** Rows written with no query before them. However many replicas there are, they share this one chain. */
function logAlone(writers: readonly State[]): Promise<string[]> {
  const call = { source: 'shop', principal: 'first', route: 'http', operation: 'query', outcome: 'ok' } as const;
  const rest = { params: null, question: null, rule: null, kind: null, policy_hash: null, error_detail: null };
  return measure(WRITERS, async (lane, n) => {
    const made = { id: randomUUID(), time: new Date().toISOString(), sql: lookup(n).sql, row_count: 1, duration_ms: 1 };
    await writers[lane % writers.length]?.audit.write({ ...call, ...rest, ...made });
  });
}

await withStage(async (stage) => {
  const load = loadavg()[0]?.toFixed(1);
  const [shop, shared] = [await stage.database('shop'), await stage.database('state')];
  // Only `customers` is read, so the large table gets a few rows.
  await shop.admin(`${SHOP_TABLES.replace(String(EVENTS), '10')} ANALYZE`);
  // The test server skips syncs, and their time is part of what the log costs.
  await shared.admin('ALTER SYSTEM SET fsync = on');
  await shared.admin('SELECT pg_reload_conf()');
  await shared.admin('CHECKPOINT');
  const service = 'service: { requests_per_minute: 100000000 }\n';
  writeFileSync(join(stage.dir, 'sqlmoat.yaml'), shopConfig(shop.url) + service);

  const [home, key] = [join(stage.dir, 'home'), randomBytes(32).toString('hex')];
  const local = openState({ home, url: '' });
  const writers = [1, 2, 3].map(() => openState({ home, url: shared.url, key }));
  const [state] = writers as [State];
  const env = { SQLMOAT_HOME: home, SQLMOAT_STATE_KEY: key };
  const rows = [['One service, local state', ...(await throughReplicas(1, local, stage.dir, env))]];
  for (const [at, label] of ['One replica', 'Two replicas', 'Three replicas'].entries()) {
    rows.push([label, ...(await throughReplicas(at + 1, state, stage.dir, { ...env, SQLMOAT_STATE_URL: shared.url }))]);
  }
  rows.push(['The shared log alone, three writers', ...(await logAlone(writers))]);
  const { ok, rows: count } = await state.audit.verify();
  assert.ok(ok);
  const [fsync] = await shared.admin('SHOW fsync');
  await Promise.all([local, ...writers].map((each) => each.close()));

  console.log(table(['Set-up', 'Calls a second', 'Median', '99th percentile', 'Processors busy'], rows));
  console.log(`\n${cpus().length} × ${cpus()[0]?.model}, load ${load} at the start. Node ${process.versions.node}.`);
  console.log(`PostgreSQL ${stage.postgres}, fsync ${fsync}. The shared log's ${count} rows verify.`);
});
