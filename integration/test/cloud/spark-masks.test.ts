import { createMoat, type Moat } from '@sqlmoat/core';
import { applyMask } from '@sqlmoat/core/guard';
import { databricks } from '@sqlmoat/driver-databricks';
import { expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';

// This needs SQLMOAT_TEST_DATABRICKS_URL, or `pnpm test:spark`.
const KEY = 'the key behind these pseudonyms';
const MASKS = ['redact', 'email', 'last4', 'year', 'pseudonym'];

// biome-ignore format: a list of samples
const TEXTS = [
  'ann@a.test', 'ann@a.test', 'bob@a.test', 'Ann.Lee+x@Mail.A-B.test', '  ann@a.test\t', 'jörg@münchen.de', '用户@例子.广告',
  'a@b', 'a@@b.test', 'a@b.test, c@d.test', 'a@b.test\nsecret', 'a@b.test\n', '', '1234567', '12345678', '1234567   ',
  '202-555-0123', '😀😁😂🤣😃😄😅😆', '😀😁😂🤣😃😄😅', '1234\n5678', '1990-05-17', '1990-05-17T10:00:00Z', '1990-13-01',
];
const ROWS = [...TEXTS, null].map((text, id) => ({ id, text, number: 12_345_670 + id }));
let moat: Moat;

useDatabase('databricks', async ({ url, admin }) => {
  await admin('CREATE TABLE people (id INT, text STRING, number BIGINT, born DATE, seen TIMESTAMP) USING parquet');
  const times = "DATE '1990-05-17', TIMESTAMP '2001-12-31 23:00:00'";
  const values = ROWS.map(
    ({ id, text, number }) => `(${id}, ${text === null ? 'NULL' : `'${text}'`}, ${number}, ${times})`,
  );
  await admin(`INSERT INTO people VALUES ${values}`);
  const under = (mask) => {
    const columns = { text: { mask }, number: { mask }, born: { mask }, seen: { mask } };
    return { url, tables: { people: { filter: 'id >= 0', columns } } };
  };
  const sources = Object.fromEntries(MASKS.map((mask) => [mask, under(mask)]));
  moat = await createMoat({ config: { version: 1, sources }, drivers: [databricks], pseudonymKey: KEY });
  return () => moat.close();
});

async function rowsOf(source: string, sql: string) {
  const { data, ...problem } = await moat.query(sql, { source });
  return data?.rows ?? problem;
}

test.for(MASKS)('%s gives what Node would make of the true value, also behind the fence', async (mask) => {
  const expected = ROWS.map(({ text, number }) => [applyMask(mask, text, KEY), applyMask(mask, number, KEY)]);
  expect(await rowsOf(mask, 'SELECT text, number FROM people ORDER BY id')).toEqual(expected);
  expect(await rowsOf(mask, 'SELECT text, number FROM people WHERE 1 / (id + 1) > 0 ORDER BY id')).toEqual(expected);
});

// Node checks the shape of a plain column again, so this shows what the engine itself makes.
test.for(['redact', 'email', 'last4', 'year'])('%s is computed by the engine', async (mask) => {
  expect(await rowsOf(mask, "SELECT coalesce(text, 'none') FROM people ORDER BY id")).toEqual(
    ROWS.map(({ text }) => [applyMask(mask, text, KEY) ?? 'none']),
  );
});

test('year shows the year of a date and of a time', async () => {
  expect(await rowsOf('year', 'SELECT born, seen FROM people WHERE id = 0')).toEqual([
    [applyMask('year', '1990-05-17', KEY), applyMask('year', '2001-12-31 23:00:00', KEY)],
  ]);
});

test.for(['email', 'last4', 'pseudonym'])('%s groups and joins by the true value', async (mask) => {
  const [ann, bob] = [applyMask(mask, 'ann@a.test', KEY), applyMask(mask, 'bob@a.test', KEY)];
  expect(await rowsOf(mask, 'SELECT text, count(*) AS n FROM people WHERE id < 3 GROUP BY text ORDER BY n')).toEqual([
    [bob, 1],
    [ann, 2],
  ]);
  const pairs = 'SELECT a.id, b.id FROM people a JOIN people b ON a.text = b.text WHERE a.id < b.id';
  expect(await rowsOf(mask, pairs)).toEqual([[0, 1]]);
});
