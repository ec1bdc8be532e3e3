/** Sort keys that tell a SELECT's rows apart, and that owe nothing to a withheld value. */

import type { Appraisal } from '../appraise/appraisal.js';
import { comparesSafely } from '../appraise/comparisons.js';
import { joinsOf } from '../appraise/layout.js';
import type { Ref, Relation, RowField } from '../resolve/resolution.js';
import { quoteName } from '../sql/quote.js';
import type { Body, Call, Expr, Select } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import { openKeyOf } from './order.js';
import type { QueryFacts } from './query-facts.js';

/** A column of FROM, or a position in the select list. */
export type RowKey = Ref | number;

/** The keys for the rows that a body yields. Nothing if none are known. */
export function resultKeys(facts: QueryFacts, body: Body): RowKey[] | undefined {
  const { survey, query, appraiser } = facts;
  if (body.kind === 'set') {
    const shape = query.resolution.sites.setOperations.get(body);
    const isKey = (field: RowField): boolean =>
      body.operator !== 'union all' || sorts(facts, appraiser.columns.ofField(field));
    return shape && !shape.rest && shape.fields.every(isKey)
      ? sortablePositions(facts, shape.fields.map(isMasked))
      : undefined;
  }
  if (body.kind !== 'select' || body.packed) return undefined;
  if (body.groupingSets) return facts.planner.sortsRollups ? [] : everyItem(facts, body);
  if (body.distinct) return positionsOf(facts, body);
  if (!survey.blockOf(body)?.grouped) return inputKeys(facts, body);
  return groupKeys(facts, body, (key) => positionOf(facts, body, key)) ?? everyItem(facts, body);
}

/** Rows that tie on all that they show need no order. */
function everyItem(facts: QueryFacts, select: Select): number[] | undefined {
  const positions = positionsOf(facts, select);
  const isKey = (item: Select['items'][number]): boolean =>
    item.kind === 'item' && sorts(facts, facts.appraiser.of(item.expr));
  return positions?.length === select.items.length && select.items.every(isKey) ? positions : undefined;
}

/** The keys for the values of an aggregate under DISTINCT, which are its arguments if those are plain columns. */
export function argumentKeys(facts: QueryFacts, { args }: Call): Ref[] | undefined {
  return all(
    args.map((arg) => {
      const ref = facts.survey.columnOf(arg);
      return ref && isNamed(facts, ref) && !isMasked(ref.field) ? [ref] : undefined;
    }),
  );
}

/** The keys for a SELECT's groups. `other` finds one for a key of GROUP BY that is no plain column. */
export function groupKeys(
  facts: QueryFacts,
  select: Select,
  other: (key: Expr) => RowKey[] | undefined,
): RowKey[] | undefined {
  const { groupBy = [], groupingSets } = select;
  const keys = facts.survey.blockOf(select)?.keys ?? [];
  if (groupBy === 'all' || groupingSets || keys.length !== groupBy.length) return undefined;
  return all(
    groupBy.map((key, at) => {
      const ref = keys[at]?.ref;
      return ref && isMasked(ref.field) && facts.query.carriers.hasTrueSecrets
        ? []
        : (other(key) ?? (ref && isNamed(facts, ref) ? [ref] : undefined));
    }),
  );
}

/** The keys for the rows of a SELECT's FROM. */
export function inputKeys(facts: QueryFacts, select: Select): Ref[] | undefined {
  const relations = new Set(facts.layout.relationsIn(select.from));
  // Keys from a single table leave the engine free to read it in an index's order.
  for (const relation of [...relations].reverse())
    if (isLookedUp(facts, select, relation, relations)) relations.delete(relation);
  return all([...relations].map((relation) => relationKeys(facts, relation)));
}

/** Whether a join gives a table's whole key from the other items, so that each of their rows meets at most one. */
function isLookedUp(facts: QueryFacts, select: Select, relation: Relation, others: ReadonlySet<Relation>): boolean {
  const { appraiser, survey } = facts;
  const table = relation.use?.table?.definition;
  const block = survey.blockOf(select);
  const isOneSided = select.from.flatMap(joinsOf).every(({ type }) => type === 'inner' || type === 'left');
  if (!table?.primaryKey?.length || table.drawsOn || !block || block.irregular || !isOneSided) return false;
  const pairs = block.equalities.flatMap(({ left, right, outer }) =>
    outer
      ? [[right, left]]
      : [
          [right, left],
          [left, right],
        ],
  );
  const isGiven = (name: string, [own, other]: readonly Ref[]): boolean => {
    if (own?.relation !== relation || own.field.column?.definition.name !== name) return false;
    if (!other || other.relation === relation || !others.has(other.relation)) return false;
    const [a, b] = [own, other].map((ref) => appraiser.columns.of(ref).type);
    return a?.kind === b?.kind && (a?.kind === 'integer' || a?.kind === 'uuid');
  };
  return table.primaryKey.every((name) => pairs.some((pair) => isGiven(name, pair)));
}

/** A key as the rewritten query spells it. */
export function keySql({ nameOf, query }: QueryFacts, key: RowKey): string {
  return typeof key === 'number'
    ? String(key)
    : `${nameOf(key.relation)}.${quoteName(key.field.name ?? '', query.dialect)}`;
}

