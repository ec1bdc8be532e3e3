/** Finds the tables and columns that a model file names. */
import { ConfigError } from '@sqlmoat/core';
import { type Catalog, type CatalogColumn, type CatalogTable, groupedBy } from '@sqlmoat/core/driver';
import { columnsNamed, entryTexts } from '@sqlmoat/core/guard';
import { CannotImport, cannot } from './omissions.js';

/** A table as a file names it. */
export interface Relation {
  readonly database?: string | null;
  readonly schema?: string | null;
  readonly name: string;
}

const same = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/**
 * A file names its tables where they were built, which may be a developer's own schema. So if the source has none of
 * them there, each is looked for by its name alone, as a query's bare name would be.
 */
export class Tables {
  /** Whether the file's schemas were set aside. */
  readonly areMoved: boolean;
  readonly #stored: ReadonlyMap<string, readonly CatalogTable[]>;
  readonly #named: ReadonlyMap<string, readonly Relation[]>;

  /** `relations` are all the tables that the file itself builds or models. */
  constructor(
    private readonly catalog: Catalog,
    relations: readonly Relation[],
  ) {
    this.#stored = groupedBy(catalog.tables, ({ name }) => name.toLowerCase());
    this.#named = groupedBy(relations, ({ name }) => name.toLowerCase());
    const placed = relations.filter(({ schema }) => schema);
    this.areMoved = placed.length > 0 && !placed.some((relation) => this.#inSchema(relation).length > 0);
  }

  /** Throws `CannotImport` unless exactly one table fits. */
  find(relation: Relation): CatalogTable {
    const { schema, name } = relation;
    const label = schema ? `${schema}.${name}` : name;
    const isBare = !schema || (this.areMoved && this.#inSchema(relation).length === 0);
    // `raw.orders` must not pass for the table that `analytics.orders` has become.
    const rival = this.#named.get(name.toLowerCase())?.find((it) => it.schema && schema && !same(it.schema, schema));
    if (isBare && rival) cannot(`The source has no table ${label}, and the file has another of that name.`);
    const found = isBare ? this.#onSearchPath(name) : this.#inSchema(relation);
    const exact = found.filter((table) => table.name === name);
    const [only, other] = exact.length > 0 ? exact : found;
    if (other) cannot(`The source has more than one table that ${label} could mean.`);
    return only ?? cannot(`The source has no table ${label}.`);
  }

  /** As `find`, where a missing table is of no interest. */
  lookFor(relation: Relation): CatalogTable | undefined {
    try {
      return this.find(relation);
    } catch (error) {
      if (error instanceof CannotImport) return undefined;
      throw error;
    }
  }

  #inSchema({ database, schema, name }: Relation): CatalogTable[] {
    const found = (this.#stored.get(name.toLowerCase()) ?? []).filter((table) => same(table.schema, schema ?? ''));
    const inDatabase = found.filter((table) => same(table.database ?? this.catalog.database ?? '', database ?? ''));
    return inDatabase.length > 0 ? inDatabase : found;
  }

  #onSearchPath(name: string): CatalogTable[] {
    const places = this.catalog.searchPath.map((place) => this.#inSchema({ ...place, name }));
    return places.find((found) => found.length > 0) ?? [];
  }
}

/** The column of that name, in any letter case. Throws `CannotImport`. */
export function columnOf(table: CatalogTable, name: string): CatalogColumn {
  const [only, other] = columnsNamed(table, name);
  if (other) cannot(`${table.name} has more than one column that ${name} could mean.`);
  return only ?? cannot(`${table.name} has no column ${name}.`);
}

/** The parts of a name such as `shop."public".orders`. Throws `CannotImport` for a query. */
export function relationOf(written: string): Relation {
  // BigQuery puts one pair of quotes around all the parts.
  const dotted = written.trim().replace(/^`([^`]+)`$/, '$1');
  const isName = !/[\s(;]/.test(dotted.replace(/"[^"]*"|`[^`]*`|\[[^\]]*\]/g, ''));
  try {
    const [name, schema, database] = isName ? entryTexts(dotted).reverse() : [];
    if (name !== undefined) return { database, schema, name };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
  }
  return cannot('Its source is not the name of a table. Make a view of a query, and name that.');
}
