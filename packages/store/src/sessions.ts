import { hash } from 'node:crypto';
import type { Table } from './table.js';

/** The versions of `sessions.db`. */
export const SESSION_MIGRATIONS = ['CREATE TABLE sessions (hash TEXT PRIMARY KEY, expires_at TEXT NOT NULL)'];

/** The owner's logins to the console. Each is known by a long random secret, of which only a hash is kept. */
export class Sessions {
  readonly #table: Table;

  constructor(table: Table) {
    this.#table = table;
  }

  async open(secret: string, expiresAt: Date): Promise<void> {
    await this.#table.rows('DELETE FROM sessions WHERE expires_at <= ?', new Date().toISOString());
    await this.#table.rows('INSERT INTO sessions VALUES (?, ?)', hash('sha256', secret), expiresAt.toISOString());
  }

  async isOpen(secret: string): Promise<boolean> {
    const sql = 'SELECT expires_at FROM sessions WHERE hash = ? AND expires_at > ?';
    return (await this.#table.rows(sql, hash('sha256', secret), new Date().toISOString())).length > 0;
  }

  async end(secret: string): Promise<void> {
    await this.#table.rows('DELETE FROM sessions WHERE hash = ?', hash('sha256', secret));
  }
}
