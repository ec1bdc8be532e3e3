import type { StateDatabase, StateStatement } from './database.js';
import { whenUnlocked } from './locks.js';
import { closeSqliteFile, type Migration, openSqliteFile } from './sqlite-file.js';

/** A value as it is stored. */
export type Cell = string | number | null;

/**
 * Where one area of the state is kept: a SQLite file, or the shared PostgreSQL database. An area is written once, in SQL
 * that both read, with `?` for each value. There are no transactions, so what must be atomic is one statement.
 */
export interface Table {
  /** Runs a statement. Once it resolves, a change is on the disk. */
  rows<Row>(sql: string, ...values: Cell[]): Promise<Row[]>;
}

/** A table in the local file `NAME.db`, which opens at first use. Waiting for its lock holds up no other call. */
export class LocalTable implements Table {
  readonly #open: () => StateDatabase;
  readonly #statements = new Map<string, StateStatement>();
  #database: StateDatabase | undefined;

  constructor(name: string, migrations: readonly Migration[], home: string) {
    this.#open = () => {
      const database = openSqliteFile(name, migrations, home, { waitMs: 0 });
      // A revocation must survive a power cut, and a removed secret must not linger in free pages.
      database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
      return database;
    };
  }

  rows<Row>(sql: string, ...values: Cell[]): Promise<Row[]> {
    return whenUnlocked(() => {
      this.#database ??= this.#open();
      const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(...values);
    });
  }

  /** Releases the file. A later call opens it again. */
  close(): void {
    this.#statements.clear();
    if (this.#database) closeSqliteFile(this.#database);
    this.#database = undefined;
  }
}
