import { randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { StateArea } from './area.js';
import { openSqliteFile, transaction } from './sqlite-file.js';

const MIGRATIONS = [
  `CREATE TABLE folders (
    id TEXT PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    output TEXT NOT NULL,
    created_at TEXT NOT NULL
  );
  CREATE TABLE facts (
    folder TEXT NOT NULL,
    topic TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (folder, topic, key)
  )`,
];

/** A folder that the owner has registered. */
export interface FolderInfo {
  /** Opaque and unguessable. It is all that an agent knows the folder by. */
  readonly id: string;
  /** Absolute, and free of symbolic links when it was registered. */
  readonly path: string;
  /** Where a sorted copy of its SQL files goes. */
  readonly output: string;
  readonly created_at: string;
}

/** The registered folders, and what is known of each that its own files cannot be trusted to say, in `folders.db`. */
export class Folders extends StateArea {
  constructor(home?: string) {
    super('folders', MIGRATIONS, home);
  }

  /** Registers a folder. One that is registered already keeps its id, and its output unless `replaceOutput`. */
  add(path: string, output: string, replaceOutput = false): FolderInfo {
    const update = replaceOutput ? 'excluded.output' : 'output';
    return this.database
      .prepare(
        `INSERT INTO folders VALUES (?, ?, ?, ?) ON CONFLICT (path) DO UPDATE SET output = ${update} RETURNING *`,
      )
      .all(randomBytes(12).toString('hex'), path, output, new Date().toISOString())[0];
  }

  /** Every folder, oldest first. */
  list(): FolderInfo[] {
    return this.database.prepare('SELECT * FROM folders ORDER BY rowid').all();
  }

  /** Throws `ConfigError` if no folder has this id. */
  get(id: string): FolderInfo {
    const folder = this.database.prepare('SELECT * FROM folders WHERE id = ?').get(id);
    if (folder) return folder;
    throw new ConfigError('No folder has that ID. A path is not one: the owner gets an ID from `sqlmoat folder add`.');
  }

  /** Forgets a folder and what is known of it. Its files stay. */
  remove(id: string): FolderInfo {
    return transaction(this.database, () => {
      const folder = this.get(id);
      this.database.prepare('DELETE FROM facts WHERE folder = ?').run(id);
      this.database.prepare('DELETE FROM folders WHERE id = ?').run(id);
      return folder;
    });
  }

  /** A folder's facts on one topic, in the order of their keys. */
  facts<T>(id: string, topic: string): Map<string, T> {
    const rows: { key: string; value: string }[] = this.database
      .prepare('SELECT key, value FROM facts WHERE folder = ? AND topic = ? ORDER BY key')
      .all(id, topic);
    return new Map(rows.map(({ key, value }) => [key, JSON.parse(value)]));
  }

  /** Stores facts as JSON, all or none. An undefined value removes its key. */
  setFacts(id: string, topic: string, facts: Iterable<readonly [string, unknown]>): void {
    const put = this.database.prepare('REPLACE INTO facts VALUES (?, ?, ?, ?)');
    const drop = this.database.prepare('DELETE FROM facts WHERE folder = ? AND topic = ? AND key = ?');
    transaction(this.database, () => {
      for (const [key, value] of facts) {
        if (value === undefined) drop.run(id, topic, key);
        else put.run(id, topic, key, JSON.stringify(value));
      }
    });
  }

  /** Keeps other commands out of a folder until the result is called or the process ends. Throws if one is in it. */
  lock(id: string): () => void {
    // A database's lock, since the system releases it however the process ends.
    const lock = openSqliteFile(`folder-${this.get(id).id}.lock`, [], this.home);
    try {
      lock.exec('PRAGMA busy_timeout = 0; BEGIN IMMEDIATE');
    } catch {
      lock.close();
      throw new ConfigError('Another command is working in this folder. Try again when it has finished.');
    }
    return () => {
      lock.exec('ROLLBACK');
      lock.close();
    };
  }
}
