/** Valid queries that kill a MariaDB 10.11 server. Each becomes an equivalent that does not, or else is refused. */
import type { Crash } from '../dialects/dialect.js';
import { RefusalError } from '../model/errors.js';
import { refusal } from '../model/refusal.js';
import { RESERVED_PREFIX } from '../model/reserved.js';
import type { Survey } from '../resolve/survey.js';
import { endOfGroupBy } from '../sql/clauses.js';
import { type Edit, insert, replaceTable, wrapExpr } from '../sql/edits.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr, Select } from '../sql/tree.js';
import { branchesOf, onlySelect, type Place } from '../sql/walk.js';
import type { Rewriting } from './index.js';

const ONE_ROW = `(SELECT 1 AS ${RESERVED_PREFIX}one) ${RESERVED_PREFIX}row`;

/** The edits that keep a query from killing the server. Throws a refusal where none would. */
export function crashEdits(rewriting: Rewriting, survey: Survey): Edit[] {
  const { resolution, dialect } = rewriting;
  const has = (crash: Crash): boolean => dialect.writing.crashes?.has(crash) ?? false;
  const edits = has('rollup-equality') ? rollupHavingEdits(rewriting, survey) : [];
  if (resolution.blocks.length < 2) return edits;
  if (has('sorted-outer-aggregate')) refuseSortedOuterAggregates(survey);
  if (has('subquery-in-row')) refuseSubqueriesInRows(survey);
  if (has('outer-column-under-having')) edits.push(...outerColumnEdits(rewriting, survey));
  if (has('tableless-in')) edits.push(...tablelessSubqueryEdits(rewriting, survey));
  if (has('dropped-grouping')) edits.push(...droppedGroupingEdits(rewriting, survey));
  return edits;
}

/**
 * An equality in HAVING kills the server if ROLLUP is over a table that it knows to have one row. It does not look for
 * equalities inside IS TRUE.
 *
 *     SELECT kind FROM pets WHERE id = 1 GROUP BY kind WITH ROLLUP HAVING kind = 'cat'
 */
function rollupHavingEdits({ parsed, resolution }: Rewriting, survey: Survey): Edit[] {
  if (!resolution.blocks.some(({ groupingSets }) => groupingSets)) return [];
  const conditions = survey.selects.flatMap(({ groupingSets, having = [] }) => (groupingSets ? having : []));
  return conditions.map((condition) => wrapExpr(parsed, condition, (sql) => `((${sql}) IS TRUE)`));
}

/**
 * A subquery in HAVING kills the server if it selects an outer column and also compares with it. As the argument of a
 * function, the column does no harm.
 *
 *     … GROUP BY p.id HAVING 1 IN (SELECT p.id FROM toys WHERE pet_id = p.id)
 */
function outerColumnEdits({ parsed }: Rewriting, survey: Survey): Edit[] {
  return survey.places.flatMap((place) => {
    const { expr, select, clause, parent } = place;
    const isItem = clause === 'select' && parent?.expr.kind === 'subquery';
    const ref = isItem ? survey.columnOf(expr) : undefined;
    if (!ref || !select?.where || survey.blockOf(select)?.relations.includes(ref.relation)) return [];
    const isUnderHaving = survey.outwards(parent).some((outer) => outer.clause === 'having');
    const isCompared = survey.columnsIn(select.where).some((other) => survey.isSameColumn(other, ref));
    return isUnderHaving && isCompared ? wrapExpr(parsed, expr, (sql) => `coalesce(${sql})`) : [];
  });
}

/**
 * The server turns `a IN (SELECT b)` into `a = b`, and dies if `b` belongs to a merged subquery or view. It also turns
 * `(SELECT b + 1)` into `b + 1`, and then cannot find `b` in a subquery that is not merged. So both get a table to read.
 */
