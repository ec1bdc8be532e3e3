import { diagnose } from '@sqlmoat/admin';
import { createMoat, loadConfig } from '@sqlmoat/core';
import { postgres } from '@sqlmoat/driver-postgres';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { PGBOUNCER, startPgBouncer } from '../../src/servers/pgbouncer.js';
import { createLogin, dropLogins } from '../conformance/postgres-fixture.js';

const HOSTILE = `x", "sub": "bob", "y": "\\'); RESET ROLE; -- é\n$1 :user`;

let url: string;
let role: string;
const db = useDatabase('postgres', async (db) => {
  url = await createLogin(db, 'login');
  role = `${db.name}_reader`;
  await db.admin(`
    CREATE ROLE ${role}; CREATE ROLE ${db.name}_narrow; CREATE ROLE ${db.name}_stranger;
    ALTER ROLE ${db.name}_login NOINHERIT; ALTER ROLE ${db.name}_login SET row_security = off;
    GRANT ${role}, ${db.name}_narrow TO ${db.name}_login;
    CREATE TABLE orders (id int PRIMARY KEY, tenant int, item text, cost int);
    INSERT INTO orders VALUES (1, 7, 'tea', 1), (2, 7, 'jam', 2), (3, 8, 'oil', 3);
    CREATE POLICY own ON orders USING (tenant = nullif(current_setting('app.tenant', true), '')::int);
    CREATE SCHEMA auth;
    CREATE FUNCTION auth.uid() RETURNS text STABLE LANGUAGE sql
      AS $$ SELECT nullif(current_setting('request.jwt.claims', true), '')::jsonb ->> 'sub' $$;
    CREATE TABLE notes (author text, body text);
    INSERT INTO notes VALUES ('ann', 'a'), ('bob', 'b'), ($h$${HOSTILE}$h$, 'h');
    CREATE POLICY own ON notes TO ${role} USING (author = (SELECT auth.uid()));
    CREATE TABLE events (tenant int) PARTITION BY LIST (tenant); CREATE TABLE events_8 PARTITION OF events FOR VALUES IN (8);
    CREATE TABLE owned (id int); ALTER TABLE owned OWNER TO ${role};
    CREATE TABLE plans (id int);
    ${['orders', 'notes', 'events', 'owned'].map((table) => `ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY;`).join('')}
    CREATE VIEW by_owner AS SELECT id FROM orders;
    CREATE VIEW by_caller WITH (security_invoker = on) AS SELECT id FROM orders;
    CREATE VIEW on_top WITH (security_invoker = on) AS SELECT id FROM by_owner;
    CREATE MATERIALIZED VIEW stored AS SELECT id FROM orders;
    CREATE FUNCTION peek() RETURNS bigint SECURITY DEFINER LANGUAGE sql AS 'SELECT count(*) FROM public.orders';
    CREATE VIEW peeking WITH (security_invoker = on) AS SELECT peek();
    CREATE VIEW told AS SELECT current_user::text AS who, current_setting('app.value', true) AS value;
    GRANT USAGE ON SCHEMA auth TO ${role}; GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${role};
    GRANT SELECT (id, item) ON orders TO ${db.name}_narrow`);
  return () => dropLogins(db);
});

async function moatFor(source = {}, principals?: object) {
  const session = { role, settings: { 'app.tenant': ':tenant' } };
  const config = { sources: { s: { url, include: ['*'], session, ...source } }, ...(principals && { principals }) };
  const moat = await createMoat({ config, drivers: [postgres] });
  onTestFinished(() => moat.close());
  const ask = async (sql: string, attributes = {}) => {
    const answer = await moat.query(sql, { attributes });
    return answer.data?.rows ?? answer.refusal?.rule ?? answer.failure.kind;
  };
  const findings = async () => {
    const found = [];
    for await (const { level, message } of diagnose(moat.ownerSession())) found.push(`${level}: ${message}`);
    return found.join('\n');
  };
  return { moat, ask, findings };
}

const IDS = 'SELECT id FROM orders ORDER BY id';

