import type { Appraisal } from '../appraise/appraisal.js';
import type { Appraiser } from '../appraise/appraiser.js';
import { ErrorSites } from '../appraise/error-sites.js';
import type { Language } from '../resolve/language.js';
import { Survey } from '../resolve/survey.js';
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
