/**
 * On a NOT NULL date, MySQL's `IS NULL` finds the zero date, `0000-00-00`. It does so only for a table's own column,
 * and only as a plain condition, so a secure subquery or a guard would lose those rows. The test is spelt out:
 *
 *     removed IS NULL
 *     (removed IS NULL OR removed = 0)
 */
import type { Condition } from '../appraise/layout.js';
import { asciiLower } from '../resolve/names.js';
import { type Edit, wrap } from '../sql/edits.js';
import type { Expr } from '../sql/tree.js';
import { columnSql } from './conditions.js';
import type { QueryFacts } from './query-facts.js';

/** The edits that spell out each test for the zero date. */
export function zeroDateEdits(facts: QueryFacts): Edit[] {
  const { zeroDates } = facts.query.dialect.writing;
  const applies = ({ clause, join }: Condition): boolean =>
    clause === 'where' || (zeroDates === 'conditions' && (join?.type ?? 'inner') === 'inner');
  return zeroDates ? facts.layout.conditions.filter(applies).flatMap(({ expr }) => editsIn(facts, expr, false)) : [];
}

/** The engine first moves NOT inwards, so `NOT (x IS NOT NULL)` is such a test and `NOT (x IS NULL)` is none. */
function editsIn(facts: QueryFacts, test: Expr, negated: boolean): Edit[] {
  const isNot =
    test.kind === 'logic' ? test.operator === 'not' : test.kind === 'operation' && test.operator?.[0] === '!';
  if (test.kind === 'logic' || (test.kind === 'operation' && isNot)) {
    const isXor = test.kind === 'logic' && test.operator === 'or' && hasXor(facts, test.operands);
    // MySQL does not look inside OR, which is also what NOT makes of AND.
    const isEither = test.kind === 'logic' && test.operator === (negated ? 'and' : 'or');
    const isOpaque = isXor || (isEither && facts.query.dialect.writing.zeroDates === 'where');
    return isOpaque ? [] : test.operands.flatMap((operand) => editsIn(facts, operand, negated !== isNot));
  }
  const isCall = test.kind === 'call' && asciiLower(test.name.at(-1)?.text ?? '') === 'isnull';
  const column = isCall ? test.args[0] : test.kind === 'null test' ? test.operand : undefined;
  const span = facts.spanOf(test);
  if (!column || !span || (test.kind === 'null test' && test.negated) !== negated || !mayBeZero(facts, column))
    return [];
  const name = columnSql(facts, column);
  return [wrap(span, (sql) => (negated ? `(${sql} AND ${name} <> 0)` : `(${sql} OR ${name} = 0)`))];
}

function mayBeZero({ survey, appraiser, layout, query }: QueryFacts, expr: Expr): boolean {
  const relation = survey.columnOf(expr)?.relation;
  const { column, use } = appraiser.of(expr).stored ?? {};
  if (!relation || !column || column.definition.nullable || !/^date(time)?\b/.test(column.definition.type))
    return false;
  const isMerged = relation.use ? use?.table?.definition.kind === 'view' : layout.passingSelect(relation) !== undefined;
  return !isMerged || query.dialect.writing.zeroDates === 'conditions';
}

/** The tree has XOR as OR. */
function hasXor(facts: QueryFacts, operands: readonly Expr[]): boolean {
  const spans = operands.map((operand) => facts.spanOf(operand));
  return spans.slice(1).some((span, at) => /xor/i.test(facts.query.parsed.text.slice(spans[at]?.end, span?.start)));
}
