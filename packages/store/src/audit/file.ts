import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '@sqlmoat/core';
import type { StateDatabase, StateStatement } from '../database.js';
import { unusable } from '../home.js';
import { stateKey } from '../keys.js';
import { closeSqliteFile, openSqliteFile, transaction } from '../sqlite-file.js';
import type { Cell } from '../table.js';
import { Chain, type Ends, NO_ENDS } from './chain.js';
import { CALLER_COLUMNS, COLUMNS, type StoredRow, TABLES } from './rows.js';
import { SharedSync } from './shared-sync.js';

/** How long the file is trusted to be still in its place, so that a burst of writes need not each ask. */
const TRUST_MS = 50;
/** A rebuild passes the whole log through the write-ahead log, which would otherwise stay that large while it is open. */
const KEPT_WAL_BYTES = 8 * 2 ** 20;
const RESTART = 'Restart this process.';

/** The open file `audit.db`. No method waits for another process's lock: it throws, having changed nothing. */
export class AuditFile {
  readonly database: StateDatabase;
  readonly chain: Chain;
  readonly #path: string;
  readonly #inode: bigint | undefined;
  readonly #sync: SharedSync;
  readonly #readHead: StateStatement;
  readonly #insert: StateStatement;
  readonly #moveHead: StateStatement;
  #syncFault: ConfigError | undefined;
  #seenAt = Number.NEGATIVE_INFINITY;

  constructor(home: string) {
    const chain = new Chain(stateKey('audit', home));
    const create = (database: StateDatabase): void => {
      database.exec(TABLES);
      const { base_seal, head_link } = chain.start();
      database.prepare("INSERT INTO chain_ends VALUES (0, '', ?, 0, ?)").run(base_seal, head_link);
    };
    const database = openSqliteFile('audit', [create, CALLER_COLUMNS], home, { waitMs: 0, shrinks: true });
    this.chain = chain;
    this.database = database;
    this.#path = join(home, 'audit.db');
    try {
      // A commit then only appends to the write-ahead log. `synced` syncs that file, so that no other call is held up.
      database.exec('PRAGMA synchronous = NORMAL');
      database.exec(`PRAGMA journal_size_limit = ${KEPT_WAL_BYTES}`);
      const placeholders = COLUMNS.map(() => '?');
      this.#inode = inodeOf(this.#path);
      this.#readHead = database.prepare('SELECT head_seq, head_link FROM chain_ends');
      this.#insert = database.prepare(
        `INSERT INTO query_executions (seq, hash, ${COLUMNS}) VALUES (?, ?, ${placeholders})`,
      );
      this.#moveHead = database.prepare('UPDATE chain_ends SET head_seq = ?, head_link = ?');
      // SQLite holds no lock on this file, and keeps it for as long as any connection is open.
      this.#sync = new SharedSync(`${realpathSync(this.#path)}-wal`);
    } catch (error) {
      database.close();
      throw unusable(this.#path, error);
    }
  }

  /** Adds a row to the chain. It is safe from a power cut only after `synced`. */
  append(cells: readonly Cell[]): void {
    this.#change((head) => {
      const seq = head.head_seq + 1;
      const hash = this.chain.rowHash(head.head_link, seq, cells);
      this.#insert.run(seq, hash, ...cells);
      this.#moveHead.run(seq, this.chain.link({ seq, hash }));
    });
  }

  /** Adds a row and takes it back. The changes cancel out, but their pages are written, so a full disk shows. */
  rehearse(): void {
    this.#change((head) => {
      const seq = head.head_seq + 1;
      this.#insert.run(seq, '', ...COLUMNS.map(() => 'probe'));
      this.#moveHead.run(seq, '');
      this.database.prepare('DELETE FROM query_executions WHERE seq = ?').run(seq);
      this.#moveHead.run(head.head_seq, head.head_link);
    });
  }

  /** Resolves once all that has been written is on the disk. After a failure, the file takes no more rows. */
  synced(): Promise<void> {
    return this.#sync.flush().catch((error: NodeJS.ErrnoException) => {
      throw this.#failedSync(error);
    });
  }

  /** As `synced`, on this thread. */
  syncNow(): void {
    try {
      this.#sync.flushNow();
    } catch (error) {
      throw this.#failedSync(error as NodeJS.ErrnoException);
    }
  }

  /** The rows that the rest of a SELECT picks. */
  select(rest: string, ...values: (string | number)[]): StoredRow[] {
    return this.database.prepare(`SELECT * FROM query_executions ${rest}`).all(...values);
  }

  ends(): Ends | undefined {
    return this.database.prepare('SELECT * FROM chain_ends').get();
  }

  close(): void {
    this.#sync.close();
    closeSqliteFile(this.database);
  }

  #failedSync({ code }: NodeJS.ErrnoException): ConfigError {
    this.#syncFault = new ConfigError(`${this.#path} could not be synced (${code}). ${RESTART}`);
    return this.#syncFault;
  }

  #change(work: (head: Pick<Ends, 'head_seq' | 'head_link'>) => void): void {
    if (this.#syncFault) throw this.#syncFault;
    const now = performance.now();
    if (now - this.#seenAt > TRUST_MS) {
      // SQLite would go on writing to a file that no longer has a name.
      if (inodeOf(this.#path) !== this.#inode) {
        throw new ConfigError(`${this.#path} was removed or replaced while it was in use. ${RESTART}`);
      }
      this.#seenAt = now;
    }
    transaction(this.database, () => {
      const head = this.#readHead.get();
      if (!head) throw new ConfigError(NO_ENDS);
      work(head);
    });
  }
}

function inodeOf(path: string): bigint | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  } catch (error) {
    throw unusable(path, error);
  }
}
