// Replaces the JavaScript in each package's dist by a few chunks, since Node spends far longer finding and linking
// hundreds of small files than running them. Arguments choose packages by name.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { PACKAGES } from './workspace.js';

/** Files that are started by their path, as a command, a child process or a thread. */
const PROGRAMS = ['./src/main.ts', './src/child.ts', './src/driver-kit/embedded/watchdog.ts'];

const chosen = process.argv.slice(2);
await Promise.all(PACKAGES.filter(({ name }) => chosen.length === 0 || chosen.includes(name)).map(bundle));

async function bundle({ dir, exports = {} }) {
  const exported = Object.values(exports).flatMap((entry) => entry['sqlmoat-source'] ?? []);
  const entries = [...exported, ...PROGRAMS.filter((path) => existsSync(join(dir, path)))];
  const dist = join(dir, 'dist');
  const { output } = await build({
    cwd: dir,
    input: Object.fromEntries(entries.map((path) => [path.slice('./src/'.length, -'.ts'.length), path])),
    platform: 'node',
    transform: { target: 'node20' },
    external: isExternal,
    preserveEntrySignatures: 'allow-extension',
    plugins: [{ name: 'require-builtins', renderChunk: requireBuiltins }],
    checks: { pluginTimings: false },
    output: { dir: dist, format: 'esm', comments: false },
  });
  const written = new Set(output.map(({ fileName }) => join(dist, fileName)));
  for (const file of readdirSync(dist, { recursive: true })) {
    if (file.endsWith('.js') && !written.has(join(dist, file))) rmSync(join(dist, file));
  }
}

/** No library is copied in, so users get its fixes by an ordinary update. Nor is another package, so all share one core. */
function isExternal(specifier, importer) {
  return Boolean(importer) && !specifier.startsWith('.') && !isAbsolute(specifier);
}

/** An `import` of one of Node's own modules reads all of its exports, which loads every lazy part of it. */
function requireBuiltins(code) {
  return code.replace(
    /^import (\{[^}]*\}|[\w$]+) from ("node:[\w/]+");$/gm,
    (_, names, module) => `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${module});`,
  );
}
