/** A view's text cannot be given a detour, so a source that protects anything reads no view that would need one. */
import { RefusalError, refusal } from '@sqlmoat/core/driver';
import { losesConditions } from './detours.js';
import { fold, tokenize } from './tokens.js';

/** A row of `sqlite_schema`. An index that SQLite made itself has no SQL. */
export interface SchemaEntry {
  readonly type: string;
  readonly name: string;
  readonly sql: string | null;
}

/** The names of such views, in lower case. */
export function unsafeViews(schema: readonly SchemaEntry[]): string[] {
  return schema
    .filter(({ type, sql }) => type === 'view' && losesConditions(tokenize(sql ?? '')))
    .map(({ name }) => fold(name));
}

/** The refusal for a query that reads one. */
export function unsafeView(): RefusalError {
  return new RefusalError(
    refusal(
      'unscopable',
      'The query reads a view that has both UNION ALL and a RIGHT or FULL JOIN, on which SQLite can lose conditions.',
      "Ask the owner to end the view's UNION ALL with LIMIT -1 OFFSET 0.",
    ),
  );
}
