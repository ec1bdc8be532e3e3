import type { Table } from '../table.js';
import type { StateKey } from './state-key.js';

const LABEL = 'staged changes';

/** The staged changes at one moment. The text is undefined until some have been stored. */
export interface StagedVersion {
  readonly version: number;
  readonly text: string | undefined;
}

/** The config changes that admins have staged. They are encrypted, since they hold the config file's text. */
export class Staged {
  readonly #table: Table;
  readonly #key: StateKey;

  constructor(table: Table, key: StateKey) {
    this.#table = table;
    this.#key = key;
  }

  async read(): Promise<StagedVersion> {
    const [row] = await this.#table.rows<{ version: number; sealed: string }>('SELECT version, sealed FROM staged');
    return { version: row?.version ?? 0, text: row && this.#key.unseal(LABEL, row.sealed).toString() };
  }

  /** Stores the version after `version`. Gives false, and stores nothing, if another replica has done so first. */
  async write(text: string, version: number): Promise<boolean> {
    const written = await this.#table.rows(
      `INSERT INTO staged VALUES (1, ?, ?) ON CONFLICT (id) DO UPDATE
       SET version = excluded.version, sealed = excluded.sealed WHERE staged.version = ? RETURNING id`,
      ...[version + 1, this.#key.seal(LABEL, Buffer.from(text)), version],
    );
    return written.length > 0;
  }
}
