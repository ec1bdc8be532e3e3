/**
 * Where a query leaves an order open, the plan decides it. If withheld values could sway the plan, the rewrite decides
 * it first, by adding the rows' keys to each ORDER BY whose ties could show:
 *
 *     SELECT status FROM orders o ORDER BY created_at DESC LIMIT 10
 *     SELECT status FROM orders o ORDER BY created_at DESC, o.id DESC LIMIT 10
 */
import { hasOneRow } from '../appraise/single-row.js';
import { words } from '../dialects/common.js';
import type { Ref, TableUse } from '../resolve/resolution.js';
import type { VisibleColumn } from '../resolve/visible.js';
import { type Edit, insert } from '../sql/edits.js';
import type { Call, Expr, Query, Select } from '../sql/tree.js';
import { branchesOf, onlySelect, type Place } from '../sql/walk.js';
import { openKeyOf } from './order.js';
import type { Probe } from './probes.js';
import type { QueryFacts } from './query-facts.js';
import { argumentKeys, groupKeys, inputKeys, isAlike, keySql, type RowKey, resultKeys } from './row-keys.js';
import { POSITIONAL, strictAggregateKeys, strictKeys, strictWindowKeys } from './strict-keys.js';
import { placeInAggregate, placeInQuery, placeInWindow, type TiePlace } from './tie-places.js';

/** Aggregates and window functions that give the same value whatever the order of tied rows. */
const ORDER_BLIND = words(`count sum total avg min max bool_and bool_or every bit_and bit_or bit_xor stddev stddev_pop
  stddev_samp std variance var_pop var_samp corr covar_pop covar_samp percentile_cont percentile_disc median quantile_cont
  count_if grouping rank dense_rank percent_rank cume_dist`);

/** The sort keys that settle a query's open orders. */
export class Ties {
  readonly edits: Edit[] = [];
  /** The columns that the keys read, which the secure subqueries must yield. */
  readonly columns: Map<TableUse, Set<VisibleColumn>> = new Map();
  /** Some order that could show is still open. */
  unsettled = false;
  readonly #facts: QueryFacts;
  readonly #probes: readonly Probe[];

