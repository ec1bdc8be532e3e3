import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Connection, createConnection } from 'mysql2/promise';
import { makeCertificates } from '../certificates.js';
import { startContainer } from '../container.js';
import { changeUrl, type Engine, type Server, type Session, type StartedServer, Unavailable } from '../engine.js';
import { CACHE, condaProgram, findProgram, freePort, isRoot, launch, run } from '../native.js';
import { RELEASE, releaseProgram } from '../releases.js';

const SETTINGS = [
  '--skip-log-bin',
  '--performance-schema=ON',
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-doublewrite=0',
  '--max-allowed-packet=1G',
  '--max-connections=200',
  '--character-set-server=utf8mb4',
  '--default-time-zone=+00:00',
];

/** MySQL from its image, from conda-forge, or as the system installed it. */
export const mysql: Engine = {
  required: true,
  container: () => container('mysql', 'mysql:9'),
  async native(dir) {
    const program = RELEASE
      ? await releaseProgram(RELEASE, CACHE, 'mysqld')
      : ((await condaProgram(join(CACHE, 'mysql'), 'mysqld', ['mysql-server'])) ?? (await systemMysql()));
    if (!program) throw new Unavailable('install Docker, micromamba or MySQL');
    // A version that lacks a `loose` option ignores it.
    const own = ['--loose-innodb-redo-log-capacity=32M', '--innodb-flush-method=nosync', '--loose-mysqlx=OFF'];
    await run(program, [...location(dir), ...own, '--initialize-insecure']);
    return start('mysql', program, dir, own);
  },
  createDatabase,
};

/** MariaDB from its image, or as the system installed it. */
export const mariadb: Engine = {
  required: true,
  container: () => container('mariadb', 'mariadb:11'),
  async native(dir) {
    const [program, install] = [findProgram('mariadbd'), findProgram('mariadb-install-db')];
    if (!program || !install) throw new Unavailable("install Docker or MariaDB (Debian's mariadb-server-core)");
    const own = ['--innodb-log-file-size=16M'];
    await run(install, [...location(dir), ...own, '--skip-test-db', '--auth-root-authentication-method=normal']);
    return start('mariadb', program, dir, own);
  },
  createDatabase,
};

/** MariaDB also installs a program called `mysqld`. */
async function systemMysql(): Promise<string | undefined> {
  const program = findProgram('mysqld');
  return program && !(await run(program, ['--version'])).stdout.includes('MariaDB') ? program : undefined;
}

function container(scheme: string, image: string): Promise<StartedServer> {
  const password = randomUUID();
  return startContainer({
    image,
    port: 3306,
    environment: { MYSQL_ROOT_PASSWORD: password },
    command: SETTINGS,
    ready: [/port: 3306 /, 1],
    url: (host, port) => `${scheme}://root:${password}@${host}:${port}/`,
  });
}

function location(dir: string): string[] {
  return ['--no-defaults', `--datadir=${join(dir, 'data')}`, `--tmpdir=${dir}`, ...(isRoot ? ['--user=root'] : [])];
}

async function start(scheme: string, program: string, dir: string, own: readonly string[]): Promise<StartedServer> {
  const [password, port, tls] = [randomUUID(), await freePort(), await makeCertificates(dir)];
  const [socket, init] = [join(dir, 'socket'), join(dir, 'init.sql')];
  const logins = [
    "DROP USER IF EXISTS root@localhost, root@'127.0.0.1', root@'::1';",
    `CREATE USER root@'%' IDENTIFIED BY '${password}';`,
    "GRANT ALL ON *.* TO root@'%' WITH GRANT OPTION;",
  ];
  writeFileSync(init, logins.join('\n'));
  const url = `${scheme}://root:${password}@127.0.0.1:${port}/`;
  const args = [
    ...[...location(dir), ...SETTINGS, ...own, `--init-file=${init}`],
    ...['--bind-address=127.0.0.1', '--skip-name-resolve', `--port=${port}`, `--socket=${socket}`],
    ...(tls ? [`--ssl-cert=${tls.cert}`, `--ssl-key=${tls.key}`] : []),
  ];
  const stop = await launch({ program, args, ready: async () => (await connect(url)).end() });
  return { url, caFile: tls?.ca, socket, stop };
}

async function createDatabase(server: Server, name: string): Promise<Session> {
  const connection = await connect(server.url);
  await connection.query(`CREATE DATABASE ${name}; USE ${name}`);
  return {
    url: changeUrl(server.url, { path: name }),
    async admin(sql) {
      const [result, fields] = await connection.query(sql);
      // A script has one entry per statement, each a list of fields or nothing.
      const script = fields?.some((entry) => !entry || Array.isArray(entry));
      const last: unknown = script && Array.isArray(result) ? result.at(-1) : result;
      return Array.isArray(last) ? last : [];
    },
    async drop() {
      await connection.query(`DROP DATABASE IF EXISTS ${name}`).finally(() => connection.end());
    },
  };
}

async function connect(url: string): Promise<Connection> {
  const { hostname, port, username, password } = new URL(url);
  const options = {
    host: hostname,
    port: Number(port || 3306),
    user: decodeURIComponent(username),
    password: decodeURIComponent(password),
    ...{ multipleStatements: true, rowsAsArray: true, dateStrings: true, supportBigNumbers: true },
  };
  return createConnection({ ...options, ssl: { rejectUnauthorized: false } }).catch((error) => {
    if (error.code !== 'HANDSHAKE_NO_SSL_SUPPORT') throw error;
    return createConnection(options);
  });
}
