import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { DatabaseSync } from '@photostructure/sqlite';
import { type Config, createMoat, type Moat, type Value } from '@sqlmoat/core';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { type ServiceOptions, startService } from '@sqlmoat/service';
import { AuditLog, openState, pseudonymKey } from '@sqlmoat/store';
import { afterAll, vi } from 'vitest';
import { localTables } from '../../store/src/local-state.js';
import { newToken, storeToken } from '../../store/src/tokens.js';

export const BIN = fileURLToPath(new URL('../bin/sqlmoat.js', import.meta.url));

/** Runs until it is cancelled. */
export const ENDLESS = 'WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';

export const SHOP_SQL = `
  CREATE TABLE customers (id integer PRIMARY KEY, tenant_id integer NOT NULL, name text, email text, secret text);
  CREATE TABLE orders (
    id integer PRIMARY KEY, tenant_id integer NOT NULL, customer_id integer REFERENCES customers (id), total integer);
  CREATE TABLE payroll (id integer PRIMARY KEY, salary integer);
  INSERT INTO customers VALUES
    (1, 1, 'Customer 1', 'user1@example.com', 's1'), (2, 1, 'Customer 2', 'user2@example.com', 's2'),
    (3, 2, 'Customer 3', 'user3@example.com', 's3');
  INSERT INTO orders VALUES (1, 1, 1, 10), (2, 1, 1, 20), (3, 1, 2, 30), (4, 2, 3, 400);
  INSERT INTO payroll VALUES (1, 50000);`;

/** A config for `SHOP_SQL`, with the tenants `acme` and `globex`. */
export function shopConfig(extra: Partial<Config> = {}, source: object = {}): Config {
  const filter = 'tenant_id = :tenant_id';
  const tables = {
    customers: { filter, columns: { email: { mask: 'email' }, secret: { hidden: true } } },
    orders: { filter },
  } as const;
  return {
    version: 1,
    sources: { shop: { url: 'sqlite:shop.db', tables, ...source } },
    principals: { acme: { attributes: { tenant_id: 1 } }, globex: { attributes: { tenant_id: 2 } } },
    ...extra,
  };
}

/** Waits for a condition, for as long as a loaded machine may need. */
export function until<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 30_000, interval: 25 });
}

/** `via` is a command that runs the rest of its arguments. */
type RunOptions = { input?: string; env?: Record<string, string>; via?: string[] };

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** A folder with a SQLite shop, its own state folder and perhaps a config. Whatever it starts ends with the file. */
export function sandbox(config?: object) {
  const dir = mkdtempSync(join(tmpdir(), 'sqlmoat-test-'));
  const home = join(dir, 'home');
  const env = { PATH: process.env.PATH ?? '', HOME: dir, SQLMOAT_HOME: home, NODE_DISABLE_COMPILE_CACHE: '1' };
  const audit = new AuditLog(home);
  const state = openState({ home });
  const tokenTable = localTables(home).tokens;
  cleanUps.push(async () => {
    audit.close();
    tokenTable.close();
    await state.close();
    rmSync(dir, { recursive: true, force: true });
  });

  const box = {
    dir,
    home,
    env,
    audit,
    state,
    tokens: state.tokens,
    configPath: join(dir, 'sqlmoat.yaml'),

    write(name: string, content: string | Uint8Array) {
      const path = join(dir, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(`${path}.draft`, content);
      renameSync(`${path}.draft`, path);
      return path;
    },
    configure: (value: object) => box.write('sqlmoat.yaml', JSON.stringify(value, null, 2)),
    database(name: string, sql: string) {
      const database = new DatabaseSync(join(dir, name));
      database.exec(sql);
      database.close();
    },
    /** An agent token, or with null an admin token. */
    token(principal: string | null) {
      const made = newToken({ name: principal ?? 'operator', principal });
      // With no lock to wait for, the row is written before this returns.
      void storeToken(tokenTable, made);
      return made.token;
    },

    /** Starts the CLI. `output` grows as it prints. */
    start(args: string[], options: RunOptions = {}) {
      const [program, ...rest] = [...(options.via ?? []), process.execPath, BIN, ...args];
      const child: ChildProcessWithoutNullStreams = spawn(program, rest, {
        cwd: dir,
        env: { ...env, ...options.env },
      });
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr'] as const) {
        child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
      }
      child.stdin.on('error', () => {});
      const done = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
      cleanUps.push(() => child.kill() && done);
      return { child, output, done };
    },
    run(args: string[], options: RunOptions = {}) {
      const { child, done } = box.start(args, options);
      child.stdin.end(options.input ?? '');
      return done;
    },
    /** Runs the CLI with `--format json`, and reads the one stream that it printed on. */
    async json(args: string[], options: RunOptions = {}) {
      const result = await box.run([...args, '--format', 'json'], options);
      if (result.stdout && result.stderr) throw new Error(`Both streams were used: ${result.stderr}`);
      return { ...result, value: JSON.parse(result.stdout || result.stderr) };
    },

    /** The SDK's client on `sqlmoat mcp`. */
    async mcp(args: string[] = [], extraEnv: Record<string, string> = {}) {
      const launch = { command: process.execPath, args: [BIN, 'mcp', ...args], cwd: dir };
      return connect(new StdioClientTransport({ ...launch, env: { ...env, ...extraEnv } }));
    },

    /** `sqlmoat serve`, as a process. */
    async serve(args: string[] = [], options: RunOptions = {}) {
      const started = box.start(['serve', '--port', '0', ...args], options);
      const url = await until(() => {
        const found = /http:\S+/.exec(started.output.stdout)?.[0];
        if (!found) throw new Error(`The service has not started. ${started.output.stderr}`);
        return found;
      });
      return { ...started, ...endpoints(url) };
    },

    /** The library, on the sandbox's config and state. */
    async moat(drivers = [sqlite]) {
      const moat = await createMoat({ config: box.configPath, drivers, audit, pseudonymKey: pseudonymKey(home) });
      cleanUps.push(() => moat.close());
      return moat;
    },

    /** Every way in, as `acme`, under the name that the audit log gives it. Each takes the arguments of `execute_sql`. */
    async routes(drivers = [sqlite]) {
      const token = box.token('acme');
      const [moat, service, stdio] = await Promise.all([box.moat(drivers), box.serve(), box.mcp(['--as', 'acme'])]);
      const [http, bridge] = await Promise.all([
        service.mcp(token),
        sandbox().mcp(['--connect', service.url], { SQLMOAT_TOKEN: token }),
      ]);
      const batch = box.start(['query', '--as', 'acme', '--batch']).child;
      const answers = createInterface(batch.stdout)[Symbol.asyncIterator]();
      const routes: [
        name: string,
        route: string,
        send: (request: { sql: string; params?: Value[] }) => Promise<unknown>,
      ][] = [
        ['library', 'library', ({ sql, params }) => moat.query(sql, { params, principal: 'acme' })],
        [
          'cli',
          'cli',
          async (request) => {
            batch.stdin.write(`${JSON.stringify(request)}\n`);
            return JSON.parse((await answers.next()).value);
          },
        ],
        ['stdio', 'stdio', (request) => stdio.call('execute_sql', request)],
        ['/mcp', 'mcp_http', (request) => http.call('execute_sql', request)],
        ['bridge', 'mcp_http', (request) => bridge.call('execute_sql', request)],
        ['/v1/query', 'http', async (body) => (await service.http('/v1/query', { token, body })).json],
      ];
      return { service, routes };
    },

    /** The service, in this process. */
    async service(options: Partial<ServiceOptions> = {}, moat?: Moat) {
      const log: string[] = [];
      const service = await startService(moat ?? (await box.moat()), {
        port: 0,
        home,
        audit,
        log: (line) => log.push(line),
        ...options,
      });
      cleanUps.push(() => service.close());
      return { ...service, ...endpoints(service.url), log };
    },
  };
  box.database('shop.db', SHOP_SQL);
  if (config) box.configure(config);
  return box;
}

