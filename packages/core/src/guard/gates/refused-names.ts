import { wholeLineage } from '../masks/carriers.js';
import { objectionTo } from '../masks/objections.js';
import type { CatalogTable } from '../model/catalog.js';
import { isUnknown } from '../resolve/index.js';
import type { GateInput } from './gate.js';

/** What a query asks for and does not get. It tells what exists from what does not, so only the owner may see it. */
export interface RefusedNames {
  /** The parts of each name, as the query wrote them. */
  readonly tables: readonly (readonly string[])[];
  /** `table` is absent where none of the query's tables has such a column. */
  readonly columns: readonly { readonly table?: CatalogTable; readonly name: string }[];
}

/** The names behind a refusal by `table_scope`, `column_scope` or `sensitive_column`, whichever comes first. */
export function refusedNames({ resolution, parsed, dialect, policy, carriers }: GateInput): RefusedNames {
  const tables = resolution.tables.filter(isUnknown).map(({ node }) => node.name.map(({ text }) => text));
  if (tables.length > 0 || !policy || !carriers) return { tables, columns: [] };
  const read = resolution.tables.flatMap(({ table }) => table ?? []);
  const missing = resolution.missing.map((parts) => {
    const written = parts.at(-1)?.text ?? '';
    for (const { definition: table, columns } of read) {
      const column = table.columns.find(({ name }) => name.toLowerCase() === written.toLowerCase());
      if (column && !columns.some(({ definition }) => definition === column)) return { table, name: column.name };
    }
    return { name: written };
  });
  if (missing.length > 0) return { tables, columns: missing };
  const misused = resolution.maskedUses
    .filter((use) => objectionTo({ parsed, dialect, policy, carriers, resolution }, use))
    .flatMap((use) => wholeLineage(use).masked)
    .map((column) => ({
      table: read.find(({ columns }) => columns.includes(column))?.definition,
      name: column.definition.name,
    }));
  return { tables, columns: misused };
}
