import type { Appraisal } from '../appraise/appraisal.js';
import type { Appraiser } from '../appraise/appraiser.js';
import { ErrorSites } from '../appraise/error-sites.js';
import { RESERVED_PREFIX } from '../model/reserved.js';
import type { Language } from '../resolve/language.js';
import { OWN_ALIAS } from '../resolve/names.js';
import { Survey } from '../resolve/survey.js';
import { type Edit, insert } from '../sql/edits.js';
import { quoteName } from '../sql/quote.js';
import type { Expr } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import type { FilterAnalysis } from './filter.js';

/** What the defences of a row filter need to know about it. Columns go by their stored names. */
export interface FilterTraits {
  /** It can itself raise an error on some rows and not on others. */
  readonly raises: boolean;
  /** It has a subquery, so the engine may apply it as a join, after the table's other conditions. */
  readonly joins: boolean;
  readonly columns: ReadonlySet<string>;
  /** The columns that have one value in all of a caller's rows. */
  readonly pinned: ReadonlySet<string>;
  /** It only equates each of its columns with a value, a list of values or null. */
  readonly isLookup: boolean;
}

/** Reads a filter's traits from the text that the owner wrote. */
export function traitsOf({ dialect, vocabulary }: Language, analysis: FilterAnalysis): FilterTraits {
  const { parsed, resolution, placeholders } = analysis;
  const attributesAt = new Set(placeholders.map(({ start }) => start));
  const query = { parsed, resolution, dialect, vocabulary, params: [], attributesAt };
  const survey = new Survey(query);
  const errorSites = new ErrorSites(query, survey);
  const tests = errorSites.layout.conditions.filter(({ select }) => select === onlySelect(parsed.tree.query));
  const lookups = tests.flatMap(({ expr }) => {
    const nulled = expr.kind === 'null test' && !expr.negated ? survey.columnOf(expr.operand)?.field.column : undefined;
    if (nulled) return { name: nulled.definition.name, single: true };
    if (expr.kind !== 'comparison' || (expr.operator !== '=' && expr.operator !== 'in')) return [];
    const operands = [expr.left, ...expr.right];
    const [column, second] = operands
      .filter(({ kind }) => kind !== 'literal')
      .map((operand) => survey.columnOf(operand));
    const name = column?.field.column?.definition.name;
    const isPlain = name !== undefined && !second && operands.filter(({ kind }) => kind !== 'literal').length === 1;
    return isPlain ? { name, single: expr.operator === '=' } : [];
  });
  return {
    raises: survey.places.some(({ expr }) => failsByRow(errorSites.appraiser, expr)),
    joins: survey.selects.length > 1,
    columns: new Set([...(resolution.tables[0]?.columns ?? [])].map(({ definition }) => definition.name)),
    pinned: new Set(lookups.filter(({ single }) => single).map(({ name }) => name)),
    isLookup: lookups.length === tests.length,
  };
}

/** A part that reads no column, such as `current_tenant()`, fails for every row or for none. */
function failsByRow(appraiser: Appraiser, expr: Expr): boolean {
  const { raises, anchored } = appraiser.of(expr);
  if (!raises || !anchored || expr.kind === 'logic' || expr.kind === 'null test') return false;
  if (expr.kind === 'subquery') return expr.form === 'scalar';
  if (expr.kind !== 'comparison') return true;
  // Two values of one type always compare, but a stored text may be no valid pattern.
  const isMatch = expr.operator.endsWith('like');
  const fits = ([a, b]: readonly [Appraisal, Appraisal]): boolean =>
    a.raises || b.raises || (!isMatch && a.type.declared !== undefined && a.type.declared === b.type.declared);
  return !appraiser.isSafe(expr) && !appraiser.pairsOf(expr)?.every(fits);
}

/**
 * Outside a join, PostgreSQL tests `IN (SELECT …)` by reading the whole subquery, again for each row if it is large.
 * It can test EXISTS through an index. The two differ only in null or false, which under AND and OR is the same:
 *
 *     order_id IN (SELECT id FROM orders WHERE …)
 *     EXISTS (SELECT 1 FROM (SELECT id FROM orders WHERE …) moat__in (v) WHERE moat__t0.order_id = moat__in.v)
 */
export function inAsExists({ dialect, vocabulary }: Language, { parsed, resolution }: FilterAnalysis): Edit[] {
  if (!dialect.planner.guards?.joinsIn) return [];
  const survey = new Survey({ parsed, resolution, vocabulary });
  const alias = `${RESERVED_PREFIX}in`;
  const edits = (expr: Expr): Edit[] => {
    if (expr.kind === 'logic') return expr.operator === 'not' ? [] : expr.operands.flatMap(edits);
    const [rows, whole] = [survey.membershipOf(expr), parsed.tree.spanOf(expr)];
    const column = expr.kind === 'comparison' ? survey.columnOf(expr.left)?.field.name : undefined;
    if (!rows || !whole || column === undefined) return [];
    const test = `${OWN_ALIAS}.${quoteName(column, dialect)} = ${alias}.v`;
    return [
      { start: whole.start, end: rows.span.start, text: 'EXISTS (SELECT 1 FROM ' },
      insert(whole.end, ` ${alias} (v) WHERE ${test})`),
    ];
  };
  const { where } = onlySelect(parsed.tree.query) ?? {};
  return where ? edits(where) : [];
}
