import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { StatementSyncInstance } from '@photostructure/sqlite';
import { type AuditRecord, type AuditSink, ConfigError } from '@sqlmoat/core';
import { stateHome, unusable } from '../home.js';
import { stateKey } from '../keys.js';
import { closeState, openState, type StateDatabase, transaction } from '../state.js';
import { Chain, type Ends, type Position } from './chain.js';
import { type AuditFilter, condition, isoTime } from './filter.js';
import { type AuditRow, COLUMNS, cellsOf, rowOf, type StoredRow, TABLES } from './rows.js';
import { SharedSync } from './shared-sync.js';

/** Rows are read and pruned this many at a time, which bounds memory and the time for which a lock is held. */
const BATCH = 200;
const START: Position = { seq: 0, hash: '' };
/** How long the file is trusted to be still in its place, so that a burst of writes need not each ask. */
const TRUST_MS = 50;
const RESTART = 'Restart this process.';
const GONE = `was removed or replaced while it was in use. ${RESTART}`;
const NO_ENDS = 'The record of where the log starts and ends was removed.';

/** What `verify` found. */
export interface Verification {
  readonly ok: boolean;
  /** The rows that verified. */
  readonly rows: number;
  /** The newest row that verified, as `SEQ:HASH`. Kept elsewhere, it shows later that the log was not rolled back. */
  readonly head: string;
  readonly problem?: string;
}

interface Opened {
  readonly database: StateDatabase;
  readonly inode: bigint | undefined;
  readonly chain: Chain;
  readonly sync: SharedSync;
  syncFault?: ConfigError;
  readonly readHead: StatementSyncInstance;
  readonly insert: StatementSyncInstance;
  readonly moveHead: StatementSyncInstance;
}

/** The audit log in `audit.db`, which several processes can share. It opens at first use. */
export class AuditLog implements AuditSink {
  readonly #home: string;
  #opened: Opened | undefined;
  #seenAt = Number.NEGATIVE_INFINITY;

  constructor(home: string = stateHome()) {
    this.#home = home;
  }

