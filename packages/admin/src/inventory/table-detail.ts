import type { Mask, SourceAccess } from '@sqlmoat/core';
import type { CatalogTable } from '@sqlmoat/core/driver';
import { type Inventory, inventoryOf, type TableAccess, type TableSummary, tableNamed } from './inventory.js';
import { type Suspicion, suspicionsIn } from './review.js';

/** What a policy does with one column. */
export interface ColumnDetail {
  readonly name: string;
  readonly type: string;
  /** `unavailable` where its whole table is. */
  readonly access: 'open' | 'masked' | 'hidden' | 'unavailable';
  readonly mask?: Mask;
  /** For JSON that shows only some paths: each of them, with its mask if it has one. */
  readonly keys?: readonly string[];
  readonly filterable?: boolean;
  readonly description?: string;
  readonly isPrimaryKey: boolean;
  readonly suspicion?: Suspicion;
}

/** A table that a foreign key or a declared relationship joins to this one. */
export interface Neighbour {
  readonly table: string;
  readonly access: TableAccess;
  /** `out` where this table refers to the neighbour. */
  readonly direction: 'in' | 'out';
  /** The columns of whichever table refers to the other. */
  readonly columns: readonly string[];
  /** The referring table is confined to its tenant through this key. */
  readonly confines: boolean;
}

/** What a policy does with one table, in full. */
export interface TableDetail extends TableSummary {
  readonly description?: string;
  /** The whole condition on its rows, with what `tenancy` derives. */
  readonly filter?: string;
  readonly columns: readonly ColumnDetail[];
  readonly neighbours: readonly Neighbour[];
}

/** One table of a source, for the caller that it was opened for. Throws `ConfigError` if there is no such table. */
export async function tableDetail(source: SourceAccess, name: string): Promise<TableDetail> {
  const inventory = await inventoryOf(source);
  const table = tableNamed(inventory.names, name);
  const visible = inventory.visible.get(table);
  const shown = new Map(visible?.columns.map((column) => [column.definition.name, column]));
  const suspicions = suspicionsIn(inventory, table);
  const { columns, primaryKey } = await inFull(source, table);
  return {
    ...(inventory.summaries.get(table) as TableSummary),
    description: inventory.ruleOf(table)?.description ?? table.comment,
    filter: visible?.filter,
    columns: columns
      .filter(({ invisible, name }) => !invisible || shown.has(name))
      .map(({ name, type, comment }) => {
        const column = shown.get(name);
        return {
          name,
          type,
          access: !visible ? 'unavailable' : !column ? 'hidden' : column.mask || column.paths ? 'masked' : 'open',
          mask: column?.mask,
          keys: column?.paths?.map(({ keys, mask }) => keys.join('.') + (mask ? ` (${mask})` : '')),
          filterable: column?.mask && column.filterable,
          description: column?.description ?? comment,
          isPrimaryKey: primaryKey?.includes(name) ?? false,
          suspicion: suspicions.get(name),
        };
      }),
    neighbours: neighboursOf(inventory, table),
  };
}

/** A driver may list a table that the policy cannot reach by its name alone. This asks for its columns. */
export async function inFull(source: SourceAccess, table: CatalogTable): Promise<CatalogTable> {
  const request = await source.catalogRequest();
  if (table.columns.length > 0 || !request.reachable) return table;
  const { tables } = await source.use((database, signal) =>
    database.introspect({ ...request, reachable: [table.name] }, signal),
  );
  const isSame = ({ database, schema, name }: CatalogTable): boolean =>
    database === table.database && schema === table.schema && name === table.name;
  return tables.find(isSame) ?? table;
}

function neighboursOf({ snapshot: { policy }, names, summaries }: Inventory, table: CatalogTable): Neighbour[] {
  const found = new Map<string, Neighbour>();
  const join = (from: CatalogTable, columns: readonly string[], to: CatalogTable | undefined): void => {
    const other = from === table ? to : to === table ? from : undefined;
    const summary = other && summaries.get(other);
    if (!summary) return;
    const confinement = policy.confinements.get(from);
    const keys = confinement?.kind === 'keys' ? confinement.keys : [];
    const confines = keys.some((key) => key.to === to && String(key.columns) === String(columns));
    const direction = from === table ? 'out' : 'in';
    const neighbour = { table: summary.name, access: summary.access, direction, columns, confines } as const;
    found.set(JSON.stringify([direction, summary.name, columns]), neighbour);
  };
  for (const from of summaries.keys()) {
    for (const { columns, references } of from.foreignKeys ?? []) {
      if (from === table || references.name === table.name) join(from, columns, names.at(references));
    }
  }
  for (const link of policy.links) {
    const [from, to] = link.cardinality === 'one_to_many' ? [link.to, link.from] : [link.from, link.to];
    join(from.table.definition, [from.column.definition.name], to.table.definition);
  }
  return [...found.values()].sort((a, b) => Number(b.confines) - Number(a.confines));
}
