import type { StateDatabase } from './database.js';
import { stateHome } from './home.js';
import { closeSqliteFile, type Migration, openSqliteFile } from './sqlite-file.js';

/** One area of local state, in a database of its own that opens at first use. */
export abstract class StateArea {
  readonly #name: string;
  readonly #migrations: readonly Migration[];
  #database: StateDatabase | undefined;

  protected constructor(
    name: string,
    migrations: readonly Migration[],
    protected readonly home: string = stateHome(),
  ) {
    this.#name = name;
    this.#migrations = migrations;
  }

  protected get database(): StateDatabase {
    if (!this.#database) {
      this.#database = openSqliteFile(this.#name, this.#migrations, this.home);
      // A revocation must survive a power cut, and a removed secret must not linger in free pages.
      this.#database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
    }
    return this.#database;
  }

  /** Releases the file. A later call opens it again. */
  close(): void {
    if (this.#database) closeSqliteFile(this.#database);
    this.#database = undefined;
  }
}