type HttpOptions = {
  localAddress?: string;
  token?: string;
  body?: unknown;
  method?: string;
  headers?: object;
  signal?: AbortSignal;
};

function endpoints(url: string) {
  /** Unlike fetch, this can set any header. */
  async function http(path: string, { token, body, method, headers, signal, localAddress }: HttpOptions = {}) {
    const outgoing = request(url + path, {
      method: method ?? (body === undefined ? 'GET' : 'POST'),
      agent: false,
      localAddress,
      signal,
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
    }).on('error', () => {});
    outgoing.end(typeof body === 'string' ? body : JSON.stringify(body));
    const [response] = await once(outgoing, 'response');
    const raw = await text(response);
    const json = /json/.test(response.headers['content-type']) ? JSON.parse(raw) : undefined;
    return { status: response.statusCode as number, headers: response.headers, text: raw, json };
  }
  return {
    url,
    http,
    query: (token: string, sql: string, signal?: AbortSignal) => http('/v1/query', { token, body: { sql }, signal }),
    /** The SDK's HTTP client. */
    mcp(token: string, path = '/mcp') {
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      return connect(new StreamableHTTPClientTransport(new URL(url + path), { requestInit }));
    },
    metric: async (name: string) => Number(new RegExp(`^${name} (.*)`, 'm').exec((await http('/metrics')).text)?.[1]),
    /** Waits until this many calls are running or queued. */
    inFlight: (count: number) =>
      until(async () => {
        const line = `\nsqlmoat_calls_in_flight ${count}\n`;
        if (!(await http('/metrics')).text.includes(line)) throw new Error(`Still waiting for${line}`);
      }),
  };
}

async function connect(transport: StdioClientTransport | StreamableHTTPClientTransport) {
  const client = new Client({ name: 'test', version: '1' });
  cleanUps.push(() => client.close());
  await client.connect(transport);
  return {
    client,
    tools: async () => (await client.listTools()).tools,
    /** A tool's answer, once its MCP wrapping has been checked. */
    async call(name: string, args?: object, signal?: AbortSignal) {
      const { content, isError } = await client.callTool({ name, arguments: args && { ...args } }, undefined, {
        signal,
      });
      const [block, extra] = content as { text: string }[];
      const answer = JSON.parse(block.text);
      if (extra || block.text !== JSON.stringify(answer)) throw new Error('Not one block of compact JSON.');
      if ('status' in answer && Boolean(isError) !== (answer.status !== 'ok')) throw new Error('isError is wrong.');
      return answer;
    },
  };
}
