import type { SourceRules } from '@sqlmoat/core';
import type { Catalog, CatalogColumn, CatalogTable } from '@sqlmoat/core/driver';
import { groupedBy } from '@sqlmoat/core/driver';
import { ColumnPatterns, columnsNamed, entryTexts } from '@sqlmoat/core/guard';

/** A source's rules as they are written, looked up by table. */
export class WrittenRules {
  readonly #entries: ReadonlyMap<string | undefined, readonly string[]>;
  readonly #namesakes: ReadonlyMap<string, readonly CatalogTable[]>;
  readonly #patterns: ColumnPatterns;

  constructor(
    private readonly rules: SourceRules,
    private readonly catalog: Catalog,
  ) {
    this.#entries = groupedBy(Object.keys(rules.tables ?? {}), (entry) => entryTexts(entry).at(-1)?.toLowerCase());
    this.#namesakes = groupedBy(catalog.tables, ({ name }) => name.toLowerCase());
    this.#patterns = new ColumnPatterns(rules, catalog);
  }

  /** The key under `tables` that names a table. */
  entryOf(table: CatalogTable): string | undefined {
    const name = table.name.toLowerCase();
    return this.#entries.get(name)?.find((entry) => {
      const [written, schema] = entryTexts(entry).reverse();
      const places = schema === undefined ? this.catalog.searchPath.map((place) => place.schema) : [schema];
      const reached = places.flatMap((place) =>
        (this.#namesakes.get(name) ?? []).filter((other) => other.schema.toLowerCase() === place.toLowerCase()),
      );
      const meant = reached.find((other) => other.name === written) ?? reached[0];
      return meant?.schema === table.schema && meant.name === table.name;
    });
  }

  /** The columns of a table about which no rule says anything, and which are therefore open if it is. */
  unruledColumns(table: CatalogTable): CatalogColumn[] {
    const entry = this.entryOf(table);
    const { columns = {}, other_columns } = (entry === undefined ? undefined : this.rules.tables?.[entry]) ?? {};
    if (other_columns === 'hidden' || table.ancestors) return [];
    const ruled = new Set(Object.keys(columns).flatMap((name) => columnsNamed(table, name)));
    const patterned = this.#patterns.rulesOf(table);
    // A generated column may be hidden with its inputs, and a mask of its own would undo that.
    return table.columns.filter(
      (column) => !ruled.has(column) && !patterned.has(column) && column.generated === undefined,
    );
  }
}
