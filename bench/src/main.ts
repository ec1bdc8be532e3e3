/** `npm run bench [-- PART...]` prints the tables of docs/reference/performance.md. */
import { spawnSync } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { CACHE, condaProgram } from '../../integration/src/native.js';
import { PEERS } from './contenders.js';
import { profileServer } from './profile.js';
import { compareSizes } from './scaling.js';
import { compareServers } from './servers.js';
import { type Stage, withStage } from './stage.js';
import { compareChecks } from './tpch.js';

/** What DBHub needs. */
const LEAST_NODE = '22.5';

const PARTS: Readonly<Record<string, (stage: Stage) => Promise<string>>> = {
  servers: compareServers,
  profile: profileServer,
  check: compareChecks,
  scaling: compareSizes,
};

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const parts = chosen.map((name) => PARTS[name] ?? stop(`The parts are ${Object.keys(PARTS).join(', ')}.`));

if (process.versions.node.localeCompare(LEAST_NODE, 'en', { numeric: true }) < 0) {
  const node = await condaProgram(join(CACHE, 'node24'), 'node', ['nodejs=24']);
  if (!node) stop(`The benchmark needs Node ${LEAST_NODE} or later, or micromamba to get it with.`);
  process.exit(spawnSync(node, [...process.execArgv, ...process.argv.slice(1)], { stdio: 'inherit' }).status ?? 1);
}

// Exiting in this way stops the database and removes its files.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()} (load ${loadavg()[0]?.toFixed(1)} beforehand)`;
await withStage(async (stage) => {
  console.log(`${machine}, Node ${process.versions.node}, PostgreSQL ${stage.postgres}, ${PEERS.join(', ')}.`);
  for (const part of parts) console.log(`\n${await part(stage)}`);
});
