import type { Catalog, CatalogColumn, CatalogTable, ForeignKey } from '../../model/catalog.js';
import type { Relationship } from '../../model/rules.js';
import { keysOf } from '../../model/table-keys.js';
import { familyOf } from '../../resolve/value-types.js';
import { describedTables } from '../dependencies.js';
import { namedLike } from '../entry-names.js';
import { storedEnd } from '../links.js';
import { EXACTLY, IGNORING_CASE, type TableIndex } from '../table-index.js';
import type { TenantKey } from '../ties.js';

/**
 * The database's foreign keys and the declared relationships, each once. A relationship leads from its "many" end, or
 * the way that it is written if it is `one_to_one`. One that is `many_to_many` gives a row no owner, and is left out.
 */
export function tenantKeys(
  catalog: Catalog,
  relationships: readonly Relationship[],
  index: TableIndex<CatalogTable>,
): TenantKey[] {
  const ancestors = describedTables(catalog).flatMap(({ ancestors = [] }) => ancestors);
  const above = new Set(ancestors.flatMap((name) => index.at(name, name.name, EXACTLY)));
  // A child may repeat its parent's keys, where a partition may not.
  const inherited = new Set(catalog.tables.filter((table) => above.has(table) && !table.partitionedBy));
  const stored = describedTables(catalog)
    .flatMap((from) => (from.foreignKeys ?? []).flatMap((key) => storedKey(from, key, index) ?? []))
    .map((key) => (inherited.has(key.to) ? { ...key, only: true } : key));
  const declared = relationships.flatMap(({ from, to, cardinality }): TenantKey | [] => {
    const ends = cardinality === 'one_to_many' ? [to, from] : [from, to];
    const [child, parent] = ends.map((end) => storedEnd(end, index));
    if (!child || !parent || cardinality === 'many_to_many') return [];
    return {
      from: child.table,
      columns: [child.column.name],
      to: parent.table,
      referencedColumns: [parent.column.name],
    };
  });
  const identityOf = ({ from, columns, to, referencedColumns }: TenantKey): string =>
    JSON.stringify([
      [from, to].map(({ database, schema, name }) => [database, schema, name]),
      columns,
      referencedColumns,
    ]);
  return [...new Map([...declared, ...stored].map((key) => [identityOf(key), key])).values()];
}

/** SQLite and MySQL report a key's names as its author spelt them, which may be in another case. */
function storedKey(from: CatalogTable, key: ForeignKey, index: TableIndex<CatalogTable>): TenantKey | undefined {
  const { references } = key;
  const [to] = [EXACTLY, IGNORING_CASE].flatMap((same) => index.at(references, references.name, same));
  const storedNames = (table: CatalogTable, names: readonly string[]): string[] =>
    names.flatMap((written) => namedLike(table.columns, ({ name }) => name, written)[0]?.name ?? []);
  if (!to) return undefined;
  const [columns, referencedColumns] = [storedNames(from, key.columns), storedNames(to, key.referencedColumns)];
  const isWhole = [columns, referencedColumns].every(({ length }) => length > 0 && length === key.columns.length);
  return isWhole ? { from, columns, to, referencedColumns } : undefined;
}

/**
 * Why a key could find several rows, and so several tenants, in words that follow the name of its target. If each
 * tenant numbers its own orders, then `order_number` finds a row of every tenant. Where the engine knows no key of a
 * table, as in a warehouse, the declaration is believed.
 */
export function ambiguityOf({ from, columns, to, referencedColumns }: TenantKey, catalog: Catalog): string | undefined {
  const unique = keysOf(to);
  const isUnique = unique.length === 0 || unique.some((key) => key.every((name) => referencedColumns.includes(name)));
  if (!isUnique) return 'which is not unique';
  const isLoose = columns.some((name, at) => {
    const [child, parent] = [columnOf(from, name), columnOf(to, referencedColumns[at])];
    return child && parent && comparesLoosely(child, parent, catalog);
  });
  return isLoose ? 'with which it does not share a type and collation' : undefined;
}

/** The number 1 equals both '1' and '01', and a case-blind 'ab' equals both 'ab' and 'AB'. */
function comparesLoosely(child: CatalogColumn, parent: CatalogColumn, { looseCollations }: Catalog): boolean {
  const [ours, theirs] = [child, parent].map(({ type, baseType = type }) => familyOf(baseType));
  if (theirs === 'text' && ours !== undefined && ours !== 'text') return true;
  const { collation } = child;
  if (collation === undefined || collation.toLowerCase() === parent.collation?.toLowerCase()) return false;
  return looseCollations?.includes(collation) ?? true;
}

function columnOf(table: CatalogTable, name: string | undefined): CatalogColumn | undefined {
  return table.columns.find((column) => column.name === name);
}

/** Those of a key's own columns that can be null. A key with any null in it refers to no row. */
export function nullableColumns({ from, columns }: TenantKey): string[] {
  return columns.filter((name) => columnOf(from, name)?.nullable !== false);
}
