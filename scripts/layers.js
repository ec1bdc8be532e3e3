// The order of packages and folders, and the linter's rules that enforce it. After a change here, run
// `pnpm format`, which writes those rules to biome.layers.json.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The workspace packages that each package may import. The command line may import any. */
const PACKAGES = {
  service: ['console', 'mcp', 'admin', 'store', 'core'],
  console: ['admin', 'store', 'core'],
  mcp: ['ask', 'context', 'store', 'core'],
  admin: ['metrics', 'store', 'core'],
  ask: ['store', 'core'],
  context: ['store', 'core'],
  store: ['driver-postgres', 'core'],
  metrics: ['core'],
  conformance: ['core'],
};
const DRIVER_ENTRIES = ['@sqlmoat/core/driver', '@sqlmoat/core/embedded'];

/** The folders of `core/src` and of `core/src/guard`. Each imports only earlier ones. */
export const CORE = [
  'guard',
  'config',
  'driver-kit',
  'calls',
  'sources',
  'query',
  'discovery',
  'sessions',
  'tools',
  'moat',
];
export const GUARD = 'model dialects sql resolve appraise policy traps masks confine rewrite gates hints'.split(' ');

const WORKSPACE = ['sqlmoat', '@sqlmoat/**'];
const folders = (names) => names.map((name) => `../**/${name}/**`);
const after = (order, name) => folders(order.slice(order.indexOf(name) + 1));
const only = (entries) => [...WORKSPACE, ...entries.map((entry) => `!${entry}`)];
const OUTSIDE_GUARD = [
  ...WORKSPACE,
  'node:*',
  'node:*/*',
  '!node:crypto',
  '../**/envelope.js',
  ...after(CORE, 'guard'),
];

/** For each set of files: the imports that it may not have, and why. The last that matches a file is the one that holds. */
const RULES = [
  ['*/src/**', WORKSPACE, 'Give this package its place in scripts/layers.js.'],
  ['cli/src/**', ['sqlmoat'], 'Import by a relative path.'],
  ...Object.entries(PACKAGES).map(([name, below]) => [
    `${name}/src/**`,
    only(below.flatMap((other) => [`@sqlmoat/${other}`, `@sqlmoat/${other}/*`])),
    `This package may import only ${below.join(', ')}.`,
  ]),
  ['driver-*/src/**', only(DRIVER_ENTRIES), 'A driver imports only the entries of core that are made for drivers.'],
  [
    'driver-redshift/src/**',
    only([...DRIVER_ENTRIES, '@sqlmoat/driver-postgres/internal']),
    "This driver builds only on PostgreSQL's and on core's entries for drivers.",
  ],
  ...CORE.slice(1).map((name) => [
    `core/src/${name}/**`,
    [...WORKSPACE, ...after(CORE, name)],
    'A folder of core imports only the folders before it in scripts/layers.js.',
  ]),
  ['core/src/guard/**', OUTSIDE_GUARD, 'The guard does no I/O, and imports nothing else of core.'],
  ...GUARD.map((name) => [
    `core/src/guard/${name}/**`,
    [...OUTSIDE_GUARD, ...after(GUARD, name)],
    'A folder of the guard does no I/O, and imports only the folders before it in scripts/layers.js.',
  ]),
];

/** Where the linter finds the rules. */
export const LAYERS_FILE = fileURLToPath(new URL('../biome.layers.json', import.meta.url));

/** The text of that file, with one rule on each line. */
export function layersText() {
  const overrides = RULES.map(([files, group, message]) => {
    const noRestrictedImports = { level: 'error', options: { patterns: [{ group, message }] } };
    return JSON.stringify({ includes: [`packages/${files}`], linter: { rules: { style: { noRestrictedImports } } } });
  });
  return `{"overrides": [\n${overrides.join(',\n')}\n]}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(LAYERS_FILE, layersText());
