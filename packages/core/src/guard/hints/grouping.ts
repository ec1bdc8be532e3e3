/** Aggregates and window functions where they cannot stand, and columns that are not grouped. */
import { lacks } from '../dialects/idioms/forms.js';
import { listed } from '../gates/gate.js';
import type { Ref } from '../resolve/resolution.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr, Select } from '../sql/tree.js';
import type { Clause } from '../sql/walk.js';
import { type FailedQuery, type Finder, nameOf } from './failed-query.js';
import { isNumeric } from './kinds.js';

const NEEDS_WINDOW = /^(row_number|rank|dense_rank|percent_rank|cume_dist|ntile|lag|lead|(first|last|nth)_value)$/;
const BEFORE_GROUPING: Partial<Record<Clause, string>> = { where: 'WHERE', from: 'ON', 'group by': 'GROUP BY' };

/** `WHERE count(*) > 1`, `GROUP BY sum(x)` and `max(count(*))`, also by way of an alias or a position. */
export const misplacedAggregates: Finder = (q) =>
  q.survey.places.flatMap(({ expr, clause, select, parent }) => {
    const isKey = clause === 'group by' && select && parent?.select !== select;
    const meant = isKey ? q.keyed(expr, select) : (q.aliased(expr) ?? expr);
    const aggregate = meant === expr ? q.survey.isAggregate(expr) && expr : firstIn(q, meant, isAggregate(q));
    if (!aggregate) return [];
    const [text, place] = [q.text(aggregate), BEFORE_GROUPING[clause]];
    if (clause === 'group by')
      return `GROUP BY cannot hold the aggregate ${text}. Group by the other select items only.`;
    if (place)
      return `${place} cannot hold the aggregate ${text}. To filter groups, move the condition to HAVING. To compare each row with it, write (SELECT ${text} FROM …).`;
    const inner = childrenOf(aggregate).map((child) => firstIn(q, child, (it) => isAggregate(q)(it) || isWindowed(it)));
    const nested = inner.find(Boolean);
    return nested ? `${text} nests ${q.text(nested)} in an aggregate. Compute the inner one in a subquery first.` : [];
  });

/** `WHERE row_number() OVER (…) = 1`, a ranking with no OVER, and `count(DISTINCT x) OVER (…)`. */
export const misplacedWindows: Finder = (q) => {
  const qualifies = hasQualify(q);
  return q.survey.places.flatMap(({ expr, clause }) => {
    const aliased = q.aliased(expr);
    const call = aliased ? firstIn(q, aliased, isWindowed) : expr;
    if (call?.kind !== 'call') return [];
    const place = clause === 'having' && !qualifies ? 'HAVING' : BEFORE_GROUPING[clause];
    if (call.over && place)
      return `${place} cannot hold the window function ${q.text(call)}. Select it in a subquery, and use its alias outside.`;
    if (call.over && call.distinct && lacks(q.dialect, 'DISTINCT over a window'))
      return `${q.text(call)} cannot have DISTINCT and OVER together. Compute it with GROUP BY in a subquery, and join to that.`;
    const isBare = !call.over && !call.orderBy?.length && NEEDS_WINDOW.test(nameOf(call));
    return isBare ? `${q.text(call)} needs a window: add OVER (ORDER BY …).` : [];
  });
};

