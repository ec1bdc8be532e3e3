import type { Catalog, CatalogColumn, CatalogTable } from '../model/catalog.js';
import type { VisibleColumn, VisibleTable } from '../resolve/visible.js';
import type { CompiledFilter } from './filter.js';
import { EXACTLY, type TableIndex } from './table-index.js';

/**
 * Finds tables such as `events_*`, which stand for every table, or shard, whose name starts so. One is in scope only if
 * all of its shards are, and if they are all protected alike or not at all.
 */
export class Wildcards {
  /** A protected table is known by its identity, so each is made once. Only a prefix of some shard's name gets here. */
  readonly #protected: Map<string, VisibleTable> = new Map();

  constructor(
    private readonly tables: readonly VisibleTable[],
    private readonly catalog: Catalog,
    private readonly index: TableIndex<VisibleTable>,
    private readonly filters: Map<VisibleTable, CompiledFilter>,
    private readonly suffixColumn: string,
  ) {}

  find(parts: readonly string[]): VisibleTable | undefined {
    const label = parts.join('.');
    const known = this.#protected.get(label);
    if (known) return known;
    const name = parts.at(-1) ?? '';
    const [place] = this.index.places(parts.slice(0, -1), EXACTLY);
    const matches = (table: CatalogTable): boolean =>
      place !== undefined && table.name.startsWith(name.slice(0, -1)) && this.index.isIn(table, place, EXACTLY);
    const shards = this.tables.filter(({ definition }) => matches(definition));
    const [first] = shards;
    if (!first || shards.length !== this.catalog.tables.filter(matches).length) return undefined;
    const { database, schema } = first.definition;
    const stored = distinct(shards.flatMap(({ definition }) => definition.columns));
    const visible = new Map(shards.flatMap(({ columns }) => columns.map((column) => [column.definition, column])));
    const columns = stored.flatMap((column) => visible.get(column) ?? []);
    const definition: CatalogTable = { database, schema, name, kind: 'table', columns: stored };
    if (shards.every((shard) => !shard.protected)) return { label, definition, columns, protected: false };
    if (!this.#areAlike(shards)) return undefined;

    const suffix: CatalogColumn = { name: this.suffixColumn, type: 'STRING', nullable: false, invisible: true };
    const table: VisibleTable = {
      label,
      definition: { ...definition, columns: [...stored, suffix] },
      columns: [...columns, { definition: suffix, filterable: false }],
      filter: first.filter,
      protected: true,
    };
    const filter = this.filters.get(first);
    if (filter) this.filters.set(table, filter);
    this.#protected.set(label, table);
    return table;
  }

  /** Whether one secure subquery serves all of the shards. A column that only some of them have is no obstacle. */
  #areAlike(shards: readonly VisibleTable[]): boolean {
    const filters = new Set(shards.map((shard) => JSON.stringify(this.filters.get(shard)?.parts)));
    const treatments = new Map<string, string>();
    const agrees = (column: CatalogColumn, visible: VisibleColumn | undefined): boolean => {
      const [key, own] = [column.name.toLowerCase(), treatmentOf(visible)];
      if (!treatments.has(key)) treatments.set(key, own);
      return treatments.get(key) === own;
    };
    const fits = (shard: VisibleTable): boolean => {
      const visible = new Map(shard.columns.map((column) => [column.definition, column]));
      const { kind, columns } = shard.definition;
      return shard.protected && kind === 'table' && columns.every((column) => agrees(column, visible.get(column)));
    };
    return filters.size === 1 && shards.every(fits);
  }
}

/** One column for each name, in the order in which the names first appear. */
function distinct(columns: readonly CatalogColumn[]): CatalogColumn[] {
  return [...new Map(columns.map((column) => [column.name.toLowerCase(), column])).values()];
}

/** All that the rewrite takes from a column. Records gain fields from shard to shard, which it never looks at. */
function treatmentOf(column: VisibleColumn | undefined): string {
  if (!column) return 'hidden';
  const { mask, filterable, computed, definition } = column;
  return JSON.stringify([mask, filterable, computed, definition.type.replace(/<.*/s, ''), definition.collation]);
}
