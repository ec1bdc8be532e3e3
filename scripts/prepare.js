// npm runs this when it installs sqlmoat from the repository. It cannot follow pnpm's workspace links, so the root
// package takes along a complete install of the default packages, in standalone/.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPages, DEFAULT_PACKAGES, filters, install, manifestOf, pack, pnpm, ROOT, run } from './workspace.js';

/** The packages that a program can import from that install, as `sqlmoat-workspace/standalone/NAME.js`. */
const LIBRARY = ['core', 'driver-postgres', 'driver-sqlite'];

const byNpm = process.env.npm_config_user_agent?.startsWith('npm/');
// npm prepares its clone twice.
if (byNpm && !existsSync(join(ROOT, manifestOf(ROOT).bin.sqlmoat))) {
  install(DEFAULT_PACKAGES);
  // The bundler writes the JavaScript, and the compiler the types.
  pnpm([...filters(DEFAULT_PACKAGES.filter(({ name }) => LIBRARY.includes(name.split('/')[1]))), 'run', 'build']);
  buildPages();
  run(process.execPath, ['scripts/bundle.js', ...DEFAULT_PACKAGES.map(({ name }) => name)]);
  const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-pack-'));
  const settings = ['--no-global', '--no-save', '--no-audit', '--no-fund', '--ignore-scripts', '--no-bin-links'];
  run('npm', ['install', '--prefix', join(ROOT, 'standalone'), ...settings, ...pack(DEFAULT_PACKAGES, folder)]);
  rmSync(folder, { recursive: true });
  for (const name of LIBRARY) {
    for (const ending of ['js', 'd.ts']) {
      writeFileSync(join(ROOT, 'standalone', `${name}.${ending}`), `export * from '@sqlmoat/${name}';\n`);
    }
  }
}
