/**
 * Writes a table's test as a row filter, such as an owner would write. For a table with two keys that can be null:
 *
 *     (order_id IS NULL OR order_id IN (SELECT id FROM shop.orders WHERE tenant_id = :tenant_id))
 *     AND (user_id IS NULL OR user_id IN (SELECT id FROM shop.users WHERE tenant_id = :tenant_id))
 *     AND (order_id IS NOT NULL OR user_id IS NOT NULL)
 */
import type { Dialect } from '../../dialects/dialect.js';
import { quoteName, tableSql } from '../../sql/quote.js';
import { nullableColumns } from './keys.js';
import type { Lookup, Ownership } from './ownership.js';

/** One test of a row, which counts only where none of these columns is null. */
interface Part {
  readonly sql: string;
  readonly nullable: readonly string[];
}

/** The condition that a row belongs to the tenant in `attribute`. */
export function conditionOf({ table, columns, lookups }: Ownership, attribute: string, dialect: Dialect): string {
  const quoted = (name: string): string => quoteName(name, dialect);
  const parts: Part[] = [
    ...columns.map((name) => ({
      sql: `${quoted(name)} = :${attribute}`,
      nullable: table.columns.some((column) => column.name === name && !column.nullable) ? [] : [name],
    })),
    ...lookups.map((lookup) => ({ sql: lookupSql(lookup, attribute, dialect), nullable: nullableColumns(lookup.key) })),
  ];
  const [only, second] = parts;
  if (only && !second) return only.sql;
  const each = parts.map(({ sql, nullable }) =>
    joined([...nullable.map((name) => `${quoted(name)} IS NULL`), sql], 'OR'),
  );
  if (parts.some(({ nullable }) => nullable.length === 0)) return each.join(' AND ');
  const given = parts.map(({ nullable }) =>
    joined(
      nullable.map((name) => `${quoted(name)} IS NOT NULL`),
      'AND',
    ),
  );
  return [...each, joined(given, 'OR')].join(' AND ');
}

/** A key of one column does not name its own table, so that tables which are alike share one compiled filter. */
function lookupSql({ key, parent }: Lookup, attribute: string, dialect: Dialect): string {
  const quoted = (name: string): string => quoteName(name, dialect);
  const [ours, theirs] = [key.columns.map(quoted), key.referencedColumns.map(quoted)];
  const rows = `SELECT ${theirs.join(', ')} FROM ${tableSql(key.to, dialect)} WHERE ${conditionOf(parent, attribute, dialect)}`;
  if (ours.length === 1) return `${ours[0]} IN (${rows})`;
  // Not every engine has `(a, b) IN (…)`.
  const alias = key.from.name.toLowerCase() === 'referenced' ? 'referenced_row' : 'referenced';
  const matches = ours.map((name, at) => `${alias}.${theirs[at]} = ${quoted(key.from.name)}.${name}`);
  return `EXISTS (SELECT 1 FROM (${rows}) ${alias} WHERE ${matches.join(' AND ')})`;
}

function joined(conditions: readonly string[], operator: 'AND' | 'OR'): string {
  return conditions.length === 1 ? conditions.join('') : `(${conditions.join(` ${operator} `)})`;
}
