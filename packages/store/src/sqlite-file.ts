import { writeFileSync } from 'node:fs';
import { ConfigError } from '@sqlmoat/core';
import { StateDatabase, type StateStatement } from './database.js';
import { hasCode, stateFile, stateHome, unusable } from './home.js';
import { blockUntilUnlocked, LOCK_WAIT_MS } from './locks.js';

/** The step from one version of a database to the next. Released steps never change: add new ones at the end. */
export type Migration = string | ((database: StateDatabase) => void);

/** How to open a state database. */
export interface SqliteFileOptions {
  /** How long a statement blocks for another process's lock. With 0 it throws at once, and the caller tries again. */
  readonly waitMs?: number;
  /** A new file is made so that `PRAGMA incremental_vacuum` can give its free pages back. */
  readonly shrinks?: boolean;
}

/** Every audit row is a transaction, so the statements around one are parsed only once. */
const prepared = new WeakMap<StateDatabase, Record<'begin' | 'commit', StateStatement>>();

/**
 * Opens the owner-only database `NAME.db`, which several processes may share, and brings it up to date. Its version
 * is the number of migrations. Throws `ConfigError` if it cannot be used or comes from a later sqlmoat.
 */
export function openSqliteFile(
  name: string,
  migrations: readonly Migration[],
  home: string = stateHome(),
  { waitMs = LOCK_WAIT_MS, shrinks }: SqliteFileOptions = {},
): StateDatabase {
  const path = stateFile(home, `${name}.db`);
  let database: StateDatabase | undefined;
  try {
    createPrivately(path);
    database = new StateDatabase(path, waitMs);
    const isNew = versionOf(database, migrations, path) === 0;
    if (isNew && shrinks) database.exec('PRAGMA auto_vacuum = INCREMENTAL');
    useWal(database, waitMs);
    migrate(database, migrations, path);
    return database;
  } catch (error) {
    database?.close();
    throw unusable(path, error);
  }
}

/** Closes a database, leaving all of it in the main file unless another process is busy with it. */
export function closeSqliteFile(database: StateDatabase): void {
  try {
    // The binding keeps the file open until its statements are collected, so closing alone would not do this.
    database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch {
    // What is committed is safe in the write-ahead log.
  }
  database.close();
}

/** Runs `work` holding the write lock, and commits unless it throws. */
export function transaction<T>(database: StateDatabase, work: () => T): T {
  let bounds = prepared.get(database);
  if (!bounds) {
    bounds = { begin: database.prepare('BEGIN IMMEDIATE'), commit: database.prepare('COMMIT') };
    prepared.set(database, bounds);
  }
  bounds.begin.run();
  try {
    const result = work();
    bounds.commit.run();
    return result;
  } catch (error) {
    // Some errors, such as a full disk, have already ended the transaction.
    if (database.isTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

/** SQLite gives its side files the main file's mode. An existing file is left alone, as closing it would drop locks. */
function createPrivately(path: string): void {
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  }
}

/** Changing the journal mode does not wait for other processes as statements do. */
function useWal(database: StateDatabase, waitMs: number): void {
  blockUntilUnlocked(() => database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL'), waitMs);
}

function migrate(database: StateDatabase, migrations: readonly Migration[], path: string): void {
  if (versionOf(database, migrations, path) === migrations.length) return;
  transaction(database, () => {
    // Read again under the lock, since another process may have got there first.
    for (const migration of migrations.slice(versionOf(database, migrations, path))) {
      if (typeof migration === 'string') database.exec(migration);
      else migration(database);
    }
    database.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

function versionOf(database: StateDatabase, migrations: readonly Migration[], path: string): number {
  const version = database.pragma('user_version');
  if (version <= migrations.length) return version;
  throw new ConfigError(
    `${path} is in format ${version}, and this sqlmoat reads up to ${migrations.length}. Upgrade sqlmoat.`,
  );
}
