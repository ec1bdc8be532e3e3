/** Finds every place where a query can raise an error for some rows and not for others. */
import type { Relation, RowField } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import { childrenOf } from '../sql/nodes.js';
import type { Body, Expr, Query, Select } from '../sql/tree.js';
import { onlySelect, outline } from '../sql/walk.js';
import { type Appraisal, derivedValue } from './appraisal.js';
import { Appraiser, type Contents } from './appraiser.js';
import { comparesSafely } from './comparisons.js';
import type { AppraisalInput } from './constants.js';
import { type Condition, Layout, leavesOf } from './layout.js';
import { MAY_RAISE, oneOf } from './operators.js';

/** Something that can raise an error. */
export interface ErrorSite {
  /**
   * How early a well-behaved engine may compute it.
   * - `condition`: in any order with a table's other conditions, so also before its row filter.
   * - `row`: after a table's conditions, but perhaps before its joins.
   * - `last`: only for rows that passed all of its SELECT's joins and conditions.
   */
  readonly stage: 'condition' | 'row' | 'last';
  readonly select?: Select;
  readonly value: Appraisal;
  /** Absent for the comparisons of USING, which have no text to guard. */
  readonly condition?: Condition;
}

const ANYTHING = derivedValue(MAY_RAISE, []);

/** The error sites of one query. */
export class ErrorSites {
  readonly layout: Layout;
  readonly appraiser: Appraiser;
  /** The select items and aggregates that are computed last. */
  readonly computedLast: Set<Expr> = new Set();
  readonly #query: AppraisalInput;
  readonly #survey: Survey;
  readonly #conditions: Map<Select, Condition[]> = new Map();
  readonly #known: Map<Query | Select, readonly ErrorSite[]> = new Map();
  readonly #contents: Map<Query, Contents> = new Map();
  readonly #sorted: Map<Select | undefined, Query> = new Map();

  constructor(query: AppraisalInput, survey: Survey) {
    this.#query = query;
    this.#survey = survey;
    this.layout = new Layout(query.resolution, survey);
    this.appraiser = new Appraiser(query, survey, this.layout, (inner) => this.contentsOf(inner));
    for (const select of survey.selects) this.#conditions.set(select, []);
    for (const condition of this.layout.conditions) this.#conditions.get(condition.select)?.push(condition);
    for (const { query: sorted } of query.resolution.sorts) this.#sorted.set(onlySelect(sorted), sorted);
  }