  /** `probes` are the tests that an index serves. */
  constructor(facts: QueryFacts, probes: readonly Probe[]) {
    const { survey, query } = facts;
    this.#facts = facts;
    this.#probes = probes;
    const shown = this.#shownQuery(query.parsed.tree.query);
    for (const each of survey.queries) {
      const select = onlySelect(each);
      if (each === shown || each.limits.length > 0 || select?.top || select?.distinctOn) this.#settleQuery(each);
    }
    for (const place of survey.places) this.#settlePlace(place);
    // A branch of a set operation has no ORDER BY of its own.
    const whole = new Set(survey.queries.map(onlySelect));
    if (survey.selects.some((select) => (select.distinctOn && !whole.has(select)) || this.#picksAnyRow(select)))
      this.unsettled = true;
  }

  /** The query whose order the result has. `SELECT * FROM (… ORDER BY x) t` keeps that of its subquery. */
  #shownQuery(query: Query): Query {
    const { layout, survey } = this.#facts;
    const select = query.body.kind === 'select' && query.orderBy.length === 0 ? query.body : undefined;
    const [only, second] = layout.relationsIn(select?.from ?? []);
    const inner = only && !second ? layout.queryOf(only) : undefined;
    const sortsAgain = survey.blockOf(select)?.grouped || select?.distinct || select?.distinctOn;
    if (!inner || sortsAgain) return query;
    const shown = this.#shownQuery(inner);
    return shown.orderBy.length > 0 ? shown : query;
  }

  #settleQuery(query: Query): void {
    const facts = this.#facts;
    const { body, orderBy } = query;
    if (body.kind === 'values' || orderBy === 'all' || this.#shownQuery(query) !== query) return;
    if (body.kind !== 'set' && this.#hasOneRow({ ...query, limits: [] })) return;
    const keepsBranches = !facts.planner.openPlans?.mixesBranches && this.#isAppended(body);
    if (body.kind === 'set' && orderBy.length === 0 && (keepsBranches || hasSortedBranch(body))) {
      // The branches keep their places, as whoever wrote them expects.
      const isOneRow = (select: Select): boolean => this.#hasOneRow({ ...query, body: select, limits: [] });
      if (!branchesOf(body).every(isOneRow)) this.unsettled = true;
      return;
    }
    if (body.kind === 'select' && this.#isSummedInSubquery(body)) {
      this.unsettled = true;
      return;
    }
    const cutsWindow = query.limits.length > 0 && this.#hasWindow(onlySelect(body));
    // SQLite takes no ORDER BY after VALUES.
    if (orderBy.length === 0 && (cutsWindow || (body.kind === 'set' && body.right.kind === 'values'))) {
      this.unsettled = true;
      return;
    }
    const keepsTies = query.limits.length > 0 && facts.survey.tokens.some(({ key }) => key === 'ties');
    const select = body.kind === 'select' ? body : undefined;
    // DISTINCT ON needs its own keys first, and a sorted input would lose its order.
    const showsAllGroups = facts.survey.blockOf(select)?.grouped && query.limits.length === 0;
    const isFixed =
      orderBy.length < (select?.distinctOn?.length ?? 0) ||
      (orderBy.length === 0 && !showsAllGroups && this.#readsInOrder(select));
    const keys = keepsTies || isFixed ? undefined : resultKeys(facts, body);
    const sorted = facts.query.resolution.sorts.find((sort) => sort.query === query)?.keys ?? [];
    const isNew = (key: RowKey): boolean =>
      typeof key === 'number' || !sorted.some(({ ref }) => facts.survey.isSameColumn(ref, key));
    const leading = select && orderBy.length === 0 ? this.#rangedColumns(select) : [];
    const added = keys && [...leading, ...keys].filter(isNew);
    this.#add(added && facts.planner.openPlans ? strictKeys(facts, query, added) : added, () =>
      placeInQuery(facts, query),
    );
  }

  #settlePlace({ expr, select, parent }: Place): void {
    const { survey, planner } = this.#facts;
    if (expr.kind === 'subquery') {
      // SQLite takes a subquery's first row, and ARRAY(…) takes them all in their order.
      const isArray = parent?.expr.kind === 'operation' && parent.expr.syntax === 'array';
      const takesFirst = expr.form === 'scalar' && planner.scalarTakesFirstRow;
      if ((isArray || takesFirst) && expr.query.limits.length === 0) this.#settleQuery(expr.query);
    }
    if (expr.kind !== 'call' || !select) return;
    const name = expr.name.at(-1)?.text.toLowerCase() ?? '';
    if (expr.over) this.#settleWindow(expr, name, select);
    else if (survey.isAggregate(expr) && !ORDER_BLIND.has(name)) this.#settleAggregate(expr, name, select);
  }

  #settleWindow(call: Call, name: string, select: Select): void {
    const facts = this.#facts;
    const place = placeInWindow(facts, call);
    const isFramed = place ? place.frame === 'rows' : facts.survey.tokens.some(({ key }) => key === 'rows');
    if (ORDER_BLIND.has(name) && !isFramed) return;
    const written = [...(call.over?.partitionBy ?? []), ...(call.over?.orderBy ?? [])];
    const keys = facts.survey.blockOf(select)?.grouped
      ? groupKeys(facts, select, (key) =>
          written.some((each) => isAlike(facts, each, meantBy(select, key))) ? [] : undefined,
        )
      : inputKeys(facts, select);
    const isPositional = ({ name }: Call): boolean => POSITIONAL.has(name.at(-1)?.text.toLowerCase() ?? '');
    // A named window can serve several calls, and more keys would change a rank or a sum over peers.
    const isShared =
      Boolean(select.windows?.length) &&
      facts.survey.places.some(
        ({ expr, select: own }) => own === select && expr.kind === 'call' && expr.over && !isPositional(expr),
      );
    const takesKeys = isFramed || (!place?.frame && (POSITIONAL.has(name) || name === 'first_value'));
    const followsInput = !place?.hasOrder && this.#readsInOrder(select);
    const valid = keys?.length && facts.planner.openPlans ? strictWindowKeys(facts, call, select, keys, place) : keys;
    this.#add(valid, () => (takesKeys && !isShared && !followsInput ? place : undefined));
  }

