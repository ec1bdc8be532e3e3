import { type Condition, conjunctsOf, Layout } from '../appraise/layout.js';
import type { Block, Ref, Relation } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import { comparable, comparableWithConstant } from '../resolve/value-types.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr, FromItem, GroupingTerm, Join, Select } from '../sql/tree.js';
import type { Rewriting } from './index.js';
import { membersOf, rejectsNull } from './null-rejection.js';
import type { Relations } from './relations.js';

/**
 * Works out which columns a GROUP BY determines in a way that the engine sees in a table and not in a subquery.
 *
 *     SELECT c.name, count(*) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id
 *
 * This is valid because `id` is the key of `customers`, so each group has one `name`. A secure subquery has no key, and
 * the engine would refuse the rewritten query. We call `c.name` freed, and `GroupKeys` adds it to the GROUP BY. Freeing
 * a column that the keys do not determine would split the groups, so each engine's own rule is followed.
 */
export class Dependence {
  readonly #rewriting: Rewriting;
  readonly #relations: Relations;
  readonly #survey: Survey;
  readonly #layout: Layout;

  constructor(rewriting: Rewriting, relations: Relations, survey: Survey) {
    this.#rewriting = rewriting;
    this.#relations = relations;
    this.#survey = survey;
    this.#layout = new Layout(rewriting.resolution, survey);
  }

