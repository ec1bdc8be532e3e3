import type { Snapshot } from '@sqlmoat/core';
import type { CatalogTable, TableName } from '@sqlmoat/core/driver';
import {
  columnsNamed,
  EXACTLY,
  entryTexts,
  findEntry,
  labelOf,
  loadDialect,
  type Policy,
  TableIndex,
} from '@sqlmoat/core/guard';

/** Every table of a catalog under one name, whoever looks at it, and the key of its entry in the config. */
export interface TableNames {
  readonly tables: ReadonlyMap<string, CatalogTable>;
  nameOf(table: CatalogTable): string;
  /** The table that a name in a query or in the config reaches, in scope or not. */
  find(parts: readonly string[]): CatalogTable | undefined;
  /** The table that a foreign key refers to. */
  at(name: TableName): CatalogTable | undefined;
  /** Its key under `tables`, which may be spelt otherwise than its name. */
  entryOf(table: CatalogTable): string | undefined;
}

const known = new WeakMap<Policy, TableNames>();

/** The names of a snapshot's tables. The engine's own are left out, unless the config names them. */
export async function tableNames({ policy, dialect: engine }: Snapshot): Promise<TableNames> {
  const found = known.get(policy);
  if (found) return found;
  const { catalog, rules } = policy;
  const dialect = await loadDialect(engine);
  const index = new TableIndex(catalog.tables, (table) => table, catalog, dialect.naming);
  const find = (parts: readonly string[]): CatalogTable | undefined => findEntry(index, parts)[0];
  const entries = new Map(Object.keys(rules.tables ?? {}).map((entry) => [find(entryTexts(entry)), entry]));
  const nameOf = (table: CatalogTable): string => labelOf(table, index, dialect);
  const listed = catalog.tables.filter((table) => !table.system || entries.has(table));
  const names: TableNames = {
    tables: new Map(listed.map((table) => [nameOf(table), table])),
    nameOf,
    find,
    at: (name) => index.at(name, name.name, EXACTLY)[0],
    entryOf: (table) => entries.get(table),
  };
  known.set(policy, names);
  return names;
}

/** Which of the keys under a table's `columns` stands for a column. */
export function columnEntry(table: CatalogTable, column: string, keys: readonly string[]): string | undefined {
  return keys.find((key) => key === column || columnsNamed(table, key.trim()).some(({ name }) => name === column));
}
