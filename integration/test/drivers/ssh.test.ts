import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { createMoat, loadConfig } from '@sqlmoat/core';
import { mssql } from '@sqlmoat/driver-mssql';
import { mysql } from '@sqlmoat/driver-mysql';
import { oracle } from '@sqlmoat/driver-oracle';
import { postgres } from '@sqlmoat/driver-postgres';
import { redshift } from '@sqlmoat/driver-redshift';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificates } from '../../src/certificates.js';
import { changeUrl, freePort, useDatabase } from '../../src/harness.js';
import { launch, run } from '../../src/native.js';
import { makeKey, type Sshd, sshProgram, startSshd, whyNoSshd } from '../../src/servers/sshd.js';
import { cell, result, startFakeServer } from '../sqlserver/fake-server.js';
import { listen } from './support.js';

// OpenSSH, PostgreSQL, MySQL and MariaDB are real. SQL Server's and Oracle's real clients meet fake servers.

const NO_SSHD = whyNoSshd();
const PATIENCE = { timeout: 20_000 };
const dir = mkdtempSync(join(tmpdir(), 'sqlmoat-ssh-'));
const file = (name: string) => join(dir, name);
let bastion: Sshd;
let outer: Sshd;
let strangersKey: string;
let certificates: Awaited<ReturnType<typeof makeCertificates>>;

beforeAll(async () => {
  if (NO_SSHD && process.env.CI === 'true') throw new Error(`${NO_SSHD} CI needs a server.`);
  if (NO_SSHD) return console.warn(`Skipped. ${NO_SSHD}`);
  const keys = await Promise.all([
    makeKey(file('plain'), 'ed25519'),
    makeKey(file('locked'), 'ed25519', '-a', '1', '-N', 'open sesame'),
    makeKey(file('pem'), 'rsa', '-m', 'PEM'),
    makeKey(file('pkcs8'), 'ecdsa', '-m', 'PKCS8', '-N', 'open sesame'),
  ]);
  strangersKey = await makeKey(file('stranger'), 'ed25519');
  [bastion, outer, certificates] = await Promise.all([startSshd(keys), startSshd(keys), makeCertificates(dir)]);
}, 120_000);
beforeEach(({ skip }) => skip(NO_SSHD !== undefined, NO_SSHD));
afterAll(async () => {
  await Promise.all([bastion?.stop(), outer?.stop()]);
  rmSync(dir, { recursive: true });
});

let files = 0;
function saved(content: string | Buffer): string {
  const path = file(`file${files++}`);
  writeFileSync(path, content);
  return path;
}

function through(changes = {}, { port } = bastion) {
  const known_hosts_file = saved(`[127.0.0.1]:${port} ${bastion.hostKeys.ed25519}\n`);
  return { host: '127.0.0.1', port, user: bastion.user, private_key_file: file('plain'), known_hosts_file, ...changes };
}

async function moatFor(url: string, ssh: object, source = {}) {
  const config = { sources: { s: { url, ssh, include: ['*'], limits: { timeout_seconds: 120 }, ...source } } };
  const moat = await createMoat({ config, drivers: [postgres, mysql, mssql, oracle, redshift] });
  onTestFinished(() => moat.close());
  return moat;
}

async function outcome(moat: ReturnType<typeof moatFor>, sql = 'SELECT 1') {
  const answer = await (await moat).query(sql);
  await (await moat).close();
  return answer.status === 'ok' ? 'ok' : `${answer.failure.kind}: ${answer.failure.message}`;
}

/** Stands before a port. `freeze` makes the connections so far go silent, as a firewall does. */
async function before(port: number) {
  const freezers = [];
  const listener = await listen((client) => {
    const server = connect({ host: '127.0.0.1', port, noDelay: true }).on('error', () => {});
    client
      .on('close', () => server.destroy())
      .pipe(server)
      .pipe(client);
    freezers.push(() => [client.unpipe(), server.unpipe()]);
  });
  return { ...listener, count: () => freezers.length, freeze: () => freezers.map((freeze) => freeze()) };
}

const FIVE = '(SELECT 1 AS n UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4 UNION ALL SELECT 5)';