  #settleAggregate(call: Call, name: string, select: Select): void {
    const facts = this.#facts;
    const [value] = call.args;
    // Rows that tie on the value itself look alike.
    if (value && call.orderBy?.some((key) => isAlike(facts, key, value))) return;
    // PostgreSQL finds the distinct values by sorting them.
    if (call.distinct && facts.planner.sortsDistinctValues) return;
    const followsInput = !call.orderBy?.length && this.#readsInOrder(select);
    const takesKeys = !followsInput && facts.planner.sortedAggregates?.has(name);
    const own = facts.layout.relationsIn(select.from);
    const isOwn = [...facts.appraiser.of(call).names].every((relation) => own.includes(relation));
    const keys = call.distinct ? argumentKeys(facts, call) : inputKeys(facts, select);
    const valid = keys?.length && facts.planner.openPlans ? strictAggregateKeys(facts, call, select, keys) : keys;
    this.#add(valid, () => (takesKeys && isOwn ? placeInAggregate(facts, call) : undefined));
  }

  /** `SELECT (SELECT max(o.total)) FROM orders o` aggregates the outer rows, so their keys cannot be named. */
  #isSummedInSubquery(select: Select): boolean {
    const { survey, layout } = this.#facts;
    if (select.groupBy !== undefined) return false;
    // HAVING alone makes one group too.
    if (select.having?.length) return true;
    const namesItemOf = (sum: Place, owner: Select | undefined): boolean =>
      survey.places.some((place) => {
        const relation = survey.columnOf(place.expr)?.relation;
        return relation !== undefined && layout.ownerOf(relation) === owner && survey.outwards(place).includes(sum);
      });
    return survey
      .afterGrouping(select)
      .filter((place) => place.select !== select && survey.isAggregate(place.expr))
      .some((sum) => namesItemOf(sum, select) && !namesItemOf(sum, sum.select));
  }

  /** SQLite fills a column that is neither grouped nor summed from any row of the group. */
  #picksAnyRow(select: Select): boolean {
    const { survey, planner, query } = this.#facts;
    const block = survey.blockOf(select);
    if (!planner.allowsUngroupedColumns || !block?.grouped) return false;
    const keys = block.keys.map(({ ref }) => ref);
    const isKeyed = ({ relation }: Ref): boolean => {
      const key = relation.use?.table && openKeyOf(query.policy, relation.use.table);
      const isGrouped = (name: string): boolean =>
        keys.some((ref) => ref?.relation === relation && ref.field.column?.definition.name === name);
      return key?.every(isGrouped) ?? false;
    };
    const written = select.groupBy === 'all' ? [] : (select.groupBy ?? []);
    const isInKey = (place: Place): boolean =>
      survey.outwards(place).some(({ expr }) => {
        const at = select.items.findIndex((item) => item.kind === 'item' && item.expr === expr);
        const item = select.items[at];
        const alias = item?.kind === 'item' ? item.alias?.text : undefined;
        return written.some(
          (key) =>
            isAlike(this.#facts, meantBy(select, key), expr) || (key.kind === 'column' && key.name[0]?.text === alias),
        );
      });
    return survey.afterGrouping(select).some((place) => {
      const ref = survey.columnOf(place.expr);
      if (!ref || !block.relations.includes(ref.relation)) return place.expr.kind === 'star' && place.select === select;
      return !survey.includes(keys, ref) && !isKeyed(ref) && !isInKey(place);
    });
  }

  /** Sorting first by a column whose index serves a range lets the engine stop early. */
  #rangedColumns(select: Select): Ref[] {
    const { survey, layout } = this.#facts;
    if (survey.blockOf(select)?.grouped || select.distinct) return [];
    const own = layout.relationsIn(select.from);
    const refs = this.#probes.flatMap(({ side, operator }) => (/^[<>b]/.test(operator) && survey.columnOf(side)) || []);
    return refs
      .filter(
        ({ relation, field, merged }) =>
          own.includes(relation) && field.column && !field.column.mask && !field.column.paths && !merged,
      )
      .slice(0, 1);
  }

  /**
   * Whether a SELECT reads a sorted view or subquery, or a function, whose order its author relies on:
   *
   *     SELECT array_agg(id) FROM (SELECT id FROM orders ORDER BY total) t
   */
  #readsInOrder(select: Select | undefined): boolean {
    const { layout } = this.#facts;
    const relations = layout.relationsIn(select?.from ?? []);
    if (relations.some((relation) => layout.nodeOf(relation)?.kind === 'function')) return true;
    const [only, second] = relations;
    if (!only || second) return false;
    if (only.use) return /\border\s+by\b/i.test(only.use.table?.definition.definition ?? '');
    const inner = layout.queryOf(only);
    const isWindowed = this.#hasWindow(inner && onlySelect(inner));
    return Boolean(inner?.orderBy.length) || isWindowed || this.#readsInOrder(layout.passingSelect(only));
  }

  /** A window leaves the rows in its own order. */
  #hasWindow(select: Select | undefined): boolean {
    const { places } = this.#facts.survey;
    return (
      select !== undefined &&
      places.some(({ expr, select: own }) => own === select && expr.kind === 'call' && expr.over)
    );
  }

  #isAppended(body: Query['body']): boolean {
    return (
      body.kind !== 'set' ||
      (body.operator === 'union all' && [body.left, body.right].every((branch) => this.#isAppended(branch)))
    );
  }

  #hasOneRow(query: Query): boolean {
    return hasOneRow(query, this.#facts.survey, this.#facts.appraiser, true);
  }

  #add(keys: readonly RowKey[] | undefined, find: () => TiePlace | undefined): void {
    if (keys?.length === 0) return;
    const place = keys && find();
    if (!keys || !place) {
      this.unsettled = true;
      return;
    }
    if (this.edits.some(({ start }) => start === place.at)) return;
    // An index that ends in the key serves only one direction for all of its columns.
    const list = [...new Set(keys.map((key) => keySql(this.#facts, key)))].map((sql) =>
      place.descending ? `${sql} DESC` : sql,
    );
    this.edits.push(insert(place.at, `${place.hasOrder ? ',' : ' ORDER BY'} ${list.join(', ')}`));
    for (const key of keys) {
      const [use, column] = typeof key === 'number' ? [] : [key.relation.use, key.field.column];
      if (use && column) this.columns.set(use, (this.columns.get(use) ?? new Set<VisibleColumn>()).add(column));
    }
  }
}

/** The select item whose position a key of GROUP BY gives, or else the key itself. */
function meantBy({ items }: Select, key: Expr): Expr {
  const item = key.kind === 'literal' && items.every(({ kind }) => kind === 'item') && items[Number(key.value) - 1];
  return item && item.kind === 'item' ? item.expr : key;
}

/** In `(… ORDER BY a DESC LIMIT 5) UNION (…) LIMIT 7`, whoever wrote it expects the first branch's rows first. */
function hasSortedBranch(body: Query['body']): boolean {
  if (body.kind === 'set') return hasSortedBranch(body.left) || hasSortedBranch(body.right);
  return body.kind === 'query' && (body.orderBy.length > 0 || hasSortedBranch(body.body));
}
