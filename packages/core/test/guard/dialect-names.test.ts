import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DIALECT_NAMES } from '../../src/guard/dialects/names.js';

const PACKAGES = new URL('../../../', import.meta.url);
const NAME = `(?:${DIALECT_NAMES.join('|')})`;
/** A name in quotes, as in a comparison, a `case` or a list, or a name as the key of a table. */
const USE = new RegExp(`'${NAME}'|(?:^\\s*|[{,] )${NAME}: `);
const COMMENT = /^\s*(\/\/|\/?\*)/;

test("only the dialects' own data goes by a dialect's name", () => {
  const files = ['core/src/', 'admin/src/']
    .flatMap((folder) => readdirSync(new URL(folder, PACKAGES), { recursive: true }).map((file) => folder + file))
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.startsWith('core/src/guard/dialects/'));
  const uses = files.flatMap((file) =>
    readFileSync(new URL(file, PACKAGES), 'utf8')
      .split('\n')
      .filter((line) => USE.test(line) && !COMMENT.test(line))
      .map((line) => `${file}: ${line.trim()}`),
  );
  expect(files).toContain('core/src/guard/create.ts');
  expect(uses).toEqual([]);
});
