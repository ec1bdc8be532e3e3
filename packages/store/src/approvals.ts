import { createHash, randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import type { Owner } from './owner.js';
import type { Table } from './table.js';

/** The versions of `approvals.db`. */
export const APPROVAL_MIGRATIONS = [
  `CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    caller TEXT NOT NULL,
    operation TEXT NOT NULL,
    payload_hash TEXT NOT NULL,
    summary TEXT NOT NULL,
    status TEXT NOT NULL,
    requested_at TEXT NOT NULL,
    expires_at TEXT NOT NULL,
    UNIQUE (caller, operation, payload_hash)
  )`,
];
const FIELDS = 'id, caller, operation, payload_hash, summary, status, requested_at, expires_at';
const SAME_REQUEST = 'caller = ? AND operation = ? AND payload_hash = ?';
const LIFETIME_MS = 5 * 60_000;
const MAX_OPEN_PER_CALLER = 100;

/** An operation that needs the owner's consent. */
export interface ApprovalRequest {
  /** Names the credential or the local user. Only the same caller can use the approval. */
  readonly caller: string;
  readonly operation: string;
  /** Everything that decides what will happen. Only its hash is kept. */
  readonly payload: string;
  /** What will happen, in the owner's words. Derive it from the payload, never from what the caller says of it. */
  readonly summary: string;
}

/** An approval that has neither expired nor been used. */
export interface Approval extends Omit<ApprovalRequest, 'payload'> {
  readonly id: string;
  readonly payload_hash: string;
  readonly status: 'pending' | 'granted';
  readonly requested_at: string;
  readonly expires_at: string;
}

/** Whether an operation may go ahead now. */
export interface Consent {
  readonly granted: boolean;
  readonly approval_id: string;
  readonly expires_at: string;
}

/** The owner's consent to single operations. No token grants one. */
export class Approvals {
  readonly #table: Table;
  readonly #owner: Owner;

  constructor(table: Table, owner: Owner) {
    this.#table = table;
    this.#owner = owner;
  }

  /**
   * Call it just before the operation. If the owner has granted this very request, the grant is used up, once even
   * across processes. Otherwise the request is opened, or stays open, for five minutes from when it was first made.
   */
  async require({ caller, operation, payload, summary }: ApprovalRequest): Promise<Consent> {
    // As UTF-16, since UTF-8 would give texts that differ in a lone surrogate the same hash.
    const request = [caller, operation, createHash('sha256').update(payload, 'utf16le').digest('hex')];
    const now = new Date();
    await this.#table.rows('DELETE FROM approvals WHERE expires_at <= ?', now.toISOString());
    const [used] = await this.#table.rows<Approval>(
      `DELETE FROM approvals WHERE ${SAME_REQUEST} AND status = 'granted' RETURNING ${FIELDS}`,
      ...request,
    );
    if (used) return { granted: true, approval_id: used.id, expires_at: used.expires_at };
    // The update changes nothing. It makes the statement give back a request that is open already.
    const [open] = await this.#table.rows<Approval>(
      `INSERT INTO approvals (${FIELDS}) SELECT ?, ?, ?, ?, ?, 'pending', ?, ?
       WHERE (SELECT count(*) FROM approvals WHERE caller = ? AND NOT (${SAME_REQUEST})) < ${MAX_OPEN_PER_CALLER}
       ON CONFLICT (caller, operation, payload_hash) DO UPDATE SET caller = excluded.caller RETURNING ${FIELDS}`,
      randomBytes(8).toString('hex'),
      ...request,
      summary,
      now.toISOString(),
      new Date(now.getTime() + LIFETIME_MS).toISOString(),
      caller,
      ...request,
    );
    if (!open) throw new ConfigError('Too many approvals are waiting for the owner.');
    return { granted: false, approval_id: open.id, expires_at: open.expires_at };
  }

  /** The open approvals, oldest first. */
  list(): Promise<Approval[]> {
    const now = new Date().toISOString();
    return this.#table.rows(`SELECT ${FIELDS} FROM approvals WHERE expires_at > ? ORDER BY rowid`, now);
  }

  /** An open approval. Rejects with a `ConfigError` if there is none with this id. */
  get(id: string): Promise<Approval> {
    return this.#one(`SELECT ${FIELDS} FROM approvals WHERE id = ? AND expires_at > ?`, id);
  }

  /** Grants an approval. Rejects with a `ConfigError` if it is not open, or the passphrase is not the owner's. */
  async grant(id: string, passphrase: string): Promise<Approval> {
    await this.#owner.verify(passphrase);
    return this.grantAsOwner(id);
  }

  /** As `grant`, for a program that has itself made sure that the owner is asking. */
  grantAsOwner(id: string): Promise<Approval> {
    return this.#one(`UPDATE approvals SET status = 'granted' WHERE id = ? AND expires_at > ? RETURNING ${FIELDS}`, id);
  }

  /** Removes an approval, granted or not. Its caller may ask again. Rejects with a `ConfigError` if it is not open. */
  deny(id: string): Promise<Approval> {
    return this.#one(`DELETE FROM approvals WHERE id = ? AND expires_at > ? RETURNING ${FIELDS}`, id);
  }

  async #one(sql: string, id: string): Promise<Approval> {
    const [approval] = await this.#table.rows<Approval>(sql, id, new Date().toISOString());
    if (!approval) throw new ConfigError('There is no such approval. It may have expired or been used.');
    return approval;
  }
}
