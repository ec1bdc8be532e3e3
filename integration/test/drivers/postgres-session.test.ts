import { createRequire } from 'node:module';
import { postgres } from '@sqlmoat/driver-postgres';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { createLogin, dropLogins, PARCELS } from '../conformance/postgres-fixture.js';
import { listen, open, relay } from './support.js';

const db = useDatabase('postgres', async (db) => {
  await db.admin(`${PARCELS} REVOKE CREATE ON SCHEMA public FROM PUBLIC`);
  return () => dropLogins(db);
});

afterEach(() => void vi.unstubAllEnvs());

async function loginWith(name: string, settings: readonly string[]) {
  const url = await createLogin(db, name);
  for (const setting of settings) await db.admin(`ALTER ROLE ${db.name}_${name} SET ${setting}`);
  return open(postgres, url);
}

test("a role's defaults change neither how text is read nor how values are written", async () => {
  await db.admin(`
    CREATE SCHEMA shadow; GRANT USAGE ON SCHEMA shadow TO PUBLIC;
    CREATE FUNCTION shadow.upper(text) RETURNS text LANGUAGE sql AS $$ SELECT 'shadowed' $$;
    CREATE FUNCTION shadow.own() RETURNS int LANGUAGE sql AS 'SELECT 7'`);
  const source = await loginWith('odd', [
    ...['standard_conforming_strings = off', "client_encoding = 'LATIN1'", "DateStyle = 'German'"],
    ...["IntervalStyle = 'iso_8601'", "bytea_output = 'escape'", 'extra_float_digits = -10'],
    ...['transform_null_equals = on', 'search_path = shadow, pg_catalog', 'quote_all_identifiers = on'],
  ]);
  const sql = `SELECT 'a\\', upper('a'), 'é📦', DATE '2025-07-01', INTERVAL '1 day', 'ab'::bytea, 1 / 3::float8,
    NULL::int = NULL, own()`;
  expect(await source.rows(sql, { searchPath: [{ schema: 'shadow' }] })).toEqual([
    ['a\\', 'A', 'é📦', '2025-07-01', '1 day', '\\x6162', 1 / 3, null, 7],
  ]);
  expect(await source.run('SELECT own()')).toMatchObject({ failure: { code: 'unknown_function' } });
  expect((await source.introspect()).searchPath).toEqual([{ schema: 'shadow' }]);
});

test("the server's own timeout is a backstop, and a DBA's shorter one stands", async () => {
  const sql = "SELECT current_setting('statement_timeout')";
  expect(await open(postgres, db.url).rows(sql, { limits: { timeout_seconds: 9 } })).toEqual([['10s']]);
  expect(await (await loginWith('brief', ["statement_timeout = '5s'"])).rows(sql)).toEqual([['5s']]);
});

test('a cancel that we did not ask for is other', async () => {
  const result = open(postgres, db.url).run('SELECT pg_sleep(20)');
  const cancel = `SELECT pg_cancel_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event = 'PgSleep'`;
  await expect.poll(() => db.admin(cancel), { timeout: 15_000 }).toHaveLength(1);
  expect(await result).toMatchObject({ failure: { kind: 'other' }, detail: expect.stringMatching(/^57014/) });
});

test('PG variables neither redirect nor weaken a connection', async () => {
  const { port } = await listen((client) => client.destroy());
  const elsewhere = { PGPORT: String(port), PGUSER: 'other', PGDATABASE: 'other', PGAPPNAME: 'other' };
  const weaker = { PGSSLMODE: 'no-verify', PGOPTIONS: '-c work_mem=77MB', PGREPLICATION: 'database' };
  for (const [name, value] of Object.entries({ ...elsewhere, ...weaker })) vi.stubEnv(name, value);
  vi.stubEnv('PGPASSWORD', new URL(db.url).password);
  const sql = "SELECT current_database(), current_setting('application_name'), current_setting('work_mem') = '77MB'";
  expect(await open(postgres, db.url).rows(sql)).toEqual([[db.name, 'sqlmoat', false]]);
  const unverified = changeUrl(db.url, { options: { sslmode: 'verify-full' } });
  expect(await open(postgres, unverified).run(sql)).toMatchObject({ failure: { kind: 'network' } });
  const noPassword = changeUrl(db.url, { password: '' });
  expect(await open(postgres, noPassword).run(sql)).toMatchObject({ failure: { kind: 'auth' } });
});