  all(): ErrorSite[] {
    return [...this.#survey.queries, ...this.#survey.selects].flatMap((node) => this.#of(node));
  }

  contentsOf(query: Query): Contents {
    const known = this.#contents.get(query);
    if (known) return known;
    // A recursive CTE comes back here.
    this.#contents.set(query, { raises: true, loose: true, outer: [] });
    const { queries, selects, places } = outline(query);
    const errorSites = [...queries, ...selects].flatMap((node) => this.#of(node));
    const own = new Set(selects.flatMap(({ from }) => this.layout.relationsIn(from)));
    const ctes = [...own]
      .flatMap((relation) => this.layout.cteOf(relation) ?? [])
      .map((cte) => this.contentsOf(cte.query));
    const named = places.flatMap(({ expr }) => this.#namedBy(expr));
    const isOuter = ({ names }: Appraisal): boolean => [...names].some((relation) => !own.has(relation));
    const outside = (value: Appraisal): Appraisal => ({ ...value, names: without(value.names, own) });
    const contents = {
      raises: errorSites.length > 0 || ctes.some(({ raises }) => raises),
      loose:
        errorSites.some(({ stage, value }) => stage === 'condition' && value.loose) || ctes.some(({ loose }) => loose),
      outer: [...named, ...ctes.flatMap(({ outer }) => outer)].filter(isOuter).map(outside),
    };
    this.#contents.set(query, contents);
    return contents;
  }

  #namedBy(expr: Expr): Appraisal[] {
    const { stars, meanings, receivers } = this.#query.resolution.sites;
    const name = expr.kind === 'call' ? receivers.get(expr) : expr;
    if (name?.kind !== 'column' && name?.kind !== 'star') return [];
    const starred = (name.kind === 'star' && stars.get(name)) || [];
    const { columns } = this.appraiser;
    return [
      ...(meanings.get(name) ?? []).map((meaning) => columns.meant(meaning)),
      ...starred.map((ref) => columns.of(ref)),
    ];
  }

  #of(node: Query | Select): readonly ErrorSite[] {
    const known = this.#known.get(node);
    if (known) return known;
    this.#known.set(node, []);
    const found = (node.kind === 'query' ? this.#ofQuery(node) : this.#ofSelect(node)).filter(
      ({ value }) => value.raises,
    );
    this.#known.set(node, found);
    return found;
  }

  #ofQuery(query: Query): ErrorSite[] {
    const select = onlySelect(query);
    const sort = this.#query.resolution.sorts.find((each) => each.query === query);
    const keys = (sort?.keys ?? []).map(({ field, expr }) => {
      if (field) return this.appraiser.columns.ofField(field, query);
      return expr && select ? this.appraiser.of(expr) : ANYTHING;
    });
    const written = query.orderBy === 'all' ? [] : query.orderBy;
    return [
      ...keys.map((key) => this.#asKey(key, select)),
      ...written.flatMap((key) => this.#inAggregates(key, select)),
      ...[...this.#counts(query.limits), ...this.#conversions(query.body)].map(
        (value): ErrorSite => ({ stage: 'row', select, value }),
      ),
    ];
  }

  #ofSelect(select: Select): ErrorSite[] {
    const { appraiser } = this;
    const { groupBy = [], distinctOn = [], windows = [], top } = select;
    const conditions = this.#conditions.get(select) ?? [];
    const items = select.items.flatMap((item) => (item.kind === 'item' ? item.expr : []));
    const keys = [
      ...(groupBy === 'all' ? [] : groupBy),
      ...distinctOn,
      ...windows.flatMap((each) => [...each.partitionBy, ...each.orderBy]),
    ];
    const functions = select.from.flatMap(leavesOf).flatMap((item) => (item.kind === 'function' ? item.calls : []));
    const rows = [...this.#counts(top ? [top] : []), ...functions.map((call) => appraiser.of(call))];
    // Stars are not looked into, so one of a type that cannot be compared would be missed.
    if (select.distinct && items.length < select.items.length) rows.push(ANYTHING);
    return [
      ...conditions.map((condition) => this.#ofCondition(condition)),
      ...this.#ofUsings(select),
      ...items.map((item) => this.#ofItem(item, select)),
      ...keys.map((key) => this.#asKey(this.#keyed(key, select), select)),
      ...[...items, ...keys, ...(select.having ?? [])].flatMap((expr) => this.#inAggregates(expr, select)),
      ...rows.map((value): ErrorSite => ({ stage: 'row', select, value })),
    ];
  }

  #ofCondition(condition: Condition): ErrorSite {
    const value = this.appraiser.asTruth(condition.expr);
    // An engine moves into WHERE any part of HAVING that needs no aggregate.
    const stays = condition.clause === 'having' && value.reads.size === 0 && !value.loose;
    return { stage: stays ? 'last' : 'condition', select: condition.select, value, condition };
  }

  #ofUsings(select: Select): ErrorSite[] {
    return (this.#survey.blockOf(select)?.usings ?? []).map((sides) => {
      const values = sides.map((side) => this.appraiser.columns.of(side));
      const total =
        values.length === 2 &&
        values.every(({ type }) => comparesSafely(type, values[0]?.type ?? type, this.#query.dialect.planner));
      return { stage: 'condition', select, value: derivedValue({ ...MAY_RAISE, total }, values) };
    });
  }

  /** A subquery's item is computed wherever the query around it wants it, and a key wherever the engine sorts. */
  #ofItem(item: Expr, select: Select): ErrorSite {
    const value = this.appraiser.of(item);
    if (select.distinct) return this.#asKey(value, select);
    const sort = this.#query.resolution.sorts.find(({ query }) => query === this.#sorted.get(select));
    const isKey = sort?.keys.some(({ field, expr }) =>
      field ? field.written?.item.expr === item : !expr || !this.appraiser.of(expr).anchored,
    );
    const isEarly =
      isKey || select.groupBy !== undefined || select.distinctOn || this.layout.readersOf(select).length > 0;
    const isLast =
      !isEarly || (value.anchored && value.reads.size === 0 && !value.loose && this.#survey.blockOf(select)?.grouped);
    if (isLast) this.computedLast.add(item);
    return { stage: isLast ? 'last' : 'row', select, value };
  }

  /** Values of some types cannot be compared, which the engine finds out only once it has two of them. */
  #asKey(key: Appraisal, select?: Select): ErrorSite {
    const total = comparesSafely(key.type, key.type, this.#query.dialect.planner);
    const isOfGroups = key.anchored && key.reads.size === 0 && !key.loose && this.#survey.blockOf(select)?.grouped;
    return { stage: isOfGroups ? 'last' : 'row', select, value: derivedValue({ type: key.type, total }, [key]) };
  }

  /** The value of a key, which may be the position or the alias of a select item. */
  #keyed(key: Expr, { items }: Select): Appraisal {
    const isNamed = key.kind === 'column' && !this.#query.resolution.sites.meanings.has(key);
    const named = isNamed
      ? items.find((item) => item.kind === 'item' && item.alias?.text === key.name[0]?.text)
      : undefined;
    const item =
      key.kind === 'literal' && items.every(({ kind }) => kind === 'item') ? items[Number(key.value) - 1] : named;
    return item?.kind === 'item'
      ? this.appraiser.of(item.expr)
      : key.kind === 'literal'
        ? ANYTHING
        : this.appraiser.of(key);
  }

  #inAggregates(expr: Expr, select?: Select): ErrorSite[] {
    const inside = childrenOf(expr).flatMap((child) => this.#inAggregates(child, select));
    if (expr.kind !== 'call' || !(expr.over || this.#survey.isAggregate(expr))) return inside;
    this.appraiser.of(expr);
    const keys = [
      ...(expr.distinct ? expr.args : []),
      ...(expr.orderBy ?? []),
      ...(expr.over?.partitionBy ?? []),
      ...(expr.over?.orderBy ?? []),
    ];
    if (keys.length === 0) this.computedLast.add(expr);
    const own: ErrorSite[] = this.appraiser.raisingAggregates.has(expr)
      ? [{ stage: 'last', select, value: ANYTHING }]
      : [];
    return [...own, ...keys.map((key) => this.#asKey(this.appraiser.of(key), select)), ...inside];
  }

  /** A negative count is an error, and so is one that is no number. */
  #counts(counts: readonly Expr[]): Appraisal[] {
    return counts.flatMap((count) => (/^\d{1,15}$/.test(this.appraiser.of(count).type.constant ?? '') ? [] : ANYTHING));
  }

  /** The conversions that bring the branches of a set operation, or the rows of VALUES, to one type. */
  #conversions(body: Body): Appraisal[] {
    const { planner } = this.#query.dialect;
    if (body.kind === 'values') {
      const columns = (body.rows[0] ?? []).map((_, at) =>
        body.rows.flatMap((row) => row.slice(at, at + 1)).map((expr) => this.appraiser.of(expr)),
      );
      return columns.map((values) =>
        derivedValue(
          oneOf(
            values.map(({ type }) => type),
            planner,
          ),
          values,
        ),
      );
    }
    if (body.kind !== 'set') return [];
    const shape = this.#query.resolution.sites.setOperations.get(body);
    const converted = (field: RowField): Appraisal =>
      field.branches ? this.appraiser.columns.ofField(field) : ANYTHING;
    const columns = shape && !shape.rest ? shape.fields.map(converted) : [ANYTHING];
    return [...columns, ...this.#conversions(body.left), ...this.#conversions(body.right)];
  }
}

function without(relations: ReadonlySet<Relation>, dropped: ReadonlySet<Relation>): Set<Relation> {
  return new Set([...relations].filter((relation) => !dropped.has(relation)));
}