describe.each(['postgres', 'mysql', 'mariadb'] as const)('%s behind a bastion', (engine) => {
  const db = useDatabase(engine, async ({ admin }) => {
    await admin(`CREATE TABLE many AS SELECT a.n FROM ${[...'abcd'].map((alias) => `${FIVE} ${alias}`)}`);
  });

  test('answers many calls over one login, reopens a dropped tunnel, and cancels through it', async () => {
    const relay = await before(bastion.port);
    const moat = await moatFor(db.url, through({}, relay));
    const answers = await Promise.all([1, 2, 3, 4].map(() => moat.query("SELECT repeat('x', 400) FROM many")));
    expect(answers.map(({ data }) => data?.rows.length)).toEqual([625, 625, 625, 625]);
    expect(relay.count()).toBe(1);

    relay.cut();
    await new Promise((resolve) => setTimeout(resolve, 600));
    expect(await moat.query('SELECT count(*) FROM many')).toMatchObject({ data: { rows: [[625]] } });
    expect(relay.count()).toBe(2);

    const running =
      engine === 'postgres'
        ? "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'active' AND query LIKE '%end' || 'less%'"
        : "SELECT 1 FROM information_schema.processlist WHERE db = database() AND info LIKE concat('%end', 'less%')";
    const stop = new AbortController();
    const sql = 'SELECT sum(a.n + b.n + c.n + d.n) AS endless FROM many a, many b, many c, many d';
    const slow = moat.query(sql, { signal: stop.signal });
    await expect.poll(() => db.admin(running), PATIENCE).not.toHaveLength(0);
    stop.abort();
    expect(await slow).toMatchObject({ status: 'refused' });
    await expect.poll(() => db.admin(running), { timeout: 10_000 }).toHaveLength(0);
  });

  test("checks TLS against the database's own name", async ({ skip }) => {
    skip(!db.server.caFile, 'This server was not started with TLS.');
    const url = changeUrl(db.url, { options: { sslmode: 'verify-full', sslrootcert: db.server.caFile } });
    expect(await outcome(moatFor(url.replace('127.0.0.1', 'localhost'), through()))).toBe('ok');
    expect(await outcome(moatFor(url, through()))).toMatch(/^network: .*another host name/);
  });
});