/** `SELECT name, count(*) FROM t`. */
export const ungroupedColumns: Finder = (q) =>
  q.survey.selects.flatMap((select) => {
    const items = select.items.map((item) => (item.kind === 'star' ? item : item.expr));
    const later = [...items, ...(select.having ?? []), ...q.sortKeys(select)];
    if (select.groupBy === 'all') return [];
    if (!select.groupBy && !select.having?.length && !later.some((expr) => firstIn(q, expr, isAggregate(q)))) return [];
    if (items.some(({ kind }) => kind === 'star'))
      return 'A star selects columns that are not grouped. List the columns that you need, and put each in GROUP BY.';
    const keys = (select.groupBy ?? [])
      .flatMap(partsOf)
      .flatMap((key) => [key, q.keyed(key, select), ...namedBy(key, select)]);
    const total = later.map((expr) => firstIn(q, expr, (part) => isLooseTotal(q, part, keys, select))).find(Boolean);
    if (total?.kind === 'call' && total.args[0])
      return `${q.text(total)} runs after grouping, so it must take an aggregate: ${overGroups(q, nameOf(total), total.args[0])}.`;
    // To group by `d` for the sake of `monthname(d)` would run, and give a row for each day.
    const culprits = (expr: Expr): Expr[] => {
      const columns = looseIn(q, expr, keys, select);
      const isWhole = columns.length > 0 && !firstIn(q, expr, (part) => q.survey.isAggregate(part) || isWindowed(part));
      return isWhole ? [expr] : columns;
    };
    const loose = [...items, ...(select.having ?? [])].flatMap(culprits).map((expr) => q.text(expr));
    if (loose.length === 0) {
      // To group by what only sorts would run, and split each group.
      const [key] = q.sortKeys(select).flatMap(culprits);
      return key
        ? `ORDER BY sees groups, and ${q.text(key)} is not grouped. Sort by an aggregate, such as ${aggregated(q, key)}.`
        : [];
    }
    const ranked = items.map((item) => firstIn(q, item, (part) => isLooseOrder(q, part, keys, select))).find(Boolean);
    if (ranked)
      return `${q.text(ranked)} runs after grouping, so its window can use only aggregates and grouped columns. Put ${listed(loose)} inside an aggregate, such as sum or max.`;
    const extreme = items.find((item) => item.kind === 'call' && !item.over && /^(min|max)$/.test(nameOf(item)));
    // `max(name), max(total)` would run, and pair values from different rows.
    if (extreme)
      return `For ${q.text(extreme)} of each ${listed(loose)}, put ${listed(loose)} in GROUP BY. For the row that has ${q.text(extreme)}, select row_number() OVER (PARTITION BY … ORDER BY …) AS n in a subquery, and keep n = 1.`;
    const cure = select.groupBy ? `Add ${listed(loose)} to GROUP BY` : `Add GROUP BY ${listed(loose)}`;
    return `${cure}, or use an aggregate such as max(${loose[0]}): each column must be grouped or aggregated.`;
  });

/** `GROUP BY country HAVING total > 10`, which some engines report as a missing column. */
export const rowTestsInHaving: Finder = (q) =>
  q.survey.selects.flatMap((select) => {
    const items = select.items.flatMap((item) => (item.kind === 'item' ? item.expr : []));
    const known = [...items, ...(select.groupBy === 'all' ? items : (select.groupBy ?? []))];
    const tests = items.length < select.items.length || hasQualify(q) ? [] : (select.having ?? []);
    return tests
      .flatMap((test) => looseIn(q, test, known, select))
      .map(
        (expr) =>
          `HAVING sees groups, and ${q.text(expr)} is not grouped. Test it in WHERE, or test an aggregate such as ${aggregated(q, expr)}.`,
      );
  });

/** `string_agg(DISTINCT city, ', ' ORDER BY total)`. */
export const sortedDistinct: Finder = (q) =>
  q.each('call', (call) => {
    const stray = call.distinct && call.orderBy?.find((key) => !call.args.some((arg) => q.isSame(arg, key)));
    return (
      stray &&
      `With DISTINCT, ${nameOf(call)} can sort only by its argument, and not by ${q.text(stray)}. Pick the distinct values in a subquery first.`
    );
  });

/** The tree does not tell QUALIFY from HAVING. */
function hasQualify(q: FailedQuery): boolean {
  q.survey.spend(q.parsed.tokens.length);
  return q.parsed.tokens.some(({ key }) => key === 'qualify');
}

