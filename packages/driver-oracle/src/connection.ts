import { abortable, type RowSink, type Statement, succeedsWithin, type Value } from '@sqlmoat/core/driver';
import type { BindParameters, ConnectionAttributes, Connection as Session } from 'oracledb';
import type { Config } from './config.js';
import { readDatesExactly } from './dates.js';
import { throughDoorway } from './doorway.js';
import { loginFailure } from './errors.js';
import { type Column, fetchType, RowReader } from './values.js';

/** The client's module. */
export type Client = typeof import('oracledb');

const PINNED = [
  // The client would set the zone of this process.
  "TIME_ZONE = '+00:00'",
  // The guard counts on an ISO string being read as a date or a time.
  "NLS_CALENDAR = 'GREGORIAN'",
  "NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS'",
  "NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'",
  "NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF TZH:TZM'",
];

/** Parameters by position or by name. */
export type Binds = Value[] | Record<string, Value>;

const BATCH_ROWS = 200;
const BREAK_EVERY_MS = 250;
const CLEAN_UP_MS = 3000;

/** A function that the owner allowed can leave values in its package's variables. */
const RESET = 'BEGIN ROLLBACK; SYS.DBMS_SESSION.MODIFY_PACKAGE_STATE(SYS.DBMS_SESSION.REINITIALIZE); END;';

/** One session. */
export class Connection {
  readonly #client: Client;
  readonly #session: Session;
  #spoilt = false;
  /** The schema that was set for bare function names, if any. */
  #schema: string | undefined;

  private constructor(client: Client, session: Session) {
    this.#client = client;
    this.#session = session;
  }

  static async open(config: Config, signal: AbortSignal): Promise<Connection> {
    const { tunnel, listener } = config;
    if (!tunnel) return Connection.#logIn(config.options(), signal);
    return throughDoorway(tunnel, listener, signal, (doorway) => Connection.#logIn(config.options(doorway), signal));
  }

  static async #logIn(pending: Promise<ConnectionAttributes>, signal: AbortSignal): Promise<Connection> {
    const [{ default: client }, options] = await Promise.all([import('oracledb'), pending]);
    const opening = client.getConnection(options).then(async (session) => {
      const connection = new Connection(client, session);
      readDatesExactly(session);
      session.module = 'sqlmoat';
      try {
        await connection.execute(`ALTER SESSION SET ${PINNED.join(' ')}`);
        signal.throwIfAborted();
        return connection;
      } catch (error) {
        void connection.close();
        throw error;
      }
    });
    return abortable(opening, signal).catch((error) => {
      throw loginFailure(error);
    });
  }

  get usable(): boolean {
    return !this.#spoilt && this.#session.isHealthy();
  }

  /** Runs one call's statements, breaking into them if the signal aborts, and then rolls back. */
  async within<T>(signal: AbortSignal, timeoutMs: number, work: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const interrupt = (): void => void this.#session.break().catch(() => {});
    const abort = (): void => {
      // A break is lost if it comes between two round trips, and a late one must never hit another call.
      this.#spoilt = true;
      timer = setInterval(interrupt, BREAK_EVERY_MS).unref();
      interrupt();
    };
    signal.addEventListener('abort', abort);
    try {
      this.#session.callTimeout = Math.ceil(timeoutMs);
      return await work();
    } finally {
      signal.removeEventListener('abort', abort);
      clearInterval(timer);
      this.#spoilt ||= !(await succeedsWithin(CLEAN_UP_MS, this.execute(RESET)));
    }
  }

  /** Makes bare function names resolve in a schema. */
  async useSchema(schema: string | undefined): Promise<void> {
    if (schema === undefined || schema === this.#schema) return;
    await this.execute(`ALTER SESSION SET CURRENT_SCHEMA = "${schema.replaceAll('"', '""')}"`);
    this.#schema = schema;
  }

  async execute(sql: string, binds: Binds = []): Promise<void> {
    await this.#session.execute(sql, binds as BindParameters, { autoCommit: false });
  }

  /** Streams a query's rows. The server does no more work than each fetch asks for. */
  async stream(
    sql: string,
    binds: Binds,
    { maxRows, maxRowBytes }: Pick<Statement, 'maxRows' | 'maxRowBytes'>,
    sink: RowSink,
    signal: AbortSignal,
  ): Promise<void> {
    signal.throwIfAborted();
    const batch = Math.min(maxRows, BATCH_ROWS);
    let columns: readonly Column[] = [];
    const { resultSet } = await this.#session.execute<unknown[]>(sql, binds as BindParameters, {
      autoCommit: false,
      resultSet: true,
      outFormat: this.#client.OUT_FORMAT_ARRAY,
      prefetchRows: batch,
      fetchArraySize: batch,
      dbObjectAsPojo: true,
      fetchTypeHandler: (column, all) => {
        // The result's own list has duplicate names changed.
        columns = all;
        const type = fetchType(this.#client, column);
        return type && { type };
      },
    });
    if (!resultSet) throw new Error('The statement gave no result.');
    try {
      const reader = new RowReader(this.#client, columns, sink, maxRowBytes);
      sink.columns(columns.map(({ name, dbTypeName = '' }) => ({ name, type: dbTypeName })));
      for (;;) {
        signal.throwIfAborted();
        const rows = await resultSet.getRows(batch);
        for (const row of rows) if (!sink.row(await reader.read(row))) return;
        if (rows.length < batch) return;
      }
    } finally {
      await resultSet.close().catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.#spoilt = true;
    await succeedsWithin(CLEAN_UP_MS, this.#session.close());
  }
}
