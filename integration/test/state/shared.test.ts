import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMoat } from '@sqlmoat/core';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { AuditLog, migrateState, openState, pseudonymKey } from '@sqlmoat/store';
import pg from 'pg';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sandbox, shopConfig } from '../../../packages/cli/test/support.js';
import { SharedDatabase } from '../../../packages/store/src/shared/database.js';
import { lockEnds } from '../../../packages/store/src/shared/log-end.js';
import { StateKey } from '../../../packages/store/src/shared/state-key.js';
import { all, day, range, record, stateSuite } from '../../../packages/store/test/state-suite.js';
import { changeUrl, useDatabase } from '../../src/harness.js';

const KEY = '0123456789abcdef'.repeat(2);
const database = useDatabase('postgres');
const home = join(sandbox().dir, 'unused');
let [count, schema, url, opened] = [0, '', '', []];

const open = (options = {}) => opened[opened.push(openState({ home, url, key: KEY, ...options })) - 1];
const admin = (sql) => database.admin(`SET search_path = ${schema}; ${sql}`);
const dump = async () => String(await admin(`SELECT schema_to_xml('${schema}', true, false, '')`));

beforeEach(() => {
  schema = `state${++count}`;
  url = changeUrl(database.url, { options: { schema, sslmode: 'disable' } });
});
afterEach(async () => {
  vi.useRealTimers().unstubAllEnvs();
  for (const state of opened.splice(0)) await state.close();
  expect(existsSync(home)).toBe(false);
});

stateSuite({ open, tamper: admin, dump, revocationMs: 1000 });