test("hosted providers' URL options are accepted, and those that mean something are honoured", async () => {
  const url = `${db.url}?pgbouncer=true&connection_limit=1&application_name=reports&options=-c%20work_mem%3D77MB&schema=x`;
  const source = open(postgres, url);
  const sql = "SELECT current_setting('application_name'), current_setting('work_mem')";
  expect(await source.rows(sql)).toEqual([['reports', '77MB']]);
  expect((await source.introspect()).searchPath).toEqual([{ schema: 'x' }]);
  expect(() => open(postgres, `${db.url}?gssencmode=require`)).toThrow(/gssencmode/);
});

test('channel_binding=require is enforced', async ({ skip }) => {
  skip(!db.server.caFile, 'This server was not started with TLS.');
  const run = (sslmode: string) =>
    open(postgres, `${db.url}?sslmode=${sslmode}&channel_binding=require`).run('SELECT 1');
  expect(await run('require')).toMatchObject({ status: 'ok' });
  expect(await run('disable')).toMatchObject({ failure: { message: expect.stringMatching(/channel binding/) } });
});

test('sslmode=require fails where the server offers no TLS', async () => {
  const { port } = await listen((client) => client.once('data', () => client.write('N')));
  const result = await open(postgres, changeUrl(db.url, { port, options: { sslmode: 'require' } })).run('SELECT 1');
  expect(result).toMatchObject({ failure: { kind: 'network' }, detail: expect.stringMatching(/not support SSL/) });
});

test('a query is one write to the network, truncated or not', async () => {
  const { url, seen } = await relay(db.url);
  const source = open(postgres, url);
  await source.rows('SELECT 1');
  seen.writes = 0;
  await source.rows('SELECT * FROM public.parcels WHERE id = $1', { params: [3] });
  await source.rows('SELECT * FROM public.parcels', { limits: { rows: 5 } });
  expect(seen.writes).toBe(2);
});

test('result columns carry the names of their types', async () => {
  await db.admin("CREATE TYPE mood AS ENUM ('calm')");
  const result = await open(postgres, db.url).run("SELECT 1, 'a'::varchar, ARRAY[1.5], 'calm'::public.mood");
  expect(result.data.columns.map(({ type }) => type)).toEqual([
    'integer',
    'character varying',
    'numeric[]',
    'public.mood',
  ]);
});

test('a login that may not free advisory locks can still query', async () => {
  await db.admin('REVOKE EXECUTE ON FUNCTION pg_advisory_unlock_all() FROM PUBLIC');
  expect(await (await loginWith('hardened', [])).rows('SELECT 1')).toEqual([[1]]);
});

test.each([
  ['column', 'GRANT UPDATE (kg) ON parcels TO ME', 'INSERT or UPDATE on a table'],
  ['truncate', 'GRANT TRUNCATE ON parcels TO ME', 'DELETE, TRUNCATE or TRIGGER on a table'],
  ['schema', 'GRANT CREATE ON SCHEMA public TO ME', 'CREATE on a schema'],
  ['roles', 'ALTER ROLE ME CREATEROLE', 'CREATEROLE'],
  ['files', 'GRANT pg_read_server_files TO ME', 'membership of pg_read_server_files'],
  ['latent', 'ALTER ROLE ME NOINHERIT; CREATE ROLE ME_boss SUPERUSER; GRANT ME_boss TO ME', 'superuser'],
])('finds the right given by %s', async (name, grant, right) => {
  const source = await loginWith(name, []);
  expect(await source.rights()).toEqual([]);
  await db.admin(grant.replace(/\bME/g, `${db.name}_${name}`));
  expect(await source.rights()).toEqual([right]);
});