test('each caller gets its own rows, by every path', async () => {
  const { moat, ask } = await moatFor({ limits: { concurrency: 1 } });
  expect(await ask(IDS, { tenant: 7 })).toEqual([[1], [2]]);
  expect(await ask(IDS, { tenant: '8' })).toEqual([[3]]);
  expect(await ask('SELECT id FROM by_caller', { tenant: 8 })).toEqual([[3]]);
  const as = (tenant: number) => moat.ownerSession({ attributes: { tenant } });
  expect((await as(7).searchValues({ table: 'orders', column: 'item' })).values.sort()).toEqual(['jam', 'tea']);
  expect((await as(8).searchValues({ table: 'orders', column: 'item' })).values).toEqual(['oil']);
  expect((await as(8).queryWithoutPolicy(IDS)).data.rows).toEqual([[3]]);
  expect((await as(7).preview('run', IDS)).planHash).not.toBe((await as(8).preview('run', IDS)).planHash);
  // Only the role may read plans. The plan of a secured table would show estimates over all tenants.
  expect(await as(7).explain('SELECT * FROM plans')).toMatchObject({ status: 'ok' });
  expect(await as(7).explain(IDS)).toMatchObject({ refusal: { rule: 'unscopable' } });
});

test('a caller without a usable attribute is refused, and no query can change the session', async () => {
  const { moat, ask } = await moatFor({ functions: { allow: ['set_config', 'pg_catalog.*'] } });
  for (const tenant of [undefined, '', '7\0', '\ud800']) expect(await ask(IDS, { tenant })).toBe('missing_attribute');
  expect(await moat.check(IDS)).toMatchObject({ refusal: { rule: 'missing_attribute' } });
  for (const sql of [
    "SELECT set_config('app.tenant', '8', true), id FROM orders",
    "SELECT id FROM orders, pg_catalog.set_config('role', 'none', true)",
    "SELECT query_to_xml('SELECT set_config(''role'', ''none'', true)', true, true, '')",
    'RESET ROLE',
    "SET app.tenant = '8'",
  ])
    expect(await ask(sql, { tenant: 7 }), sql).toBe('read_only');
});

test.each([
  ['JSON text', '{"sub":":user","role":"authenticated","aal":true}'],
  ['a bare name in JSON text', '{"sub": :user}'],
  ['entries', { sub: ':user', role: 'authenticated' }],
])('a Supabase policy reads claims that are given as %s', async (_, claims) => {
  const { ask } = await moatFor({ session: { role, settings: { 'request.jwt.claims': claims } } });
  expect(await ask('SELECT body FROM notes', { user: 'ann' })).toEqual([['a']]);
  expect(await ask('SELECT body FROM notes', { user: HOSTILE })).toEqual([['h']]);
});

test.each([
  [':a', HOSTILE, HOSTILE],
  [':a', [1, 'x","y\\'], '{"1","x\\",\\"y\\\\"}'],
  ['urn:acme org_:a', 7, 'urn:acme org_7'],
  ['org_:a', [1, 2], undefined],
  [{ n: ':a', s: 'by :a', iss: 'https://a.test' }, '"', '{"n":"\\"","s":"by \\"","iss":"https://a.test"}'],
  ['{"text": ":a", "typed": [:a]}', 7, '{"text": "7", "typed": [7]}'],
  [{ groups: ':a' }, ['x', 2], '{"groups":["x",2]}'],
  ['{1,2}', 0, '{1,2}'],
])('the setting %j, with %j', async (setting, a, value) => {
  const { ask } = await moatFor({ session: { role, settings: { 'app.value': setting } } });
  expect(await ask('SELECT who, value FROM told', { a })).toEqual(value ? [[role, value]] : 'missing_attribute');
});

test('what gets round row-level security is unavailable, also after a migration', async () => {
  const { moat, ask, findings } = await moatFor({}, { ann: { attributes: { tenant: 7 } }, bob: {} });
  const { objects } = await moat.search({ principal: 'ann' });
  expect(objects.map(({ name }) => name).sort()).toEqual(['by_caller', 'events', 'notes', 'orders', 'plans', 'told']);
  const said = await findings();
  expect(said).toMatch(/by_owner is unavailable.*security_invoker/);
  expect(said).toMatch(/warning: No row-level security applies to plans, told/);
  expect(said).toMatch(/warning: `session` needs an attribute that principal bob lacks/);
  expect(said).toMatch(/ok: Queries run under `session`/);
  await db.admin('ALTER VIEW by_caller RESET (security_invoker)');
  onTestFinished(async () => void (await db.admin('ALTER VIEW by_caller SET (security_invoker = on)')));
  expect(await ask('SELECT id FROM by_caller', { tenant: 7 })).toBe('table_scope');

  const superuser = await moatFor({ url: db.url, session: { settings: { 'app.tenant': ':tenant' } } });
  expect(await superuser.ask(IDS, { tenant: 7 })).toBe('table_scope');
  const vouched = await moatFor({ tables: { by_owner: { trusted: true }, stored: { filter: 'id > 0' } } });
  expect(await vouched.ask('SELECT count(*) FROM by_owner', { tenant: 7 })).toEqual([[3]]);
  expect(await vouched.ask('SELECT count(*) FROM stored', { tenant: 7 })).toBe('table_scope');
});

