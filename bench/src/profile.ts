/** Where sqlmoat's own process spends the time of a call, by V8's sampling profiler. */
import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { Client } from './client.js';
import { contenders } from './contenders.js';
import { lookup, type Probe, page, SHOP_TABLES } from './shop.js';
import type { Stage } from './stage.js';
import { amount, table } from './table.js';

const WAITING = 'Waiting for the database, the disk and the client';
const NODE = "Node's own I/O and garbage collection";

/** A sample counts for the first of these that its call stack has a frame of, written as `function url`. */
const PARTS: readonly (readonly [label: string, frame: RegExp])[] = [
  ['The guard: parsing', /^\S* .*(libpg-query|wasm:)/],
  ['The guard: resolving, gates and rewrite', /^(review|screen) .*core\/dist/],
  ['Checking masks and measuring rows', /^row .*core\/dist/],
  ['Writing the audit row', /store\/dist/],
  ['The driver and `pg`', /driver-postgres\/dist|node_modules\/pg/],
  ['The rest of sqlmoat, with the JSON of the answer', /packages\/\w+\/dist\/(?!stdio)/],
  ['The MCP SDK and stdio', /modelcontextprotocol|mcp\/dist|\/zod\//],
  [WAITING, /^\(idle\)/],
];

const WORK: readonly (readonly [label: string, probe: (n: number) => Probe, warmUp: number, kept: number])[] = [
  ['Lookup', lookup, 500, 2500],
  ['1,000 rows', page, 50, 300],
];

/** Profiles the server under each kind of call, and gives the table of results. */
export async function profileServer(stage: Stage): Promise<string> {
  const { url, admin } = await stage.database('profiled');
  await admin(SHOP_TABLES);
  await admin('VACUUM ANALYZE');
  const [sqlmoat] = await contenders(url, stage.dir);
  if (!sqlmoat) throw new Error('sqlmoat is not among the contenders.');
  const columns: Map<string, number>[] = [];
  for (const [, probe, warmUp, kept] of WORK) {
    const flags = ['--cpu-prof', '--cpu-prof-interval=250', `--cpu-prof-dir=${stage.dir}`, '--cpu-prof-name=profile'];
    const client = await Client.start({ ...sqlmoat, args: [...flags, ...sqlmoat.args] });
    for (let n = 0; n < warmUp; n++) await client.query(probe(n).sql);
    const from = microseconds();
    for (let n = 0; n < kept; n++) await client.query(probe(warmUp + n).sql);
    const until = microseconds();
    await client.stop();
    const totals = totalsOf(JSON.parse(readFileSync(join(stage.dir, 'profile'), 'utf8')), from, until);
    columns.push(new Map([...totals].map(([label, total]) => [label, total / 1000 / kept])));
  }
  const labels = [...PARTS.map(([label]) => label), NODE];
  const rows = labels.map((label) => [label, ...columns.map((column) => amount(column.get(label) ?? 0))]);
  return table(['Mean time in a call, under the profiler', ...WORK.map(([label]) => label)], rows);
}

/** The clock that profiles use, which all the processes of a machine share. */
function microseconds(): number {
  return Number(process.hrtime.bigint() / 1000n);
}

function totalsOf(profile: Profiler.Profile, from: number, until: number): Map<string, number> {
  const { nodes, samples = [], timeDeltas = [] } = profile;
  // A parent comes before its children, so each node can start from the part of its caller.
  const partOf = new Map<number, number>();
  for (const { id, callFrame, children = [] } of nodes) {
    const own = PARTS.findIndex(([, frame]) => frame.test(`${callFrame.functionName} ${callFrame.url}`));
    const part = Math.min(partOf.get(id) ?? PARTS.length, own < 0 ? PARTS.length : own);
    for (const each of [id, ...children]) partOf.set(each, part);
  }
  const totals = new Map<string, number>();
  let time = profile.startTime;
  for (const [at, id] of samples.entries()) {
    const delta = timeDeltas[at] ?? 0;
    time += delta;
    const label = PARTS[partOf.get(id) ?? PARTS.length]?.[0] ?? NODE;
    if (time > from && time <= until) totals.set(label, (totals.get(label) ?? 0) + delta);
  }
  return totals;
}
