/**
 * Inside an outer join or an antijoin, MySQL can repeat a semijoin's rows, or lose its WHERE and with it a row filter:
 *
 *     SELECT … FROM a LEFT JOIN b ON b.k = a.k AND b.id IN (SELECT id FROM c WHERE tenant_id = 7)
 *
 * Inside CASE, a subquery never becomes a semijoin. All the other subqueries keep the plans that the engine picks.
 */
import { type Condition, joinsOf } from '../appraise/layout.js';
import type { Relation, TableUse } from '../resolve/resolution.js';
import type { Expr, Query, Select } from '../sql/tree.js';
import { branchesOf } from '../sql/walk.js';
import type { QueryFacts } from './query-facts.js';

/** The subquery tests that could become such a semijoin, and the tables whose filters could. */
export function nestedSemijoins({ layout, survey, filtered }: QueryFacts): {
  readonly conditions: Condition[];
  readonly tables: TableUse[];
} {
  const [selects, relations] = [new Set<Select>(), new Set<Relation>()];
  const nestQuery = (query: Query | undefined): void => {
    for (const select of query ? branchesOf(query) : []) {
      // The engine plans a SELECT that groups or limits on its own.
      if (selects.has(select) || survey.blockOf(select)?.grouped) continue;
      selects.add(select);
      for (const relation of layout.relationsIn(select.from)) nestRelation(relation);
    }
  };
  const nestRelation = (relation: Relation): void => {
    relations.add(relation);
    nestQuery(layout.queryOf(relation));
  };
  for (const join of survey.selects.flatMap(({ from }) => from.flatMap(joinsOf)))
    layout.optionalIn(join).forEach(nestRelation);
  const tests = layout.conditions.flatMap((condition) => {
    const test = condition.clause === 'having' ? undefined : subqueryTest(condition.expr, false);
    return test ? { condition, ...test } : [];
  });
  for (const { query, negated } of tests) if (negated) nestQuery(query);
  const isNested = ({ select, join, scope }: Condition): boolean =>
    selects.has(select) ||
    (join !== undefined && (join.type !== 'inner' || scope.every((relation) => relations.has(relation))));
  return {
    conditions: tests.map(({ condition }) => condition).filter(isNested),
    tables: [...filtered].flatMap(([use, { joins }]) => (joins && relations.has(use.relation) ? use : [])),
  };
}

/** The subquery of a condition that is an IN, ANY, ALL or EXISTS. `negated` is true wherever it could be an antijoin. */
function subqueryTest(expr: Expr, negated: boolean): { readonly query: Query; readonly negated: boolean } | undefined {
  if (expr.kind === 'subquery') return expr.form === 'exists' ? { query: expr.query, negated } : undefined;
  if (expr.kind === 'comparison') {
    const [first] = expr.right;
    const isRows = first?.kind === 'subquery' && first.form === 'rows';
    return isRows ? { query: first.query, negated: negated || expr.operator !== 'in' } : undefined;
  }
  // The engine simplifies `x OR FALSE`, `!x` and `x IS NOT TRUE` before it looks for semijoins.
  const operands = expr.kind === 'logic' || expr.kind === 'operation' ? expr.operands : [];
  return operands.map((operand) => subqueryTest(operand, true)).find((test) => test !== undefined);
}
