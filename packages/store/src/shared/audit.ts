import type { AuditRecord } from '@sqlmoat/core';
import { abortable } from '@sqlmoat/core/driver';
import type { Chain } from '../audit/chain.js';
import { isoTime } from '../audit/filter.js';
import type { Pruning } from '../audit/prune.js';
import { COLUMNS, cellsOf } from '../audit/rows.js';
import { AuditStore } from '../audit/store.js';
import type { Cell } from '../table.js';
import type { SharedDatabase } from './database.js';
import { StateUnavailable } from './errors.js';
import { append, chainOf, type SharedEnds } from './log-end.js';
import { pruneShared } from './prune.js';
import type { StateKey } from './state-key.js';

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 2_000_000;
/** It fits a column of any type. */
const PROBE: readonly Cell[] = COLUMNS.map(() => 0);

interface Waiting {
  readonly cells: readonly Cell[];
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** The log in PostgreSQL. A process has one transaction open at a time, and the records that come meanwhile share the next. */
export class SharedAudit extends AuditStore {
  readonly #database: SharedDatabase;
  readonly #key: StateKey;
  readonly #waiting: Waiting[] = [];
  #writing: Promise<void> | undefined;
  #checking: Promise<void> | undefined;

  constructor(database: SharedDatabase, key: StateKey) {
    super(database.table({ patient: true }));
    this.#database = database;
    this.#key = key;
  }

  write(record: AuditRecord): Promise<void> {
    const written = new Promise<void>((resolve, reject) => {
      this.#waiting.push({ cells: cellsOf(record), resolve, reject });
      this.#writing ??= this.#drain();
    });
    // A sink that does not wait must not crash its host.
    written.catch(() => undefined);
    return written;
  }

  async check(waitMs?: number): Promise<void> {
    // It goes on when the wait is over, so a connection that is slow to open is ready for the next check.
    this.#checking ??= this.#database
      .transaction((table) => append(table, this.#key, [PROBE]), { reserved: true, rollBack: true })
      .finally(() => (this.#checking = undefined));
    if (waitMs === undefined) return this.#checking;
    const signal = AbortSignal.timeout(waitMs);
    await abortable(this.#checking, signal).catch((error: unknown) => {
      throw error === signal.reason ? new StateUnavailable(new Error(`no answer within ${waitMs} ms`)) : error;
    });
  }

  async trim(before: Date | string): Promise<Pruning> {
    return pruneShared(this.#database, this.#key, isoTime(before));
  }

  /** Resolves once every record has been written or given up. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  protected async chain(): Promise<Chain | undefined> {
    const [ends] = await this.#database.table().rows<SharedEnds>('SELECT * FROM chain_ends');
    return chainOf(ends, this.#key);
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) await this.#commit(this.#nextBatch());
    this.#writing = undefined;
  }

  #nextBatch(): Waiting[] {
    let characters = 0;
    const end = this.#waiting.findIndex(({ cells }, at) => {
      const isFull = at === BATCH_ROWS || characters > BATCH_CHARACTERS;
      for (const cell of cells) characters += typeof cell === 'string' ? cell.length : 0;
      return isFull;
    });
    return this.#waiting.splice(0, end < 0 ? this.#waiting.length : end);
  }

  async #commit(batch: readonly Waiting[]): Promise<void> {
    const records = batch.map(({ cells }) => cells);
    try {
      await this.#database.transaction((table) => append(table, this.#key, records), { reserved: true });
      for (const { resolve } of batch) resolve();
    } catch (error) {
      // These classes of SQLSTATE are about a value, so one record is at fault and must not take the others with it.
      const isOneRecord = error instanceof StateUnavailable && /^2[23]/.test(error.code ?? '');
      if (isOneRecord && batch.length > 1) for (const one of batch) await this.#commit([one]);
      // Otherwise those that came meanwhile fail too, or each would wait out a second deadline.
      else for (const { reject } of [...batch, ...(isOneRecord ? [] : this.#waiting.splice(0))]) reject(error);
    }
  }
}
