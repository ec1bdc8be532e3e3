import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CORE, GUARD, LAYERS_FILE, layersText } from '../../scripts/layers.js';
import { INLINED } from '../../scripts/workspace.js';

const PACKAGES = fileURLToPath(new URL('../../packages', import.meta.url));

const CLIENTS =
  /^(pg|mysql2|mssql|tedious|oracledb|snowflake-sdk|@(duckdb|databricks|google-cloud|napi-rs)\/.*|.*sqlite.*)$/;
const IMPORT = /(?:^(?:import|export)\b[^;'"`=(]*?\bfrom |^import |\bimport\(\s*)'([^']+)'/gm;

function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

function importsOf(name: string): { file: string; specifier: string }[] {
  const source = join(PACKAGES, name, 'src');
  return readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) =>
      [...readFileSync(join(source, file), 'utf8').matchAll(IMPORT)].map(([, specifier]) => ({ file, specifier })),
    );
}

describe('the order of packages and folders', () => {
  const forbidden = [
    ['store/src', '@sqlmoat/mcp'],
    ['ask/src', '@sqlmoat/context'],
    ['admin/src/staging', '@sqlmoat/mcp/stdio'],
    ['mcp/src', '@sqlmoat/service'],
    ['core/src', '@sqlmoat/driver-postgres'],
    ['driver-mysql/src', '@sqlmoat/core/calls'],
    ['newcomer/src', '@sqlmoat/core'],
    ['core/src/config', '../driver-kit/url.js'],
    ['core/src/guard', '../config/types.js'],
    ['core/src/guard/sql', '../../envelope.js'],
    ['core/src/guard/sql/parser', '../../resolve/names.js'],
    ['core/src/guard/policy', '../rewrite/index.js'],
    ['core/src/guard/gates', 'node:fs'],
    ['core/src/guard/model', 'node:fs/promises'],
  ];
  const allowed = [
    ['service/src', '@sqlmoat/admin/staging'],
    ['core/src/guard/rewrite', '../policy/policy.js'],
  ];

  test('is enforced by the linter', () => {
    const root = mkdtempSync(join(tmpdir(), 'sqlmoat-layers-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    cpSync(LAYERS_FILE, join(root, 'biome.json'));
    const cases = [...forbidden, ...allowed];
    for (const [at, [folder, specifier]] of cases.entries()) {
      mkdirSync(join(root, 'packages', folder), { recursive: true });
      writeFileSync(join(root, 'packages', folder, `case${at}.ts`), `export type { A } from '${specifier}';\n`);
    }
    const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
    const { stdout } = spawnSync(process.execPath, [biome, 'lint', '--reporter=github'], {
      cwd: root,
      encoding: 'utf8',
    });
    expect(cases.filter((_, at) => new RegExp(`noRestrictedImports.*case${at}\\.ts`).test(stdout))).toEqual(forbidden);
  });

  test('is the one that the linter was given', () => {
    expect(readFileSync(LAYERS_FILE, 'utf8')).toBe(layersText());
  });

  test.each([
    ['core/src', CORE],
    ['core/src/guard', GUARD],
  ])('has a place for every folder of %s', (folder, order) => {
    const found = readdirSync(join(PACKAGES, folder), { withFileTypes: true }).filter((it) => it.isDirectory());
    expect(found.map(({ name }) => name).sort()).toEqual(order.toSorted());
  });
});

test('core imports no database client and no native module', () => {
  expect(importsOf('core').filter(({ specifier }) => CLIENTS.test(packageOf(specifier)))).toEqual([]);
});

describe.each(readdirSync(PACKAGES).filter((name) => existsSync(join(PACKAGES, name, 'src'))))('%s', (name) => {
  const imports = importsOf(name);
  const named = imports.filter(({ specifier }) => !specifier.startsWith('.') && !isBuiltin(specifier));

  test('has no circle of imports that crosses a folder', () => {
    expect(imports.length).toBeGreaterThan(0);
    const graph = new Map<string, string[]>();
    for (const { file, specifier } of imports.filter(({ specifier }) => specifier.startsWith('.'))) {
      graph.set(file, [...(graph.get(file) ?? []), join(dirname(file), specifier).replace(/js$/, 'ts')]);
    }
    const reachedFrom = (start: string) => {
      const reached = new Set([start]);
      for (const file of reached) for (const next of graph.get(file) ?? []) reached.add(next);
      return reached;
    };
    const circles = [...graph].flatMap(([file, targets]) =>
      targets.filter((to) => dirname(to) !== dirname(file) && reachedFrom(to).has(file)).map((to) => `${file} → ${to}`),
    );
    expect(circles).toEqual([]);
  });

  test('reaches no other package by a relative path', () => {
    const leaves = ({ file, specifier }: (typeof imports)[number]) =>
      specifier.startsWith('.') && relative(name, join(name, 'src', dirname(file), specifier)).startsWith('..');
    expect(imports.filter(leaves)).toEqual([]);
  });

  test('declares what it imports', () => {
    const manifest = JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'));
    const declared = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies };
    const inlined = (INLINED[manifest.name] ?? []).filter((library) => library in (manifest.devDependencies ?? {}));
    const known = [...Object.keys(declared), ...inlined];
    expect(named.filter(({ specifier }) => !known.includes(packageOf(specifier)))).toEqual([]);
  });
});
