import { isMasked } from './lineage.js';
import type { Key } from './masked-use.js';
import type { Ref, Relation, RowField } from './resolution.js';
import type { State } from './state.js';
import type { VisibleColumn, VisibleTable } from './visible.js';

/** A stored column, and the items of FROM that a reference passes through to reach it. */
export interface ColumnOrigin {
  readonly column: VisibleColumn;
  readonly table: VisibleTable;
  readonly path: readonly Relation[];
}

/** The stored column that a reference copies, through any subqueries and CTEs. */
export function originOf(start: Ref | undefined): ColumnOrigin | undefined {
  const path: Relation[] = [];
  for (let ref = start; ref; ref = ref.field.copies) {
    path.push(ref.relation);
    const { column } = ref.field;
    const table = ref.relation.use?.table;
    if (column && table) return { column, table, path };
  }
  return undefined;
}

/** Select items as keys. */
export function keysOf(fields: readonly RowField[]): Key[] {
  return fields.map((field) => ({ lineage: field.lineage, ref: field.copies, field }));
}

/** Notes that rows are told apart by these keys. With grouping sets, any of them may be left out. */
export function noteGrouping(state: State, keys: readonly Key[], inSets = false): void {
  for (const key of keys) {
    if (!isMasked(key.lineage)) continue;
    state.note({ kind: 'group', lineage: key.lineage, byKey: !inSets && keyBeside(state, key, keys) !== undefined });
  }
}

/**
 * The positions among `keys` of a key of the table that `key` comes from. In `GROUP BY id, salary` each group is one
 * stored row, so it does not matter which salaries are equal.
 */
export function keyBeside(state: State, key: Key, keys: readonly Key[]): readonly number[] | undefined {
  const origin = key.lineage.copied ? originOf(key.ref) : undefined;
  if (!origin) return undefined;
  state.spend(keys.length * 10);
  // A masked key tells rows apart through its token, unless it needs that same token to be told apart itself.
  const hasToken = ({ mask }: VisibleColumn): boolean => mask !== 'redact' && mask !== 'year';
  const usable = keys.map(({ ref }) => {
    const other = originOf(ref);
    const sameRow =
      other?.path.length === origin.path.length && other.path.every((step, at) => step === origin.path[at]);
    return sameRow && (!other.column.mask || (hasToken(other.column) && !hasToken(origin.column)))
      ? other.column.definition.name
      : undefined;
  });
  return rowKeys(origin.table)
    .map((names) => names.map((name) => usable.indexOf(name)))
    .find((positions) => !positions.includes(-1));
}

/** The sets of columns that tell a table's rows apart. A unique column that may be null does not. */
function rowKeys({ definition }: VisibleTable): readonly (readonly string[])[] {
  const { primaryKey = [], uniqueKeys = [], columns, drawsOn, partitionedBy } = definition;
  // A parent's key is not unique over the tables that inherit from it.
  const hasHeirs = Array.isArray(drawsOn) && partitionedBy === undefined;
  const isRequired = (name: string): boolean => columns.some((column) => column.name === name && !column.nullable);
  return hasHeirs
    ? []
    : [primaryKey, ...uniqueKeys.filter((key) => key.every(isRequired))].filter((key) => key.length > 0);
}
