import type { Ref, Relation } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import type { VisibleColumn } from '../resolve/visible.js';
import { endOfGroupBy } from '../sql/clauses.js';
import { type Edit, insert, wrapExpr } from '../sql/edits.js';
import { childrenOf } from '../sql/nodes.js';
import { quoteName } from '../sql/quote.js';
import type { Expr, Select } from '../sql/tree.js';
import type { Place } from '../sql/walk.js';
import { Dependence } from './dependence.js';
import type { Rewriting } from './index.js';
import type { Relations } from './relations.js';
import { isTakenApart } from './whole-rows.js';

/** PostgreSQL's own types that cannot be sorted. Of a type in another schema, nothing is known. */
const UNSORTABLE =
  /^(json|jsonpath|xml|point|line|lseg|box|path|polygon|circle|xid|cid|aclitem|refcursor|(pg|txid)_snapshot)(\[\])?$|\./;

/**
 * GROUP BY on a table's key lets a query select the table's other columns, but a subquery has no key:
 *
 *     SELECT p.name, count(*) FROM pets p JOIN toys ON … GROUP BY p.id
 *
 * So those columns join the GROUP BY, which changes no group. One that cannot be grouped is read through an aggregate.
 */
export class GroupKeys {
  readonly #rewriting: Rewriting;
  readonly #relations: Relations;
  readonly #survey: Survey;
  readonly #edits: Edit[] = [];
  /** The columns behind stars that are read through an aggregate. */
  readonly #aggregated: Map<Ref, readonly [before: string, after: string]> = new Map();
  readonly #picked: Set<Expr> = new Set();

  constructor(rewriting: Rewriting, relations: Relations, survey: Survey) {
    this.#rewriting = rewriting;
    this.#relations = relations;
    this.#survey = survey;
    const { dialect, resolution } = rewriting;
    if (!dialect.writing.groupsByKey) return;
    if (!resolution.blocks.some(({ keys, grouped }) => grouped || keys.length > 0)) return;
    if (!resolution.tables.some((use) => relations.isReplaced(use))) return;
    const dependence = new Dependence(rewriting, relations, survey);
    for (const select of survey.selects) {
      const freed = dependence.freedBy(select);
      if (freed && select.groupBy?.length) this.#regroup(select, freed);
      else if (freed) this.#pickAny(select, freed);
    }
  }

  edits(): readonly Edit[] {
    return this.#edits;
  }

  /** Whether a star must be spelt out, because one of its columns is read through an aggregate. */
  changes(ref: Ref): boolean {
    return this.#aggregated.has(ref);
  }

  /** Whether a column became the argument of a call, after which the engine would name it. */
  hidesName(column: Expr): boolean {
    return this.#picked.has(column);
  }

  /** How to select a column behind a star, given its plain form. */
  selected(ref: Ref, sql: string): string {
    return this.#aggregated.get(ref)?.join(sql) ?? sql;
  }

  /**
   * MySQL also frees columns in a SELECT that aggregates without GROUP BY. Adding one would lose the row that such a
   * SELECT gives for no input.
   *
   *     SELECT name, count(*) FROM pets WHERE chip = 7
   */
  #pickAny(select: Select, freed: (ref: Ref) => Ref | undefined): void {
    const { resolution } = this.#rewriting;
    for (const place of this.#survey.afterGrouping(select)) {
      const { expr } = place;
      // HAVING can name only what is selected, and ORDER BY is dropped.
      if (this.#survey.outwards(place).find((around) => around.select === select)?.clause !== 'select') continue;
      const starred = (expr.kind === 'star' && resolution.sites.stars.get(expr)) || [];
      for (const ref of starred.filter(freed))
        this.#aggregated.set(ref, ['any_value(', `) AS ${this.#quote(ref.field.name)}`]);
      const named = this.#survey.columnOf(expr);
      if (!named || !freed(named)) continue;
      this.#wrap(expr, ['any_value(', ')']);
      this.#picked.add(expr);
    }
  }

