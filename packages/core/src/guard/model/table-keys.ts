import type { CatalogTable } from './catalog.js';

/** The sets of columns that are unique in a table. */
export function keysOf({ primaryKey, uniqueKeys = [] }: CatalogTable): readonly (readonly string[])[] {
  return primaryKey?.length ? [primaryKey, ...uniqueKeys] : uniqueKeys;
}

/** Whether a column is one of a table's keys by itself. */
export function isUniqueColumn(table: CatalogTable, name: string): boolean {
  return keysOf(table).some((key) => key.length === 1 && key[0] === name);
}
