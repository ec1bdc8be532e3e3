import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import type { Table } from './table.js';

/** The versions of `owner.db`. */
export const OWNER_MIGRATIONS = [
  `CREATE TABLE passphrase (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    n INTEGER NOT NULL,
    r INTEGER NOT NULL,
    p INTEGER NOT NULL,
    salt TEXT NOT NULL,
    hash TEXT NOT NULL
  )`,
];
/** 64 MB for each guess. The cost is stored with the hash, so it can rise later. */
const COST = { n: 2 ** 16, r: 8, p: 2 };
const MIN_LENGTH = 8;

type Recipe = typeof COST & { readonly salt: string };
type Stored = Recipe & { readonly hash: string };

/** The owner's passphrase, kept as a scrypt hash. */
export class Owner {
  readonly #table: Table;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Whether a passphrase has been set. */
  async isSet(): Promise<boolean> {
    return (await this.#stored()) !== undefined;
  }

  /** Rejects with a `ConfigError` if there is no passphrase to ask for. */
  async requireSet(): Promise<void> {
    await this.#required();
  }

  /** Rejects with a `ConfigError` unless a passphrase is set and this is it. */
  async verify(passphrase: string): Promise<void> {
    if (!(await this.matches(passphrase))) throw new ConfigError("That is not the owner's passphrase.");
  }

  /** Whether this is the passphrase. Rejects with a `ConfigError` if none is set. */
  async matches(passphrase: string): Promise<boolean> {
    const stored = await this.#required();
    return timingSafeEqual(await derive(passphrase, stored), Buffer.from(stored.hash, 'hex'));
  }

  /** A text that changes whenever the passphrase is set, and tells nothing of it. Undefined while there is none. */
  async version(): Promise<string | undefined> {
    return (await this.#stored())?.salt;
  }

  /** Sets the passphrase. Changing one takes the `current` one. */
  async set(passphrase: string, current = ''): Promise<void> {
    const before = await this.#stored();
    if (before) await this.verify(current);
    if ([...passphrase.trim()].length < MIN_LENGTH) {
      throw new ConfigError(`The passphrase must be at least ${MIN_LENGTH} characters long.`);
    }
    const recipe = { ...COST, salt: randomBytes(16).toString('hex') };
    const hash = (await derive(passphrase, recipe)).toString('hex');
    const changed = await this.#table.rows(
      `INSERT INTO passphrase (id, n, r, p, salt, hash) VALUES (1, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
       SET n = excluded.n, r = excluded.r, p = excluded.p, salt = excluded.salt, hash = excluded.hash
       WHERE passphrase.hash = ? RETURNING id`,
      ...[recipe.n, recipe.r, recipe.p, recipe.salt, hash, before?.hash ?? null],
    );
    if (changed.length === 0) throw new ConfigError('The passphrase was set by someone else just now.');
  }

  async #required(): Promise<Stored> {
    const stored = await this.#stored();
    if (!stored) throw new ConfigError('There is no owner passphrase yet. Run `sqlmoat owner init`.');
    return stored;
  }

  async #stored(): Promise<Stored | undefined> {
    return (await this.#table.rows<Stored>('SELECT n, r, p, salt, hash FROM passphrase'))[0];
  }
}

function derive(passphrase: string, { n, r, p, salt }: Recipe): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards differ in how they compose the same accented letter.
    const text = passphrase.normalize('NFKC');
    scrypt(text, salt, 32, { N: n, r, p, maxmem: 256 * n * r }, (error, key) => (error ? reject(error) : resolve(key)));
  });
}
