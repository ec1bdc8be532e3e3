import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { PACKAGES } from '../../scripts/workspace.js';
import { useDatabase } from '../src/harness.js';

test("no package's source sets a V8 flag or turns on the compile cache", () => {
  const sources = PACKAGES.flatMap(({ dir }) =>
    readdirSync(join(dir, 'src'), { recursive: true, encoding: 'utf8' }).map((file) => join(dir, 'src', file)),
  ).filter((file) => file.endsWith('.ts'));
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((file) => /setFlagsFromString|enableCompileCache/.test(readFileSync(file, 'utf8')))).toEqual(
    [],
  );
});

describe('a program that uses the library', () => {
  const db = useDatabase('postgres');

  test('keeps its V8 flags, even after very large rows', () => {
    // The tag is a hash of V8's version and its flags.
    const program = `
      import { cachedDataVersionTag } from 'node:v8';
      const before = cachedDataVersionTag();
      const { createMoat } = await import('@sqlmoat/core');
      const { postgres } = await import('@sqlmoat/driver-postgres');
      const config = { version: 1, sources: { main: { url: process.env.URL, include: ['*'] } } };
      const moat = await createMoat({ config, drivers: [postgres] });
      const statuses = new Set();
      for (let n = 0; n < 8; n++) statuses.add((await moat.query("SELECT repeat('x', 3000000)")).status);
      await moat.close();
      console.log(JSON.stringify({ statuses: [...statuses], sameFlags: cachedDataVersionTag() === before }));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
      cwd: fileURLToPath(new URL('..', import.meta.url)),
      env: { URL: db.url },
      encoding: 'utf8',
    });
    expect(JSON.parse(output)).toEqual({ statuses: ['ok'], sameFlags: true });
  });
});
