/**
 * Some statistics sway a plan with no constant at all. How many distinct values a column has, in every tenant's rows,
 * decides which side of this join is read first, and so the order of its rows:
 *
 *     SELECT a.id, b.id FROM orders a JOIN customers b ON a.tier = b.tier
 */
import type { Appraisal, ColumnRead } from '../appraise/appraisal.js';
import { keysOf } from '../model/table-keys.js';
import type { TableUse } from '../resolve/resolution.js';
import { childrenOf } from '../sql/nodes.js';
import type { Body, Expr } from '../sql/tree.js';
import { branchesOf } from '../sql/walk.js';
import type { Copy } from './copies.js';
import type { Equalities } from './equalities.js';
import type { Defences } from './guards.js';
import { columnsOf, isConfined, isIndexed, isUnique } from './indexes.js';
import type { Probe } from './probes.js';
import type { QueryFacts } from './query-facts.js';
import { isSecret, openConditions, type Steering } from './steering.js';

/** The defences that a query has so far. */
export interface Defended {
  readonly equalities: Equalities;
  readonly defences: Defences;
  readonly steering: Steering;
  readonly copies: ReadonlyMap<TableUse, readonly Copy[]>;
}

/** The filtered tables whose withheld values could still decide the plan, through such statistics. */
export function swayingTables(facts: QueryFacts, { equalities, defences, steering, copies }: Defended): Set<TableUse> {
  const { planner, appraiser, query, layout } = facts;
  const { statistics } = planner;
  if (!statistics || (statistics === 'joins' && query.resolution.tables.length < 2)) return new Set();
  const readsOf = (values: readonly Appraisal[]): ColumnRead[] => values.flatMap(({ reads }) => [...reads]);
  const isKnown = (read: ColumnRead): boolean => isSecret(facts, read) && (statistics !== 'indexes' || isIndexed(read));
  const tested = (statistics === 'joins' ? layout.conditions : openConditions(facts, defences))
    .filter((condition) => !steering.veiled.has(condition) && !facts.joinOf(condition))
    .map(({ expr }) => appraiser.of(expr));
  const grouped = groupedValues(facts);
  const sorted = sortedValues(facts);
  const outside = [
    ...readsOf([...equalities.joins.flat(), ...grouped]),
    ...readsOf(tested).filter((read) => isEstimated(facts, read)),
    // Whether an index is worth using for a sort depends on its size, and on how closely the table follows its order.
    ...readsOf(sorted).filter((read) => isIndexed(read) && isEstimated(facts, read)),
  ];
  const inside = [...copies.values()].flat().map(({ read }) => read);
  const swaying = [
    ...outside.filter(({ use }) => statistics === 'joins' || !defences.fenced.has(use)),
    ...inside.filter((read) => isEstimated(facts, read)),
  ];
  // PostgreSQL expects as many groups of a masked text, or of its year, as the true values have.
  const masked = statistics === 'columns' && query.resolution.tables.length > 1 ? readsOf(grouped) : [];
  const closed = masked.filter(({ column }) => column.mask && !column.filterable);
  const early = sortedEarly(facts, defences, [...sorted, ...grouped]);
  return new Set([...swaying.filter(isKnown), ...closed, ...early].map(({ use }) => use));
}

/**
 * The filtered tables whose statistics could decide whether a condition that raises is reached, since they decide which
 * side of a join is read first. A join on keys is left alone, as a fence would cost it its index.
 */
export function swayingErrors(facts: QueryFacts, equalities: Equalities): TableUse[] {
  const { planner, errorSites } = facts;
  if (!planner.statistics || !errorSites.all().some(({ stage }) => stage === 'condition')) return [];
  const isKey = ({ use, column }: ColumnRead): boolean =>
    use.table !== undefined && keysOf(use.table.definition).some((key) => key.includes(column.definition.name));
  return equalities.joins
    .map((sides) => sides.flatMap(({ reads }) => [...reads]))
    .flatMap((reads) => (reads.some(isKey) ? [] : reads))
    .filter((read) => isSecret(facts, read) && (planner.statistics !== 'indexes' || isIndexed(read)))
    .map(({ use }) => use);
}

/**
 * The filtered tables that an index searches by equality, beside something that can raise. How many rows the planner
 * expects for a value decides which index it takes, and so which visible rows that expression meets.
 */