  /**
   * Appends a record at once, or throws `ConfigError`. The promise resolves when the record is on the disk, so that it
   * would outlive a power cut. Records that are written close together share one sync.
   */
  write(record: AuditRecord): Promise<void> {
    const cells = cellsOf(record);
    this.#change(({ chain, readHead, insert, moveHead }) => {
      const head: Pick<Ends, 'head_seq' | 'head_link'> | undefined = readHead.get();
      if (!head) throw new ConfigError(NO_ENDS);
      const seq = head.head_seq + 1;
      const hash = chain.rowHash(head.head_link, seq, cells);
      insert.run(seq, hash, ...cells);
      moveHead.run(seq, chain.link({ seq, hash }));
    });
    const opened = this.#open();
    const synced = opened.sync.flush().catch((error: NodeJS.ErrnoException) => {
      opened.syncFault = new ConfigError(`${pathOf(this.#home)} could not be synced (${error.code}). ${RESTART}`);
      throw opened.syncFault;
    });
    // A sink that does not wait must not crash its host. Its next write throws.
    synced.catch(() => undefined);
    return synced;
  }

  /** The newest rows that match, newest first. The default limit is 50. */
  list(filter: AuditFilter & { readonly limit?: number } = {}): AuditRow[] {
    const { limit = 50 } = filter;
    if (!Number.isSafeInteger(limit) || limit < 0) throw new ConfigError('The limit must be a whole number.');
    const { sql, values } = condition(filter);
    return this.#select(`WHERE ${sql} ORDER BY seq DESC LIMIT ?`, ...values, limit).map(rowOf);
  }

  /** Every row that matches, oldest first, without holding them all in memory. */
  *scan(filter: AuditFilter = {}): Generator<AuditRow> {
    for (const row of this.#stored(filter)) yield rowOf(row);
  }

  show(id: string): AuditRow | undefined {
    return this.#select('WHERE id = ?', id).map(rowOf)[0];
  }

  /** Checks the whole chain, and that it passes through `knownHead` if one from an earlier check is given. */
  verify(knownHead?: string): Verification {
    const known = knownHead === undefined ? undefined : parseHead(knownHead);
    const { database, chain } = this.#open();
    // One snapshot, so that rows written meanwhile are not taken for tampering.
    database.exec('BEGIN');
    try {
      const ends = this.#ends();
      if (!ends) return { ok: false, rows: 0, head: '0:', problem: NO_ENDS };
      const { last, problem: broken } = chain.walk(ends, this.#stored({}));
      const problem = broken ?? chain.endProblem(ends, last) ?? (known && this.#rolledBack(ends, known));
      const found = { rows: last.seq - ends.base_seq, head: `${last.seq}:${last.hash}` };
      return problem ? { ok: false, ...found, problem } : { ok: true, ...found };
    } finally {
      database.exec('ROLLBACK');
    }
  }

  /** Removes the oldest rows up to the first from `before` on, and counts them. It never removes signs of tampering. */
  prune(before: Date | string): number {
    const cutoff = isoTime(before);
    const { database, chain } = this.#open();
    database.exec('PRAGMA secure_delete = ON');
    const pruneBatch = (): number => {
      const ends = this.#ends();
      if (!ends) throw new ConfigError(NO_ENDS);
      const oldest = this.#select('ORDER BY seq LIMIT ?', BATCH);
      const kept = oldest.findIndex(({ time }) => String(time) >= cutoff);
      const { last, problem } = chain.walk(ends, kept < 0 ? oldest : oldest.slice(0, kept));
      if (problem) throw new ConfigError(`Pruning stopped, since the log does not verify. ${problem}`);
      database.prepare('DELETE FROM query_executions WHERE seq BETWEEN ? AND ?').run(ends.base_seq + 1, last.seq);
      database
        .prepare('UPDATE chain_ends SET base_seq = ?, base_hash = ?, base_seal = ?')
        .run(last.seq, last.hash, chain.seal(last));
      return last.seq - ends.base_seq;
    };
    for (let total = 0; ; ) {
      const count = transaction(database, pruneBatch);
      total += count;
      if (count < BATCH) return total;
    }
  }

  /** Throws `ConfigError` unless a record could be written now. */
  probe(): void {
    // The changes cancel out, but their pages are written all the same, so a full disk shows.
    this.#change(({ database, readHead, insert, moveHead, sync }) => {
      sync.flushNow();
      const head: Pick<Ends, 'head_seq' | 'head_link'> | undefined = readHead.get();
      if (!head) throw new ConfigError(NO_ENDS);
      const seq = head.head_seq + 1;
      insert.run(seq, '', ...COLUMNS.map(() => 'probe'));
      moveHead.run(seq, '');
      database.prepare('DELETE FROM query_executions WHERE seq = ?').run(seq);
      moveHead.run(head.head_seq, head.head_link);
    });
  }

  /** Releases the file. A later call opens it again. */
  close(): void {
    this.#opened?.sync.close();
    if (this.#opened) closeState(this.#opened.database);
    this.#opened = undefined;
  }

  #change(work: (opened: Opened) => void): void {
    try {
      const opened = this.#open();
      if (opened.syncFault) throw opened.syncFault;
      const now = performance.now();
      if (now - this.#seenAt > TRUST_MS) {
        // SQLite would go on writing to a file that no longer has a name.
        if (inodeOf(this.#home) !== opened.inode) throw new ConfigError(`${pathOf(this.#home)} ${GONE}`);
        this.#seenAt = now;
      }
      transaction(opened.database, () => work(opened));
    } catch (error) {
      throw unusable(pathOf(this.#home), error);
    }
  }

  #rolledBack(ends: Ends, { seq, hash }: Position): string | undefined {
    if (seq < ends.base_seq) return undefined;
    const stored = seq === ends.base_seq ? ends.base_hash : this.#select('WHERE seq = ?', seq)[0]?.hash;
    return stored === hash ? undefined : `The log no longer has row ${seq} as it was: it was rolled back or replaced.`;
  }

  *#stored(filter: AuditFilter): Generator<StoredRow> {
    const { sql, values } = condition(filter);
    for (let after: number | undefined = Number.MIN_SAFE_INTEGER; after !== undefined; ) {
      const rows = this.#select(`WHERE seq > ? AND ${sql} ORDER BY seq LIMIT ?`, after, ...values, BATCH);
      yield* rows;
      after = rows[BATCH - 1]?.seq;
    }
  }

  #select(rest: string, ...values: (string | number)[]): StoredRow[] {
    return this.#open()
      .database.prepare(`SELECT * FROM query_executions ${rest}`)
      .all(...values);
  }

  #ends(): Ends | undefined {
    return this.#open().database.prepare('SELECT * FROM chain_ends').get();
  }

  #open(): Opened {
    this.#opened ??= open(this.#home);
    return this.#opened;
  }
}

function open(home: string): Opened {
  const chain = new Chain(stateKey('audit', home));
  const create = (database: StateDatabase): void => {
    database.exec(TABLES);
    database.prepare("INSERT INTO chain_ends VALUES (0, '', ?, 0, ?)").run(chain.seal(START), chain.link(START));
  };
  const database = openState('audit', [create], home);
  // A commit then only appends to the write-ahead log. `write` syncs that file itself, so that no other call is held up.
  database.exec('PRAGMA synchronous = NORMAL');
  const placeholders = COLUMNS.map(() => '?');
  return {
    database,
    inode: inodeOf(home),
    chain,
    readHead: database.prepare('SELECT head_seq, head_link FROM chain_ends'),
    insert: database.prepare(`INSERT INTO query_executions (seq, hash, ${COLUMNS}) VALUES (?, ?, ${placeholders})`),
    moveHead: database.prepare('UPDATE chain_ends SET head_seq = ?, head_link = ?'),
    // SQLite holds no lock on this file, and keeps it for as long as any connection is open.
    sync: new SharedSync(`${realpathSync(pathOf(home))}-wal`),
  };
}

function pathOf(home: string): string {
  return join(home, 'audit.db');
}

function inodeOf(home: string): bigint | undefined {
  return statSync(pathOf(home), { bigint: true, throwIfNoEntry: false })?.ino;
}

function parseHead(head: string): Position {
  const [, seq, hash = ''] = /^(\d{1,15}):([0-9a-f]{64})?$/.exec(head.trim()) ?? [];
  if (seq === undefined) throw new ConfigError('A head looks like SEQ:HASH, as an earlier `audit verify` printed it.');
  return { seq: Number(seq), hash };
}