/** `sum(total) OVER ()` beside GROUP BY. To add `total` to the groups would run, and give another answer. */
function isLooseTotal(q: FailedQuery, expr: Expr, keys: readonly Expr[], select: Select): boolean {
  return expr.kind === 'call' && isWindowed(expr) && expr.args.some((arg) => looseIn(q, arg, keys, select).length > 0);
}

/** `rank() OVER (ORDER BY total)` beside GROUP BY. */
function isLooseOrder(q: FailedQuery, expr: Expr, keys: readonly Expr[], select: Select): boolean {
  return isWindowed(expr) && looseIn(q, expr, keys, select).length > 0;
}

/** A window function over groups that gives what it would have given over their rows, where there is one. */
function overGroups(q: FailedQuery, name: string, arg: Expr): string {
  const text = q.text(arg);
  if (name === 'count') return `sum(count(${text})) OVER (…) counts rows, and count(*) OVER (…) counts groups`;
  if (name === 'avg')
    return `avg(sum(${text})) OVER (…) is the mean of the groups' totals, and 1.0 * sum(sum(${text})) OVER (…) / sum(count(${text})) OVER (…) that of the rows`;
  if (name === 'min' || name === 'max') return `${name}(${name}(${text})) OVER (…)`;
  return `${name}(${name === 'sum' ? `sum(${text})` : aggregated(q, arg)}) OVER (…)`;
}

/** An aggregate that takes this kind of value. */
function aggregated(q: FailedQuery, expr: Expr): string {
  return `${isNumeric(q.kinds.of(expr)) ? 'sum' : 'max'}(${q.text(expr)})`;
}

function partsOf(key: Expr): readonly Expr[] {
  const isList =
    key.kind === 'call' ? /^(rollup|cube)$/.test(nameOf(key)) : key.kind === 'operation' && key.form === 'row';
  return isList ? childrenOf(key).flatMap(partsOf) : [key];
}

/** The select items whose alias a key spells, even where a column has that name too. */
export function namedBy(key: Expr, { items }: Select): Expr[] {
  const word = key.kind === 'column' && key.name.length === 1 ? key.name[0]?.text.toLowerCase() : undefined;
  return items.flatMap((item) =>
    word && item.kind === 'item' && item.alias?.text.toLowerCase() === word ? item.expr : [],
  );
}

function looseIn(q: FailedQuery, expr: Expr, keys: readonly Expr[], select: Select): Expr[] {
  if (q.survey.isAggregate(expr) || q.meanings(expr).some(({ kind }) => kind === 'alias')) return [];
  if (keys.some((key) => q.isSame(key, expr))) return [];
  const ref = q.survey.columnOf(expr);
  if (!ref) return childrenOf(expr).flatMap((child) => looseIn(q, child, keys, select));
  return q.survey.blockOf(select)?.relations.includes(ref.relation) && !followsKey(q, ref, keys) ? [expr] : [];
}

/** Whether the query groups by the primary key of a column's table, on an engine where that frees the column. */
function followsKey(q: FailedQuery, { relation }: Ref, keys: readonly Expr[]): boolean {
  const refs = keys.map((key) => q.survey.columnOf(key)).filter((ref) => ref?.relation === relation);
  const isGrouped = (name: string): boolean => refs.some((ref) => ref?.field.column?.definition.name === name);
  const primaryKey = relation.use?.table?.definition.primaryKey ?? [];
  return q.dialect.writing.groupsByKey !== undefined && primaryKey.length > 0 && primaryKey.every(isGrouped);
}

function isAggregate(q: FailedQuery): (expr: Expr) => boolean {
  return (expr) => q.survey.isAggregate(expr);
}

function isWindowed(expr: Expr): boolean {
  return expr.kind === 'call' && expr.over !== undefined;
}

/** The first part of an expression that passes a test, outside its subqueries. */
function firstIn(q: FailedQuery, expr: Expr, test: (part: Expr) => boolean): Expr | undefined {
  q.survey.spend(1);
  if (test(expr)) return expr;
  for (const child of childrenOf(expr)) {
    const found = firstIn(q, child, test);
    if (found) return found;
  }
  return undefined;
}
