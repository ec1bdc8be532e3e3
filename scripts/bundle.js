// Replaces the JavaScript in each package's dist by a few chunks, since Node spends far longer finding and linking
// hundreds of small files than running them. It keeps only the type declarations that an export needs.
// Arguments choose packages by name.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { INLINED, manifestOf, PACKAGES } from './workspace.js';

/** Files that are started by their path, as a command, a child process or a thread. */
const PROGRAMS = ['./src/main.ts', './src/child.ts', './src/driver-kit/embedded/watchdog.ts'];

const chosen = process.argv.slice(2);
await Promise.all(PACKAGES.filter(({ name }) => chosen.length === 0 || chosen.includes(name)).map(bundle));

async function bundle({ name, dir, exports = {} }) {
  const exported = Object.values(exports).flatMap((entry) => entry['sqlmoat-source'] ?? []);
  const entries = [...exported, ...PROGRAMS.filter((path) => existsSync(join(dir, path)))];
  const dist = join(dir, 'dist');
  const { output } = await build({
    cwd: dir,
    input: Object.fromEntries(entries.map((path) => [path.slice('./src/'.length, -'.ts'.length), path])),
    platform: 'node',
    transform: { target: 'node20' },
    external: (specifier, importer) => isExternal(specifier, importer, INLINED[name] ?? []),
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      { name: 'require-builtins', renderChunk: requireBuiltins },
      { name: 'allow-commonjs', renderChunk: allowCommonJs },
    ],
    checks: { pluginTimings: false },
    output: { dir: dist, format: 'esm', comments: false },
  });
  const types = Object.values(exports).flatMap((entry) => (entry.types ? join(dir, entry.types) : []));
  const kept = new Set([...output.map(({ fileName }) => join(dist, fileName)), ...withImports(types)]);
  for (const file of readdirSync(dist, { recursive: true })) {
    if (/\.(js|d\.ts)$/.test(file) && !kept.has(join(dist, file))) rmSync(join(dist, file));
  }
  const libraries = new Set(output.flatMap(({ moduleIds = [] }) => moduleIds.flatMap(libraryFolder)));
  const notices = [...libraries].sort().map(notice);
  const licences = join(dist, 'THIRD-PARTY-LICENSES.txt');
  if (notices.length > 0) writeFileSync(licences, notices.join('\n\n'));
  else rmSync(licences, { force: true });
}

/** These declaration files, and all that they import. A package that was not compiled has none. */
function withImports(files) {
  const reached = new Set(files.filter((file) => existsSync(file)));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)['"](\.[^'"]+)\.js['"]/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  return reached;
}

function isExternal(specifier, importer, inlined) {
  if (!importer || specifier.startsWith('.') || isAbsolute(specifier)) return false;
  // A library that is copied in takes its own dependencies along, except the one that must be shared with the host.
  if (libraryFolder(importer).length > 0) return specifier === '@opentelemetry/api';
  return !inlined.some((library) => `${specifier}/`.startsWith(`${library}/`));
}

/** An `import` of one of Node's own modules reads all of its exports, which loads every lazy part of it. */
function requireBuiltins(code) {
  return code.replace(
    /^import (\{[^}]*\}|[\w$]+) from ("node:[\w/]+");$/gm,
    (_, names, module) => `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${module});`,
  );
}

/** A host may bundle these chunks again as CommonJS, where `import.meta` is empty. */
function allowCommonJs(code) {
  return code.replaceAll('createRequire(import.meta.url)', 'createRequire(import.meta.url ?? __filename)');
}

function libraryFolder(path) {
  return /^.*node_modules[\\/]\.pnpm.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(path) ?? [];
}

function notice(folder) {
  const { name, version, license } = manifestOf(folder);
  const files = readdirSync(folder);
  // A few libraries give their terms only at the end of their README.
  const file = files.find((it) => /^licen[cs]e/i.test(it)) ?? files.find((it) => /^readme/i.test(it));
  const text = readFileSync(join(folder, file), 'utf8').replace(/^.*\n#+ licen[cs]e\s*\n/is, '');
  return `${name} ${version} (${license})\n\n${text.trim()}\n`;
}
