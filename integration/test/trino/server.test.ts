import { createHmac } from 'node:crypto';
import { openUngated } from '@sqlmoat/core/testing';
import { trino } from '@sqlmoat/driver-trino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';

const db = useDatabase('trino', async ({ admin, name }) => {
  await admin('CREATE TABLE no_grant (id integer)');
  await admin(`CREATE FUNCTION memory.${name}.abs(x varchar) RETURNS integer RETURN 7`);
  return () => admin(`DROP FUNCTION memory.${name}.abs(varchar)`);
});

function open(url = db.url, limits = {}) {
  const source = openUngated(trino, { url, limits });
  onTestFinished(() => source.close());
  return source;
}

describe('logins', () => {
  test('a JWT names the user, and a forged one is auth', async () => {
    const part = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
    const claims = `${part({ alg: 'HS256' })}.${part({ sub: 'reader' })}`;
    const run = (key) => {
      const password = `${claims}.${createHmac('sha256', key).update(claims).digest('base64url')}`;
      return open(changeUrl(db.url, { user: '', password, options: { auth: 'jwt' } })).run('SELECT current_user');
    };
    expect(await run(new URL(db.url).password)).toMatchObject({ data: { rows: [['reader']] } });
    expect(await run('another key')).toMatchObject({ failure: { kind: 'auth' } });
  });

  test('a user who may not set session properties can query, unless a scan limit would be lost', async () => {
    const url = changeUrl(db.url, { user: 'reader' });
    expect((await open(url).run('SELECT 1')).status).toBe('ok');
    expect(await open(url, { scan_bytes: 1000 }).run('SELECT 1')).toMatchObject({ failure: { kind: 'permission' } });
  });

  test('the certificate must be trusted and name the host', async () => {
    const byAddress = db.url.replace('@localhost', '@127.0.0.1');
    for (const url of [byAddress, `${db.url.split('?')[0]}?sslmode=verify-full`]) {
      expect(await open(url).run('SELECT 1')).toMatchObject({ failure: { kind: 'network' } });
    }
    expect((await open(changeUrl(byAddress, { options: { sslmode: 'verify-ca' } })).run('SELECT 1')).status).toBe('ok');
  });
});

describe('introspection', () => {
  test('spans catalogs, folds names and marks system tables', async () => {
    const others = [
      { database: 'TPCH', schema: 'Tiny' },
      { database: 'system', schema: 'runtime' },
      { database: 'no_such_catalog', schema: 'x' },
    ];
    const { database, tables } = await open().introspect({ searchPath: [], others });
    expect(database).toBe('memory');
    expect(tables.find(({ name }) => name === 'nation')).toMatchObject({ database: 'tpch', schema: 'tiny' });
    expect(new Set(tables.filter(({ system }) => system).map((table) => table.database))).toEqual(new Set(['system']));
  });

  test("reports a user's function, which only the search path reaches", async () => {
    const source = open();
    const { searchPath, userFunctions } = await source.introspect({ searchPath: [], others: [] });
    expect(userFunctions).toEqual(['abs']);
    expect(await source.run("SELECT abs('x')", { searchPath })).toMatchObject({ data: { rows: [[7]] } });
    expect((await source.run("SELECT abs('x')", { searchPath: [] })).status).toBe('failed');
  });

  test('a catalog that does not exist is a config error', async () => {
    const source = open(changeUrl(db.url, { path: 'nope/x' }));
    await expect(source.introspect({ searchPath: [], others: [] })).rejects.toThrow('catalog in the Trino URL');
  });
});

test("the server's own time limit ends a query whose caller never cancels", async () => {
  const sql = 'SELECT sum(l_quantity) FROM tpch.sf1000.lineitem';
  const statement = { sql, params: [], maxRows: 1, maxRowBytes: 100, timeoutMs: 500, searchPath: [] };
  const run = open().database.run(
    statement,
    { columns() {}, row: () => true, warn() {} },
    new AbortController().signal,
  );
  await expect(run).rejects.toMatchObject({ code: 'INSUFFICIENT_RESOURCES.EXCEEDED_TIME_LIMIT' });
});

test('a query that an administrator kills is other', async () => {
  const answer = open().run('SELECT sum(l_quantity) AS doomed FROM tpch.sf1000.lineitem');
  const running = `SELECT query_id FROM system.runtime.queries
    WHERE source = 'sqlmoat' AND state = 'RUNNING' AND query LIKE '%doomed%'`;
  await expect.poll(() => db.admin(running), { timeout: 20_000 }).toHaveLength(1);
  await db.admin(`CALL system.runtime.kill_query(query_id => '${await db.admin(running)}')`);
  const detail = 'USER_ERROR.ADMINISTRATIVELY_KILLED: Query killed. No message provided.';
  expect(await answer).toMatchObject({ failure: { kind: 'other' }, detail });
});
