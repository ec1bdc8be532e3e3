import type { Policy, VisibleTable } from '@sqlmoat/core/guard';

/** A table or view in scope through which withheld data can show. */
export interface Exposure {
  readonly table: VisibleTable;
  /** Continues a sentence whose subject is the table. */
  readonly message: string;
}

/** The views, partitions and the like in scope that draw on a protected table without repeating its protection. */
export function exposures({ tables }: Policy): Exposure[] {
  const byLabel = new Map(tables.map((table) => [table.label, table]));
  return tables.flatMap((table) => {
    const { readsProtected = [] } = table;
    if (readsProtected === 'unknown') return [{ table, message: 'may read protected tables' }];
    const open = readsProtected.filter((label) => !repeats(table, byLabel.get(label)));
    return open.length > 0
      ? [{ table, message: `reads the protected table${open.length > 1 ? 's' : ''} ${open.join(', ')}` }]
      : [];
  });
}

/** A partition or child has its parent's columns, so the same rules protect it. A view can rename and compute. */
function repeats(table: VisibleTable, source: VisibleTable | undefined): boolean {
  if (!source || table.definition.kind !== 'table') return false;
  if (source.filter !== undefined && table.filter === undefined) return false;
  const isOpen = ({ columns }: VisibleTable, name: string): boolean =>
    columns.some((column) => column.definition.name === name && !column.mask);
  const has = (name: string): boolean => table.definition.columns.some((column) => column.name === name);
  return source.definition.columns.every(({ name }) => isOpen(source, name) || (has(name) && !isOpen(table, name)));
}
