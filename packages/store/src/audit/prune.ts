/**
 * Removes old rows beside a running service. The write lock is held for a few milliseconds at a time: rows are verified
 * before it is taken, and after each change the pruner rests, so that the service's waiting rows get in.
 */
import { ConfigError } from '@sqlmoat/core';
import { isLocked, LOCK_WAIT_MS } from '../locks.js';
import { transaction } from '../sqlite-file.js';
import { NO_ENDS } from './chain.js';
import type { AuditFile } from './file.js';
import type { StoredRow } from './rows.js';

/** So many rows are removed at a time. */
export const BATCH_ROWS = 500;
/** Rows that hold long queries make for a smaller batch. */
const BATCH_CHARACTERS = 1_000_000;
const BATCH_PAGES = 250;
/** Longer than a waiting writer takes to try again. */
const REST_MS = 4;
/** A file with no more than this left in it is rebuilt unasked, since that is over in a moment. */
const QUICK_REBUILD_BYTES = 32 * 2 ** 20;
const INCREMENTAL = 2;
/** A call's row is written when it ends and dated when it began, so rows are often out of order by a little. */
const USUAL_DISORDER_MS = 3_600_000;

/** How to prune. */
export interface PruneOptions {
  /** Rebuilds a file that cannot shrink in steps, whatever its size. Writers wait for as long as that takes. */
  readonly compact?: boolean;
}

/** What pruning did. */
export interface Pruning {
  readonly removed: number;
  /** How much smaller the file became. */
  readonly freed_bytes: number;
  /** Free space that stays in the file, where new rows reuse it. `compact` gives it back. */
  readonly unused_bytes: number;
  /** Rows are removed only from the start of the chain. So a row with a later date keeps the `old_rows` after it. */
  readonly stopped_at?: { readonly seq: number; readonly id: string; readonly time: string; readonly old_rows: number };
}

/** Work that yields the milliseconds for which it wants to rest. */
type Steps<T> = Generator<number, T>;

/** Removes the oldest rows up to the first from `cutoff` on, and shrinks the file. */
export function* pruneSteps(file: AuditFile, cutoff: string, { compact }: PruneOptions): Steps<Pruning> {
  const { database } = file;
  const bytesOf = (pages: string): number => database.pragma(pages) * database.pragma('page_size');
  database.exec('PRAGMA secure_delete = ON');
  const size = yield* unlocked(() => bytesOf('page_count'));
  let removed = 0;
  for (;;) {
    const count = yield* removeBatch(file, cutoff);
    if (count === 0) break;
    removed += count;
  }
  if (database.pragma('auto_vacuum') === INCREMENTAL) {
    // The count is fixed here, since a service frees a page now and then too.
    for (let free = database.pragma('freelist_count'); free > 0; free -= BATCH_PAGES) {
      yield* change(file, () => database.exec(`PRAGMA incremental_vacuum(${BATCH_PAGES})`));
    }
  } else if (compact || bytesOf('page_count') - bytesOf('freelist_count') <= QUICK_REBUILD_BYTES) {
    // Earlier releases made the file without the map of pages that shrinking in steps needs. A rebuild adds it.
    yield* unlocked(() => database.exec('PRAGMA auto_vacuum = INCREMENTAL; VACUUM'));
  }
  // The file gets shorter only once all of the write-ahead log is copied into it, which a writer or reader can prevent.
  for (let tries = 0; tries < 50 && database.pragma('wal_checkpoint(TRUNCATE)') !== 0; tries++) yield REST_MS;
  const stopped_at = yield* obstacle(file, cutoff);
  const freed_bytes = Math.max(0, size - bytesOf('page_count'));
  const unused_bytes = database.pragma('auto_vacuum') === INCREMENTAL ? 0 : bytesOf('freelist_count');
  return { removed, freed_bytes, unused_bytes, ...(stopped_at && { stopped_at }) };
}

