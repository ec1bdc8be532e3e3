// Builds sqlmoat from this clone and installs it in a folder of its own, as the Dockerfile does:
//   node scripts/install-to.js FOLDER [--drivers "mysql trino"] [--ssh true]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildPages, install, PACKAGES, pack, run, stop, withDependencies } from './workspace.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { drivers: { type: 'string', default: '' }, ssh: { type: 'string', default: 'false' } },
});
if (positionals.length !== 1) stop('Name one folder to install in.');
if (!['true', 'false'].includes(values.ssh)) stop('SSH must be true or false.');

const known = PACKAGES.flatMap(({ name }) => /^@sqlmoat\/driver-(.*)/.exec(name)?.[1] ?? []);
const drivers = values.drivers.split(/[\s,]+/).filter(Boolean);
const unknown = drivers.find((name) => !known.includes(name));
if (unknown) stop(`There is no driver "${unknown}". Choose among ${known.join(', ')}. MariaDB uses mysql.`);

const names = ['sqlmoat', ...drivers.map((name) => `@sqlmoat/driver-${name}`)];
const packages = [...new Set(names.flatMap(withDependencies))];
const { peerDependencies } = PACKAGES.find(({ name }) => name === '@sqlmoat/core');
const extras = values.ssh === 'true' ? [`ssh2@${peerDependencies.ssh2}`] : [];

install(packages);
buildPages();
run(process.execPath, ['scripts/bundle.js', ...packages.map(({ name }) => name)]);
const packed = mkdtempSync(join(tmpdir(), 'sqlmoat-pack-'));
const folder = resolve(positionals[0]);
mkdirSync(folder, { recursive: true });
const settings = ['--no-global', '--no-save', '--no-audit', '--no-fund', '--ignore-scripts'];
run('npm', ['install', '--prefix', folder, ...settings, ...pack(packages, packed), ...extras]);
rmSync(packed, { recursive: true });