describe('the login to the bastion', () => {
  const db = useDatabase('postgres');
  const attempt = (changes: object) => outcome(moatFor(db.url, through(changes)));

  test('finds the host key in known_hosts as people have it', async () => {
    const { ed25519, ecdsa, rsa } = bastion.hostKeys;
    const name = `[127.0.0.1]:${bastion.port}`;
    const hashed = saved(`other.test ${strangersKey}\n${name} ${ecdsa}\n`);
    await run(sshProgram('ssh-keygen'), ['-H', '-f', hashed]);
    const cases = [
      [readFileSync(hashed, 'utf8'), /^ok/],
      [`${name} ${rsa}`, /^ok/],
      [`127.0.0.1 ${ed25519}`, /^ok/],
      [`\ufeff${name}\t${ed25519} a comment\r\n# another\r\n\r\nbroken line\r\n`, /^ok/],
      [Buffer.from(`\ufeff${name} ${ed25519}\r\n`, 'utf16le'), /^ok/],
      [`${name} ${strangersKey}\nother.test,[127.0.?.*]:* ${ed25519}`, /^ok/],
      [`*,!${name},!127.0.0.1 ${ed25519}`, /^config: .*no host key/],
      [`[127.0.0.1]:1 ${ed25519}\n#${name} ${ed25519}`, /^config: .*no host key/],
      [`@cert-authority * ${ed25519}`, /^config: .*@cert-authority line is not enough/],
      ['', /^config: .*no host key/],
      [
        `${name} ${strangersKey}\n127.0.0.1 ${ed25519}`,
        /^config: The host key of ssh.host, SHA256:\S+, is not the one/,
      ],
      [`${name} ${ed25519}\n${name} ${rsa}\n@revoked * ${ed25519}`, /^config: .*revoked/],
    ] as const;
    for (const [text, expected] of cases)
      expect(await attempt({ known_hosts_file: saved(text) }), String(text)).toMatch(expected);
    expect(await attempt({ known_hosts_file: file('absent') })).toMatch(/^config: .*known_hosts_file cannot be read/);
  });

  test('takes keys in each format, and names what is wrong with one', async () => {
    const windows = saved(`\ufeff${readFileSync(file('plain'), 'utf8').replaceAll('\n', '\r\n')}`);
    const cases = [
      [windows, undefined, /^ok/],
      [file('pem'), undefined, /^ok/],
      [file('locked'), 'open sesame', /^ok/],
      [file('pkcs8'), 'open sesame', /^ok/],
      [file('locked'), undefined, /^config: .*passphrase is missing or wrong/],
      [file('locked'), 'wrong', /^config: .*passphrase is missing or wrong/],
      [file('pkcs8'), 'wrong', /^config: .*passphrase is missing or wrong/],
      [file('plain.pub'), undefined, /^config: .*not a private key/],
      [file('stranger'), undefined, /^auth: .*rejected the user or the key/],
    ] as const;
    for (const [private_key_file, passphrase, expected] of cases)
      expect(await attempt({ private_key_file, passphrase }), private_key_file).toMatch(expected);
  });

  test('asks the SSH agent where no key is named', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('SSH_AUTH_SOCK', '');
    expect(await attempt({ private_key_file: undefined })).toMatch(/^config: .*SSH_AUTH_SOCK/);
    vi.stubEnv('SSH_AUTH_SOCK', file('agent'));
    expect(await attempt({ private_key_file: undefined })).toMatch(/^auth: The SSH agent/);
    const args = ['-D', '-a', file('agent')];
    onTestFinished(
      await launch({ program: sshProgram('ssh-agent'), args, ready: async () => statSync(file('agent')) }),
    );
    await run(sshProgram('ssh-add'), [file('stranger'), file('plain')]);
    expect(await attempt({ private_key_file: undefined })).toBe('ok');
  });

  test('passes through a jump host, and verifies both', async () => {
    const relay = await before(outer.port);
    const via = (outerKey: string, bastionKey: string) =>
      attempt({
        jump: { host: '127.0.0.1', port: relay.port },
        known_hosts_file: saved(`[127.0.0.1]:${relay.port} ${outerKey}\n[127.0.0.1]:${bastion.port} ${bastionKey}`),
      });
    expect(await via(outer.hostKeys.ed25519, bastion.hostKeys.ed25519)).toBe('ok');
    expect(relay.count()).toBe(1);
    expect(await via(strangersKey, bastion.hostKeys.ed25519)).toMatch(/host key of ssh.jump.host/);
    expect(await via(outer.hostKeys.ed25519, strangersKey)).toMatch(/host key of ssh.host/);
  });

  test('says which leg is down, and replaces a tunnel that has gone silent', async () => {
    const port = await freePort();
    expect(await outcome(moatFor(db.url, through({}, { port })))).toMatch(/^network: The SSH server at ssh.host/);
    expect(await outcome(moatFor(changeUrl(db.url, { port }), through()))).toMatch(/^network: .*reach the database/);
    const relay = await before(bastion.port);
    const moat = await moatFor(db.url, through({}, relay));
    expect(await moat.query('SELECT 1')).toMatchObject({ status: 'ok' });
    relay.freeze();
    await new Promise((resolve) => setTimeout(resolve, 600));
    expect(await moat.query('SELECT 2')).toMatchObject({ data: { rows: [[2]] } });
  });

  test("carries approved writes, and Redshift's driver", async () => {
    const relay = await before(bastion.port);
    const source = (await moatFor(db.url, through({}, relay))).ownerSession().source();
    const writer = await source.writeConnection();
    expect(await writer.transaction((session) => session.execute('SELECT 7'))).toEqual([[7]]);
    expect(relay.count()).toBe(1);
    const warehouse = await moatFor(db.url.replace(/^\w+/, 'redshift'), through({}, relay));
    expect(await warehouse.query('SELECT 1')).toMatchObject({ status: 'ok' });
    expect(relay.count()).toBe(2);
  });

  test('is an error where it would not be used', async () => {
    await expect(loadConfig({ sources: { s: { url: 'sqlite:x.db', ssh: through() } } })).rejects.toThrow(/only for/);
    expect(await outcome(moatFor('postgres://u@/x?host=/run', through()))).toMatch(/^config: A Unix socket/);
    expect(await outcome(moatFor('sqlserver://u@localhost/x?instance=A', through()))).toMatch(/^config: .*UDP/);
    const config = { sources: { s: { url: db.url, ssh: through() } } };
    const moat = createMoat({ config, drivers: [{ ...postgres, takesTunnel: undefined }] });
    expect(await outcome(moat)).toMatch(/^config: .*cannot connect through/);
  });
});

