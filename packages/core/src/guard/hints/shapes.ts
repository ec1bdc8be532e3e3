/** Subqueries, branches and sort keys with the wrong number of rows or columns. */
import { lacks } from '../dialects/idioms/forms.js';
import type { RowShape } from '../resolve/resolution.js';
import { shown } from '../sql/refuse.js';
import type { Body, Expr, Select, SetOperation, Subquery } from '../sql/tree.js';
import { branchesOf, onlySelect } from '../sql/walk.js';
import type { FailedQuery, Finder } from './failed-query.js';
import { groupOf } from './kinds.js';

/** Each subquery that stands for one value, and that its own text does not hold to one row. */
export const severalRows: Finder = (q) =>
  q.survey.places.flatMap(({ expr, parent }) => {
    if (expr.kind !== 'subquery' || expr.form !== 'scalar' || hasOneRow(q, expr)) return [];
    const around = parent?.expr;
    const isEquated = around?.kind === 'comparison' && (around.operator === '=' || around.operator === '<>');
    const cure = isEquated
      ? `Write ${around.operator === '=' ? 'IN' : 'NOT IN'} in place of ${around.operator}`
      : 'Join to it';
    return `The subquery ${subqueryText(q, expr)} can give several rows where one value is needed. ${cure}, or reduce it to one row with an aggregate such as max.`;
  });

/** `x IN (SELECT a, b …)`, and `x IN (SELECT … LIMIT 5)` where that is not supported. */
export const subqueryShapes: Finder = (q) =>
  q.survey.places.flatMap(({ expr, parent }) => {
    if (expr.kind !== 'subquery' || expr.form === 'exists') return [];
    const left = parent?.expr.kind === 'comparison' ? parent.expr.left : undefined;
    const wanted = left?.kind === 'operation' && left.form === 'row' ? left.operands.length : 1;
    const width = widthOf(q.resolution.sites.subqueries.get(expr));
    if (width !== undefined && width !== wanted && left?.kind !== 'subquery')
      return `The subquery ${subqueryText(q, expr)} must select ${wanted === 1 ? 'one column' : `${wanted} columns`}, and selects ${width}.`;
    const isCut = expr.form === 'rows' && expr.query.limits.length > 0 && lacks(q.dialect, 'LIMIT under IN');
    return isCut ? 'A subquery after IN cannot have LIMIT here. Wrap it: IN (SELECT * FROM (… LIMIT 5) AS t).' : [];
  });

/** `SELECT a, b … UNION SELECT a …`. */
export const branchWidths: Finder = (q) =>
  setOperations(q).flatMap(({ left, right }) => {
    const [a, b] = [left, right].map((body) => itemsOf(q, body)?.length);
    return a && b && a !== b
      ? `The branches of a UNION, INTERSECT or EXCEPT select ${a} and ${b} columns. Give each the same number, with NULL for one that it lacks.`
      : [];
  });

/** `SELECT id … UNION SELECT name …`. */
export const branchTypes: Finder = (q) =>
  [...q.resolution.sites.setOperations.values()].flatMap(({ fields }) =>
    fields.flatMap(({ branches = [] }, at) => {
      const kinds = branches.map((branch) => groupOf(q.kinds.ofField(branch)));
      const [a, b] = new Set(kinds.filter(Boolean));
      const other = branches.find((_, index) => kinds[index] !== 'text')?.written?.item.expr;
      const example = other ? `, as in ${q.cast(other, 'text')}` : '';
      return b
        ? `Column ${at + 1} is ${a} in one branch and ${b} in another. Put the columns in the same order, or cast them to one type${example}.`
        : [];
    }),
  );

/** Keys of ORDER BY and GROUP BY that must be select items, and are not. */
export const strayKeys: Finder = (q) => [
  ...q.survey.selects.flatMap((select) => strayKeysOf(q, select)),
  ...q.survey.queries.flatMap(({ body, orderBy }) => {
    const isOutput = (key: Expr): boolean => key.kind === 'literal' || (key.kind === 'column' && key.name.length === 1);
    const stray = body.kind === 'set' && orderBy !== 'all' ? orderBy.find((key) => !isOutput(key)) : undefined;
    return stray
      ? `After a UNION, ORDER BY takes only a result column's name or position, and not ${q.text(stray)}. Select it in each branch, or sort in an outer query.`
      : [];
  }),
];

function strayKeysOf(q: FailedQuery, select: Select): string[] {
  const sorted = q.sortKeys(select);
  const items = select.items.flatMap((item) => (item.kind === 'item' ? item.expr : []));
  const [on, first] = [select.distinctOn ?? [], sorted[0]];
  if (on[0] && first && !on.some((key) => q.isSame(q.keyed(key, select), q.keyed(first, select))))
    return [`With DISTINCT ON, ORDER BY must start with ${q.text(on[0])}. Sort the result again in an outer query.`];
  const width = itemsOf(q, select)?.length ?? Number.POSITIVE_INFINITY;
  const beyond = [...sorted, ...(select.groupBy === 'all' ? [] : (select.groupBy ?? []))].find(
    (key) => key.kind === 'literal' && key.type === 'number' && (Number(key.value) < 1 || Number(key.value) > width),
  );
  if (beyond) return [`There is no select item at position ${q.text(beyond)}. Use 1 to ${width}, or a name.`];
  if (
    !select.distinct ||
    items.length < select.items.length ||
    on.length > 0 ||
    !lacks(q.dialect, 'sort key outside DISTINCT')
  )
    return [];
  return sorted
    .filter((key) => !items.some((item) => q.isSame(item, q.keyed(key, select))))
    .map((key) => q.text(key))
    .map(
      (key) =>
        `With DISTINCT, ORDER BY can use only what is selected. Use GROUP BY in its place, and sort by max(${key}) or min(${key}).`,
    );
}

function hasOneRow(q: FailedQuery, { query }: Subquery): boolean {
  const select = onlySelect(query);
  const isOne = (count: Expr | undefined): boolean => count?.kind === 'literal' && count.value === '1';
  if (query.limits.some(isOne) || isOne(select?.top)) return true;
  const sums = q.survey.blockOf(select)?.aggregates.some(({ partition }) => !partition);
  return select !== undefined && !select.groupBy && (sums === true || select.from.length === 0);
}

/** The subquery as written, or by its first item where the parser does not say where it stands. */
function subqueryText(q: FailedQuery, expr: Subquery): string {
  const text = q.whole(expr);
  const item = branchesOf(expr.query)[0]?.items[0];
  if (/^\(?\s?(select|with)\b/i.test(text)) return shown(text.startsWith('(') ? text : `(${text})`);
  return `(SELECT ${item?.kind === 'item' ? q.text(item.expr) : '*'} …)`;
}

function widthOf(shape: RowShape | undefined): number | undefined {
  return shape && !shape.rest ? shape.fields.length : undefined;
}

/** One entry for each column that a body selects. Nothing if a star's columns are not known. */
function itemsOf(q: FailedQuery, body: Body): unknown[] | undefined {
  const columns = branchesOf(body)[0]?.items.map((item) =>
    item.kind === 'star' ? q.resolution.sites.stars.get(item) : [item],
  );
  return columns?.includes(undefined) ? undefined : columns?.flat();
}

function setOperations(q: FailedQuery): SetOperation[] {
  const within = (body: Body): SetOperation[] =>
    body.kind === 'set' && !body.byName ? [body, ...within(body.left), ...within(body.right)] : [];
  return q.survey.queries.flatMap(({ body }) => within(body));
}
