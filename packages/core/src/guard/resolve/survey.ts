import type { Vocabulary } from '../dialects/vocabulary.js';
import { childrenOf } from '../sql/nodes.js';
import type { Parsed } from '../sql/reader.js';
import { tooComplex } from '../sql/refuse.js';
import type { Token } from '../sql/token.js';
import type { Expr, Query, Select, Span } from '../sql/tree.js';
import { type Clause, type Outline, outline, type Place } from '../sql/walk.js';
import type { Block, Ref, Relation, Resolution } from './resolution.js';

/** A query that has been parsed and resolved. */
export interface Surveyed {
  readonly parsed: Parsed;
  readonly resolution: Resolution;
  readonly vocabulary: Vocabulary;
}

/** The clauses that see groups, and not rows, in a SELECT that groups. */
const AFTER_GROUPING: ReadonlySet<Clause> = new Set(['select', 'having', 'window', 'order by']);

/** Far above any honest query. */
const BUDGET = 10_000_000;

/** The query's tree beside what its names mean, for the edits that depend on where a name stands. */
export class Survey {
  readonly #query: Surveyed;
  #budget = BUDGET;
  #outline: Outline | undefined;
  readonly #followed: Map<Place, readonly Select[]> = new Map();
  #afterGrouping: ReadonlyMap<Select, readonly Place[]> | undefined;
  #selects: ReadonlyMap<Block, Select> | undefined;

  constructor(query: Surveyed) {
    this.#query = query;
  }

  get tokens(): readonly Token[] {
    return this.#query.parsed.tokens;
  }

  get queries(): readonly Query[] {
    return this.#walk().queries;
  }

  get selects(): readonly Select[] {
    return this.#walk().selects;
  }

  get places(): readonly Place[] {
    return this.#walk().places;
  }

  blockOf(select: Select | undefined): Block | undefined {
    return select && this.#query.resolution.sites.blocks.get(select);
  }

  /** Nothing for a block that is no SELECT, such as a join with an alias. */
  selectOf(block: Block): Select | undefined {
    this.#selects ??= new Map(this.selects.map((select) => [this.blockOf(select) ?? block, select]));
    return this.#selects.get(block);
  }

  /** The column that an expression is, by its own name or by a select alias. */
  columnOf(expr: Expr): Ref | undefined {
    this.spend(1);
    const [first] = (expr.kind === 'column' && this.#query.resolution.sites.meanings.get(expr)) || [];
    if (!first || first.extra > 0) return undefined;
    return first.kind === 'column' ? first.ref : first.kind === 'alias' ? first.field.copies : undefined;
  }

  /** The item of FROM whose whole row an expression is, as `p` and `p.*` are in `to_json(p)` and `to_json(p.*)`. */
  rowOf(expr: Expr): Relation | undefined {
    const isName = expr.kind === 'column' || expr.kind === 'star';
    const [first] = (isName && this.#query.resolution.sites.meanings.get(expr)) || [];
    return first?.kind === 'row' ? first.relation : undefined;
  }

  /** The columns that an expression names, outside its subqueries. */
  columnsIn(expr: Expr): Ref[] {
    const own = this.columnOf(expr);
    return own ? [own] : childrenOf(expr).flatMap((child) => this.columnsIn(child));
  }

  /** Whether an expression is a call that makes one value of a group. One over a window does not. */
  isAggregate(expr: Expr): boolean {
    if (expr.kind !== 'call' || expr.over) return false;
    return this.#query.vocabulary.isAggregate(expr.name.at(-1)?.text.toLowerCase() ?? '');
  }

  /** Whether an expression is worked out once for each group of a SELECT around it, and not for each row. */
  followsGrouping(place: Place, select: Select): boolean {
    return this.#follows(place).includes(select);
  }

  /** The expressions that are worked out once for each of a SELECT's groups, those in its subqueries included. */
  afterGrouping(select: Select): readonly Place[] {
    this.#afterGrouping ??= groupBy(this.places, (place) => this.#follows(place));
    return this.#afterGrouping.get(select) ?? [];
  }

  /** A place and the places around it, from the inside out. */
  outwards(place: Place | undefined): Place[] {
    const places: Place[] = [];
    for (let next = place; next; next = next.parent) places.push(next);
    this.spend(places.length);
    return places;
  }

  /** Whether two references reach the same column of the same item of FROM. */
  isSameColumn(a: Ref | undefined, b: Ref | undefined): boolean {
    this.spend(1);
    if (!a || !b || a.relation !== b.relation) return false;
    // The column that USING merges is a copy of one side's.
    return a.field === b.field || (Boolean(a.merged || b.merged) && a.field.key === b.field.key);
  }

  /** Whether a column is among others. */
  includes(refs: readonly (Ref | undefined)[], ref: Ref): boolean {
    return refs.some((other) => this.isSameColumn(other, ref));
  }

  /** Counts work, since comparing each part of a long query with every other would stall the process. */
  spend(steps: number): void {
    this.#budget -= steps;
    if (this.#budget < 0) throw tooComplex('The query has too many columns and references to analyse.');
  }

  #follows(place: Place): readonly Select[] {
    let selects = this.#followed.get(place);
    if (!selects) {
      const { expr, select, clause, parent } = place;
      const around = parent ? this.#follows(parent) : [];
      const startsClause = select !== undefined && select !== parent?.select && AFTER_GROUPING.has(clause);
      selects = startsClause ? [...around, select] : around;
      if (this.isAggregate(expr)) selects = selects.filter((other) => other !== select);
      this.#followed.set(place, selects);
    }
    return selects;
  }

  /** For `x IN (SELECT …)` and `x = ANY (SELECT …)`: the subquery with its brackets. Nothing for any other expression. */
  membershipOf(expr: Expr): { readonly query: Query; readonly span: Span } | undefined {
    const [rows] = expr.kind === 'comparison' && (expr.operator === '=' || expr.operator === 'in') ? expr.right : [];
    if (rows?.kind !== 'subquery' || rows.form !== 'rows') return undefined;
    const { tokens } = this;
    const end = this.#query.parsed.tree.spanOf(expr)?.end ?? -1;
    let at = tokens.findIndex((token) => token.end === end);
    for (let depth = 0; at >= 0; at--) {
      depth += tokens[at]?.key === ')' ? 1 : tokens[at]?.key === '(' ? -1 : 0;
      if (depth === 0) break;
    }
    const [word, open] = [tokens[at - 1]?.key ?? '', tokens[at]];
    return open?.key === '(' && /^(in|any|some)$/.test(word)
      ? { query: rows.query, span: { start: open.start, end } }
      : undefined;
  }

  #walk(): Outline {
    this.#outline ??= outline(this.#query.parsed.tree.query);
    return this.#outline;
  }
}

/** Each column once. */
export function distinctColumns(refs: readonly Ref[]): Ref[] {
  const byRelation = groupBy(refs, ({ relation }) => [relation]);
  return [...byRelation.values()].flatMap((same) => [...new Map(same.map((ref) => [ref.field, ref])).values()]);
}

function groupBy<T, K>(items: readonly T[], keysOf: (item: T) => readonly K[]): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key) ?? [];
      group.push(item);
      groups.set(key, group);
    }
  }
  return groups;
}
