/** The table `migrated`, which remembers what was copied. Without it, a second run would bring revoked tokens back. */
import { ConfigError } from '@sqlmoat/core';
import type { Table } from '../table.js';

/** One thing that was copied. Each mark stands for its contents on that side, as they were then. */
export interface Entry {
  readonly id: string;
  readonly home: string;
  readonly local_mark: string;
  readonly shared_mark: string;
}

/** An area's entries, by id. */
export async function entriesOf(table: Table, area: string): Promise<Map<string, Entry>> {
  const entries = await table.rows<Entry>('SELECT * FROM migrated WHERE area = ?', area);
  return new Map(entries.map((entry) => [entry.id, entry]));
}

/** Adds or replaces an entry. */
export async function remember(table: Table, area: string, entry: Entry): Promise<void> {
  await table.rows(
    `INSERT INTO migrated VALUES (?, ?, ?, ?, ?) ON CONFLICT (area, id) DO UPDATE
     SET home = excluded.home, local_mark = excluded.local_mark, shared_mark = excluded.shared_mark`,
    ...[area, entry.id, entry.home, entry.local_mark, entry.shared_mark],
  );
}

/** The error for a database that holds something which the local state cannot be merged with. */
export function inUse(what: string): ConfigError {
  return new ConfigError(
    `The state database already has ${what}, so nothing was copied. Migrate into one that has served no agent: ` +
      'another database, or another schema, which `?schema=NAME` in SQLMOAT_STATE_URL chooses.',
  );
}
