import type { DialectName } from '@sqlmoat/core';
import type { TableName } from '@sqlmoat/core/driver';
import { loadDialect, quoteName } from '@sqlmoat/core/guard';

/** A query for the first rows of a table, to be sent through the guard. With no columns, it selects a constant. */
export async function firstRowsSql(
  dialectName: DialectName,
  table: TableName,
  columns: readonly string[],
  count: number,
): Promise<string> {
  const dialect = await loadDialect(dialectName);
  const quote = (name: string): string => quoteName(name, dialect);
  const from = [table.database, table.schema, table.name].flatMap((part) => (part ? [quote(part)] : [])).join('.');
  const body = `${columns.map(quote).join(', ') || '1'} FROM ${from}`;
  return dialect.traits.firstRows(body, count);
}