/** Whether two expressions are written alike. */
export function isAlike(facts: QueryFacts, a: Expr, b: Expr): boolean {
  const [first, second] = [a, b].map((expr) => {
    const span = facts.spanOf(expr);
    return (
      span &&
      facts
        .tokensIn(span)
        .map(({ key, text }) => key || text)
        .join(' ')
    );
  });
  return first !== undefined && first === second;
}

function relationKeys(facts: QueryFacts, relation: Relation): Ref[] | undefined {
  const { appraiser, survey, layout } = facts;
  const { use, shape } = relation;
  const query = layout.queryOf(relation);
  const select = query && onlySelect(query);
  const block = survey.blockOf(select);
  if (use?.dual || select?.from.length === 0 || (block?.grouped && !select?.groupBy)) return [];
  const refs = shape.fields.map((field): Ref => ({ relation, field }));
  const unique = block?.uniqueBy?.flatMap((at) => refs[at] ?? []) ?? storedKeys(facts, relation, refs);
  // Rows that are alike in all that the query reads of them need no order.
  const read = refs.filter(({ field }) => !use || use.whole || (field.column && use.columns.has(field.column)));
  const isSecretOrder = (field: RowField): boolean => isMasked(field) && facts.query.carriers.hasTrueSecrets;
  const keys = unique?.filter(({ field }) => !isSecretOrder(field)) ?? read;
  const isUsable = (ref: Ref): boolean =>
    isNamed(facts, ref) &&
    (unique !== undefined || (!isSecretOrder(ref.field) && sorts(facts, appraiser.columns.of(ref))));
  return (unique || !shape.rest) && keys.every(isUsable) ? keys : undefined;
}

/** The columns that hold a table's key, or the keys of all the tables whose rows a subquery hands on. */
function storedKeys(facts: QueryFacts, relation: Relation, refs: readonly Ref[]): Ref[] | undefined {
  const { appraiser, layout, query } = facts;
  const select = layout.passingSelect(relation);
  return all(
    (select ? layout.relationsIn(select.from) : [relation]).map(({ use }) => {
      // A parent's key is not unique over its children.
      const key = use?.table && !use.table.definition.drawsOn ? openKeyOf(query.policy, use.table) : undefined;
      const holderOf = (name: string): Ref[] | undefined => {
        const found = refs.find((ref) => {
          const { stored } = appraiser.columns.of(ref);
          return stored?.use === use && stored?.column.definition.name === name && !stored.column.definition.invisible;
        });
        return found && !isMasked(found.field) ? [found] : undefined;
      };
      return key && all(key.map(holderOf));
    }),
  );
}

function positionsOf(facts: QueryFacts, { items }: Select): number[] | undefined {
  const { sites } = facts.query.resolution;
  const masked = all(
    items.map((item) =>
      item.kind === 'star'
        ? sites.stars.get(item)?.map(({ field }) => isMasked(field))
        : [sites.items.get(item)?.masked !== false],
    ),
  );
  return masked && sortablePositions(facts, masked);
}

/** The position of the select item that a key of GROUP BY names or repeats. */
function positionOf(facts: QueryFacts, { items }: Select, key: Expr): number[] | undefined {
  const { sites } = facts.query.resolution;
  const written = items.flatMap((item) => (item.kind === 'item' ? item : []));
  const isAlias = key.kind === 'column' && key.name.length === 1 && !sites.meanings.has(key);
  const item =
    key.kind === 'literal'
      ? written[Number(key.value) - 1]
      : written.find(({ expr, alias }) =>
          isAlias ? alias?.text.toLowerCase() === key.name[0]?.text.toLowerCase() : isAlike(facts, expr, key),
        );
  if (!item || written.length < items.length) return undefined;
  return sites.items.get(item)?.masked === false || !facts.query.carriers.hasTrueSecrets
    ? [written.indexOf(item) + 1]
    : [];
}

/** A masked column sorts by its masked text and then by a random token, unless it holds the true value. */
function sortablePositions(facts: QueryFacts, masked: readonly boolean[]): number[] {
  return masked.flatMap((is, at) => (is && facts.query.carriers.hasTrueSecrets ? [] : at + 1));
}

function isMasked({ lineage }: RowField): boolean {
  return lineage.masked.length > 0;
}

function sorts({ planner }: QueryFacts, { type, raises }: Appraisal): boolean {
  return !raises && comparesSafely(type, type, planner);
}

/** Whether `relation.column` reaches a column, and only that. */
function isNamed({ nameOf, layout }: QueryFacts, { relation, field, merged }: Ref): boolean {
  const name = nameOf(relation);
  const siblings = layout.relationsIn(layout.ownerOf(relation)?.from ?? []);
  const isSpelt = field.name !== undefined && !field.madeUp && !merged;
  return (
    isSpelt &&
    name !== undefined &&
    siblings.filter((other) => nameOf(other) === name).length === 1 &&
    relation.shape.fields.filter(({ key }) => key === field.key).length === 1
  );
}

function all<T>(lists: readonly (readonly T[] | undefined)[]): T[] | undefined {
  return lists.includes(undefined) ? undefined : lists.flatMap((list) => list ?? []);
}
