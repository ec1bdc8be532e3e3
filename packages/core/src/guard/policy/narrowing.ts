/**
 * Whether a new row filter can only take rows away. A filter runs with the owner's reach, so which rows it lets
 * through can tell of any table or column. These cannot:
 *
 *     (none)       →  status = 'open' OR owner = :user     compares only what callers read already
 *     org = :org   →  org = :org AND deleted_at IS NULL    keeps the old filter, and adds such a condition
 */
import { ConfigError } from '../model/errors.js';
import type { Language } from '../resolve/language.js';
import type { VisibleTable } from '../resolve/visible.js';
import { childrenOf } from '../sql/nodes.js';
import { tableSql } from '../sql/quote.js';
import type { Expr, Name } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import { conditionTexts } from './conjuncts.js';
import { unrestricted } from './directory.js';
import { analyseFilter, type FilterAnalysis } from './filter.js';
import { traitsOf } from './filter-traits.js';
import type { Policy } from './policy.js';

/** A change of filter that shows callers nothing new, apart from what it tells of these attributes' values. */
export interface Narrowing {
  readonly attributes: readonly string[];
}

/** Judges `filter` in place of the one that a table has, if any. Gives nothing unless it is shown to only narrow. */
export function narrowing(
  language: Language,
  policy: Policy,
  table: VisibleTable,
  filter: string,
): Narrowing | undefined {
  const name = tableSql(table.definition, language.dialect);
  const whole = unrestricted(table.definition);
  const analyse = (text: string): FilterAnalysis =>
    analyseFilter(language, table.label, text, name, { find: () => whole });
  try {
    const texts = table.filter === undefined ? [filter] : addedConditions(analyse(table.filter), analyse(filter));
    const added = texts?.map(analyse);
    if (!added?.every((condition) => comparesReadable(condition, table))) return undefined;
    if (table.filter !== undefined) {
      // A new condition would choose the rows on which the old filter gets to fail.
      if (policy.filters.get(table)?.traits.raises !== false) return undefined;
      if (added.some((condition) => tellsOfWithheldRows(language, condition, table))) return undefined;
    }
    return { attributes: added.flatMap(({ placeholders }) => placeholders.map(({ attribute }) => attribute)) };
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

/** What the new filter adds with AND. Nothing unless it keeps every condition of the old. */
function addedConditions(before: FilterAnalysis, after: FilterAnalysis): string[] | undefined {
  const [old, next] = [conditionTexts(before), conditionTexts(after)];
  if (!old || !next || !old.every((condition) => next.includes(condition))) return undefined;
  return next.filter((condition) => !old.includes(condition));
}

/** Whether a condition calls nothing, and reads only columns of its own row that callers see unmasked. */
function comparesReadable(analysis: FilterAnalysis, table: VisibleTable): boolean {
  const { identity, opaque, possibleCalls, sites } = analysis.resolution;
  if (identity.length + opaque.length + possibleCalls.length > 0) return false;
  const readable = new Set(
    table.columns.filter(({ mask, paths }) => !mask && !paths).map(({ definition }) => definition),
  );
  const isPlain = (expr: Expr): boolean => {
    switch (expr.kind) {
      case 'logic':
      case 'comparison':
      case 'null test':
        return true;
      case 'operation':
        return expr.syntax === 'truth test';
      case 'literal':
        return expr.type !== 'other';
      case 'column': {
        const [meaning, rival] = sites.meanings.get(expr) ?? [];
        // Some engines take TRUE for a column, if the table has one of that name.
        if (!meaning) return isBooleanWord(expr.name);
        const column = meaning.kind === 'column' && meaning.extra === 0 ? meaning.ref.field.column : undefined;
        return column !== undefined && !rival && readable.has(column.definition);
      }
      default:
        return false;
    }
  };
  const parts = partsOf(analysis);
  return parts.length > 0 && parts.every(isPlain);
}

function isBooleanWord([word, more]: readonly Name[]): boolean {
  return word !== undefined && !more && !word.quoted && ['true', 'false'].includes(word.text.toLowerCase());
}

/**
 * The engine may test an added condition on rows that the old filter withholds, and a filter gets none of the defences
 * that a query's conditions do. So it must not be able to fail. Nor may it hold a constant: the planner would look
 * `name = 'Ann'` up in statistics of all rows, and the order of the answer would tell whether another tenant has an Ann.
 */
function tellsOfWithheldRows(language: Language, analysis: FilterAnalysis, table: VisibleTable): boolean {
  const attributesAt = new Set(analysis.placeholders.map(({ start }) => start));
  const isConstant = (expr: Expr): boolean =>
    expr.kind === 'literal' && expr.type !== 'null' && expr.type !== 'boolean' && !attributesAt.has(expr.start);
  if (partsOf(analysis).some(isConstant)) return true;
  const { raises, columns } = traitsOf(language, analysis);
  return raises || table.columns.some(({ computed, definition }) => computed && columns.has(definition.name));
}

/** A filter's expressions, apart from those inside its subqueries. */
function partsOf({ parsed }: FilterAnalysis): Expr[] {
  const within = (expr: Expr): Expr[] => [expr, ...childrenOf(expr).flatMap(within)];
  const where = onlySelect(parsed.tree.query)?.where;
  return where ? within(where) : [];
}