/** Those of the log's first rows that may go in one batch. */
export function oldRows(oldest: readonly StoredRow[], cutoff: string): readonly StoredRow[] {
  let characters = 0;
  const kept = oldest.findIndex(({ time, sql, params }) => {
    const isFull = characters > BATCH_CHARACTERS;
    characters += String(sql).length + String(params).length;
    return isFull || String(time) >= cutoff;
  });
  return kept < 0 ? oldest : oldest.slice(0, kept);
}

/** Whether a row's time is in the future, or too long after that of a row which follows it for a slow call to explain. */
export function isOutOfOrder(time: string, following: string): boolean {
  return Date.parse(time) > Date.now() || !(Date.parse(time) - Date.parse(following) < USUAL_DISORDER_MS);
}

/** The error for old rows that do not verify. */
export function unverified(problem: string): ConfigError {
  return new ConfigError(`Pruning stopped, since the log does not verify. ${problem}`);
}

/** Gives the number of rows that it removed. It never removes signs of tampering. */
function* removeBatch(file: AuditFile, cutoff: string): Steps<number> {
  const { database, chain } = file;
  for (;;) {
    const ends = yield* unlocked(() => file.ends());
    if (!ends) throw new ConfigError(NO_ENDS);
    const oldest = yield* unlocked(() => file.select('ORDER BY seq LIMIT ?', BATCH_ROWS));
    const { last, problem } = chain.walk(ends, oldRows(oldest, cutoff));
    if (!problem && last.seq === ends.base_seq) return 0;
    const done = yield* change(file, () => {
      // Another pruner got there first, so what was read is out of date.
      if (file.ends()?.base_seq !== ends.base_seq) return false;
      if (problem) throw unverified(problem);
      database.prepare('DELETE FROM query_executions WHERE seq BETWEEN ? AND ?').run(ends.base_seq + 1, last.seq);
      database
        .prepare('UPDATE chain_ends SET base_seq = ?, base_hash = ?, base_seal = ?')
        .run(last.seq, last.hash, chain.seal(last));
      return true;
    });
    if (done) return last.seq - ends.base_seq;
  }
}

/** The oldest row that is left, if it keeps rows that are dated well before it from being removed. */
function* obstacle(file: AuditFile, cutoff: string): Steps<Pruning['stopped_at']> {
  const [first] = yield* unlocked(() => file.select('ORDER BY seq LIMIT 1'));
  const [head] = yield* unlocked(() => file.select('ORDER BY seq DESC LIMIT 1'));
  if (!first || !head) return undefined;
  const span = BATCH_ROWS * 20;
  const older = file.database.prepare(
    'SELECT count(*) AS count, min(time) AS time FROM query_executions WHERE seq >= ? AND seq < ? AND time < ?',
  );
  const time = String(first.time);
  let [old_rows, isFar] = [0, false];
  for (let seq = first.seq; seq <= head.seq; seq += span) {
    const found = yield* unlocked(() => older.get(seq, seq + span, cutoff));
    old_rows += found.count;
    isFar ||= found.count > 0 && isOutOfOrder(time, found.time);
    yield 0;
  }
  return isFar && old_rows > 0 ? { seq: first.seq, id: String(first.id), time, old_rows } : undefined;
}

/** One short transaction. Its pages are then copied into the file here, or the service's next commit would have to. */
function* change<T>({ database }: AuditFile, work: () => T): Steps<T> {
  const result = yield* unlocked(() => transaction(database, work));
  yield* unlocked(() => database.exec('PRAGMA wal_checkpoint(PASSIVE)'));
  yield REST_MS;
  return result;
}

function* unlocked<T>(work: () => T): Steps<T> {
  for (const giveUpAt = performance.now() + LOCK_WAIT_MS; ; yield 1) {
    try {
      return work();
    } catch (error) {
      if (!isLocked(error) || performance.now() > giveUpAt) throw error;
    }
  }
}
