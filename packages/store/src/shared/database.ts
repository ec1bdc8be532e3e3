import { abortable, Pool } from '@sqlmoat/core/driver';
import type { Table } from '../table.js';
import { type Connection, type Server, serverAt } from './connection.js';
import { StateUnavailable } from './errors.js';
import { prepareSchema, quoted } from './schema.js';
import type { StateKey } from './state-key.js';

/** What a call waits for the state database, connecting included. */
const DEADLINE_MS = 4000;
/** A replica that freezes while it holds the log's lock is cut off after this, before the others' calls run out of time. */
const IDLE_MS = 2000;
const PATIENT_MS = 60_000;
const SHARED_CONNECTIONS = 4;

/** How to run a transaction. */
export interface TransactionOptions {
  /** For the owner's long work. Each statement gets a minute, and the whole has no limit. */
  readonly patient?: boolean;
  /** For work that runs one at a time. It never queues for a connection, so a flood of logins cannot starve it. */
  readonly reserved?: boolean;
  readonly rollBack?: boolean;
}

/**
 * The PostgreSQL database that replicas share. Everything runs in a transaction with a deadline, and no setting outlives
 * one, so a pooler may stand in between. After a failure, the next transaction simply connects again.
 */
export class SharedDatabase {
  readonly #url: string;
  readonly #key: StateKey;
  readonly #waiting = new Set<() => void>();
  #free = SHARED_CONNECTIONS;
  #opening: Promise<Opened> | undefined;

  constructor(url: string, key: StateKey) {
    this.#url = url;
    this.#key = key;
  }

  /** The database as a table, on which each statement is a transaction. */
  table(options?: TransactionOptions): Table {
    return { rows: (sql, ...values) => this.transaction((table) => table.rows(sql, ...values), options) };
  }

  /** Runs `work` and commits. It may be run again if its connection drops before anything could have been committed. */
  async transaction<T>(work: (table: Table) => Promise<T>, options: TransactionOptions = {}): Promise<T> {
    const opened = await this.#open();
    const deadline = new Deadline(options.patient ? PATIENT_MS : DEADLINE_MS);
    try {
      if (!options.reserved) await this.#takeTurn(deadline.signal);
      return await run(opened, work, deadline, options).finally(() => options.reserved || this.#endTurn());
    } finally {
      deadline.clear();
    }
  }

  /** Ends the connections. A later call connects again. */
  async close(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    await (await opening?.catch(() => undefined))?.pool.close();
  }

  #open(): Promise<Opened> {
    this.#opening ??= open(this.#url, this.#key).catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async #takeTurn(signal: AbortSignal): Promise<void> {
    if (this.#free > 0) return void this.#free--;
    let start = (): void => {};
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    this.#waiting.add(start);
    await abortable(turn, signal).catch((error: unknown) => {
      // A turn that came just too late goes to the next in line.
      if (!this.#waiting.delete(start)) this.#endTurn();
      throw new StateUnavailable(error);
    });
  }

  #endTurn(): void {
    const [next] = this.#waiting;
    if (next) this.#waiting.delete(next);
    else this.#free++;
    next?.();
  }
}

interface Opened {
  readonly server: Server;
  readonly pool: Pool<Connection>;
}

class Deadline {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #timer: NodeJS.Timeout;

  constructor(readonly ms: number) {
    this.#timer = setTimeout(() => this.#controller.abort(new Error(`no answer within ${ms / 1000} seconds`)), ms);
  }

  readonly restart = (): void => void this.#timer.refresh();

  clear(): void {
    clearTimeout(this.#timer);
  }
}

async function open(url: string, key: StateKey): Promise<Opened> {
  const server = await serverAt(url);
  const opened = { server, pool: new Pool({ connect: server.connect }) };
  const deadline = new Deadline(DEADLINE_MS);
  try {
    // Making the tables takes many statements, and waits for other replicas, so each statement gets the whole deadline.
    await run(opened, (table) => prepareSchema(table, server.schema, key), deadline, { patient: true });
    return opened;
  } catch (error) {
    await opened.pool.close();
    throw error;
  } finally {
    deadline.clear();
  }
}

async function run<T>(
  { server, pool }: Opened,
  work: (table: Table) => Promise<T>,
  { signal, ms, restart }: Deadline,
  { patient, rollBack }: TransactionOptions,
): Promise<T> {
  for (;;) {
    let mayRetry = false;
    try {
      return await pool.use(signal, async (connection, reused) => {
        const table = connection.until(signal, patient ? restart : undefined);
        let hasBegun = false;
        try {
          await table.rows(begin(server.schema, ms, patient ? PATIENT_MS : IDLE_MS));
          hasBegun = true;
          const result = await work(table);
          await table.rows(rollBack ? 'ROLLBACK' : 'COMMIT');
          return result;
        } catch (error) {
          // A connection may have dropped unnoticed while it was idle, as when the server restarted.
          mayRetry = (reused && !hasBegun) || connection.timedOutIdle;
          connection.abandon();
          throw error;
        }
      });
    } catch (error) {
      if (!signal.aborted && mayRetry) continue;
      // The idle connections lead to the same silent server, and each would cost another call its whole deadline.
      if (signal.aborted) await pool.closeIdle();
      throw error === signal.reason ? new StateUnavailable(error) : error;
    }
  }
}

/** The server's own timeout ends a statement that we have given up on, which would otherwise keep its session. */
function begin(schema: string, statementMs: number, idleMs: number): string {
  return `BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL search_path = ${quoted(schema)};
    SET LOCAL statement_timeout = ${statementMs};
    SET LOCAL idle_in_transaction_session_timeout = ${idleMs};
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`;
}