  /** A function that gives, for each such column of a SELECT, the column that it stands for. Nothing if there are none. */
  freedBy(select: Select): ((ref: Ref) => Ref | undefined) | undefined {
    const block = this.#survey.blockOf(select);
    if (!block || (block.keys.length === 0 && !block.grouped)) return undefined;
    if (this.#rewriting.dialect.writing.groupsByKey === 'primary') return this.#byPrimaryKey(select, block);
    if (block.groupingSets) return undefined;
    const keys = block.keys.flatMap(({ ref }) => ref ?? []);
    const [all, easy] = [this.#closure(block, keys, true), this.#closure(block, keys, false)];
    const lost = all.filter((ref) => !this.#survey.includes(easy, ref));
    return lost.length > 0 ? (ref) => lost.find((other) => this.#survey.isSameColumn(ref, other)) : undefined;
  }

  /** PostgreSQL's rule: every grouping set has the whole primary key of the column's own table. */
  #byPrimaryKey(select: Select, block: Block): ((ref: Ref) => Ref | undefined) | undefined {
    const exprs = select.groupBy === 'all' ? [] : (select.groupBy ?? []);
    const keys = block.keys.map(({ ref }) => ref && this.#throughJoins(ref));
    const keyOf = new Map(exprs.map((expr, at) => [expr, keys[at]]));
    const isInEverySet = (term: GroupingTerm, wanted: Ref): boolean => {
      if (term.kind === 'key') return this.#survey.isSameColumn(keyOf.get(term.expr), wanted);
      const has = (inner: GroupingTerm): boolean => isInEverySet(inner, wanted);
      return term.kind === 'list' ? term.terms.some(has) : term.kind === 'sets' && term.terms.every(has);
    };
    const isGrouped = (wanted: Ref): boolean =>
      select.grouping
        ? isInEverySet(select.grouping, wanted)
        : keys.some((key) => this.#survey.isSameColumn(key, wanted));
    const keyed = [...new Set(keys.flatMap((key) => key?.relation ?? []))].filter((relation) => {
      const { use } = relation;
      const key = use && this.#relations.isReplaced(use) ? use.table?.definition.primaryKey : undefined;
      return key !== undefined && key.length > 0 && columnsNamed(relation, key)?.every(isGrouped);
    });
    if (keyed.length === 0) return undefined;
    return (ref) => {
      const stored = this.#throughJoins(ref);
      return keyed.includes(stored.relation) ? stored : undefined;
    };
  }

  /** A join with an alias has columns of its own, which PostgreSQL sees through. */
  #throughJoins(ref: Ref): Ref {
    const { block } = ref.relation.shape;
    const { copies } = ref.field;
    return block && copies && !this.#survey.selectOf(block) ? this.#throughJoins(copies) : ref;
  }

  /**
   * MySQL's rule: keys, equalities and the grouping of subqueries all pass dependence on, until nothing more follows.
   *
   *     SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY o.id
   *     -- o.id gives o.customer_id by a key, that gives c.id by the equality, and that gives c.name by a key
   *
   * Through a secure subquery that it does not merge, it misses the `hard` steps: a masked key, a unique key whose
   * nulls a condition rules out, and a subquery's groups. Steps through row comparisons and outer joins count as hard
   * too, since a needless key does no harm.
   */
  #closure(block: Block, start: readonly Ref[], hard: boolean): Ref[] {
    const found = [...start];
    for (const { ref, operator, constants } of block.constraints) {
      // An outer join's ON narrows one side only, so the column is then either the constant or null.
      if (operator === '=' && constants && this.#isNeverNull(block, ref)) found.push(ref);
    }
    for (let size = -1; size < found.length; ) {
      size = found.length;
      this.#survey.spend(10 * (block.equalities.length + block.relations.length));
      const equal = block.equalities.flatMap(({ left, right, outer }) => {
        if (outer || !comparable(left.field.lineage.type, right.field.lineage.type)) return [];
        return this.#survey.includes(found, left) || this.#survey.includes(found, right) ? [left, right] : [];
      });
      const keyed = block.relations.flatMap((relation) => this.#within(block, relation, found, hard));
      const compared = hard ? this.#byConditions(block, found) : [];
      for (const ref of [...equal, ...keyed, ...compared]) if (!this.#survey.includes(found, ref)) found.push(ref);
    }
    return found;
  }

  /** The columns of one item of FROM that follow from those of its columns that are determined. */
  #within(block: Block, relation: Relation, found: readonly Ref[], hard: boolean): Ref[] {
    const all = relation.shape.fields.map((field) => ({ relation, field }));
    const known = all.filter((ref) => this.#survey.includes(found, ref));
    if (known.length === 0 || known.length === all.length) return [];
    const { primaryKey, uniqueKeys = [] } = relation.use?.table?.definition ?? {};
    const countsNulls = hard || (relation.use && !this.#relations.isReplaced(relation.use));
    const tellsRowsApart = (ref: Ref): boolean => {
      if (!this.#survey.includes(known, ref)) return false;
      // Documents that differ only in the keys that are left out are equal once rebuilt.
      if (ref.field.column?.paths) return false;
      // To the engine, a masked key is an expression and no key.
      if (!hard && ref.field.column?.mask) return false;
      if (!ref.field.column?.definition.nullable) return true;
      // A unique key may be null in many rows, unless a condition drops those.
      return Boolean(countsNulls) && this.#losesStoredNulls(block, ref);
    };
    const keys = [...(primaryKey ? [primaryKey] : []), ...uniqueKeys];
    if (keys.some((key) => columnsNamed(relation, key)?.every(tellsRowsApart))) return all;
    const inner = relation.shape.block;
    if (!inner || inner.groupingSets || (inner.grouped && !hard)) return [];
    const inside = this.#closure(
      inner,
      known.flatMap(({ field }) => field.copies ?? []),
      hard,
    );
    const isOneGroup = inner.grouped && inner.keys.every(({ ref }) => ref && this.#survey.includes(inside, ref));
    return all.filter(({ field }) => isOneGroup || (field.copies && this.#survey.includes(inside, field.copies)));
  }

  /** The columns that a condition equates with constants or determined columns. `(a, b) = (1, c)` has two. */
  #fixedBy(condition: Expr, found: readonly Ref[]): Ref[] {
    if (condition.kind !== 'comparison' || condition.operator !== '=') return [];
    const fixes = (ref: Ref, value: Expr | undefined): boolean => {
      const { type } = ref.field.lineage;
      if (value?.kind === 'literal')
        return value.type !== 'other' && comparableWithConstant(type, '=', { type: value.type, value: value.value });
      const other = value && this.#survey.columnOf(value);
      return other !== undefined && this.#survey.includes(found, other) && comparable(type, other.field.lineage.type);
    };
    const fixedIn = (columns: readonly Expr[], values: readonly Expr[]): Ref[] =>
      columns.flatMap((column, at) => {
        const ref = this.#survey.columnOf(column);
        return ref && fixes(ref, values[at]) ? ref : [];
      });
    const [left, right] = [membersOf(condition.left), condition.right.flatMap(membersOf)];
    return [...fixedIn(left, right), ...fixedIn(right, left)];
  }

  /** The columns that WHERE and ON fix. A join that is itself on the optional side of another is left out. */
  #byConditions(block: Block, found: readonly Ref[]): Ref[] {
    const { from = [], where } = this.#survey.selectOf(block) ?? {};
    const fixedBy = (conditions: readonly Expr[]): Ref[] =>
      conditions.flatMap(conjunctsOf).flatMap((condition) => this.#fixedBy(condition, found));
    const joined = from.flatMap(preservedJoins).flatMap((join) => {
      if (join.type === 'inner') return fixedBy(join.on);
      return this.#byOuterJoin(block, join, found, fixedBy(join.on));
    });
    return [...fixedBy(where ? [where] : []), ...joined];
  }

  /**
   * Rows that agree in all that ON reads of the preserved side have the same partners. So in
   * `a LEFT JOIN b ON b.k = a.k`, `b.k` is either `a.k` in all of them or null in all of them.
   */
  #byOuterJoin(block: Block, join: Join, found: readonly Ref[], fixed: readonly Ref[]): Ref[] {
    const isPlain = (expr: Expr): boolean =>
      expr.kind !== 'subquery' && expr.kind !== 'call' && childrenOf(expr).every(isPlain);
    const [scope, optional] = [this.#layout.relationsIn([join]), this.#layout.optionalIn(join)];
    const isOptional = ({ relation }: Ref): boolean => optional.includes(relation);
    const isPreserved = (ref: Ref): boolean => scope.includes(ref.relation) && !isOptional(ref);
    const pairs = block.equalities.filter(({ left, right }) => join.using && isPreserved(left) && isOptional(right));
    const read = [...join.on.flatMap((on) => this.#survey.columnsIn(on)), ...pairs.map(({ left }) => left)];
    const isSettled = read.filter(isPreserved).every((ref) => this.#survey.includes(found, ref));
    if (!isSettled || !join.on.every(isPlain)) return [];
    const alike = pairs.filter(({ left, right }) => comparable(left.field.lineage.type, right.field.lineage.type));
    return [...fixed.filter(isOptional), ...alike.map(({ right }) => right)];
  }

  /** Whether WHERE keeps no row in which a column is null. */
  #isNeverNull(block: Block, ref: Ref): boolean {
    return this.#conditionsOf(block).some(
      ({ expr, clause }) => clause === 'where' && rejectsNull(this.#rewriting.parsed, this.#survey, expr, ref),
    );
  }

  /** Whether a column is null only in the rows that an outer join makes up, where all of its table's columns are. */
  #losesStoredNulls(block: Block, ref: Ref): boolean {
    const isJoinKey = block.equalities.some(({ left, right, outer }) =>
      this.#survey.includes(outer ? [right] : [left, right], ref),
    );
    const dropsRows = ({ clause, join }: Condition): boolean =>
      join ? join.type === 'inner' || this.#layout.optionalIn(join).includes(ref.relation) : clause === 'where';
    return (
      isJoinKey ||
      this.#conditionsOf(block)
        .filter(dropsRows)
        .some(({ expr }) => rejectsNull(this.#rewriting.parsed, this.#survey, expr, ref))
    );
  }

  #conditionsOf(block: Block): Condition[] {
    const select = this.#survey.selectOf(block);
    this.#survey.spend(this.#layout.conditions.length);
    return this.#layout.conditions.filter((condition) => condition.select === select);
  }
}

/** The joins in an item of FROM that no outer join around them can fill with nulls. */
function preservedJoins(item: FromItem): Join[] {
  if (item.kind !== 'join') return [];
  const sides = [...(item.type === 'right' ? [] : [item.left]), ...(item.type === 'left' ? [] : [item.right])];
  return [item, ...sides.flatMap(preservedJoins)];
}

/** A table's columns by their stored names. Nothing if one of them is hidden. */
function columnsNamed(relation: Relation, names: readonly string[]): Ref[] | undefined {
  const fields = relation.shape.fields.filter(({ column }) => column && names.includes(column.definition.name));
  return fields.length === names.length ? fields.map((field) => ({ relation, field })) : undefined;
}
