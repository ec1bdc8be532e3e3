import type { ForeignKey } from '../model/catalog.js';
import type { Policy } from '../policy/policy.js';
import type { VisibleColumn, VisibleTable } from '../resolve/visible.js';

/** A column with its table. */
export interface End {
  readonly table: VisibleTable;
  readonly column: VisibleColumn;
}

/**
 * Whether foreign keys and declared relationships among some columns join them all. Only then may they be compared:
 * a salary that is compared with an unrelated counter, which runs 1, 2, 3…, gives its value away.
 */
export function areTied(policy: Policy, ends: readonly End[]): boolean {
  // A set's iterator also visits what is added on the way.
  const reached = new Set(ends.slice(0, 1));
  for (const end of reached) {
    for (const other of ends) if (refersTo(policy, end, other) || refersTo(policy, other, end)) reached.add(other);
  }
  return reached.size === ends.length;
}

function refersTo({ links }: Policy, from: End, to: End): boolean {
  const target = to.table.definition;
  const pairs = ({ columns, references, referencedColumns }: ForeignKey): boolean =>
    references.name === target.name &&
    references.schema === target.schema &&
    (references.database ?? from.table.definition.database) === target.database &&
    columns.some(
      (name, at) => name === from.column.definition.name && referencedColumns[at] === to.column.definition.name,
    );
  return (
    (from.table.definition.foreignKeys ?? []).some(pairs) ||
    links.some((link) => link.from.column === from.column && link.to.column === to.column)
  );
}