  /**
   * Adds the freed columns that the SELECT reads after grouping to its GROUP BY. PostgreSQL cannot group by a type such
   * as `json`, so that column goes through an aggregate:
   *
   *     SELECT p.name, p.doc FROM pets p GROUP BY p.id
   *     SELECT p.name, (SELECT min(p.doc::text)::json AS doc) FROM pets p GROUP BY p.id, p.name
   */
  #regroup(select: Select, freed: (ref: Ref) => Ref | undefined): void {
    const { parsed, resolution } = this.#rewriting;
    const keys = this.#survey.blockOf(select)?.keys ?? [];
    // A column that only some grouping sets have must stay null in the others.
    const isFree = (ref: Ref): boolean =>
      freed(ref) !== undefined && !keys.some((key) => this.#survey.isSameColumn(key.ref, ref));
    const ungroupable = (ref: Ref): VisibleColumn | undefined => this.#ungroupable(freed(ref));
    const added = new Set<string>();
    for (const place of this.#survey.afterGrouping(select)) {
      const { expr } = place;
      const row = this.#survey.rowOf(expr);
      const starred = (expr.kind === 'star' && resolution.sites.stars.get(expr)) || [];
      const named = this.#survey.columnOf(expr);
      const columns = named ? [named] : starred;
      const refs = (row ? columnsOfRow(row, place) : columns).filter(isFree);
      // A whole row can be one value, as in `to_json(p)`, or be taken apart, as in `(p).name`.
      const isValue = row !== undefined && !isTakenApart(place);
      const isFreeRow = isValue && row.shape.fields.some((field) => freed({ relation: row, field }));
      const awkward = refs.filter(ungroupable);
      if (awkward.length > 0 && this.#isGroupedOrAggregated(place, select)) continue;
      for (const ref of refs) if (!awkward.includes(ref)) added.add(this.#columnSql(ref));
      if (isFreeRow && awkward.length === 0) added.add(`${this.#relations.nameOf(row)}.*`);
      else if (isFreeRow) this.#wrap(expr, ['(SELECT (array_agg(', `))[1] AS ${this.#quote(row.name)})`]);
      for (const ref of isValue ? [] : awkward) {
        const column = ungroupable(ref);
        const field = place.parent?.expr;
        if (column && named) this.#wrap(expr, this.#aggregate(ref, column));
        else if (column && row && field?.kind === 'field') this.#wrap(field, this.#aggregate(ref, column));
        // `(p).*` leaves no place for an aggregate. Most types of extensions and users can be grouped after all.
        else if (row) added.add(this.#columnSql(ref));
        else if (column) this.#aggregated.set(ref, this.#aggregate(ref, column));
      }
    }
    if (added.size > 0) this.#edits.push(insert(endOfGroupBy(parsed, select), `, ${[...added].join(', ')}`));
  }

  /** The stored column, if adding it to GROUP BY would fail or would split a group. */
  #ungroupable(stored: Ref | undefined): VisibleColumn | undefined {
    const { column } = stored?.field ?? {};
    if (!column || column.mask || this.#rewriting.dialect.writing.groupsByKey !== 'primary') return undefined;
    const { type, baseType = type, enumValues } = column.definition;
    return keyMayRepeat(stored) || (UNSORTABLE.test(baseType) && !enumValues) ? column : undefined;
  }

  /** What goes before and after a column to read it through an aggregate. The subquery keeps the column's name. */
  #aggregate(ref: Ref, { definition }: VisibleColumn): [string, string] {
    const typed = `::${definition.type} AS ${this.#quote(ref.field.name)})`;
    // Where the group's values can differ, the engine takes those of its first row.
    return keyMayRepeat(ref) ? ['(SELECT (array_agg(', `::text))[1]${typed}`] : ['(SELECT min(', `::text)${typed}`];
  }

  /** Whether a name is inside one of the SELECT's keys, or inside an aggregate that belongs to the SELECT. */
  #isGroupedOrAggregated(place: Place, select: Select): boolean {
    const { items, groupBy = [] } = select;
    const { relations = [] } = this.#survey.blockOf(select) ?? {};
    const isOwn = (expr: Expr): boolean =>
      this.#survey.columnsIn(expr).every((ref) => relations.includes(ref.relation));
    const keys = (groupBy === 'all' ? [] : groupBy).map((key) => {
      this.#survey.spend(items.length + 1);
      const item = items.find(
        (item, at) =>
          (key.kind === 'literal' && key.value === `${at + 1}`) ||
          (key.kind === 'column' && item.kind === 'item' && item.alias?.text === key.name[0]?.text),
      );
      return item?.kind === 'item' && !this.#survey.columnOf(key) ? item.expr : key;
    });
    return this.#survey
      .outwards(place)
      .some(
        ({ expr }) => keys.some((key) => this.#isAlike(key, expr)) || (this.#survey.isAggregate(expr) && isOwn(expr)),
      );
  }

  /** Whether two expressions do the same to the same columns, however they qualify them. */
  #isAlike(a: Expr, b: Expr): boolean {
    this.#survey.spend(5);
    if (a === b) return true;
    if (a.kind === 'column') return this.#survey.isSameColumn(this.#survey.columnOf(a), this.#survey.columnOf(b));
    const [first, second] = [childrenOf(a), childrenOf(b)];
    if (labelOf(a) !== labelOf(b) || first.length !== second.length) return false;
    return first.every((child, at) => second[at] !== undefined && this.#isAlike(child, second[at]));
  }

  #wrap(expr: Expr, [before, after]: readonly [string, string]): void {
    this.#edits.push(wrapExpr(this.#rewriting.parsed, expr, (sql) => before + sql + after));
  }

  #columnSql({ relation, field }: Ref): string {
    const qualifier = this.#relations.nameOf(relation);
    return `${qualifier ? `${qualifier}.` : ''}${this.#quote(field.name)}`;
  }

  #quote(name = ''): string {
    return quoteName(name, this.#rewriting.dialect);
  }
}

/** A parent's primary key does not cover the rows of the tables that inherit from it. */
function keyMayRepeat(ref: Ref | undefined): boolean {
  const { table, node } = ref?.relation.use ?? {};
  const { drawsOn = [], partitionedBy } = table?.definition ?? {};
  return drawsOn.length > 0 && !partitionedBy && !node?.only;
}

/** The columns that a use of a whole row reads. `(p).kind` reads only one. */
function columnsOfRow(relation: Relation, { parent }: Place): Ref[] {
  const picked = parent?.expr.kind === 'field' ? parent.expr.name.text : undefined;
  return relation.shape.fields.flatMap((field) =>
    picked === undefined || field.name === picked ? { relation, field } : [],
  );
}

/** A node without its operands, as text. */
function labelOf(expr: Expr): string {
  const { kind } = expr;
  if (kind === 'literal') return `${kind} ${expr.value}`;
  if (kind === 'call') return `${kind} ${expr.name.at(-1)?.text}`;
  if (kind === 'cast') return `${kind} ${expr.types[0]?.at(-1)?.text}`;
  if (kind === 'field') return `${kind} ${expr.name.text}`;
  return `${kind} ${'operator' in expr ? expr.operator : ''}`;
}
