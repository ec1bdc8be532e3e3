import { abortable, EngineFault, rowTooLarge, type Value } from '@sqlmoat/core/driver';
import type { ConnectionPool, ISqlType, Transaction } from 'mssql';
import type { Connection as Wire } from 'tedious';
import type { Config } from './config.js';
import { isUnavailable } from './errors.js';
import { readExactly } from './exact.js';
import { parameterNames } from './statement.js';
import { guardLogin } from './tls.js';
import type { ClientColumn } from './values.js';

type Client = typeof import('mssql');

/** Text to send, with the values for its placeholders. */
export interface Command {
  readonly sql: string;
  readonly params?: readonly Value[];
  /** Sends it outside `sp_executesql`, which undoes a SET when it returns. */
  readonly batch?: boolean;
  readonly maxRowBytes?: number;
}

/** Receives each result set of a command. A method that throws, or `row` returning false, cancels the command. */
export interface Listener {
  columns(columns: readonly ClientColumn[]): void;
  row(row: unknown[]): boolean;
}

const CLEAN_UP_MS = 3000;

/** One session. The client opens connections only through a pool, so each session has a pool of one. */
export class Connection {
  readonly #client: Client;
  readonly #pool: ConnectionPool;
  #wire: Wire | undefined;
  #transaction: Transaction | undefined;
  #lastError = '';
  #ended = false;

  private constructor(client: Client, config: Config, options: import('mssql').config) {
    this.#client = client;
    const beforeConnect = (wire: Wire): void => {
      this.#wire = wire;
      // The client drops the number of an error at login, and so reports each as a wrong password.
      wire.on('errorMessage', ({ number }) => (this.#lastError = String(number)));
      if (!config.strict) guardLogin(wire, config);
      readExactly(wire);
    };
    this.#pool = new client.ConnectionPool({ ...options, beforeConnect }).on('error', () => void this.close());
  }

  static async open(config: Config, signal: AbortSignal): Promise<Connection> {
    const [{ default: client }, options] = await Promise.all([import('mssql'), config.options()]);
    const { tunnel } = config;
    // The first is opened here, since the client would put its own words in place of the tunnel's.
    const unused = tunnel ? [await tunnel.connect(config.host, config.port, signal)] : [];
    // A gateway, such as Azure's, may send the client on to another server.
    const connector = tunnel && (async ({ host, port } = config) => unused.pop() ?? tunnel.connect(host, port, signal));
    const connection = new Connection(client, config, { ...options, options: { ...options.options, connector } });
    await connection
      .#orClose(signal, () => connection.#pool.connect())
      .catch((error) => {
        const code = connection.#lastError;
        throw error?.code === 'ELOGIN' && isUnavailable(code) ? new EngineFault(code, error.message) : error;
      })
      .finally(() => unused.pop()?.destroy());
    return connection;
  }

  get usable(): boolean {
    return !this.#ended && this.#wire?.closed === false;
  }

  /** Starts the transaction that `send` works in. It also keeps the client from swapping the session for another. */
  async begin(signal: AbortSignal): Promise<void> {
    this.#transaction = await this.#orClose(signal, () => new this.#client.Transaction(this.#pool).begin());
  }

  /** Rolls back and clears the session, or else ends it. */
  async end(): Promise<void> {
    const transaction = this.#transaction;
    this.#transaction = undefined;
    await this.#orClose(AbortSignal.timeout(CLEAN_UP_MS), async () => {
      await transaction?.rollback().catch((error) => {
        // Some errors make the server roll back by itself.
        if (error.code !== 'EABORT') throw error;
      });
      await new Promise((resolve, reject) => this.#wire?.reset((error) => (error ? reject(error) : resolve(null))));
    }).catch(() => {});
  }

  async send(command: Command, listener: Listener | undefined, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (!this.#transaction) throw new Error('No transaction is open.');
    const request = Object.assign(this.#transaction.request(), { stream: true, arrayRowMode: true });
    const { params = [] } = command;
    const names = params.length > 0 ? parameterNames(command.sql, params.length) : [];
    for (const [at, value] of params.entries()) request.input(String(names[at]), this.#typeOf(value), value);

    let outcome: { readonly error?: unknown } | undefined;
    const stop = (error?: unknown): void => {
      outcome ??= { error };
      request.cancel();
    };
    const deliver = (work: () => boolean | undefined): void => {
      try {
        if (!outcome && work() === false) stop();
      } catch (error) {
        stop(error);
      }
    };
    let rowBytes = 0;
    const count = (chunk: Buffer): void => {
      rowBytes += chunk.length;
      if (rowBytes <= (command.maxRowBytes ?? rowBytes)) return;
      // After a cancel the client would still read the row to its end.
      outcome ??= { error: rowTooLarge() };
      void this.close();
    };
    const abort = (): void => stop(signal.reason);
    request.on('error', (error) => {
      outcome ??= { error };
    });
    request.on('recordset', (columns) => deliver(() => void listener?.columns(columns)));
    request.on('row', (row) => {
      rowBytes = 0;
      deliver(() => listener?.row(row));
    });
    const socket = this.#wire?.socket?.on('data', count);
    signal.addEventListener('abort', abort);
    try {
      await (command.batch ? request.batch(command.sql) : request.query(command.sql));
    } finally {
      signal.removeEventListener('abort', abort);
      socket?.off('data', count);
    }
    if (outcome?.error !== undefined) throw outcome.error;
  }

  /** Drops the socket, which makes the server roll back and stop any work. */
  async close(): Promise<void> {
    this.#ended = true;
    this.#wire?.close();
    // The pool's own close waits for its connection to come back, and a dead one may never.
    this.#pool.close().catch(() => {});
  }

  /** Runs a step that the client cannot cancel. If it fails or the signal aborts, the session ends. */
  async #orClose<T>(signal: AbortSignal, step: () => Promise<T>): Promise<T> {
    try {
      // A login that succeeds after the abort must be closed too.
      return await abortable(
        step().finally(() => this.#ended && this.close()),
        signal,
      );
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  #typeOf(value: Value): (() => ISqlType) | ISqlType {
    const { Bit, Int, BigInt: Int64, Float, NVarChar, MAX } = this.#client;
    if (typeof value === 'boolean') return Bit;
    // Two declared lengths keep the server's plan cache small.
    if (typeof value !== 'number') return NVarChar((value?.length ?? 0) > 4000 ? MAX : 4000);
    if (!Number.isSafeInteger(value)) return Float;
    return value === (value | 0) ? Int : Int64;
  }
}