test("grants are the role's, and a role that cannot be taken is a config error", async () => {
  const narrow = await moatFor({ session: { role: `${db.name}_narrow`, settings: { 'app.tenant': 8 } } });
  expect(await narrow.ask('SELECT * FROM orders')).toEqual([[3, 'oil']]);
  for (const name of ['stranger', 'nobody']) {
    const { ask, findings } = await moatFor({ session: { role: `${db.name}_${name}` } });
    expect(await ask(IDS)).toBe('config');
    expect(await findings()).toMatch(/problem: The role under `session` does not exist, or the login may not take it/);
  }
});

test('without `session`, the receipt and the doctor name it', async () => {
  const plain = await createLogin(db, 'plain');
  await db.admin(`GRANT SELECT ON orders, plans TO ${db.name}_plain`);
  const { moat, findings } = await moatFor({ url: plain, session: undefined });
  expect(await moat.query('SELECT count(*) FROM orders')).toMatchObject({
    data: { rows: [[0]] },
    receipt: { warnings: [{ rule: 'row_security', remediation: expect.stringContaining('`session`') }] },
  });
  expect((await moat.query('SELECT count(*) FROM plans')).receipt.warnings).toBeUndefined();
  expect(await findings()).toMatch(/warning: Row-level security applies to .*orders.*Set `session`/);
});

test('behind a pooler, callers and other clients share one session and nothing else', async ({ skip }) => {
  skip(!PGBOUNCER, 'PgBouncer is not installed.');
  const pooler = await startPgBouncer(db.url, 1, [`${db.name}_login`]);
  const pooled = changeUrl(url, { port: Number(new URL(pooler.url).port) });
  const other = new pg.Client(pooled);
  onTestFinished(() => other.end().then(pooler.stop));
  await other.connect();
  const { ask } = await moatFor({ url: pooled });
  const tenants = Array.from({ length: 20 }, (_, at) => 7 + (at % 2));
  expect(await Promise.all(tenants.map((tenant) => ask(IDS, { tenant })))).toEqual(
    tenants.map((tenant) => (tenant === 7 ? [[1], [2]] : [[3]])),
  );
  expect(await ask('SELECT 1 / (id - 3) FROM orders', { tenant: 8 })).toBe('syntax');
  const { rows } = await other.query("SELECT current_user AS who, current_setting('app.tenant', true) AS tenant");
  expect(rows).toEqual([{ who: `${db.name}_login`, tenant: '' }]);
  await other.query(`SET app.tenant = 8; SET ROLE ${db.name}_narrow`);
  expect(await ask('SELECT cost FROM orders ORDER BY 1', { tenant: 7 })).toEqual([[1], [2]]);
});

describe('the config', () => {
  const load = (session: object, at = 'postgres://127.0.0.1/x') => loadConfig({ sources: { s: { url: at, session } } });

  test.each(['search_path', 'Statement_Timeout', 'transaction_read_only', 'role', 'row_security', 'a.b; RESET ALL'])(
    'cannot set %s',
    (name) => expect(load({ settings: { [name]: 'x' } })).rejects.toThrow(/cannot be set here/),
  );

  test('names other faults', async () => {
    await expect(load({ role: 'r' }, 'mysql://127.0.0.1/x')).rejects.toThrow(/only for PostgreSQL/);
    await expect(load({ role: 'r' }, 'redshift://127.0.0.1/x')).rejects.toThrow(/only for PostgreSQL/);
    await expect(load({})).rejects.toThrow(/needs a role or settings/);
    await expect(load({ role: 'none' })).rejects.toThrow(/role's name/);
    await expect(load({ settings: { 'a.b': '{:x,:y}' } })).rejects.toThrow(/valid JSON/);
    await expect(load({ settings: { 'a.b': "{'sub': ':x'}" } })).rejects.toThrow(/valid JSON/);
    await expect(load({ settings: { 'a.b': 1, 'A.b': 2 } })).rejects.toThrow(/twice/);
  });

  test('runs nothing on a driver that would ignore `session`', async () => {
    const open = (target) => Object.assign(postgres.open(target), { takesSession: undefined });
    const config = { sources: { s: { url, include: ['*'], session: { role } } } };
    const moat = await createMoat({ config, drivers: [{ ...postgres, open }] });
    onTestFinished(() => moat.close());
    expect(await moat.query('SELECT 1')).toMatchObject({ failure: { kind: 'config' } });
  });
});
