import type { Relation, RowField, TableUse } from '../resolve/resolution.js';
import type { VisibleColumn } from '../resolve/visible.js';
import type { OperationResult } from './operators.js';
import type { Type } from './types.js';

/** A column of one table of the query. There is one such object for each, so a set of them has no repeats. */
export interface ColumnRead {
  readonly use: TableUse;
  readonly column: VisibleColumn;
}

/** What is known of an expression's value before the query runs. */
export interface Appraisal {
  readonly type: Type;
  /** Computing it can raise an error. What goes into an aggregate does not count, since that was computed earlier. */
  readonly raises: boolean;
  /** It draws on a stored column or an aggregate, so it cannot be computed before some row is at hand. */
  readonly anchored: boolean;
  /** A part that can raise is not anchored, so the engine may compute that part while it reads any table. */
  readonly loose: boolean;
  /** The stored columns behind it, through any subqueries and CTEs, but not through an aggregate. */
  readonly reads: ReadonlySet<ColumnRead>;
  /** The tables whose scan the engine could compute it in: those of `reads`, less any behind a LIMIT. */
  readonly reaches: ReadonlySet<TableUse>;
  /** Those columns, and every subquery's column on the way to them. */
  readonly origins: ReadonlySet<ColumnRead | RowField>;
  /** The items of FROM that it names, outside those of its own subqueries. With none, it is the same for every row. */
  readonly names: ReadonlySet<Relation>;
  /** The column that it is a plain copy of. */
  readonly stored?: ColumnRead;
}

const NONE: ReadonlySet<never> = new Set();

/** A value that reads nothing and cannot fail. */
export function constantValue(type: Type): Appraisal {
  return { type, raises: false, anchored: false, loose: false, reads: NONE, origins: NONE, reaches: NONE, names: NONE };
}

/** A value that is computed from others. */
export function derivedValue({ type, total }: OperationResult, inputs: readonly Appraisal[]): Appraisal {
  const anchored = inputs.some((input) => input.anchored);
  return {
    type,
    raises: !total || inputs.some((input) => input.raises),
    anchored,
    loose: (!total && !anchored) || inputs.some((input) => input.loose),
    reads: union(inputs.map((input) => input.reads)),
    origins: union(inputs.map((input) => input.origins)),
    reaches: union(inputs.map((input) => input.reaches)),
    names: union(inputs.map((input) => input.names)),
  };
}

function union<T>(sets: readonly ReadonlySet<T>[]): ReadonlySet<T> {
  const [first = NONE, ...others] = sets.filter(({ size }) => size > 0);
  if (others.length === 0) return first;
  // In a long UNION the first set holds all the earlier branches, and V8 copies a set far faster than it fills one.
  const all = new Set<T>(first);
  for (const other of others) for (const item of other) all.add(item);
  return all;
}