describe('the state database', () => {
  it('keeps its keys encrypted, and takes no other state key or later format', async () => {
    const key = Buffer.from(await open({ key: `${KEY}\r\n` }).pseudonymKey());
    for (const secret of [KEY, key.toString('hex'), key.toString('base64')]) expect(await dump()).not.toContain(secret);
    await expect(open({ key: `x${KEY}` }).tokens.list()).rejects.toThrow('SQLMOAT_STATE_KEY is not the key');
    expect(() => open({ key: 'short' })).toThrow('SQLMOAT_STATE_KEY is too short');
    expect(() => open({ key: '' })).toThrow('SQLMOAT_STATE_KEY is not set');
    await expect(open().profiles.add('shop', 'sqlite:a', { key: 'file' })).rejects.toThrow('no other key');
    await admin('UPDATE state_format SET version = 99');
    await expect(open().tokens.list()).rejects.toThrow('format 99');
  });

  it("says what is wrong with a URL, without the URL's password", async () => {
    const withPassword = url.replace(/:[^:@/]*@/, ':hunter2@');
    for (const [wrong, cause] of [
      [withPassword, 'password authentication failed'],
      [withPassword.replace('hunter2', 'hunter2/#'), 'not valid'],
      [`${withPassword}&hunter2=1`, 'unknown option'],
      [withPassword.replace(/^\w+/, 'mysql'), 'must be a PostgreSQL URL'],
      [changeUrl(url, { path: 'absent' }), 'does not exist'],
    ]) {
      const error = await (async () => open({ url: wrong }).audit.check())().catch((thrown) => thrown);
      expect(error.message).toMatch(new RegExp(`SQLMOAT_STATE_URL.*${cause}`));
      expect(`${error.stack} ${error.cause}`).not.toContain('hunter2');
    }
  });

  it('looks empty to a login that may read everything, and works for one that was given the tables', async () => {
    await open().audit.write(record(1));
    const user = `${database.name}_reader`;
    await admin(`CREATE ROLE ${user} LOGIN PASSWORD 'p'; GRANT USAGE ON SCHEMA ${schema} TO ${user};
      GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO ${user}`);
    onTestFinished(() => admin(`DROP OWNED BY ${user}; DROP ROLE ${user}`));
    const asUser = (text) => text.replace(/\/\/[^@]*@/, `//${user}:p@`);
    const reader = new pg.Client(asUser(database.url));
    await reader.connect();
    const { rows } = await reader.query(`SELECT * FROM ${schema}.query_executions`).finally(() => reader.end());
    expect(rows).toEqual([]);
    await admin(`GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${user}`);
    const { audit } = open({ url: asUser(url) });
    await audit.write(record(2));
    expect(await audit.verify()).toMatchObject({ ok: true, rows: 2 });
  });

  it('is given up on when it hangs, and used again when it answers', async () => {
    const [{ hostname, port }, sockets] = [new URL(url), []];
    let hangs = false;
    const relay = createServer((near) => {
      const far = connect(Number(port), hostname);
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        sockets.push(from.on('error', () => {}).on('close', () => to.destroy()));
        from.on('data', (chunk) => hangs || to.write(chunk));
      }
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    onTestFinished(() => void relay.close());
    const { audit, tokens } = open({ url: url.replace(/@[^/]*/, `@127.0.0.1:${relay.address().port}`) });
    await audit.write(record(1));
    hangs = true;
    const calls = range(2, 9).flatMap((n) => [audit.write(record(n)), tokens.verify(`${n}`)]);
    for (const { reason } of await Promise.allSettled([...calls, audit.check(500)])) {
      expect(reason.message).toContain('no answer within');
    }
    hangs = false;
    await Promise.all([audit.write(record(10)), ...range(1, 9).map(() => tokens.list())]);
    // Connections that drop while they are idle cost no call.
    for (const socket of sockets) socket.destroy();
    await audit.write(record(11));
    expect(await audit.verify()).toMatchObject({ ok: true, rows: 3 });
  });

  it("cuts off a replica that freezes while it holds the log's lock, which then tries again", async () => {
    const { audit } = open();
    await audit.check();
    const frozen = new SharedDatabase(url, new StateKey(KEY));
    onTestFinished(() => frozen.close());
    let attempts = 0;
    await frozen.transaction(async (table) => {
      await lockEnds(table);
      if (++attempts === 1) await audit.write(record(1));
    });
    expect([attempts, await audit.verify()]).toMatchObject([2, { ok: true, rows: 1 }]);
  });

  it('is not bypassed by the parts of the library that read only local files', () => {
    vi.stubEnv('SQLMOAT_STATE_URL', url).stubEnv('SQLMOAT_STATE_KEY', KEY);
    expect(openState().shared).toBe(true);
    expect(() => new AuditLog()).toThrow('openState().audit');
    expect(() => pseudonymKey()).toThrow('openState().pseudonymKey');
  });
});

it("takes an admin's calls on any replica, through an approval that is used once", async () => {
  const box = sandbox(shopConfig());
  const state = open();
  const { token } = await state.tokens.create({ name: 'operator', principal: null });
  const replicas = [];
  for (const own of [open(), open()]) {
    const moat = await createMoat({ config: box.configPath, drivers: [sqlite], audit: own.audit });
    const service = await box.service({ state: own, audit: own.audit }, moat);
    onTestFinished(() => service.close());
    replicas.push(await service.mcp(token, '/mcp/config'));
  }
  let turn = 0;
  const call = (name, args = {}) => replicas[turn++ % 2].call(name, args);
  const set = (variable_name, value) => call('set_config', { variable_name, value });

  await call('query', { sql: "UPDATE columns SET mask = NULL WHERE column_name = 'email'" });
  const together = await Promise.all([set('rows', '7'), set('drain_seconds', '8'), set('requests_per_minute', '99')]);
  expect(together).toMatchObject(range(1, 3).map(() => ({ success: true })));
  for (const _ of replicas) expect((await call('get_status')).staged_changes).toHaveLength(4);
  expect(await dump()).not.toContain('tenant_id = ');
  const { approval_id } = await call('reload_config');
  expect(await call('reload_config')).toMatchObject({
    success: false,
    approval_id: expect.stringMatching(approval_id),
  });
  await state.approvals.grantAsOwner(approval_id);
  expect((await call('reload_config')).changes).toHaveLength(4);
  // At once, before the other replica would have noticed the new file.
  expect(await set('rows', '6')).toMatchObject({ value: '6', live_value: '7' });
  expect(await call('reload_config')).toMatchObject({ success: true, changes: [expect.any(String)] });
  expect(await call('reload_config')).toMatchObject({ message: 'Nothing is staged.' });
  expect(await state.approvals.list()).toEqual([]);

  await set('rows', '5');
  await call('reload_config', { discard: true });
  expect(await call('get_config', { variable_name: 'rows' })).toMatchObject({ value: '6' });

  const logged = await all(state.audit.scan());
  const { rows } = await call('query', {
    sql: 'SELECT seq, token_id, client_address, params FROM audit_log ORDER BY 1',
  });
  expect(rows).toEqual(
    logged.map((row) => [row.seq, row.token_id, '127.0.0.1', row.params && JSON.stringify(row.params)]),
  );
});

describe('migrating a home that the first release wrote', () => {
  const folder = fileURLToPath(new URL('../../../packages/cli/test/samples/v1', import.meta.url));
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const [agentToken, adminToken] = Object.values<string>(expected.tokens);
  const NOTHING = { audit_rows: 0, tokens: 0, approvals: 0, profiles: 0, passphrase: 0 };
  function released() {
    const box = sandbox();
    cpSync(folder, box.dir, { recursive: true });
    chmodSync(join(box.home, 'profiles.key'), 0o600);
    vi.stubEnv('SQLMOAT_PROFILE_KEY', expected.profileKey);
    return { box, migrate: () => migrateState({ home: box.home, url, key: KEY }) };
  }

  it('moves all of it, and the command line then needs no local file', async () => {
    const { box } = released();
    const [state, env] = [open(), { SQLMOAT_STATE_URL: url, SQLMOAT_STATE_KEY: KEY }];
    // As a replica does when it starts.
    await state.audit.check();
    const done = await box.json(['state', 'migrate'], { env: { ...env, SQLMOAT_PROFILE_KEY: expected.profileKey } });
    expect(done.value).toMatchObject({ audit_rows: expected.audit.length, tokens: 3, profiles: 2, passphrase: 1 });
    expect(await all(state.audit.export())).toEqual(await all(box.state.audit.export()));
    expect(await state.tokens.list()).toEqual(await box.tokens.list());
    expect(await state.tokens.verify(agentToken)).toMatchObject({ principal: 'acme' });
    vi.stubEnv('SQLMOAT_PROFILE_KEY', '');
    for (const name of ['shop', 'by-variable']) expect(await state.profiles.url(name)).toBe(expected.url);
    await state.owner.verify(expected.passphrase);

    const query = ['query', '--as', 'acme', 'SELECT * FROM customers WHERE id = 1'];
    const answer = await box.json(query, { env: { ...env, SQLMOAT_HOME: home } });
    expect(answer.value.data.rows).toEqual(expected.answer.rows);
    const wrongKey = await box.run(query, { env: { ...env, SQLMOAT_STATE_KEY: `x${KEY}` } });
    expect(wrongKey).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('STATE_KEY is not the key') });
    expect(await state.audit.verify(expected.head)).toMatchObject({ ok: true, rows: expected.audit.length + 1 });
    vi.setSystemTime(expected.approval.requested_at);
    expect((await state.approvals.require(expected.approval.request)).granted).toBe(true);
  });

  it('again undoes nothing that was done since, and brings over what changed locally', async () => {
    const [{ box, migrate }, state] = [released(), open()];
    const [first, second] = await Promise.all([migrate(), migrate()]);
    expect(first.tokens + second.tokens).toBe(3);
    await state.tokens.revoke((await state.tokens.verify(agentToken)).id);
    await state.profiles.remove('by-variable');
    await state.profiles.add('shop', 'sqlite:shared', { replace: true });
    await state.audit.trim(day(9999));
    await state.audit.write(record(1));
    expect(await migrate()).toMatchObject({ ...NOTHING, kept: [] });

    await box.tokens.revoke('operator');
    const { token } = await box.tokens.create({ name: 'late', principal: 'acme' });
    await box.state.profiles.add('shop', 'sqlite:local', { replace: true });
    await box.state.audit.write(record(2));
    expect(await migrate()).toMatchObject({ ...NOTHING, tokens: 2, audit_rows: 1, kept: ['profiles: shop'] });
    expect(await migrate()).toMatchObject(NOTHING);
    const alive = await Promise.all([agentToken, adminToken, token].map((each) => state.tokens.verify(each)));
    expect(alive).toMatchObject([undefined, undefined, { name: 'late' }]);
    expect([await state.profiles.list(), await state.profiles.url('shop')]).toMatchObject([[{}], 'sqlite:shared']);
    expect(await all(state.audit.scan())).toMatchObject([{ id: 'id1' }, { id: 'id2' }]);
    expect((await state.audit.verify()).ok).toBe(true);
  });

  it('into a database that was only tried out keeps the local chain and pseudonyms, and what was done there', async () => {
    const [{ box, migrate }, state] = [released(), open()];
    const { token } = await state.tokens.create({ name: 'early', principal: 'acme' });
    await state.pseudonymKey();
    const kinds = [{ operation: 'token_create' }, { route: 'doctor' }, { route: 'http', operation: 'authenticate' }];
    await Promise.all(range(1, 201).map((n) => state.audit.write(record(n, kinds[n % 3]))));
    const early = await all(state.audit.scan());

    const local = await all(box.state.audit.scan());
    expect(await migrate()).toMatchObject({ audit_rows: local.length, renumbered: 201, tokens: 3 });
    const moved = early.map((row) => ({ ...row, seq: local.at(-1).seq + row.seq }));
    expect(await all(state.audit.scan())).toEqual([...local, ...moved]);
    expect(await state.pseudonymKey()).toEqual(await box.state.pseudonymKey());
    expect(await state.tokens.verify(token)).toMatchObject({ name: 'early' });
    expect(await migrate()).toMatchObject({ ...NOTHING, renumbered: 0 });
    await state.audit.write(record(202));
    expect(await state.audit.verify(expected.head)).toMatchObject({ ok: true, rows: local.length + 202 });
  });

  it.each([
    ['an audit log that is in use', (state) => state.audit.write(record(1, { route: 'mcp_http' }))],
    [
      'own log does not verify',
      (state) => state.audit.write(record(1)).then(() => admin("UPDATE query_executions SET sql = ''")),
    ],
    ['another key for pseudonyms', (state) => state.pseudonymKey()],
    ['the profile by-variable cannot be read', () => vi.stubEnv('SQLMOAT_PROFILE_KEY', '')],
  ])('copies nothing where it meets: %s', async (cause, spoil) => {
    const [{ migrate }, state] = [released(), open()];
    await spoil(state);
    await expect(migrate()).rejects.toThrow(cause);
    expect([await state.tokens.list(), await state.owner.isSet()]).toEqual([[], false]);
  });

  it('keeps the signs of tampering, and turns down a folder with no state', async () => {
    const { box, migrate } = released();
    box.database('home/audit.db', "UPDATE query_executions SET sql = 'forged'");
    await migrate();
    expect(await open().audit.verify()).toEqual({ ...box.audit.verify(), ok: false });
    await expect(migrateState({ home, url, key: KEY })).rejects.toThrow('holds no state');
  });
});
