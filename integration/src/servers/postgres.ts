import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { makeCertificates } from '../certificates.js';
import { startContainer } from '../container.js';
import { changeUrl, type Engine, type Server, type Session, Unavailable } from '../engine.js';
import { CACHE, condaProgram, findProgram, freePort, isRoot, launch, run, unprivileged } from '../native.js';
import { RELEASE, releaseProgram } from '../releases.js';

/** Commits stay synchronous, or VACUUM would mark a fresh page all-visible only by chance, and twins would plan apart. */
const SETTINGS = ['fsync=off', 'full_page_writes=off', 'max_connections=200', 'jit=off'];
const DEBIAN = '/usr/lib/postgresql';

/** PostgreSQL from its image, from conda-forge, or as the system installed it. */
export const postgres: Engine = {
  required: true,

  container() {
    const password = randomUUID();
    return startContainer({
      image: 'postgres:18',
      port: 5432,
      environment: { POSTGRES_PASSWORD: password },
      command: flags(SETTINGS),
      ready: [/ready to accept connections/, 2],
      url: (host, port) => `postgres://postgres:${password}@${host}:${port}/postgres`,
    });
  },

  async native(dir) {
    const program = await serverProgram();
    const password = randomUUID();
    writeFileSync(join(dir, 'password'), password);
    const tls = await makeCertificates(dir);
    const options = unprivileged(dir);
    const initdb = '-D data -U postgres --pwfile=password -A scram-sha-256 -E UTF8 --locale=C --no-sync';
    await run(join(dirname(program), 'initdb'), initdb.split(' '), options);
    // In the file, so that a benchmark can change one with ALTER SYSTEM.
    appendFileSync(join(dir, 'data', 'postgresql.conf'), `${SETTINGS.join('\n')}\n`);
    const port = await freePort();
    const url = `postgres://postgres:${password}@127.0.0.1:${port}/postgres`;
    const settings = [
      ...['listen_addresses=127.0.0.1', `port=${port}`, `unix_socket_directories=${dir}`, 'timezone=UTC'],
      ...(tls ? ['ssl=on', `ssl_cert_file=${tls.cert}`, `ssl_key_file=${tls.key}`] : []),
    ];
    const stop = await launch({
      program,
      args: ['-D', 'data', ...flags(settings)],
      options,
      ready: () => runOnce(url, 'SELECT 1'),
      stopSignal: 'SIGQUIT',
    });
    for (const extension of RELEASE?.extensions ?? [])
      await runOnce(changeUrl(url, { path: 'template1' }), `CREATE EXTENSION ${extension}`);
    return { url, caFile: tls?.ca, socket: join(dir, `.s.PGSQL.${port}`), stop };
  },

  // Version 12 has no DROP DATABASE … WITH (FORCE).
  createDatabase: (server, name) =>
    createDatabase(server, name, [
      `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`,
      `DROP DATABASE ${name}`,
    ]),
};

/** A cluster of the user's own. Without one, the tests of the Redshift driver ask for PostgreSQL. */
export const redshift: Engine = {
  required: false,
  createDatabase: (server, name) => createDatabase(server, name, [`DROP DATABASE ${name}`]),
};

async function createDatabase(server: Server, name: string, drop: readonly string[]): Promise<Session> {
  await runOnce(server.url, `CREATE DATABASE ${name}`);
  const url = changeUrl(server.url, { path: name });
  const client = await connect(url);
  return {
    url,
    admin: async (text) => [await client.query({ text, rowMode: 'array' })].flat().at(-1)?.rows ?? [],
    async drop() {
      await client.end();
      await runOnce(server.url, ...drop);
    },
  };
}

async function serverProgram(): Promise<string> {
  // PostgreSQL refuses to run as root, and no other user can read root's home.
  const cache = isRoot ? '/var/cache/sqlmoat' : CACHE;
  if (RELEASE) return releaseProgram(RELEASE, cache, 'postgres');
  const prefix = join(cache, 'postgres');
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const program = (await condaProgram(prefix, 'postgres', ['postgresql'])) ?? findProgram('postgres', debian.reverse());
  if (!program) throw new Unavailable('install Docker, micromamba or PostgreSQL');
  return program;
}

function flags(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, application_name: 'test-admin' }).on('error', () => {});
  await client.connect();
  return client;
}

async function runOnce(url: string, ...statements: string[]): Promise<void> {
  const client = await connect(url);
  try {
    for (const sql of statements) await client.query(sql);
  } finally {
    await client.end();
  }
}
