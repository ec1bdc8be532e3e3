import { setTimeout } from 'node:timers/promises';
import type { AuditRecord, AuditSink } from '@sqlmoat/core';
import { localOnlyHome } from '../home.js';
import { block, blockUntilUnlocked, whenUnlocked } from '../locks.js';
import { Backlog } from './backlog.js';
import { NO_ENDS, parseHead, rolledBack, type Verification, verification } from './chain.js';
import { AuditFile } from './file.js';
import { type AuditFilter, type AuditPage, condition, isoTime, pageQuery } from './filter.js';
import { type PruneOptions, type Pruning, pruneSteps } from './prune.js';
import { type AuditRow, BATCH, cellsOf, rowOf, type StoredRow } from './rows.js';

/** A log's open file. It throws at once if another process has it locked. */
export let fileOf: (log: AuditLog) => AuditFile;

/** The local log in `audit.db`, read synchronously. Several processes can share it. It opens at first use. */
export class AuditLog implements AuditSink {
  readonly #home: string;
  readonly #backlog = new Backlog();
  #file: AuditFile | undefined;

  static {
    fileOf = (log) => log.#open();
  }

  constructor(home: string = localOnlyHome('audit')) {
    this.#home = home;
  }

  /**
   * Appends a record at once, or throws `ConfigError`. The promise resolves when the record is on the disk, so that it
   * would outlive a power cut. Records that are written close together share one sync. While another process has the log
   * locked, the record waits without blocking, and after ten seconds the promise rejects.
   */
  write(record: AuditRecord): Promise<void> {
    const cells = cellsOf(record);
    const synced = this.#backlog.submit(() => {
      const file = this.#open();
      file.append(cells);
      return file.synced();
    });
    // A sink that does not wait must not crash its host.
    synced.catch(() => undefined);
    return synced;
  }

  /** The newest rows that match, newest first. The default limit is 50. */
  list(page: AuditPage = {}): AuditRow[] {
    const { sql, values } = pageQuery(page);
    return this.#select(sql, ...values).map(rowOf);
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
    const file = this.#openPatiently();
    const { database, chain } = file;
    // One snapshot, so that rows written meanwhile are not taken for tampering.
    database.exec('BEGIN');
    try {
      const ends = blockUntilUnlocked(() => file.ends());
      if (!ends) return { ok: false, rows: 0, head: '0:', problem: NO_ENDS };
      const { last, problem: broken } = chain.walk(ends, this.#stored({}));
      let problem = broken ?? chain.endProblem(ends, last);
      if (known) problem ??= rolledBack(ends, known, this.#select('WHERE seq = ?', known.seq)[0]);
      return verification(ends, last, problem);
    } finally {
      database.exec('ROLLBACK');
    }
  }

  /**
   * Removes the oldest rows up to the first from `before` on, and gives their space back. It works in short steps, so
   * writers hardly notice. It never removes signs of tampering.
   */
  async trim(before: Date | string, options: PruneOptions = {}): Promise<Pruning> {
    const cutoff = isoTime(before);
    const steps = pruneSteps(await whenUnlocked(() => this.#open()), cutoff, options);
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      await setTimeout(step.value);
    }
  }

  /** As `trim`, but it blocks this thread, and gives only the number of rows removed. */
  prune(before: Date | string): number {
    const steps = pruneSteps(this.#openPatiently(), isoTime(before), {});
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value.removed;
      block(step.value);
    }
  }

  /** Rejects with a `ConfigError` unless a record could be written now. It waits for a lock for up to `waitMs`. */
  async check(waitMs?: number): Promise<void> {
    await whenUnlocked(() => {
      const file = this.#open();
      file.rehearse();
      return file.synced();
    }, waitMs);
  }

  /** As `check`, but it blocks this thread, and throws. */
  probe(): void {
    const file = this.#openPatiently();
    blockUntilUnlocked(() => file.rehearse());
    file.syncNow();
  }

  /** Writes the records that still wait for a lock, and releases the file. A later call opens it again. */
  close(): void {
    this.#backlog.finish();
    this.#file?.close();
    this.#file = undefined;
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
    // A writer never holds a reader up. Only a process that is making or recovering the file does, for a moment.
    return blockUntilUnlocked(() => this.#open().select(rest, ...values));
  }

  #open(): AuditFile {
    this.#file ??= new AuditFile(this.#home);
    return this.#file;
  }

  #openPatiently(): AuditFile {
    return blockUntilUnlocked(() => this.#open());
  }
}
