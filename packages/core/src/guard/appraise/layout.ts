import type { Relation, Resolution, TableUse } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import type { Cte, Expr, FromItem, Join, Query, Select } from '../sql/tree.js';
import { branchesOf, onlySelect } from '../sql/walk.js';

/** One of the conditions that AND joins in a WHERE, an ON or a HAVING. */
export interface Condition {
  readonly expr: Expr;
  readonly select: Select;
  readonly clause: 'where' | 'on' | 'having';
  readonly join?: Join;
  /** The items of FROM that it can name. */
  readonly scope: readonly Relation[];
}

/** How a query's SELECTs, items of FROM and conditions fit together. */
export class Layout {
  readonly #resolution: Resolution;
  readonly #survey: Survey;
  readonly #nodes: Map<Relation, FromItem> = new Map();
  readonly #ctes: Map<Relation, Cte> = new Map();
  /** The items of FROM that read each SELECT's rows. */
  readonly #readers: Map<Select, Relation[]> = new Map();
  readonly #owners: Map<Relation, Select> = new Map();
  readonly #under: Map<Relation, ReadonlySet<TableUse>> = new Map();
  readonly conditions: readonly Condition[];

  constructor(resolution: Resolution, survey: Survey) {
    this.#resolution = resolution;
    this.#survey = survey;
    for (const { relation, cte } of resolution.sites.cteUses.values()) this.#ctes.set(relation, cte);
    for (const select of survey.selects) {
      for (const item of select.from.flatMap(leavesOf)) this.#place(item, select);
    }
    this.conditions = survey.selects.flatMap((select) => this.#conditionsOf(select));
  }

  nodeOf(relation: Relation): FromItem | undefined {
    return this.#nodes.get(relation);
  }

  cteOf(relation: Relation): Cte | undefined {
    return this.#ctes.get(relation);
  }

  /** The query behind a subquery in FROM, or behind the name of a CTE. */
  queryOf(relation: Relation): Query | undefined {
    const node = this.#nodes.get(relation);
    return node?.kind === 'derived' ? node.query : this.#ctes.get(relation)?.query;
  }

  /** The SELECT whose FROM has an item. */
  ownerOf(relation: Relation): Select | undefined {
    return this.#owners.get(relation);
  }

  /** The items of FROM that read a SELECT's rows. A CTE can have several. */
  readersOf(select: Select): readonly Relation[] {
    return this.#readers.get(select) ?? [];
  }

  relationsIn(items: readonly FromItem[]): Relation[] {
    return items.flatMap(leavesOf).flatMap((item) => this.#resolution.sites.relations.get(item) ?? []);
  }

  /** The SELECT behind an item of FROM, if each of its rows comes from one row of its own FROM, whatever the others. */
  passingSelect(relation: Relation): Select | undefined {
    const query = this.queryOf(relation);
    const select = query && onlySelect(query);
    return select && !select.packed && !select.having?.length && !this.#survey.blockOf(select)?.reduces
      ? select
      : undefined;
  }

  /** The tables that an item of FROM is or draws its rows from. Those in subqueries of expressions do not count. */
  tablesUnder(relation: Relation): ReadonlySet<TableUse> {
    const known = this.#under.get(relation);
    if (known) return known;
    const found = new Set(relation.use && [relation.use]);
    // A recursive CTE comes back here.
    this.#under.set(relation, found);
    const query = this.queryOf(relation);
    for (const inner of (query ? branchesOf(query) : []).flatMap(({ from }) => this.relationsIn(from))) {
      for (const use of this.tablesUnder(inner)) found.add(use);
    }
    return found;
  }

  /** The items of FROM that a join fills with nulls where they have no partner. */
  optionalIn({ type, left, right }: Join): Relation[] {
    return this.relationsIn(
      type === 'left' ? [right] : type === 'right' ? [left] : type === 'full' ? [left, right] : [],
    );
  }

  #place(item: FromItem, select: Select): void {
    const relation = this.#resolution.sites.relations.get(item);
    if (!relation) return;
    this.#nodes.set(relation, item);
    this.#owners.set(relation, select);
    const query = this.queryOf(relation);
    for (const branch of query ? branchesOf(query) : [])
      this.#readers.set(branch, [...this.readersOf(branch), relation]);
  }

  #conditionsOf(select: Select): Condition[] {
    const all = this.relationsIn(select.from);
    const joined = select.from.flatMap(joinsOf).flatMap((join) => {
      const scope = this.relationsIn([join]);
      return join.on.flatMap(conjunctsOf).map((expr): Condition => ({ expr, select, clause: 'on', join, scope }));
    });
    const inClause = (clause: Condition['clause'], exprs: readonly Expr[]): Condition[] =>
      exprs.flatMap(conjunctsOf).map((expr) => ({ expr, select, clause, scope: all }));
    return [
      ...joined,
      ...inClause('where', select.where ? [select.where] : []),
      ...inClause('having', select.having ?? []),
    ];
  }
}

/** The conditions that AND joins. */
export function conjunctsOf(expr: Expr): Expr[] {
  return expr.kind === 'logic' && expr.operator === 'and' ? expr.operands.flatMap(conjunctsOf) : [expr];
}

/** The joins in an item of FROM. */
export function joinsOf(item: FromItem): Join[] {
  return item.kind === 'join' ? [item, ...joinsOf(item.left), ...joinsOf(item.right)] : [];
}

/** The tables, subqueries and functions that an item of FROM joins. */
export function leavesOf(item: FromItem): FromItem[] {
  return item.kind === 'join' ? [...leavesOf(item.left), ...leavesOf(item.right)] : [item];
}
