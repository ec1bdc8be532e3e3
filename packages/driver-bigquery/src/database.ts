import {
  BIGQUERY_SCAN_BYTES,
  type Catalog,
  type CatalogRequest,
  type Database,
  type Limits,
  Pool,
  type RowSink,
  type Statement,
  useLiveSession,
} from '@sqlmoat/core/driver';
import type { Config } from './config.js';
import { Connection } from './connection.js';
import { introspect } from './introspect.js';
import { check, QueryJob } from './jobs.js';
import { writeRights } from './privileges.js';

const IDLE_MS = 10 * 60_000;

/** A BigQuery project. */
export class BigQueryDatabase implements Database {
  readonly #config: Config;
  readonly #scanBytes: number;
  readonly #pool: Pool<Connection>;

  constructor(config: Config, limits: Limits) {
    this.#config = config;
    this.#scanBytes = limits.scan_bytes ?? BIGQUERY_SCAN_BYTES;
    this.#pool = new Pool({ connect: (signal) => Connection.open(config, signal), idleMs: IDLE_MS });
  }

  run(statement: Statement, sink: RowSink, signal: AbortSignal): Promise<void> {
    return useLiveSession(this.#pool, signal, async (connection) => {
      const checked = await check(connection, this.#config, statement, signal);
      await new QueryJob(connection, this.#config, checked).run(statement, this.#scanBytes, sink, signal);
    });
  }

  /** BigQuery has a plan only for a job that has run, so this gives the dry run's estimate. */
  explain(statement: Statement, sink: RowSink, signal: AbortSignal): Promise<void> {
    return useLiveSession(this.#pool, signal, async (connection) => {
      const { bytes } = await check(connection, this.#config, statement, signal);
      sink.columns([
        { name: 'estimated_bytes', type: 'INT64' },
        { name: 'allowed_bytes', type: 'INT64' },
      ]);
      sink.row([bytes ?? null, this.#scanBytes]);
    });
  }

  introspect(request: CatalogRequest, signal: AbortSignal): Promise<Catalog> {
    return useLiveSession(this.#pool, signal, (connection) => introspect(connection, this.#config, request, signal));
  }

  writeRights(signal: AbortSignal): Promise<readonly string[]> {
    return useLiveSession(this.#pool, signal, (connection) => writeRights(connection, this.#config, signal));
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
