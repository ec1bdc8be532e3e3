import type { Meaning } from '../resolve/meaning.js';
import type { Ref, Relation, RowField, TableUse } from '../resolve/resolution.js';
import type { VisibleColumn } from '../resolve/visible.js';
import type { Expr, Query } from '../sql/tree.js';
import { type Appraisal, constantValue, derivedValue } from './appraisal.js';
import type { Appraiser } from './appraiser.js';
import type { AppraisalInput } from './constants.js';
import { joinsOf, type Layout } from './layout.js';
import { MAY_RAISE, oneOf, totalIf } from './operators.js';
import { TEXT, typeOfStored, UNKNOWN } from './types.js';

/** The values of the columns of tables, subqueries and CTEs. */
export class Columns {
  readonly #query: AppraisalInput;
  readonly #layout: Layout;
  readonly #appraiser: Appraiser;
  readonly #stored: Map<TableUse, Map<VisibleColumn, Appraisal>> = new Map();
  readonly #fields: Map<RowField, Appraisal> = new Map();

  constructor(query: AppraisalInput, layout: Layout, appraiser: Appraiser) {
    this.#query = query;
    this.#layout = layout;
    this.#appraiser = appraiser;
  }

  /** The value of a name, if it has this meaning. */
  meant(meaning: Meaning): Appraisal {
    const value = this.#whole(meaning);
    return meaning.extra > 0 ? derivedValue(MAY_RAISE, [value]) : value;
  }

  /** The value of a column of an item of FROM. */
  of({ relation, field, merged }: Ref): Appraisal {
    if (merged && field.sides) return this.#merged(relation, field.sides);
    const names = new Set([relation]);
    if (relation.use && field.column) return { ...this.stored(relation.use, field.column), names };
    const node = this.#layout.nodeOf(relation);
    const query = this.#layout.queryOf(relation);
    const value = node?.kind === 'function' ? this.#ofFunction(node.calls) : this.ofField(field, query);
    const origins = new Set([...value.origins, field]);
    const type = { ...value.type, untyped: false, constant: undefined };
    if (!query || !this.#isCutOff(query)) return { ...value, type, origins, names };
    // No condition moves past a LIMIT, so the value is computed before any condition on it.
    return { ...value, type, origins, names, raises: false, loose: false, anchored: true, reaches: new Set() };
  }

  /** The value of a column of a query, as seen from inside that query. */
  ofField(field: RowField, query?: Query): Appraisal {
    const known = this.#fields.get(field);
    if (known) return known;
    // A recursive CTE comes back here.
    this.#fields.set(field, derivedValue(MAY_RAISE, []));
    const value = this.#trace(field, query);
    this.#fields.set(field, value);
    return value;
  }

  /** The value of a table's column, as its secure subquery yields it. */
  stored(use: TableUse, column: VisibleColumn): Appraisal {
    const columns = this.#stored.get(use) ?? new Map<VisibleColumn, Appraisal>();
    this.#stored.set(use, columns);
    const known = columns.get(column);
    if (known) return known;
    const read = { use, column };
    const isMasked = column.mask !== undefined && !column.filterable;
    const value: Appraisal = {
      ...constantValue(isMasked ? TEXT : typeOfStored(column.definition)),
      raises: column.definition.generated !== undefined,
      anchored: true,
      reads: new Set([read]),
      origins: new Set([read]),
      reaches: new Set([use]),
      // No index or statistic of the stored column holds for an expression.
      stored: isMasked || column.paths ? undefined : read,
    };
    columns.set(column, value);
    return value;
  }

  #whole(meaning: Meaning): Appraisal {
    if (meaning.kind === 'column') return this.of(meaning.ref);
    if (meaning.kind === 'alias') return this.ofField(meaning.field);
    return derivedValue(MAY_RAISE, meaning.kind === 'stray' ? [] : this.#allOf(meaning.relation));
  }

  #allOf(relation: Relation): Appraisal[] {
    const node = this.#layout.nodeOf(relation);
    const row = { ...constantValue(UNKNOWN), names: new Set([relation]), reaches: this.#layout.tablesUnder(relation) };
    const fields = relation.shape.fields.map((field) => this.of({ relation, field }));
    return [
      row,
      ...fields,
      ...(node?.kind === 'function' ? [{ ...this.#ofFunction(node.calls), names: row.names }] : []),
    ];
  }

  #trace({ written, copies, branches, lineage }: RowField, query?: Query): Appraisal {
    if (written) return this.#appraiser.of(written.item.expr);
    if (copies) return this.of(copies);
    if (branches) return this.#either(branches.map((branch) => this.ofField(branch, query)));
    // What is left is a column of VALUES.
    const contents = query && this.#appraiser.contentsOf(query);
    const kind = lineage.type?.family;
    const type = kind === 'integer' ? { kind, size: 2 ** 63 } : kind === 'text' ? TEXT : UNKNOWN;
    return derivedValue({ type, total: contents?.raises === false }, contents?.outer ?? []);
  }

  /** A function in FROM has run by the time that any of its rows is at hand. */
  #ofFunction(calls: readonly Expr[]): Appraisal {
    const values = calls.map((call) => this.#appraiser.of(call));
    return { ...derivedValue(totalIf(values.length === 1 && values[0]?.type), values), raises: false, loose: false };
  }

  /** Unless a join is FULL, the column that USING merges is simply one side's. */
  #merged(kept: Relation, sides: readonly Ref[]): Appraisal {
    const values = sides.map((side) => this.of(side));
    const either = this.#either(values);
    const isFull =
      this.#layout
        .ownerOf(kept)
        ?.from.flatMap(joinsOf)
        .some(({ type }) => type === 'full') ?? true;
    const own = values[sides.findIndex(({ relation }) => relation === kept)];
    return either.raises || isFull || !own ? either : { ...either, type: own.type, stored: own.stored };
  }

  #either(values: readonly Appraisal[]): Appraisal {
    // A string in a select list has become a text by the time that another branch meets it.
    const types = values.map(({ type }) => ({ ...type, untyped: false, constant: undefined }));
    return derivedValue(oneOf(types, this.#query.dialect.planner), values);
  }

  #isCutOff({ limits }: Query): boolean {
    const { guards } = this.#query.dialect.planner;
    const isCount = (limit: Expr): boolean => limit.kind === 'literal' && /^[1-9]\d{0,8}$/.test(limit.value);
    return guards !== undefined && !guards.unnestsSubqueries && limits.length > 0 && limits.every(isCount);
  }
}
