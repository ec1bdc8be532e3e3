/**
 * A planner looks a condition's constants up in statistics and indexes that cover every tenant's rows, and the plan
 * that it then picks shows in the order of the result. So the order of a caller's own rows can answer a guess:
 *
 *     SELECT a.id, b.id FROM people a, people b WHERE (a.id < 3 OR a.name LIKE 'A%') AND (b.id < 3 OR b.name LIKE 'B%')
 *
 * A condition on a filtered table's column, other than an integer key, is therefore **veiled**: inside CASE, no planner
 * looks at it. Where an index could serve it, the engine's own way of using the index without a lookup is tried first.
 */

import type { ColumnRead } from '../appraise/appraisal.js';
import type { Condition } from '../appraise/layout.js';
import type { IgnoredStatistic } from '../model/statement.js';
import type { TableUse } from '../resolve/resolution.js';
import type { Expr } from '../sql/tree.js';
import type { Defences } from './guards.js';
import { isIntegerKey } from './indexes.js';
import { type Probe, testsOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';

/** What keeps a query's plan from depending on withheld values. */
export interface Steering {
  readonly veiled: ReadonlySet<Condition>;
  /** The probes that keep their form, with operands that the planner cannot see. */
  readonly blinded: readonly Probe[];
  /** The sides of joins that the planner must not see through. */
  readonly hiddenSides: readonly Expr[];
  /** The indexes that a table's subquery must not use. */
  readonly barred: ReadonlyMap<TableUse, ReadonlySet<string>>;
  readonly ignored: readonly IgnoredStatistic[];
}

export const UNSTEERED: Steering = { veiled: new Set(), blinded: [], hiddenSides: [], barred: new Map(), ignored: [] };

/** Whether a column is masked or rebuilt from some of its keys, and queries may not filter by its true values. */
export function hasClosedMask({ mask, filterable, paths }: ColumnRead['column']): boolean {
  return paths !== undefined || (mask !== undefined && !filterable);
}

/** Whether a column's values in withheld rows are to be kept from the planner's estimates. */
export function isSecret({ query, filtered }: QueryFacts, { use, column }: ColumnRead): boolean {
  // Queries may test and join a rebuilt column, whose statistics count the keys that are left out, in every row.
  if (column.paths) return true;
  return (
    use.table !== undefined &&
    filtered.has(use) &&
    !hasClosedMask(column) &&
    !isIntegerKey(query.policy, use.table, column)
  );
}

/** The conditions that a planner can still see. Those of a subquery under EXISTS are among them on their own. */
export function openConditions(facts: QueryFacts, { guarded }: Defences): Condition[] {
  const isExists = (expr: Expr): boolean =>
    expr.kind === 'logic' && expr.operator === 'not'
      ? expr.operands.every(isExists)
      : expr.kind === 'subquery' && expr.form === 'exists';
  return facts.layout.conditions.filter((condition) => !guarded.has(condition) && !isExists(condition.expr));
}

/** How a condition that reads a secret is kept from steering. */
export interface ConditionDefence {
  /** The probes that keep their form. */
  readonly probes: readonly Probe[];
  /** The condition itself, or those of its tests that have no such probe. */
  readonly veiled: readonly Condition[];
}

/**
 * Treats each test of a condition by itself, so that an index still serves both ranges here. `served` gives a test's
 * probes if it may keep its form.
 *
 *     (created_at > $1 AND status = 'open') OR (created_at > $2 AND status = 'paid')
 */
export function treat(
  facts: QueryFacts,
  condition: Condition,
  readsSecret: (expr: Expr) => boolean,
  served: (test: Expr) => readonly Probe[],
): ConditionDefence {
  const tests = condition.clause === 'having' ? [] : testsOf(condition).filter(readsSecret);
  const found = tests.map((test) => served(test));
  const unserved = tests.filter((_, at) => found[at]?.length === 0);
  return unserved.length < tests.length && unserved.every((test) => facts.spanOf(test))
    ? { probes: found.flat(), veiled: unserved.map((expr) => ({ ...condition, expr })) }
    : { probes: [], veiled: [condition] };
}