function tablelessSubqueryEdits({ dialect }: Rewriting, survey: Survey): Edit[] {
  return survey.places.flatMap(({ expr }) => {
    if (expr.kind !== 'subquery' || expr.form === 'exists') return [];
    const select = onlySelect(expr.query);
    const [item, second] = select?.items ?? [];
    if (!select || select.where || second || item?.kind !== 'item') return [];
    const losesColumns = dialect.writing.tablelessSubqueriesLoseColumns && survey.columnsIn(item.expr).length > 0;
    if (expr.form === 'scalar' && !losesColumns) return [];
    if (select.missingFrom) return insert(select.missingFrom.start, ` FROM ${ONE_ROW}`);
    const [first, other] = survey.blockOf(select)?.relations ?? [];
    return first?.use?.dual && !other ? replaceTable(first.use.node, ONE_ROW) : [];
  });
}

/**
 * Under IN and EXISTS the server drops a GROUP BY that changes nothing, and dies if a subquery still reads the group.
 * It keeps a GROUP BY that has a HAVING.
 *
 *     1 IN (SELECT (SELECT 1 FROM toys WHERE pet_id = p.id) FROM pets p GROUP BY p.id)
 */
function droppedGroupingEdits({ parsed }: Rewriting, survey: Survey): Edit[] {
  const subqueries = survey.places.filter(({ expr }) => expr.kind === 'subquery');
  const holders = new Set(subqueries.flatMap(({ clause, select }) => (clause === 'where' ? [] : select)));
  return subqueries
    .flatMap(({ expr }) => (expr.kind === 'subquery' && expr.form !== 'scalar' ? branchesOf(expr.query) : []))
    .filter((select) => holders.has(select) && select.groupBy?.length && !select.having?.length)
    .map((select) => insert(endOfGroupBy(parsed, select), ' HAVING TRUE'));
}

/**
 * An aggregate in a subquery belongs to the outer query if it reads only that query's columns. The server dies when it
 * drops a needless ORDER BY that holds one, and when it sorts the result of one under DISTINCT:
 *
 *     SELECT (SELECT 1 ORDER BY max(p.age)) FROM pets p
 */
function refuseSortedOuterAggregates(survey: Survey): void {
  const [statement] = survey.queries;
  const sorted = new Set(survey.queries.flatMap((query) => (query.orderBy.length > 0 && onlySelect(query)) || []));
  const isFatal = ({ clause, select }: Place): boolean => {
    // The statement's own ORDER BY is never needless.
    if (!select || select === (statement && onlySelect(statement))) return false;
    return clause === 'order by' || (clause === 'select' && select.distinct === true && sorted.has(select));
  };
  const aggregates = survey.places.filter(({ expr, select }) => isOuterAggregate(survey, expr, select));
  if (aggregates.flatMap((place) => survey.outwards(place)).some(isFatal)) {
    throw fatal(
      "An aggregate of an outer query's columns, in a subquery that is sorted,",
      "Remove the subquery's ORDER BY, or work out the aggregate in a CTE first.",
    );
  }
}

/** The server runs `(a, (SELECT …)) IN (SELECT …)` only under some plans. Under the others it gives up, and can die doing so. */
function refuseSubqueriesInRows(survey: Survey): void {
  const hasSubquery = (expr: Expr): boolean => expr.kind === 'subquery' || childrenOf(expr).some(hasSubquery);
  for (const { expr } of survey.places) {
    if (expr.kind !== 'comparison' || !expr.right.some((side) => side.kind === 'subquery' && side.form === 'rows'))
      continue;
    if (expr.left.kind === 'operation' && expr.left.form === 'row' && hasSubquery(expr.left))
      throw fatal('A subquery in a row on the left of IN', 'Write the condition with EXISTS.');
  }
}

function fatal(what: string, remediation: string): RefusalError {
  return new RefusalError(refusal('unscopable', `${what} can crash the server.`, remediation));
}

function isOuterAggregate(survey: Survey, expr: Expr, select: Select | undefined): boolean {
  const columns = survey.isAggregate(expr) ? survey.columnsIn(expr) : [];
  const own = survey.blockOf(select)?.relations ?? [];
  return columns.length > 0 && !columns.some(({ relation }) => own.includes(relation));
}
