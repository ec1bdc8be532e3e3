import type { Condition } from '../appraise/layout.js';
import type { TableUse } from '../resolve/resolution.js';
import { isIndexed } from './indexes.js';
import { type Probe, probesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';

/**
 * The tables whose filter should look up each row's parent (see `parentLookup`), because the query reaches their rows by
 * a key. Any other table is better served by listing the parents, and finding its rows from those.
 *
 *     SELECT … FROM items WHERE order_id = 5
 *     SELECT … FROM orders o JOIN items i ON i.order_id = o.id
 */
export function reachedByKey(facts: QueryFacts): TableUse[] {
  const { planner, layout, filtered } = facts;
  if (![...filtered.values()].some(({ joins }) => joins)) return [];
  if (!planner.listsSubqueries && !isCrowded(facts)) return [];
  return layout.conditions.flatMap((condition) =>
    probesOf(facts, condition.expr).flatMap((probe) =>
      probe.value.stored && narrows(facts, condition, probe) && isByKey(facts, probe) ? probe.value.stored.use : [],
    ),
  );
}

/**
 * Whether the filters' own tables make a join too large for the planner to order. Four tables that each hang from the
 * one before become ten, and it would read all of the last one's rows. Tested row by row, a filter adds no table.
 */
function isCrowded({ planner: { reordersUpTo }, query: { resolution, policy } }: QueryFacts): boolean {
  const sizes = resolution.tables.map(({ table }) => 1 + ((table && policy.filters.get(table)?.tables.length) ?? 0));
  return reordersUpTo !== undefined && sizes.reduce((sum, size) => sum + size, 0) > reordersUpTo;
}

/** Whether a condition drops rows of the probed table. It does not in a subquery, nor in the ON of a join that keeps them. */
function narrows({ layout }: QueryFacts, { select, join, clause }: Condition, { value }: Probe): boolean {
  const isOuter = join !== undefined && join.type !== 'inner';
  const dropped = isOuter ? layout.optionalIn(join) : layout.relationsIn(select.from);
  return clause !== 'having' && join?.type !== 'full' && [...value.names].every((name) => dropped.includes(name));
}

function isByKey(
  { query, appraiser, filtered }: QueryFacts,
  { value: { stored }, operator, operands }: Probe,
): boolean {
  const table = stored?.use.table;
  const toParents = table && query.policy.filters.get(table)?.byParent?.columns;
  if (!stored || !toParents || (operator !== '=' && operator !== 'in')) return false;
  const { name } = stored.column.definition;
  const others = operands.map((operand) => appraiser.of(operand));
  const isParentKey = toParents.includes(name) && isIndexed(stored);
  const isOwnKey = table?.definition.primaryKey?.[0] === name;
  if (others.every(({ names }) => names.size === 0)) return isParentKey || isOwnKey;
  return isParentKey && others.every((other) => other.stored !== undefined && filtered.has(other.stored.use));
}
