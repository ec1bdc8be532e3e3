import type { Ref } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import type { Parsed } from '../sql/reader.js';
import type { Expr } from '../sql/tree.js';

/** Whether a condition is never true where a column is null, as `a + 1 > 2` is and `a IS NULL OR b > 2` is not. */
export function rejectsNull(parsed: Parsed, survey: Survey, condition: Expr, ref: Ref): boolean {
  const isNullWithColumn = (expr: Expr): boolean => {
    if (expr.kind === 'comparison') {
      // With no rows, `NULL IN (SELECT …)` is false, and so its negation is true.
      const mayBeEmpty = expr.right.some((side) => side.kind === 'subquery' && side.form === 'rows');
      if (expr.operator.includes('distinct') || mayBeEmpty) return false;
      return [expr.left, ...(expr.right.length === 1 ? expr.right : [])].some(isNullWithColumn);
    }
    if (expr.kind === 'logic') return expr.operator === 'not' && expr.operands.every(isNullWithColumn);
    const isArithmetic = expr.kind === 'operation' && !expr.results && /^[-+*/%]$/.test(`${expr.operator}`);
    return isArithmetic ? expr.operands.some(isNullWithColumn) : survey.isSameColumn(survey.columnOf(expr), ref);
  };
  const rejects = (expr: Expr): boolean => {
    if (expr.kind === 'null test') return expr.negated && isNullWithColumn(expr.operand);
    if (expr.kind === 'operation' && isTrueOrFalseTest(parsed, expr)) return expr.operands.every(isNullWithColumn);
    if (expr.kind === 'comparison' && survey.membershipOf(expr)) return membersOf(expr.left).some(isNullWithColumn);
    if (expr.kind === 'comparison' && expr.operator === '=')
      return [expr.left, ...expr.right].flatMap(membersOf).some(isNullWithColumn);
    if (expr.kind === 'comparison' && expr.operator === 'between')
      return [expr.left, ...expr.right].some(isNullWithColumn);
    if (expr.kind !== 'logic') return isNullWithColumn(expr);
    const [only] = expr.operands;
    if (expr.operator === 'and') return expr.operands.some(rejects);
    if (expr.operator === 'or') return expr.operands.every(rejects);
    return only?.kind === 'null test' ? !only.negated && isNullWithColumn(only.operand) : isNullWithColumn(expr);
  };
  return rejects(condition);
}

/** The values of a row such as `(a, b)`, or else the expression itself. */
export function membersOf(expr: Expr): readonly Expr[] {
  return expr.kind === 'operation' && expr.form === 'row' ? expr.operands : [expr];
}

/** `IS TRUE` or `IS FALSE`, as opposed to their negations and `IS UNKNOWN`. */
function isTrueOrFalseTest({ text, tree }: Parsed, expr: Expr): boolean {
  const span = expr.kind === 'operation' && expr.syntax === 'truth test' ? tree.spanOf(expr) : undefined;
  const [is, truth] = span
    ? text
        .slice(span.start, span.end)
        .toLowerCase()
        .split(/[\s)]+/)
        .slice(-2)
    : [];
  return is === 'is' && truth !== 'unknown';
}
