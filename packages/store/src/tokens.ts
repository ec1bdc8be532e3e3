import { createHash, randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import type { Table } from './table.js';

/** The versions of `tokens.db`. */
export const TOKEN_MIGRATIONS = [
  `CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    principal TEXT,
    created_at TEXT NOT NULL,
    expires_at TEXT,
    CHECK (role = 'agent' AND principal IS NOT NULL OR role = 'admin' AND principal IS NULL)
  )`,
];
const FIELDS = 'id, name, role, principal, created_at, expires_at';

/** All that is kept of a token, apart from its hash. */
export interface TokenInfo {
  readonly id: string;
  /** Several tokens may share a name, as while one replaces another. */
  readonly name: string;
  readonly role: 'agent' | 'admin';
  /** Null for an admin token. */
  readonly principal: string | null;
  readonly created_at: string;
  readonly expires_at: string | null;
}

/** What a new token is for: a principal, or with none, the config endpoint. */
export interface TokenRequest {
  readonly name: string;
  readonly principal: string | null;
  readonly expiresAt?: Date;
}

/** A token that has just been made, with its secret. */
export type NewToken = TokenInfo & { readonly token: string };

/** Bearer tokens. A token is 256 random bits, so a fast hash of it is safe to keep. */
export class Tokens {
  readonly #table: Table;
  readonly #trustMs: number;
  /** The newest look-up of each token that exists, by hash. */
  readonly #lookUps = new Map<string, { readonly startedAt: number; readonly found: Promise<TokenInfo | undefined> }>();

  /** A token that was found is not looked up again for `trustMs`, so another process's revocation takes that long. */
  constructor(table: Table, trustMs = 0) {
    this.#table = table;
    this.#trustMs = trustMs;
  }

  /** Makes a token. This is the only time that it can be seen. */
  async create(request: TokenRequest): Promise<NewToken> {
    const made = newToken(request);
    await storeToken(this.#table, made);
    return made;
  }

  /** What a token stands for, unless it is unknown, revoked or expired. */
  async verify(token: string): Promise<TokenInfo | undefined> {
    const found = await this.#lookUp(hashOf(token));
    return found?.expires_at && Date.parse(found.expires_at) <= Date.now() ? undefined : found;
  }

  /** Every token, expired ones too, oldest first. */
  list(): Promise<TokenInfo[]> {
    return this.#table.rows(`SELECT ${FIELDS} FROM tokens ORDER BY rowid`);
  }

  /** Removes every token with this name or id, and gives them. */
  revoke(nameOrId: string): Promise<TokenInfo[]> {
    const sql = `DELETE FROM tokens WHERE ? IN (name, id) RETURNING ${FIELDS}`;
    return this.#table.rows<TokenInfo>(sql, nameOrId).finally(() => this.#lookUps.clear());
  }

  #lookUp(hash: string): Promise<TokenInfo | undefined> {
    const [recent, startedAt] = [this.#lookUps.get(hash), performance.now()];
    if (recent && startedAt - recent.startedAt < this.#trustMs) return recent.found;
    const found = this.#table.rows<TokenInfo>(`SELECT ${FIELDS} FROM tokens WHERE hash = ?`, hash).then(([row]) => row);
    this.#lookUps.set(hash, { startedAt, found });
    // Anyone can send tokens that do not exist, so those must leave nothing behind.
    const forget = (): boolean => this.#lookUps.delete(hash);
    found.then((row) => row ?? forget(), forget);
    return found;
  }
}

/** A token that is not stored yet. */
export function newToken({ name, principal, expiresAt }: TokenRequest): NewToken {
  if (!/^\P{Cc}{1,128}$/u.test(name)) throw new ConfigError("A token's name is 1 to 128 printable characters.");
  const role = principal === null ? 'admin' : 'agent';
  return {
    id: randomBytes(6).toString('hex'),
    name,
    role,
    principal,
    created_at: new Date().toISOString(),
    expires_at: expiresAt?.toISOString() ?? null,
    token: `sqlmoat_${role}_${randomBytes(32).toString('hex')}`,
  };
}

/** Stores all of a token but its secret. */
export async function storeToken(table: Table, made: NewToken): Promise<void> {
  const values = [hashOf(made.token), made.id, made.name, made.role, made.principal, made.created_at, made.expires_at];
  await table.rows(`INSERT INTO tokens (hash, ${FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?)`, ...values);
}

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
