import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DatabaseSync } from '@photostructure/sqlite';
import type { Driver } from '@sqlmoat/core/driver';
import { openUngated } from '@sqlmoat/core/testing';
import { afterAll, afterEach, beforeAll, onTestFinished } from 'vitest';
import { makeCertificates } from '../../src/certificates.js';
import { stayOnLoopback } from './loopback.js';
import { addVendorFunctions, asSqlite } from './vendor-functions.js';

export interface Request {
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status?: number;
  body: object | Buffer | string;
}

/** Rows in the service's wire form. `slow` never finishes, and `count` repeats the first row. */
export interface Answer {
  columns?: { name: string; type: string; [more: string]: unknown }[];
  rows?: unknown[][];
  count?: number;
  slow?: boolean;
  /** The service's own code and text. */
  error?: [string, string];
}

export type Script = [RegExp | string, Answer | ((sql: string) => Answer)][];

/** Text columns from objects, as the services' catalog queries give them. */
export function table(...records: Record<string, unknown>[]): Answer {
  const names = [...new Set(records.flatMap(Object.keys))];
  return {
    columns: names.map((name) => ({ name, type: 'text' })),
    rows: records.map((record) => names.map((name) => (record[name] == null ? null : String(record[name])))),
  };
}

export function slice({ rows = [], count }: Answer, start: number, end: number) {
  if (count === undefined) return rows.slice(start, end);
  return Array.from({ length: Math.max(Math.min(end, count) - start, 0) }, () => rows[0]);
}

/**
 * Speaks a service's protocol on loopback. Statements in its script get their scripted answer; the rest run on SQLite,
 * writes included. It shows that a driver uses the protocol as documented, not how the service itself behaves.
 */
export abstract class FakeServer {
  readonly requests: Request[] = [];
  readonly statements: string[] = [];
  /** Answers for one test, ahead of the lasting ones. */
  script: Script = [];
  /** Each is used up by the first request that matches it. `lose` handles the request, then drops the socket. */
  faults: { when(request: Request): boolean; reply: Reply | 'lose' }[] = [];
  port = 0;
  protected abstract readonly lasting: Script;
  protected abstract readonly errorCodes: Record<'column' | 'table' | 'syntax', [string, string]>;
  readonly #sqlite = new DatabaseSync(':memory:');
  readonly #servers: Server[] = [];

  protected abstract handle(request: Request): Reply | Promise<Reply>;

  constructor() {
    this.#sqlite.exec("ATTACH ':memory:' AS sales");
    addVendorFunctions(this.#sqlite);
    stayOnLoopback();
    beforeAll(async () => {
      this.port = await this.#listen(createServer());
    });
    afterEach(() => {
      this.script = [];
      this.faults = [];
      this.requests.length = 0;
      this.statements.length = 0;
    });
    afterAll(() => {
      for (const server of this.#servers) server.close().closeAllConnections();
    });
  }

  /** Also listens with TLS, under a certificate for `localhost`. Gives nothing where there is no openssl. */
  async withTls() {
    const dir = mkdtempSync(join(tmpdir(), 'sqlmoat-tls-'));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    const files = await makeCertificates(dir);
    if (!files) return undefined;
    const server = createTlsServer({ cert: readFileSync(files.cert), key: readFileSync(files.key) });
    return { ca: files.ca, port: await this.#listen(server) };
  }

  admin = async (sql: string) => this.#run(sql, []).rows;

  protected answer(sql: string, params: unknown[] = [], compileOnly = false): Answer {
    const [, scripted] =
      [...this.script, ...this.lasting].find(([key]) =>
        typeof key === 'string' ? sql.includes(key) : key.test(sql),
      ) ?? [];
    if (scripted) return typeof scripted === 'function' ? scripted(sql) : scripted;
    try {
      const { columns, rows } = this.#run(sql, params, compileOnly);
      return { columns, rows: rows.map((row) => row.map((value) => (value === null ? null : String(value)))) };
    } catch (error) {
      const { column, table, syntax } = this.errorCodes;
      return { error: /no such column/.test(`${error}`) ? column : /no such table/.test(`${error}`) ? table : syntax };
    }
  }

  #run(sql: string, params, compileOnly = false) {
    // SQLite has no third part to a name.
    const statement = this.#sqlite.prepare(asSqlite(sql).replace(/(["`])shop\1\./gi, ''));
    statement.setReturnArrays(true);
    const rows = (compileOnly ? [] : statement.all(...params)) as unknown[][];
    const columns = statement.columns().map(({ name }, index) => ({
      name,
      type: typeof rows[0]?.[index] === 'number' ? 'integer' : 'text',
    }));
    return { columns, rows };
  }

  async #listen(server: Server) {
    server.on('request', async (incoming, response) => {
      const body = await buffer(incoming).catch(() => undefined);
      if (!body) return;
      const request = { url: new URL(incoming.url ?? '', 'http://localhost'), headers: incoming.headers, body };
      this.requests.push(request);
      const at = this.faults.findIndex(({ when }) => when(request));
      const fault = at < 0 ? undefined : this.faults.splice(at, 1)[0].reply;
      const reply = typeof fault === 'object' ? fault : await this.handle(request);
      if (fault === 'lose') return incoming.socket.destroy();
      const raw = typeof reply.body === 'string' || Buffer.isBuffer(reply.body);
      response.writeHead(reply.status ?? 200, {
        'Content-Type': raw ? 'application/octet-stream' : 'application/json',
      });
      response.end(raw ? reply.body : JSON.stringify(reply.body));
    });
    this.#servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as { port: number }).port;
  }
}

/** Opens a driver with no gates, until the test ends. */
export function open(driver: Driver, url: string, more: Partial<Parameters<typeof openUngated>[1]> = {}) {
  const source = openUngated(driver, { url, ...more });
  onTestFinished(() => source.close());
  return source;
}
