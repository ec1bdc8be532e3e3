import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as sqlite from '@photostructure/sqlite';
import { ConfigError } from '@sqlmoat/core';
import { hasCode, stateFile, stateHome, unusable } from './home.js';

/** An open state database, with the API of `node:sqlite`. */
export type StateDatabase = sqlite.DatabaseSyncInstance;

/** The step from one version of a database to the next. Released steps never change: add new ones at the end. */
export type Migration = string | ((database: StateDatabase) => void);

const BUSY_MS = 10_000;
const RETRY_MS = 10;
const SQLITE_BUSY = 5;

/** Every audit row is a transaction, so the statements around one are parsed only once. */
const prepared = new WeakMap<StateDatabase, Record<'begin' | 'commit', sqlite.StatementSyncInstance>>();

/**
 * Opens the owner-only database `NAME.db`, which several processes may share, and brings it up to date. Its version
 * is the number of migrations. Throws `ConfigError` if it cannot be used or comes from a later sqlmoat.
 */
export function openState(name: string, migrations: readonly Migration[], home: string = stateHome()): StateDatabase {
  const path = stateFile(home, `${name}.db`);
  let database: StateDatabase | undefined;
  try {
    createPrivately(path);
    // Loaded here so that commands which keep no state do not pay for the native module.
    const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof sqlite;
    database = new DatabaseSync(path, { timeout: BUSY_MS });
    versionOf(database, migrations, path);
    useWal(database);
    migrate(database, migrations, path);
    return database;
  } catch (error) {
    database?.close();
    throw unusable(path, error);
  }
}

/** Closes a database, leaving all of it in the main file unless another process is busy with it. */
export function closeState(database: StateDatabase): void {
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
function useWal(database: StateDatabase): void {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      return;
    } catch (error) {
      const busy = (Number((error as { errcode?: number }).errcode) & 0xff) === SQLITE_BUSY;
      if (!busy || waited >= BUSY_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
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
  const version = Number(database.prepare('PRAGMA user_version').get()?.user_version);
  if (version <= migrations.length) return version;
  throw new ConfigError(
    `${path} is in format ${version}, and this sqlmoat reads up to ${migrations.length}. Upgrade sqlmoat.`,
  );
}
