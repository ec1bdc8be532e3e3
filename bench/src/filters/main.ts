/** `npm run bench:filters [-- ENGINE... --only PATTERN --each]` prints the cost of row filters, as docs/reference/performance.md gives it. */
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { ENGINES } from '../../../integration/src/servers/index.js';
import { startServer } from '../../../integration/src/start.js';
import { table } from '../table.js';
import { type Measurement, measure } from './compare.js';
import { ENGINE_NAMES, shopStatements } from './data.js';
import { detailRow, summaryRow } from './report.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, each: { type: 'boolean' } },
});
const unknown = positionals.find((name) => !ENGINE_NAMES.some((engine) => engine === name));
if (unknown) throw new Error(`The engines are ${ENGINE_NAMES.join(', ')}.`);

// Exiting in this way stops the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model.trim()} (load ${loadavg()[0]?.toFixed(1)} beforehand), Node ${process.versions.node}.`,
);
const summaries: string[][] = [];
for (const engine of ENGINE_NAMES.filter((name) => positionals.length === 0 || positionals.includes(name))) {
  const server = await startServer(engine);
  const { url, admin, drop } = await ENGINES[engine].createDatabase(server, 'shop');
  try {
    // MySQL's default pool is smaller than the tables, so every query would wait for the disk.
    if (engine === 'mysql' || engine === 'mariadb') await admin('SET GLOBAL innodb_buffer_pool_size = 1073741824');
    for (const sql of shopStatements(engine)) await admin(sql);
    const measurements: Measurement[] = [];
    for await (const measurement of measure(engine, url, new RegExp(values.only, 'i'))) measurements.push(measurement);
    for (const derived of [false, true]) {
      const some = measurements.filter((each) => each.derived === derived);
      if (some.length > 0) summaries.push([derived ? `${engine}, derived` : engine, ...summaryRow(some)]);
    }
    const header = [
      engine,
      'Tenant',
      'By hand',
      'With the policy',
      'With none',
      'Row security',
      'Read: by hand, with the policy',
    ];
    if (values.each) console.log(`\n${table(header, measurements.map(detailRow))}`);
  } finally {
    await drop();
    await server.stop();
  }
}
const header = ['Engine', 'Median', 'Worst', 'Median read', 'Worst with no policy', 'Median against row security'];
console.log(`\n${table(header, summaries)}`);