describe('on fake servers', () => {
  const tls = () => ({ cert: readFileSync(certificates.cert), key: readFileSync(certificates.key) });

  test.each([false, true])("SQL Server's client goes through it and checks the name (strict: %s)", async (strict) => {
    const server = await startFakeServer(() => result([['id', cell.int(1)]]), { tls: tls(), strict });
    onTestFinished(server.close);
    const relay = await before(bastion.port);
    async function rowsFrom(host: string) {
      const query = `sslmode=verify-full&sslrootcert=${certificates.ca}${strict ? '&encrypt=strict' : ''}`;
      const moat = await moatFor(`sqlserver://u:secret@${host}:${server.port}/shop?${query}`, through({}, relay));
      const rows = [];
      const sink = { columns() {}, warn() {}, row: (row) => rows.push(row) > 0 };
      const statement = { sql: 'SELECT 1', params: [], maxRows: 9, maxRowBytes: 1e6, timeoutMs: 9000, searchPath: [] };
      await moat
        .ownerSession()
        .source()
        .use((database, signal) => database.run(statement, sink, signal));
      return rows;
    }
    expect(await rowsFrom('localhost')).toEqual([[1]]);
    expect(relay.count()).toBe(1);
    await expect(rowsFrom('127.0.0.1')).rejects.toThrow(/another host name/);
  });

  test("Oracle's client goes through it, and sends its greeting only to the name on the certificate", async () => {
    const greetings = [];
    const hear = (socket) =>
      socket.on('error', () => {}).once('data', (data) => greetings.push(String(data)) && socket.destroy());
    const secure = createTlsServer(tls(), hear).listen(0, '127.0.0.1');
    onTestFinished(() => void secure.close());
    await once(secure, 'listening');
    const files = `sslrootcert=${certificates.ca}&sslcert=${certificates.cert}&sslkey=${certificates.key}`;
    const relay = await before(bastion.port);
    async function isGreeted(address: string, query: string) {
      greetings.length = 0;
      await outcome(moatFor(`oracle://u:p@${address}/shop?${query}`, through({}, relay)), 'SELECT 1 FROM dual');
      return greetings.length > 0;
    }
    expect(await isGreeted(`localhost:${(await listen(hear)).port}`, 'sslmode=disable')).toBe(true);
    expect(await isGreeted(`localhost:${secure.address().port}`, `sslmode=verify-full&${files}`)).toBe(true);
    expect(await isGreeted(`127.0.0.1:${secure.address().port}`, `sslmode=verify-full&${files}`)).toBe(false);
    expect(relay.count()).toBe(3);
  });

  test("Oracle's client is kept from following a redirect out of the tunnel", async () => {
    let visits = 0;
    const elsewhere = await listen((socket) => socket.once('data', () => ++visits && socket.destroy()));
    const address = Buffer.from(`(ADDRESS=(PROTOCOL=TCP)(HOST=127.0.0.1)(PORT=${elsewhere.port}))`);
    const redirect = Buffer.concat([
      Buffer.from([0, 10 + address.length, 0, 0, 5, 0, 0, 0, 0, address.length]),
      address,
    ]);
    const { port } = await listen((socket) => socket.once('data', () => socket.write(redirect)));
    const attempt = (ssh?: object) =>
      outcome(moatFor(`oracle://u:p@127.0.0.1:${port}/shop`, ssh), 'SELECT 1 FROM dual');
    expect(await attempt(through())).toMatch(/^config: The Oracle listener redirects/);
    expect(visits).toBe(0);
    await attempt(undefined);
    expect(visits).toBe(1);
  });
});
