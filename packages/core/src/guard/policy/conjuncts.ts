import { conjunctsOf } from '../appraise/layout.js';
import type { Span } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import type { FilterAnalysis } from './filter.js';

/** What may stand between a filter's conditions. */
const GLUE = ['and', '(', ')'];

/**
 * The conditions that a filter joins with AND, each as written but for its comments and outer parentheses. Gives
 * nothing where they do not account for all of its text.
 *
 *     (a = :a AND b BETWEEN 1 AND 2) AND (c OR d)   gives   a = :a,  b BETWEEN 1 AND 2,  c OR d
 *     a AND b OR c                                  gives   a AND b OR c
 */
export function conditionTexts(analysis: FilterAnalysis): string[] | undefined {
  const { tree, tokens } = analysis.parsed;
  const where = onlySelect(tree.query)?.where;
  const spans = (where ? conjunctsOf(where) : []).map((expr) => tree.spanOf(expr));
  if (!spans.every((span) => span !== undefined)) return undefined;
  const rest = tokens.filter(
    (token) => token.start >= analysis.start && token.type !== 'end' && !spans.some((span) => holds(span, token.start)),
  );
  return rest.every(({ key }) => GLUE.includes(key)) ? spans.map((span) => textOf(span, analysis)) : undefined;
}

/** The parsed text has `''` and padding for each `:name`, so the names are put back. */
function textOf(span: Span, { parsed, placeholders }: FilterAnalysis): string {
  return placeholders
    .filter(({ start }) => holds(span, start))
    .reduceRight(
      (text, { start, end, attribute }) => `${text.slice(0, start)}:${attribute}${text.slice(end)}`,
      parsed.text.slice(0, span.end),
    )
    .slice(span.start);
}

function holds({ start, end }: Span, position: number): boolean {
  return start <= position && position < end;
}
