/**
 * Inside CASE, a condition reaches no index. What it says of integer keys is safe, and is repeated outside:
 *
 *     id = 5 OR (customer_id = 7 AND total / qty > 10)
 *     (id = 5 OR customer_id = 7) AND CASE WHEN … END
 */
import type { Condition } from '../appraise/layout.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr } from '../sql/tree.js';
import { isConstant } from './constants.js';
import type { Equalities } from './equalities.js';
import { isVolatile } from './guards.js';
import { isIndexed } from './indexes.js';
import { type Probe, probesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';
import { isSecret } from './steering.js';

/** Tests of keys, joined by AND and OR. `time` is a test of a time column, to be made in the column's own type. */
export type Implied =
  Probe | { readonly time: Probe } | { readonly joiner: 'AND' | 'OR'; readonly parts: readonly Implied[] };

/** What each condition implies that is safe to test on any row, where it implies anything. */
export function impliedConditions(facts: QueryFacts, equalities: Equalities): ReadonlyMap<Condition, Implied> {
  const { appraiser, layout } = facts;
  const isOfKey = ({ side, value, operator, operands }: Probe): boolean =>
    side.kind === 'column' &&
    value.type.kind === 'integer' &&
    /^([<>]?=|[<>]|in|between)$/.test(operator) &&
    isIndexed(value.stored) &&
    operands.every((operand) => isConstant(facts, operand) && facts.spanOf(operand)) &&
    ![...equalities.classOf(value.origins)].some((origin) => 'use' in origin && isSecret(facts, origin));
  const weaken = (expr: Expr): Implied | undefined => {
    const time = probesOf(facts, expr).find((probe) => needsTimeBounds(facts, probe));
    if (time) return { time };
    if (expr.kind === 'comparison') return appraiser.of(expr).raises ? undefined : probesOf(facts, expr).find(isOfKey);
    if (expr.kind !== 'logic' || expr.operator === 'not') return undefined;
    const parts = expr.operands.flatMap((operand) => weaken(operand) ?? []);
    if (parts.length < (expr.operator === 'or' ? expr.operands.length : 1)) return undefined;
    return { joiner: expr.operator === 'or' ? 'OR' : 'AND', parts };
  };
  return new Map(
    layout.conditions.flatMap((condition) => {
      const implied = condition.clause !== 'having' && facts.spanOf(condition.expr) && weaken(condition.expr);
      // A lone test of a key is never hidden.
      return implied && !('test' in implied) ? [[condition, implied] as const] : [];
    }),
  );
}

/**
 * Whether a probe holds a time column against values that may be of another type, or that may raise. DuckDB would then
 * read every row, since it skips blocks of rows only by a plain comparison in the column's own type.
 */
export function needsTimeBounds(facts: QueryFacts, { side, value, operator, operands }: Probe): boolean {
  const { appraiser, planner, filtered } = facts;
  const isSteady = (expr: Expr): boolean =>
    expr.kind !== 'parameter' && !isVolatile(facts, expr) && childrenOf(expr).every(isSteady);
  const isFixed = (operand: Expr): boolean =>
    isConstant(facts, operand) && isSteady(operand) && facts.spanOf(operand) !== undefined;
  const isPlain = (operand: Expr): boolean => {
    const { type, raises } = appraiser.of(operand);
    return !raises && (type.untyped || type.kind === value.type.kind) === true;
  };
  return (
    planner.timeBound !== undefined &&
    side.kind === 'column' &&
    value.stored !== undefined &&
    filtered.has(value.stored.use) &&
    /^(date|timestamp( with time zone)?)$/i.test(value.type.declared ?? '') &&
    !value.raises &&
    /^([<>]?=|[<>]|between)$/.test(operator) &&
    operands.every(isFixed) &&
    !operands.every(isPlain)
  );
}

/** The tests in an implied condition. */
export function probesIn(implied: Implied): Probe[] {
  if ('parts' in implied) return implied.parts.flatMap(probesIn);
  return ['time' in implied ? implied.time : implied];
}
