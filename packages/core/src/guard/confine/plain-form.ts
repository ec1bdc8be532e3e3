/** The conditions that an engine would treat differently inside CASE. */
import type { Condition } from '../appraise/layout.js';
import type { Expr, Select } from '../sql/tree.js';
import { outline } from '../sql/walk.js';
import type { QueryFacts } from './query-facts.js';

/** The conditions that may be neither guarded nor veiled. */
export function plainConditions(facts: QueryFacts): ReadonlySet<Condition> {
  const { survey, layout, query } = facts;
  const { groupsByKey, needsPlainConditions, splitsRowEqualities } = query.dialect.writing;
  if (splitsRowEqualities) return new Set(layout.conditions.filter(({ expr }) => equatesRowWithSubquery(expr)));
  if (!needsPlainConditions) return new Set();
  const freesColumns = groupsByKey === 'unique' && survey.selects.some((select) => selectsUngrouped(facts, select));
  // Inside CASE, MariaDB's HAVING takes a key that is rolled up for its last value, and not for null.
  const isPlain = ({ expr, clause, select }: Condition): boolean =>
    (clause === 'having' ? select.groupingSets : freesColumns) || ranksWindow(expr);
  return new Set(layout.conditions.filter(isPlain));
}

/**
 * Whether a SELECT that groups names a column that is not grouped. MySQL allows that if the conditions determine it:
 *
 *     SELECT status, count(*) FROM orders WHERE status = 'paid'
 */
function selectsUngrouped(facts: QueryFacts, select: Select): boolean {
  const { survey, query } = facts;
  const block = survey.blockOf(select);
  if (!block?.grouped) return false;
  const textOf = (expr: Expr): string => {
    const { start, end } = facts.spanOf(expr) ?? { start: 0, end: 0 };
    return query.parsed.text.slice(start, end).toLowerCase();
  };
  const keys = new Set((select.groupBy === 'all' ? [] : (select.groupBy ?? [])).map(textOf));
  const keyed = select.items.flatMap((item, at) =>
    item.kind === 'item' && (keys.has(String(at + 1)) || keys.has(item.alias?.text.toLowerCase() ?? ''))
      ? item.expr
      : [],
  );
  const isKey = (expr: Expr): boolean => keyed.includes(expr) || (keys.size > 0 && keys.has(textOf(expr) || '?'));
  return survey.places.some((place) => {
    const ref = survey.columnOf(place.expr);
    const isOwn =
      place.expr.kind === 'star'
        ? place.select === select
        : ref !== undefined && block.relations.includes(ref.relation);
    if (!isOwn || !survey.followsGrouping(place, select)) return false;
    return (
      !block.keys.some((key) => survey.isSameColumn(key.ref, ref)) &&
      !survey.outwards(place).some(({ expr }) => isKey(expr))
    );
  });
}

/** `x > ALL (SELECT rank() OVER …)` works only as a plain condition. */
function ranksWindow(expr: Expr): boolean {
  if (expr.kind === 'logic') return expr.operands.some(ranksWindow);
  const [rows] = expr.kind === 'comparison' && /^[<>]=?$/.test(expr.operator) ? expr.right : [];
  if (rows?.kind !== 'subquery' || rows.form !== 'rows') return false;
  return outline(rows.query).places.some((place) => place.expr.kind === 'call' && place.expr.over !== undefined);
}

/**
 * SQLite splits such a condition into one equality for each column, which forgets the subquery's collations. Inside CASE
 * it keeps them:
 *
 *     WHERE (a, b) = (SELECT 'abc' COLLATE nocase, 1)
 */
function equatesRowWithSubquery(expr: Expr): boolean {
  if (expr.kind !== 'comparison' || (expr.operator !== '=' && expr.operator !== 'is not distinct from')) return false;
  const sides = [expr.left, ...expr.right];
  return (
    sides.some((side) => side.kind === 'operation' && side.form === 'row') &&
    sides.some((side) => side.kind === 'subquery' && side.form === 'scalar')
  );
}
