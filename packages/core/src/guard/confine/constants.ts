/**
 * A copy is the caller's text, moved to where all of a table's columns are in sight. So it may hold no name but that of
 * its own column. Here `pin` is an alias with a constant value, and inside the fence it would be the hidden column:
 *
 *     SELECT id, 5 AS pin FROM accounts WHERE id = pin
 */
import { keywordIn } from '../appraise/date-calls.js';
import { asciiLower } from '../resolve/names.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr } from '../sql/tree.js';
import type { QueryFacts } from './query-facts.js';

/** Whether an expression reads no row, and means the same inside a fence. */
export function isConstant(facts: QueryFacts, expr: Expr): boolean {
  if (expr.kind === 'subquery' || facts.appraiser.of(expr).anchored) return false;
  if (expr.kind !== 'column') return valuesIn(facts, expr).every((value) => isConstant(facts, value));
  if (expr.optional || facts.query.resolution.sites.meanings.get(expr)?.length) return false;
  // What is left is a word such as CURRENT_DATE, over which some engines prefer a column of that name.
  const word = asciiLower(expr.name[0]?.text ?? '');
  const { tables } = facts.query.resolution;
  return !tables.some(({ table }) => table?.definition.columns.some(({ name }) => asciiLower(name) === word));
}

/** An expression's parts, less the words that the engine surely takes for keywords. */
export function valuesIn({ planner }: QueryFacts, expr: Expr): readonly Expr[] {
  if (expr.kind === 'operation' && expr.syntax === 'interval') return expr.operands.slice(-1);
  const name = expr.kind === 'call' ? asciiLower(expr.name.at(-1)?.text ?? '') : '';
  const keyword = expr.kind === 'call' ? keywordIn(name, expr.args, planner) : undefined;
  return childrenOf(expr).filter((child) => child !== keyword?.expr);
}
