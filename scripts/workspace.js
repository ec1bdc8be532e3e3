// What the scripts in this folder share.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository's folder. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The package.json in a folder. */
export function manifestOf(dir) {
  return JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
}

/** The published packages: each one's manifest, with its folder as `dir`. */
export const PACKAGES = readdirSync(join(ROOT, 'packages'))
  .map((name) => join(ROOT, 'packages', name))
  .filter((dir) => existsSync(join(dir, 'package.json')))
  .map((dir) => ({ ...manifestOf(dir), dir }));

/** The packages that `npm install sqlmoat` brings. */
export const DEFAULT_PACKAGES = [...new Set(withDependencies('sqlmoat'))];

/**
 * The libraries that the bundler copies in, which shortens start-up and keeps the default install under its limit of size.
 * None of them speaks to a network or a database. Those that do stay ordinary dependencies, so that users get their
 * security fixes by an ordinary update.
 */
export const INLINED = {
  sqlmoat: ['@inquirer/password', 'commander', 'string-width'],
  '@sqlmoat/core': ['@exodus/bytes', 'yaml'],
  '@sqlmoat/admin': ['diff', 'yaml'],
  '@sqlmoat/context': ['diff'],
  '@sqlmoat/service': ['prom-client'],
};

/** A package of ours, and all of ours that it needs. Some may be given twice. */
export function withDependencies(name) {
  const found = PACKAGES.find((it) => it.name === name);
  return found ? [found, ...Object.keys(found.dependencies ?? {}).flatMap(withDependencies)] : [];
}

function spawn(program, args, options) {
  // On Windows, npm, npx and pnpm are batch files, which only a shell can run.
  const shell = process.platform === 'win32' && program !== process.execPath;
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1' };
  return spawnSync(program, shell ? args.map((arg) => `"${arg}"`) : args, { cwd: ROOT, env, shell, ...options });
}

/** Runs a program, and ends this one if it fails. Its output goes to stderr, which leaves stdout to what follows. */
export function run(program, args, options = {}) {
  const { status, error, stdout, stderr } = spawn(program, args, {
    stdio: ['ignore', 2, 2],
    encoding: 'utf8',
    ...options,
  });
  if (status !== 0) stop(`${stdout ?? ''}${stderr ?? ''}Stopped at "${program} ${args.join(' ')}". ${error ?? ''}`);
  return stdout;
}

/** Ends this program as failed. */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Whether a version is this one or later. */
export function atLeast(version, least) {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

let pnpmCommand;

/** Runs pnpm, through npx on a machine that has only Node and npm. */
export function pnpm(args, options) {
  if (!pnpmCommand) {
    const { status, stdout } = spawn('pnpm', ['--version'], { encoding: 'utf8' });
    pnpmCommand = status === 0 && atLeast(stdout, '10') ? ['pnpm'] : ['npx', '--yes', manifestOf(ROOT).packageManager];
  }
  const [program, ...prefix] = pnpmCommand;
  return run(program, [...prefix, ...args], options);
}

/** Installs from the lockfile, for these packages and the root, or else for the whole workspace. */
export function install(packages = []) {
  const { name, engines } = manifestOf(ROOT);
  if (!atLeast(process.versions.node, engines.node.replace('>=', ''))) {
    stop(`sqlmoat needs Node ${engines.node}, and this is ${process.versions.node}.`);
  }
  const only = packages.length > 0 ? filters([{ name }, ...packages]) : [];
  pnpm(['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false', ...only]);
}

/** Builds the console's web pages, for a build that does not go through turbo. */
export function buildPages() {
  pnpm([...filters([{ name: '@sqlmoat/console' }]), 'run', 'pages']);
}

/** Packs built packages into a folder, as they would be published, and gives the tarballs' paths in order. */
export function pack(packages, folder) {
  pnpm([...filters(packages), 'pack', '--pack-destination', folder], { stdio: ['ignore', 'ignore', 2] });
  return packages.map(({ name, version }) => join(folder, `${name.replace('@', '').replace('/', '-')}-${version}.tgz`));
}

/** The arguments that keep pnpm to these packages. */
export function filters(packages) {
  return packages.map(({ name }) => `--filter=${name}`);
}
