import { hash } from 'node:crypto';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { type SchemaEntry, unsafeViews } from './unsafe-views.js';

/** What each query needs to know of the schema. */
export interface SchemaState {
  readonly version: string;
  readonly unsafeViews: readonly string[];
}

/**
 * Gives a function that tells the state of the schema that the open transaction sees. SQLite counts changes to the
 * schema, but a file that replaces this one can have the same count. So the version is a hash of the schema's text,
 * and the count only says when to work it out again.
 */
export function schemaReader(connection: DatabaseSyncInstance): () => SchemaState {
  let known: (SchemaState & { readonly changes: number }) | undefined;
  let counter: StatementSyncInstance | undefined;
  return () => {
    counter ??= connection.prepare('PRAGMA main.schema_version');
    const changes: number = counter.get().schema_version;
    if (known?.changes !== changes) {
      const entries: SchemaEntry[] = connection
        .prepare('SELECT type, name, sql FROM main.sqlite_schema ORDER BY name')
        .all();
      const version = hash('sha256', JSON.stringify(entries, ['name', 'sql']));
      known = { changes, version, unsafeViews: unsafeViews(entries) };
    }
    return known;
  };
}
