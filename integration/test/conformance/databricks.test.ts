import { conformance } from '@sqlmoat/conformance';
import { classify } from '@sqlmoat/core/driver';
import { databricks } from '@sqlmoat/driver-databricks';
import { expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { open } from '../cloud/fake-server.js';
import { databricksFixture } from '../cloud/fixtures.js';

// This needs SQLMOAT_TEST_DATABRICKS_URL, or `pnpm test:spark`. The same suite runs on a fake server in ../cloud.
const database = useDatabase('databricks');

conformance('databricks', async () => {
  const fixture = await databricksFixture(database);
  const { host, pathname } = new URL(database.url);
  if (!pathname.startsWith('/spark_catalog/')) return fixture;
  return { ...fixture, running: async () => Number(await (await fetch(`http://${host}/running`)).text()) };
});

test('text is read as the guard reads it, whatever the server is set to', async () => {
  const sql = "SELECT 'a\\'b', \"c\", `d.` FROM (SELECT 1 AS `d.`, 2 AS de)";
  expect(await open(databricks, database.url).run(sql)).toMatchObject({ data: { rows: [["a'b", 'c', 1]] } });
});

test('no variable is substituted', async () => {
  const source = open(databricks, database.url);
  const text = '${system:java.version}';
  expect(await source.run('SELECT ?', { params: [text] })).toMatchObject({ data: { rows: [[text]] } });
  const written = await source.run(`SELECT '${text}'`);
  expect(written.status === 'ok' ? written.data.rows[0][0] : written).toSatisfy(
    (outcome) => outcome === text || outcome.refusal?.rule === 'unparseable',
  );
});

test('EXPLAIN fails for a query that does not compile', async () => {
  const result = await open(databricks, database.url).explain('SELECT no_such FROM range(1)');
  expect(result).toMatchObject({ failure: { kind: 'column_not_found' } });
});

test('each error that the corpus calls seen can be provoked', async () => {
  const source = open(databricks, database.url);
  const seen = new Set<string | undefined>();
  for (const sql of [
    'SELECT no_such',
    'SELECT * FROM no_such',
    'SELECT id, count(*) FROM range(2) GROUP BY id % 2',
    'SELECT id, count(*) FROM range(2)',
    'SELECT true + 1',
    'SELECT id FROM range(1) a, range(1) b',
    'SELECT 1 / 0',
    "SELECT int('x')",
    'SELECT 2147483647 + 1',
    'SELECT tinyint(1000)',
    'SELECT no_such(1)',
    'SELECT (SELECT id FROM range(2))',
    'SELECT ?',
    'SELEC 1',
    'SELECT array(1)[5]',
    'SELECT (SELECT max(a.id) + max(b.id) FROM range(2) b) FROM range(2) a',
  ]) {
    const result = await source.run(sql);
    const [, name, state] = /\[([A-Z_]+).*?SQLSTATE: (\w+)/s.exec(result.detail ?? '') ?? [];
    const code = `${state} ${name}`;
    seen.add(code);
    expect(result).toMatchObject({
      failure: { kind: classify({ code, message: '' }, databricks.errors.entries).kind },
    });
  }
  const claimed = databricks.errors.entries.filter(({ evidence }) => evidence === 'engine');
  expect(seen).toEqual(new Set(claimed.map(({ sample }) => sample.code)));
});
