import { createMoat } from '@sqlmoat/core';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, test } from 'vitest';
import { useDatabase } from '../src/harness.js';

function schemaFor(engine) {
  const isMysql = engine === 'mysql' || engine === 'mariadb';
  const hasTypes = engine === 'postgres' || engine === 'duckdb';
  const size = hasTypes ? 'sizes' : isMysql ? "enum('small', 'large')" : 'text';
  return `${hasTypes ? "CREATE TYPE sizes AS ENUM ('small', 'large');" : ''}
    CREATE TABLE parcels (id int PRIMARY KEY, org int, ${isMysql ? '`Ship To`' : '"Ship To"'} varchar(40), kg int, sent date,
      paid boolean, size ${size}, note text, meta json, tags json, email varchar(40), pin int);
    INSERT INTO parcels VALUES
      (1, 1, 'MÜNCHEN', 10, '2024-03-01', true, 'small', '${'x'.repeat(3000)}end', '{"tier": "gold", "Tier": 1}', '["vip"]', 'a@a.test', 1),
      (2, 1, 'a_b 50% [!]', 9, '2023-01-05', false, 'large', 'short', '{"zone": {"inner": 1}, "tier": 2}', '["new"]', 'b@a.test', 2),
      (3, 1, 'axb''s', 10, NULL, true, 'small', NULL, '[1]', NULL, NULL, 3),
      (4, 2, 'elsewhere', 77, '2020-01-01', true, 'small', 'theirs', '{"theirs": 1}', '["theirs"]', 'c@a.test', 4);
    CREATE TABLE steps (n int, label text);
    INSERT INTO steps VALUES ${Array.from({ length: 60 }, (_, n) => `(${n}, '${n}${'y'.repeat(150)}')`)};
    CREATE TABLE json_key (name json);
    INSERT INTO json_key VALUES ('{"k": 1}');
    CREATE TABLE payroll (salary int)`;
}

const tables = {
  parcels: { filter: 'org = :org', columns: { email: { mask: 'email' }, pin: { hidden: true } } },
  steps: {},
  json_key: {},
};

