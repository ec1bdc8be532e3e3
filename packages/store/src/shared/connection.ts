import { ConfigError } from '@sqlmoat/core';
import { abortable, type Pooled, readError, type Target } from '@sqlmoat/core/driver';
import { storable } from '../audit/rows.js';
import type { Cell, Table } from '../table.js';
import { StateUnavailable } from './errors.js';

type Driver = typeof import('@sqlmoat/driver-postgres/internal');
type Client = Awaited<ReturnType<Driver['logIn']>>;

/** `bigint`, `smallint`, `integer` and `numeric`. */
const NUMBER_TYPES: ReadonlySet<number> = new Set([20, 21, 23, 1700]);
/** Given with each statement, since a host program may have changed pg's own. */
const TYPES = { getTypeParser: (type: number) => (NUMBER_TYPES.has(type) ? Number : String) };
const IDLE_IN_TRANSACTION = '25P03';

/** A state database's address. */
export interface Server {
  readonly schema: string;
  connect(signal: AbortSignal): Promise<Connection>;
}

/** Reads `SQLMOAT_STATE_URL` as a source's URL is read, so it takes the same options and has the same defaults for TLS. */
export async function serverAt(url: string): Promise<Server> {
  const { loadClient, logIn, readConfig } = await import('@sqlmoat/driver-postgres/internal');
  await loadClient();
  try {
    const config = readConfig({ url, baseDir: process.cwd(), limits: {} } as Target, 5432);
    return {
      schema: config.schema ?? 'sqlmoat',
      connect: (signal) =>
        logIn(config, signal).then(
          (client) => new Connection(client),
          (error) => Promise.reject(new StateUnavailable(signal.aborted ? signal.reason : error)),
        ),
    };
  } catch (error) {
    // A source can have a `password` key, and this URL cannot.
    const reason = readError(error).message.replace(', or give it in the separate `password` key', '');
    throw new ConfigError(`SQLMOAT_STATE_URL: ${reason}`);
  }
}

/** One session on the state database. */
export class Connection implements Pooled {
  usable = true;
  /** Whether the server ended the session for waiting too long within a transaction, which it then rolled back. */
  timedOutIdle = false;
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
    client.on('error', (error) => {
      this.usable = false;
      this.timedOutIdle ||= readError(error).code === IDLE_IN_TRANSACTION;
    });
  }

  /** This session as a table, whose statements reject with `StateUnavailable` once the signal aborts. */
  until(signal: AbortSignal, onAnswer?: () => void): Table {
    return {
      rows: async <Row>(sql: string, ...cells: Cell[]): Promise<Row[]> => {
        let place = 0;
        const text = cells.length > 0 ? sql.replaceAll('?', () => `$${++place}`) : sql;
        const values = cells.map((cell) => (typeof cell === 'string' ? storable(cell) : cell));
        try {
          const result = await abortable(this.#client.query({ text, values, types: TYPES }), signal);
          onAnswer?.();
          return [result].flat().at(-1)?.rows as Row[];
        } catch (error) {
          this.timedOutIdle ||= readError(error).code === IDLE_IN_TRANSACTION;
          throw new StateUnavailable(error);
        }
      },
    };
  }

  /** Drops the socket, which rolls back an open transaction and works on a server that no longer answers. */
  abandon(): void {
    this.usable = false;
    this.#client.connection.stream.destroy();
  }

  /** Says goodbye, without waiting for a server that may never reply. */
  close(): void {
    this.usable = false;
    this.#client.end().catch(() => undefined);
    this.#client.connection.stream.destroySoon();
  }
}