test('the settings that a session keeps follow each statement, and outlast failures and a query that sets them', async () => {
  const source = open(postgres, db.url);
  const sql = "SELECT current_setting('search_path'), current_setting('standard_conforming_strings')";
  const under = (schema) => ({ searchPath: [{ schema }] });
  const pinned = (schema) => [[`pg_catalog, "${schema}", pg_temp`, 'on']];
  expect(await source.rows(sql, under('a'))).toEqual(pinned('a'));
  expect(await source.run('SELECT 1 / 0', under('b'))).toMatchObject({ status: 'failed' });
  expect(await source.rows(sql, under('a'))).toEqual(pinned('a'));
  await source.rows(
    "SELECT set_config('search_path', 'c', false), set_config('standard_conforming_strings', 'off', false)",
    under('a'),
  );
  expect((await source.introspect()).searchPath).toEqual([{ schema: 'public' }]);
  expect(await source.rows(sql, under('a'))).toEqual(pinned('a'));
  for (const schema of ['a', 'b']) {
    const unlock = await source.run("SELECT set_config('transaction_read_only', 'off', true)", under(schema));
    expect(unlock).toMatchObject({ status: 'failed' });
    expect(await source.rows("SELECT current_setting('transaction_read_only')", under(`${schema}2`))).toEqual([['on']]);
  }
});

test('the row cap leaves the server its parallel workers, and still stops the query early', async () => {
  await db.admin(`CREATE TABLE many WITH (parallel_workers = 2) AS SELECT generate_series(1, 999) AS n;
    GRANT SELECT ON many TO PUBLIC; ANALYZE many`);
  const costs = ['parallel_setup_cost = 0', 'parallel_tuple_cost = 0', 'parallel_leader_participation = off'];
  const source = await loginWith('parallel', costs);
  await db.admin(`CREATE FUNCTION process() RETURNS int PARALLEL SAFE LANGUAGE internal AS 'pg_backend_pid'`);
  const [[leader]] = await source.rows('SELECT pg_backend_pid()');
  const inWorkers = `SELECT count(*), pg_backend_pid() FROM public.many WHERE public.process() + n * 0 <> ${leader}`;
  expect(await source.rows(inWorkers)).toEqual([[999, leader]]);
  const failsLate = 'SELECT 1 / (5 - n) FROM generate_series(1, 9) n';
  expect(await source.rows(failsLate, { limits: { rows: 2 } })).toEqual([[0], [0]]);
});

test('a session that has lost its prepared statements makes them again', async () => {
  await db.admin(
    "CREATE FUNCTION forget() RETURNS int LANGUAGE plpgsql AS $$ BEGIN EXECUTE 'DEALLOCATE ALL'; RETURN 1; END $$",
  );
  const source = open(postgres, db.url);
  const session = await source.rows('SELECT pg_backend_pid()');
  await source.run('SELECT public.forget()');
  expect(await source.rows('SELECT pg_backend_pid()')).toEqual(session);
});

describe('the pg that the host program shares', () => {
  const pg = createRequire(new URL('../../../packages/driver-postgres/', import.meta.url))('pg');

  test('lends the driver none of its timeouts', async () => {
    const before = { ...pg.defaults };
    onTestFinished(() => void Object.assign(pg.defaults, before));
    Object.assign(pg.defaults, { query_timeout: 1, statement_timeout: 1 });
    expect(await open(postgres, db.url).rows('SELECT 1 FROM pg_sleep(0.05)')).toEqual([[1]]);
  });

  test('is refused if it would read rows past the size guard', async () => {
    const { connect, attachListeners } = pg.Connection.prototype;
    const spy = vi.spyOn(pg.Connection.prototype, 'connect').mockImplementation(function (...args) {
      this.attachListeners = attachListeners;
      return connect.apply(this, args);
    });
    onTestFinished(() => spy.mockRestore());
    expect((await open(postgres, db.url).run('SELECT 1')).failure.message).toContain('This version of pg');
  });
});
