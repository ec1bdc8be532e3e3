import { createHash, randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { StateArea } from './area.js';
import { transaction } from './sqlite-file.js';

const MIGRATIONS = [
  `CREATE TABLE plans (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    hash TEXT NOT NULL,
    created_at TEXT NOT NULL,
    expires_at TEXT NOT NULL,
    applied_at TEXT
  );
  CREATE TRIGGER plans_are_immutable BEFORE UPDATE OF id, kind, body, hash, created_at, expires_at ON plans
  BEGIN SELECT RAISE(ABORT, 'a plan cannot be changed'); END`,
];
const LIFETIME_MS = 60 * 60_000;
/** An expired plan is kept this long, so that its id gets a better answer than "no such plan". */
const KEPT_MS = 24 * 60 * 60_000;
const MOST_KEPT = 1000;

/** What will be done, fixed when it was made. */
export interface Plan<Body> {
  readonly id: string;
  readonly kind: string;
  readonly body: Body;
  /** The SHA-256 of the body's JSON. */
  readonly hash: string;
  readonly created_at: string;
  readonly expires_at: string;
  readonly applied_at: string | null;
}

/** Plans, in `plans.db`. Each lasts an hour and is applied once. */
export class Plans extends StateArea {
  constructor(home?: string) {
    super('plans', MIGRATIONS, home);
  }

  /** Stores a plan. With `reuse`, an open plan that says exactly the same stands in for a new one. */
  create<Body>(kind: string, body: Body, reuse = false): Plan<Body> {
    const { database } = this;
    const text = JSON.stringify(body);
    const hash = sha256(text);
    return transaction(database, () => {
      const at = (offset: number): string => new Date(Date.now() + offset).toISOString();
      database
        .prepare('DELETE FROM plans WHERE expires_at < ? OR rowid <= (SELECT max(rowid) FROM plans) - ?')
        .run(at(-KEPT_MS), MOST_KEPT);
      const same: Plan<string> | undefined = database
        .prepare('SELECT * FROM plans WHERE kind = ? AND hash = ? AND applied_at IS NULL AND expires_at > ?')
        .get(kind, hash, at(0));
      if (reuse && same) return { ...same, body };
      const plan = { id: randomBytes(12).toString('hex'), created_at: at(0), expires_at: at(LIFETIME_MS) };
      database
        .prepare('INSERT INTO plans VALUES (?, ?, ?, ?, ?, ?, NULL)')
        .run(plan.id, kind, text, hash, plan.created_at, plan.expires_at);
      return { ...plan, kind, body, hash, applied_at: null };
    });
  }

  /** A plan of this kind, even an expired or applied one. Throws `ConfigError` if it has been tampered with. */
  find<Body>(kind: string, id: string): Plan<Body> | undefined {
    const plan: Plan<string> | undefined = this.database
      .prepare('SELECT * FROM plans WHERE kind = ? AND id = ?')
      .get(kind, id);
    if (plan && sha256(plan.body) !== plan.hash) throw new ConfigError('The plan is damaged. Make a new one.');
    return plan && { ...plan, body: JSON.parse(plan.body) };
  }

  /** Records that a plan has been carried out. */
  markApplied(id: string): void {
    this.database.prepare('UPDATE plans SET applied_at = ? WHERE id = ?').run(new Date().toISOString(), id);
  }
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
