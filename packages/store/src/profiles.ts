import { ConfigError } from '@sqlmoat/core';
import type { KeyPlace, ProfileKeys } from './profile-keys.js';
import { seal, unseal } from './seal.js';
import type { Table } from './table.js';

/** The versions of `profiles.db`. */
export const PROFILE_MIGRATIONS = [
  `CREATE TABLE profiles (
    name TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    created_at TEXT NOT NULL,
    sealed TEXT NOT NULL
  )`,
];
const REPLACE = 'UPDATE SET key = excluded.key, created_at = excluded.created_at, sealed = excluded.sealed';

/** What can be known of a profile without its key. */
export interface ProfileInfo {
  readonly name: string;
  /** Where its key is kept. */
  readonly key: KeyPlace;
  readonly created_at: string;
}

/** How to store a profile. */
export interface ProfileOptions {
  /** The default is `env` where `SQLMOAT_PROFILE_KEY` is set, and otherwise `file`. */
  readonly key?: KeyPlace;
  readonly replace?: boolean;
}

/** Connection URLs, encrypted. Each is bound to its name, so that rows cannot be swapped. */
export class Profiles {
  readonly #table: Table;
  readonly #keys: ProfileKeys;

  constructor(table: Table, keys: ProfileKeys) {
    this.#table = table;
    this.#keys = keys;
  }

  /** Stores a URL. Rejects with a `ConfigError` if the name is taken, unless `replace` is set. */
  async add(name: string, url: string, options: ProfileOptions = {}): Promise<ProfileInfo> {
    checkName(name);
    const { key = this.#keys.defaultPlace(), replace } = options;
    const sealed = sealProfile(name, url, await this.#keys.key(key, true));
    const [added] = await this.#table.rows<ProfileInfo>(
      `INSERT INTO profiles (name, key, created_at, sealed) VALUES (?, ?, ?, ?)
       ON CONFLICT (name) DO ${replace ? REPLACE : 'NOTHING'} RETURNING name, key, created_at`,
      ...[name, key, new Date().toISOString(), sealed],
    );
    if (!added) throw new ConfigError(`There is already a profile named ${name}. Use --replace to change it.`);
    return added;
  }

  /** A profile's URL. Rejects with a `ConfigError` if it is missing, was altered, or has another key. */
  async url(name: string): Promise<string> {
    checkName(name);
    const sql = 'SELECT key, sealed FROM profiles WHERE name = ?';
    const [row] = await this.#table.rows<{ key: KeyPlace; sealed: string }>(sql, name);
    if (!row) throw new ConfigError(`There is no profile named ${name}. \`sqlmoat profile add ${name}\` stores one.`);
    const url = unseal(row.sealed, await this.#keys.key(row.key, false), labelOf(name));
    if (url) return url.toString();
    throw new ConfigError(
      `The profile ${name} cannot be decrypted: its key (${row.key}) has changed, or it was altered.`,
    );
  }

  list(): Promise<ProfileInfo[]> {
    return this.#table.rows('SELECT name, key, created_at FROM profiles ORDER BY name');
  }

  /** Rejects with a `ConfigError` if there is no such profile. */
  async remove(name: string): Promise<void> {
    checkName(name);
    const removed = await this.#table.rows('DELETE FROM profiles WHERE name = ? RETURNING name', name);
    if (removed.length === 0) throw new ConfigError(`There is no profile named ${name}.`);
  }
}

/** A profile's URL as it is stored. */
export function sealProfile(name: string, url: string, key: Uint8Array): string {
  return seal(Buffer.from(url), key, labelOf(name));
}

/** This also keeps a URL that was given in place of a name out of every message. */
function checkName(name: string): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u.test(name)) {
    throw new ConfigError("A profile's name is at most 64 letters, digits, dots, dashes and underscores.");
  }
}

function labelOf(name: string): string {
  return `sqlmoat profile v1 ${name}`;
}