export function swayingSearches(facts: QueryFacts, { steering, copies }: Defended): TableUse[] {
  const { planner, errorSites } = facts;
  if (!planner.estimatesOnlyEquality || errorSites.all().every(({ stage }) => stage === 'last')) return [];
  const isEquality = ({ operator }: Probe): boolean => /^(=|in|null)$/.test(operator);
  const outside = steering.blinded.filter(isEquality).flatMap(({ value }) => [...value.reads]);
  const inside = [...copies.values()].flat().flatMap(({ probe, read }) => (isEquality(probe) ? read : []));
  return [...outside, ...inside]
    .filter((read) => isSecret(facts, read) && isIndexed(read) && !isUnique(read))
    .map(({ use }) => use);
}

/**
 * Where a filter is applied as a join, the engine may sort the table first, for that join or for the query. Its sort is
 * not stable, so the order of two visible rows that tie depends on which withheld rows lie around them.
 */
function sortedEarly(facts: QueryFacts, { fenced, sealed }: Defences, keys: readonly Appraisal[]): ColumnRead[] {
  const { filtered, planner, layout, appraiser } = facts;
  const isJoined = (use: TableUse): boolean =>
    filtered.get(use)?.joins === true && !fenced.has(use) && !sealed.has(use);
  if (!planner.sortsBeforeJoins || ![...filtered.keys()].some(isJoined)) return [];
  const tested = layout.conditions.map(({ expr }) => appraiser.of(expr));
  const reads = [...tested, ...keys].flatMap(({ reads }) => [...reads]);
  return reads.filter((read) => isJoined(read.use) && isSecret(facts, read));
}

/** Whether a test of a column is estimated from all rows. MySQL counts in an index, and may meet only the caller's. */
export function isEstimated({ planner, filtered }: QueryFacts, { use, column }: ColumnRead): boolean {
  const [table, traits] = [use.table?.definition, filtered.get(use)];
  if (!planner.estimatesByIndexDives || !traits || table?.kind === 'view') return true;
  const holding = (table?.indexes ?? []).filter((index) => columnsOf(index).includes(column.definition.name));
  return holding.some((index) => !isConfined(index, traits));
}

/** All that the query groups, deduplicates or partitions by. */
function groupedValues({ survey, appraiser, query }: QueryFacts): Appraisal[] {
  const { stars, setOperations } = query.resolution.sites;
  const compared = new Set([
    ...survey.selects.filter(({ distinct, groupBy }) => distinct || groupBy),
    ...survey.queries.flatMap(({ body }) =>
      body.kind === 'set' && setOperations.has(body) && comparesRows(body) ? branchesOf(body) : [],
    ),
  ]);
  // A key can name a select item, and an aggregate's value reads no column.
  const items = [...compared].flatMap(({ items }) =>
    items.flatMap((item) =>
      item.kind === 'item' ? appraiser.of(item.expr) : (stars.get(item) ?? []).map((ref) => appraiser.columns.of(ref)),
    ),
  );
  const keys: Expr[] = [
    ...survey.selects.flatMap(({ groupBy = [], distinctOn = [], windows = [] }) => [
      ...(groupBy === 'all' ? [] : groupBy),
      ...distinctOn,
      ...windows.flatMap(({ partitionBy }) => partitionBy),
    ]),
    ...survey.places.flatMap(({ expr }) =>
      expr.kind === 'call' ? (expr.distinct ? childrenOf(expr) : (expr.over?.partitionBy ?? [])) : [],
    ),
  ];
  return [...items, ...keys.map((key) => appraiser.of(key))];

  function comparesRows(body: Body): boolean {
    return (
      body.kind === 'set' && (body.operator !== 'union all' || comparesRows(body.left) || comparesRows(body.right))
    );
  }
}

function sortedValues({ survey, appraiser, query }: QueryFacts): Appraisal[] {
  const ofWindows = survey.places.flatMap(({ expr }) => (expr.kind === 'call' && expr.over?.orderBy) || []);
  const ofQueries = query.resolution.sorts.flatMap((sort) =>
    sort.keys.flatMap(({ field, expr }) => {
      if (!field && expr && appraiser.of(expr).anchored) return appraiser.of(expr);
      // MariaDB takes a constant such as TRUE for a position.
      return (field ? [field] : sort.output.fields).map((each) => appraiser.columns.ofField(each, sort.query));
    }),
  );
  return [...ofQueries, ...ofWindows.map((expr) => appraiser.of(expr))];
}
