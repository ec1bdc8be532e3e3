import { type AuditRecord, type AuditSink, ConfigError } from '@sqlmoat/core';
import type { Table } from '../table.js';
import { type Chain, type Ends, NO_ENDS, parseHead, rolledBack, type Verification, verification } from './chain.js';
import { type CallCount, type CountRequest, countOf, countQuery } from './counts.js';
import { type AuditFilter, type AuditPage, condition, pageQuery } from './filter.js';
import type { PruneOptions, Pruning } from './prune.js';
import { type AuditRow, BATCH, rowOf, type StoredRow } from './rows.js';

/** Which rows a log holds: those after `pruned`, up to `head`. Both are sequence numbers, and 0 in a new log. */
export interface AuditSpan {
  readonly pruned: number;
  readonly head: number;
}

/**
 * The audit log, wherever it is kept. Rows become visible in the order of `seq`, whatever the number of writers, so a
 * reader that has seen row 7 will never find a new row before it.
 */
export abstract class AuditStore implements AuditSink {
  readonly #table: Table;

  protected constructor(table: Table) {
    this.#table = table;
  }

  /** Appends a record, and resolves once it is on the disk. */
  abstract write(record: AuditRecord): Promise<void>;

  /** Rejects with a `ConfigError` unless a record could be written now. It waits for up to `waitMs`. */
  abstract check(waitMs?: number): Promise<void>;

  /** Removes the oldest rows up to the first from `before` on, in short steps. It never removes signs of tampering. */
  abstract trim(before: Date | string, options?: PruneOptions): Promise<Pruning>;

  /** Undefined for a log that has no key yet, since nothing was ever written to it. */
  protected abstract chain(): Promise<Chain | undefined>;

  /** The newest rows that match, newest first. For the next page, give the last row's `seq` as `before`. */
  async list(page: AuditPage = {}): Promise<AuditRow[]> {
    const { sql, values } = pageQuery(page);
    return (await this.#select(sql, ...values)).map(rowOf);
  }

  /** Every row that matches, oldest first, without holding them all in memory. */
  async *scan(filter: AuditFilter = {}): AsyncGenerator<AuditRow> {
    for await (const row of this.#each(filter)) yield rowOf(row);
  }

  /** As `scan`, with each row's hash. A copy of `SEQ:HASH` is a head that `verify` can check. */
  async *export(filter: AuditFilter = {}): AsyncGenerator<AuditRow & { readonly hash: string }> {
    for await (const row of this.#each(filter)) yield { ...rowOf(row), hash: row.hash };
  }

  async show(id: string): Promise<AuditRow | undefined> {
    return (await this.list({ id, limit: 1 }))[0];
  }

  /** How many calls of each kind a stretch of the log holds, by the minute or the hour. */
  async counts(request: CountRequest): Promise<CallCount[]> {
    const { sql, values } = countQuery(request);
    return (await this.#table.rows<CallCount>(sql, ...values)).map(countOf);
  }

  async span(): Promise<AuditSpan> {
    const ends = await this.#ends();
    if (!ends) throw new ConfigError(NO_ENDS);
    return { pruned: ends.base_seq, head: ends.head_seq };
  }

  /** Checks the whole chain, and that it passes through `knownHead` if one from an earlier check is given. */
  async verify(knownHead?: string): Promise<Verification> {
    const known = knownHead === undefined ? undefined : parseHead(knownHead);
    for (;;) {
      const ends = await this.#ends();
      if (!ends) return { ok: false, rows: 0, head: '0:', problem: NO_ENDS };
      const chain = await this.chain();
      let { last, problem } = chain?.walk(ends, []) ?? keyless(ends);
      // Rows that are written meanwhile lie past `newest`, and are left for the next check.
      for await (const rows of this.#batches({ before: (ends.newest ?? 0) + 1 })) {
        if (problem || !chain) break;
        ({ last, problem } = chain.follow(last, rows));
      }
      problem ??= chain?.endProblem(ends, last);
      if (known) problem ??= rolledBack(ends, known, (await this.#select('WHERE seq = ?', known.seq))[0]);
      // Rows that were pruned meanwhile look as if they had been removed.
      if (!problem || (await this.#ends())?.base_seq === ends.base_seq) return verification(ends, last, problem);
    }
  }

  /** One statement, so that the ends and the newest row are of the same moment. */
  async #ends(): Promise<(Ends & { readonly newest: number | null }) | undefined> {
    const sql = 'SELECT *, (SELECT max(seq) FROM query_executions) AS newest FROM chain_ends';
    return (await this.#table.rows<Ends & { newest: number | null }>(sql))[0];
  }

  /** Lets go of each row that it hands out, so that a batch of long queries is gone before the next is read. */
  async *#each(filter: AuditFilter): AsyncGenerator<StoredRow> {
    for await (const rows of this.#batches(filter)) {
      for (let row = rows.shift(); row; row = rows.shift()) yield row;
    }
  }

  async *#batches(filter: AuditFilter): AsyncGenerator<StoredRow[]> {
    for (let { after } = filter; ; ) {
      const { sql, values } = condition({ ...filter, after });
      const rows = await this.#select(`WHERE ${sql} ORDER BY seq LIMIT ?`, ...values, BATCH);
      after = rows[BATCH - 1]?.seq;
      yield rows;
      if (after === undefined) return;
    }
  }

  #select(rest: string, ...values: (string | number)[]): Promise<StoredRow[]> {
    return this.#table.rows(`SELECT * FROM query_executions ${rest}`, ...values);
  }
}

function keyless({ head_seq, newest }: Ends & { readonly newest: number | null }): ReturnType<Chain['walk']> {
  const isNew = head_seq === 0 && newest === null;
  return { last: { seq: 0, hash: '' }, problem: isNew ? undefined : 'The key that signs the log was removed.' };
}
