import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { sandbox, shopConfig, until } from './support.js';

const box = sandbox(shopConfig());
const query = ['query', '--format', 'json'];
/** In UTF-16, the bytes of a line feed stand inside this text, across two characters. */
const WORD = 'é\u0a41\u4e00\u0a41😀';
const request = JSON.stringify({ sql: `SELECT '${WORD}'` });
const answersIn = (stdout: string) =>
  stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
    .map(({ data, failure }) => data?.rows[0][0] ?? failure.message);

function pipe(args: string[], bytes: Buffer) {
  const { child, done } = box.start(args);
  child.stdin.end(bytes);
  return done;
}

const ENCODINGS = [
  ['UTF-8', '', (text: string) => Buffer.from(text)],
  ['UTF-8 with a mark', '\ufeff', (text: string) => Buffer.from(text)],
  ['UTF-16LE', '\ufeff', (text: string) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', '\ufeff', (text: string) => Buffer.from(text, 'utf16le').swap16()],
] as const;

it.for(ENCODINGS)('reads a query in %s from stdin', async ([, mark, encode]) => {
  const { stdout } = await pipe(query, encode(`${mark}SELECT\r\n'${WORD}'\r\n`));
  expect(JSON.parse(stdout).data.rows).toEqual([[WORD]]);
});

it.for(ENCODINGS)('answers each line in %s before the next is sent, however it is split', async ([, mark, encode]) => {
  const { child, output, done } = box.start([...query, '--batch']);
  child.stdin.write(encode(`${mark}${request}\r\n`));
  await until(() => expect(answersIn(output.stdout)).toEqual([WORD]));
  for (const byte of encode(`${request}\n`)) {
    child.stdin.write(Buffer.of(byte));
    await sleep(1);
  }
  await until(() => expect(answersIn(output.stdout)).toEqual([WORD, WORD]));
  child.stdin.end(encode(request));
  expect(answersIn((await done).stdout)).toEqual([WORD, WORD, WORD]);
});

it('fails only the line of a batch that is not text', async () => {
  const lines = ["'a'", "'café'", "'c'"].map((value) => `{"sql":"SELECT ${value}"}\n`);
  const { stdout } = await pipe([...query, '--batch'], Buffer.from(lines.join(''), 'latin1'));
  expect(answersIn(stdout)).toEqual(['a', expect.stringMatching(/^Line 2 of stdin is not UTF-8 text/), 'c']);
});

it('runs no query whose bytes are not text', async () => {
  const bytes = Buffer.from("SELECT 'café'", 'latin1');
  box.write('legacy.sql', bytes);
  const [piped, filed] = [await pipe(query, bytes), await box.run([...query, '--file', 'legacy.sql'])];
  expect(piped.stdout + piped.stderr).toContain('The input on stdin is not UTF-8 text');
  expect(filed.stdout + filed.stderr).toContain('The file legacy.sql is not UTF-8 text');
  expect([piped.code, filed.code]).not.toContain(0);
});
