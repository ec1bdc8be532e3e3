import type { DialectName } from '@sqlmoat/core';
import type { TableName } from '@sqlmoat/core/driver';
import { loadDialect } from '@sqlmoat/core/guard';

/** A query for the first rows of a table, to be sent through the guard. With no columns, it selects a constant. */
export async function firstRowsSql(
  dialect: DialectName,
  table: TableName,
  columns: readonly string[],
  count: number,
): Promise<string> {
  const { lexerRules, traits } = await loadDialect(dialect);
  const opening = lexerRules.identifierQuotes.charAt(0);
  const closing = opening === '[' ? ']' : opening;
  const quote = (name: string): string =>
    opening +
    (lexerRules.pythonStrings ? name.replace(/[\\`]/g, '\\$&') : name.replaceAll(closing, closing + closing)) +
    closing;
  const from = [table.database, table.schema, table.name].flatMap((part) => (part ? [quote(part)] : [])).join('.');
  const body = `${columns.map(quote).join(', ') || '1'} FROM ${from}`;
  return traits.firstRows(body, count);
}
