/** `npm run bench:pull [-- ENGINE...]` prints the table of docs/guides/context.md: a pull of 3,000 tables through the CLI. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ENGINES } from '../../integration/src/servers/index.js';
import { startServer } from '../../integration/src/start.js';
import { table } from './table.js';

const TABLES = 3000;
const PER_SCRIPT = 100;
const BIN = fileURLToPath(new URL('../../packages/cli/bin/sqlmoat.js', import.meta.url));
const NAMES = ['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'] as const;
const ROWS = Array.from({ length: 25 }, (_, n) => `(${n}, 'Item ${n}', 'user${n}@example.com', 'x', ${n}.50, NULL)`);

/** Each table has 25 rows, an index, and a foreign key to the first of its hundred. */
function script(from: number): string {
  const statements = Array.from({ length: PER_SCRIPT }, (_, offset) => {
    const key = offset > 0 ? `, FOREIGN KEY (parent_id) REFERENCES t${from} (id)` : '';
    const name = `t${from + offset}`;
    return `CREATE TABLE ${name} (id integer PRIMARY KEY, title varchar(80) NOT NULL, email varchar(80), remark varchar(80),
        price decimal(9, 2) DEFAULT 0, parent_id integer${key});
      CREATE INDEX ${name}_title ON ${name} (title); INSERT INTO ${name} VALUES ${ROWS.join(', ')}`;
  });
  return statements.join(';\n');
}

/** The seconds of a first pull, and of a second that finds nothing changed. */
function pulls(url: string, cwd: string): number[] {
  const tables = { t0: { columns: { remark: { hidden: true }, email: { mask: 'email' } } } };
  writeFileSync(join(cwd, 'sqlmoat.yaml'), JSON.stringify({ sources: { big: { url, include: ['*'], tables } } }));
  const env = { ...process.env, SQLMOAT_HOME: join(cwd, 'home') };
  const run = (...args: string[]): string =>
    execFileSync(process.execPath, [BIN, ...args], { cwd, env, encoding: 'utf8' });
  const folder = run('folder', 'add', 'pack').trim();
  return [2 * TABLES + 2, 0].map((written) => {
    const started = performance.now();
    const answer = JSON.parse(run('context', 'pull', '--folder', folder, '--format', 'json'));
    assert.deepEqual([answer.counts.samples, answer.written], [TABLES, written]);
    return (performance.now() - started) / 1000;
  });
}

// Exiting in this way stops the database.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

const asked = process.argv.slice(2);
assert(
  asked.every((name) => NAMES.some((known) => known === name)),
  `The engines are ${NAMES.join(', ')}.`,
);
const rows: string[][] = [];
for (const name of NAMES.filter((each) => asked.length === 0 || asked.includes(each))) {
  const server = await startServer(name);
  const dir = mkdtempSync(join(tmpdir(), 'sqlmoat-bench-pull-'));
  try {
    const session = await ENGINES[name].createDatabase(server, 'sqlmoat_bench_pull');
    for (let from = 0; from < TABLES; from += PER_SCRIPT) await session.admin(`BEGIN; ${script(from)}; COMMIT`);
    const load = loadavg()[0]?.toFixed(1) ?? '';
    rows.push([name, ...pulls(session.url, dir).map((seconds) => `${seconds.toFixed(1)} s`), load]);
    await session.drop();
  } finally {
    await server.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}
console.log(`${cpus().length} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}.\n`);
console.log(table(['Engine', 'First pull', 'Unchanged', 'Load beforehand'], rows));