describe.each(['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'] as const)('search_values on %s', (engine) => {
  const log = [];
  let moat: Awaited<ReturnType<typeof createMoat>>;
  const db = useDatabase(engine, async ({ admin, url }) => {
    await admin(schemaFor(engine));
    const config = { version: 1, sources: { shop: { url, tables } } };
    const audit = { write: (record) => void log.push(record) };
    moat = await createMoat({ config, audit, drivers: [postgres, mysql, sqlite, duckdb] });
    return () => moat.close();
  });
  const find = (column, pattern?, table = 'parcels') =>
    moat.agentSession({ attributes: { org: 1 } }).searchValues({ table, column, pattern });
  const valuesOf = async (column, pattern?, table?) => {
    const answer = await find(column, pattern, table);
    return answer.values ?? [answer, log.at(-1).error_detail];
  };

  test("lists the caller's own values of each type, in order", async () => {
    expect(await valuesOf('kg')).toEqual([9, 10]);
    expect(log.at(-1)).toMatchObject({ operation: 'query', outcome: 'ok', receipt: { filters: ['parcels'] } });
    expect(await valuesOf('kg', '1')).toEqual([10]);
    expect(await valuesOf('sent')).toEqual(['2023-01-05', '2024-03-01']);
    expect(await valuesOf('sent', '2024-03')).toEqual(['2024-03-01']);
    expect((await valuesOf('paid')).map(Number)).toEqual([0, 1]);
    expect(await valuesOf('size')).toEqual(['large', 'small']);
    expect(await valuesOf('size', 'SM')).toEqual(['small']);
    expect(await valuesOf('note')).toEqual(['short', `${'x'.repeat(200)}…`]);
    expect(await valuesOf('note', 'END')).toEqual([`${'x'.repeat(200)}…`]);
  });

  test.each([
    ['münch', ['MÜNCHEN']],
    ['A_B', ['a_b 50% [!]']],
    ['0\\% [!', ['a_b 50% [!]']],
    ['ax%', ["axb's"]],
    ["*'S", ["axb's"]],
    ['xb%', []],
    ['a.b', []],
    ['a?b', []],
    ['\\', []],
    ["' OR 1=1 --", []],
    ['elsewhere', []],
  ])('reads the pattern %s', async (pattern, values) => {
    expect(await valuesOf('Ship To', pattern)).toEqual(values);
  });

  test('takes names in any case, quoted or qualified', async () => {
    const schema = { postgres: 'public', sqlite: 'main', duckdb: 'main' }[engine] ?? db.name;
    for (const table of ['PARCELS', '"Parcels"', '[parcels]', `${schema}.parcels`, `\`${schema}\`.\`PARCELS\``])
      expect(await valuesOf('KG', '', table)).toEqual([9, 10]);
    for (const column of ['ship to', '"Ship To"', 'parcels.`SHIP TO`'])
      expect(await valuesOf(column, 'ax')).toEqual(["axb's"]);
    expect(await find('meta.kg')).toMatchObject({ refusal: { rule: 'column_scope' } });
  });

  test('lists the keys of JSON objects, and other JSON as values', async () => {
    expect((await find('meta')).keys?.toSorted(), log.at(-1).error_detail).toEqual(['Tier', 'tier', 'zone']);
    expect(await find('meta', 'ZO')).toMatchObject({ keys: ['zone'] });
    expect(await find('meta', 'gold')).toMatchObject({ keys: [] });
    expect(await valuesOf('tags', 'vip')).toEqual(['["vip"]']);
  });

  test('keeps the answer small, and says when there is more', async () => {
    const first = Array.from({ length: 50 }, (_, n) => n);
    expect(await find('n', '', 'steps')).toMatchObject({ values: first, truncated: true });
    expect(await find('n', '59', 'steps')).toMatchObject({ values: [59], truncated: false });
    const long = await find('label', '', 'steps');
    expect([long.truncated, JSON.stringify(long).length < 4300]).toEqual([true, true]);
  });

  test("lists the keys of a table that shares a name with the query's own alias", async () => {
    expect(await find('name', '', 'json_key')).toMatchObject({ keys: ['k'] });
  });

  test('keeps to the row cap of bound tools', async () => {
    const tool = moat.tools({ attributes: { org: 1 }, maxRows: 1 }).find(({ name }) => name === 'search_values');
    const capped = (column, pattern?) => tool.execute({ table: 'parcels', column, pattern });
    expect(await capped('kg')).toMatchObject({ values: [9], truncated: true });
    expect(await capped('kg', '10')).toMatchObject({ values: [10], truncated: false });
    expect(await capped('meta')).toMatchObject({ keys: [expect.any(String)], truncated: true });
  });

  test('refuses what is hidden like what is missing, and what is masked', async () => {
    const refusalOf = async (answer, name) => JSON.stringify((await answer).refusal).replaceAll(name, 'NAME');
    expect(await refusalOf(find('pin'), 'parcels.pin')).toBe(await refusalOf(find('pun'), 'parcels.pun'));
    expect(log.at(-1).rule).toBe('column_scope');
    expect(await refusalOf(find('salary', '', 'payroll'), 'payroll')).toBe(
      await refusalOf(find('salary', '', 'payrull'), 'payrull'),
    );
    expect(log.at(-1).rule).toBe('table_scope');
    expect(await find('kg', '', 'parcels"`; DROP TABLE steps --')).toMatchObject({ refusal: { rule: 'table_scope' } });
    expect(await find('email', 'a@')).toMatchObject({ refusal: { rule: 'sensitive_column' } });
    expect(log.at(-1)).toMatchObject({ operation: 'search_values', outcome: 'refused' });
  });
});
