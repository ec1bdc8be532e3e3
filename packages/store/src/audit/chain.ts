/**
 * Each row's hash covers its cells and a link made from the row before. Only the newest link is stored, and making one
 * takes the key, so whoever cuts rows off the end cannot make the log end there, even for rows written afterwards.
 */
import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import type { Cell } from '../table.js';
import { COLUMNS, hashedCells, type StoredRow } from './rows.js';

/** What is wrong with a log that has no row in `chain_ends`. */
export const NO_ENDS = 'The record of where the log starts and ends was removed.';

/** What `verify` found. */
export interface Verification {
  readonly ok: boolean;
  /** The rows that verified. */
  readonly rows: number;
  /** The newest row that verified, as `SEQ:HASH`. Kept elsewhere, it shows later that the log was not rolled back. */
  readonly head: string;
  readonly problem?: string;
}

/** A place in the chain. The start is position 0, with an empty hash. */
export interface Position {
  readonly seq: number;
  readonly hash: string;
}

/** The row of `chain_ends`. The base is the newest row that was pruned. */
export interface Ends {
  readonly base_seq: number;
  readonly base_hash: string;
  readonly base_seal: string;
  readonly head_seq: number;
  readonly head_link: string;
}

/** How far the chain holds, and what is wrong after that. */
export interface Walk {
  readonly last: Position;
  readonly problem?: string;
}

/** The keyed hashes of one log. */
export class Chain {
  readonly #key: KeyObject;

  constructor(key: Uint8Array) {
    this.#key = createSecretKey(key);
  }

  /** The ends of a log that has no rows yet. */
  start(): Ends {
    const start = { seq: 0, hash: '' };
    return { base_seq: 0, base_hash: '', base_seal: this.seal(start), head_seq: 0, head_link: this.link(start) };
  }

  rowHash(link: string, seq: number, cells: readonly Cell[]): string {
    return this.#mac(`row ${link} ${seq} ${JSON.stringify(hashedCells(cells))}`);
  }

  link({ seq, hash }: Position): string {
    return this.#mac(`link ${seq} ${hash}`);
  }

  /** Shows that the rows up to a position were pruned by the holder of the key. */
  seal({ seq, hash }: Position): string {
    return this.#mac(`base ${seq} ${hash}`);
  }

  /** Follows rows from the base for as long as they verify. */
  walk(ends: Ends, rows: Iterable<StoredRow>): Walk {
    const last = { seq: ends.base_seq, hash: ends.base_hash };
    if (this.seal(last) === ends.base_seal) return this.follow(last, rows);
    return { last, problem: 'The start of the log was changed, or audit.key is not the key that wrote it.' };
  }

  /** Follows rows from a position that has verified. */
  follow(from: Position, rows: Iterable<StoredRow>): Walk {
    let last = from;
    for (const row of rows) {
      if (row.seq <= last.seq) return { last, problem: `Row ${row.seq} was added before the start of the log.` };
      if (row.seq > last.seq + 1) return { last, problem: removed(last.seq + 1, row.seq - 1) };
      const cells = COLUMNS.map((column) => row[column]);
      if (this.rowHash(this.link(last), row.seq, cells) !== row.hash) {
        return { last, problem: `Row ${row.seq} (id ${row.id}) was edited, or rows just before it were removed.` };
      }
      last = { seq: row.seq, hash: row.hash };
    }
    return { last };
  }

  /** What is wrong if the log's last row is at `last`. */
  endProblem(ends: Ends, last: Position): string | undefined {
    if (ends.head_seq > last.seq) return removed(last.seq + 1, ends.head_seq);
    const intact = ends.head_seq === last.seq && ends.head_link === this.link(last);
    return intact ? undefined : `The end of the log was changed: rows after row ${last.seq} may have been removed.`;
  }

  #mac(text: string): string {
    return createHmac('sha256', this.#key).update(text).digest('hex');
  }
}

/** The result of a check that got as far as `last`. */
export function verification(ends: Ends, last: Position, problem: string | undefined): Verification {
  const found = { rows: last.seq - ends.base_seq, head: `${last.seq}:${last.hash}` };
  return problem ? { ok: false, ...found, problem } : { ok: true, ...found };
}

/** What is wrong if the log no longer passes through a head. `row` is the one that now has the head's number. */
export function rolledBack(ends: Ends, { seq, hash }: Position, row: Position | undefined): string | undefined {
  if (seq < ends.base_seq) return undefined;
  const stored = seq === ends.base_seq ? ends.base_hash : row?.hash;
  return stored === hash ? undefined : `The log no longer has row ${seq} as it was: it was rolled back or replaced.`;
}

/** Reads a `Verification`'s head. */
export function parseHead(head: string): Position {
  const [, seq, hash = ''] = /^(\d{1,15}):([0-9a-f]{64})?$/.exec(head.trim()) ?? [];
  if (seq === undefined) throw new ConfigError('A head looks like SEQ:HASH, as an earlier `audit verify` printed it.');
  return { seq: Number(seq), hash };
}

function removed(first: number, last: number): string {
  return first === last ? `Row ${first} was removed.` : `Rows ${first} to ${last} were removed.`;
}
