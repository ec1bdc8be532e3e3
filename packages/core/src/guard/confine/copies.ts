/** A fence keeps every condition from a table's indexes and partitions. Those that are safe are repeated inside it. */

import type { ColumnRead } from '../appraise/appraisal.js';
import { type Condition, joinsOf } from '../appraise/layout.js';
import type { Ref, TableUse } from '../resolve/resolution.js';
import { childrenOf } from '../sql/nodes.js';
import { isConstant } from './constants.js';
import { type Probe, probesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';

/** Enough for any index to be chosen, and a bound on how much a long query can grow. */
export const MAX_COPIES: number = 16;
const MAX_VALUES = 1_000;

/** A comparison with constants that every row which the query uses from a table must pass. */
export interface Copy {
  readonly probe: Probe;
  readonly read: ColumnRead;
  /** Its text for a given column, where it is more than the probe. */
  readonly sql?: (column: string) => string;
}

/** The comparisons that can be repeated on each table, through any subqueries, CTEs and joins. */
export function findCopies(facts: QueryFacts): Map<TableUse, Copy[]> {
  const { layout, appraiser, survey } = facts;
  const copies = new Map<TableUse, Copy[]>();
  for (const condition of layout.conditions) {
    const { expr } = condition;
    const probe =
      expr.kind === 'comparison' && !appraiser.of(expr).raises
        ? probesOf(facts, expr).find((each) => isCopyable(facts, each))
        : undefined;
    const ref = probe && survey.columnOf(probe.side);
    if (!probe || !ref || !narrows(facts, condition, ref)) continue;
    for (const read of readsBehind(facts, ref, probe.operator !== 'like', new Set())) {
      const own = copies.get(read.use) ?? [];
      if (own.length < MAX_COPIES) copies.set(read.use, [...own, { probe, read }]);
    }
  }
  return copies;
}

function isCopyable(facts: QueryFacts, { value, operands }: Probe): boolean {
  const isCopied = (operand: Probe['side']): boolean =>
    isConstant(facts, operand) && facts.spanOf(operand) !== undefined;
  return value.stored !== undefined && operands.length <= MAX_VALUES && operands.every(isCopied);
}

/** Whether a condition drops the rows of a column's table that fail it. An outer join keeps those of its other side. */
export function narrows({ layout }: QueryFacts, { clause, join, scope }: Condition, { relation }: Ref): boolean {
  if (clause === 'having' || !scope.includes(relation)) return false;
  return !join || join.type === 'inner' || (join.type !== 'full' && layout.optionalIn(join).includes(relation));
}

/** The stored columns that are the same as a column in every row that the query uses. */
function readsBehind(facts: QueryFacts, ref: Ref, throughJoins: boolean, seen: Set<object>): ColumnRead[] {
  const { layout, appraiser, survey } = facts;
  const owner = layout.ownerOf(ref.relation);
  const block = survey.blockOf(owner);
  const { stored } = appraiser.columns.of(ref);
  const isFull = owner?.from.flatMap(joinsOf).some(({ type }) => type === 'full');
  const key = ref.relation.use ? stored : ref.field;
  if (!block || block.irregular || isFull || !stored || !key || seen.has(key)) return [];
  seen.add(key);
  const partners = (throughJoins ? block.equalities : []).flatMap(({ left, right, outer }) => {
    const other = survey.isSameColumn(left, ref) ? right : survey.isSameColumn(right, ref) && !outer ? left : undefined;
    return other && isInterchangeable(facts, ref, other) ? other : [];
  });
  const select = layout.passingSelect(ref.relation);
  const inner = select && layout.readersOf(select).length === 1 ? ref.field.copies : undefined;
  const isInside = inner !== undefined && layout.ownerOf(inner.relation) === select;
  const correlated = throughJoins ? correlatedWith(facts, ref) : [];
  const next = [...(isInside ? [inner] : []), ...partners, ...correlated].flatMap((each) =>
    readsBehind(facts, each, throughJoins, seen),
  );
  return ref.relation.use && !stored.column.computed && !stored.column.paths ? [stored, ...next] : next;
}

/** The columns that a subquery's WHERE equates with a column of the query around it. */
function correlatedWith(facts: QueryFacts, ref: Ref): Ref[] {
  const { layout, survey } = facts;
  survey.spend(layout.conditions.length);
  return layout.conditions.flatMap(({ expr, clause, scope }) => {
    if (clause !== 'where' || scope.includes(ref.relation) || expr.kind !== 'comparison' || expr.operator !== '=')
      return [];
    const [left, right] = childrenOf(expr).map((side) => survey.columnOf(side));
    const other = survey.isSameColumn(left, ref) ? right : survey.isSameColumn(right, ref) ? left : undefined;
    return other && scope.includes(other.relation) && isInterchangeable(facts, ref, other) ? other : [];
  });
}

/**
 * Whether two equal values pass the same tests. Under a case-blind collation `'a' = 'A'`, yet a test on the other
 * column may tell them apart, and the collation of a view's column is not known.
 */
export function isInterchangeable({ appraiser }: QueryFacts, a: Ref, b: Ref): boolean {
  const [first, second] = [appraiser.columns.of(a), appraiser.columns.of(b)];
  const ofTables = [first, second].every(({ stored }) => stored?.use.table?.definition.kind === 'table');
  if (first.type.kind === 'integer' && second.type.kind === 'integer' && first.type.size <= second.type.size)
    return true;
  return ofTables && first.type.declared === second.type.declared && first.type.collation === second.type.collation;
}
