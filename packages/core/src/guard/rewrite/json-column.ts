import { storageOf } from '../masks/storage.js';
import type { VisibleColumn, VisibleTable } from '../resolve/visible.js';
import { stringSql } from '../sql/quote.js';
import type { Rewriting } from './index.js';

/** What a table's subquery yields for a column with a `keys` rule, given the SQL of its true `value`. */
export function jsonColumnSql(
  { dialect, policy }: Rewriting,
  table: VisibleTable,
  { definition, paths = [] }: VisibleColumn,
  value: string,
): string {
  if (!dialect.json) throw new Error('The dialect cannot rebuild JSON.');
  const literal = (text: string): string => {
    const sql = stringSql(text, dialect);
    if (sql === undefined) throw new Error('A key cannot be written as a literal.');
    return sql;
  };
  return dialect.json.rebuild({
    value,
    paths,
    literal,
    storage: storageOf(definition, table.definition, policy.catalog),
  });
}
