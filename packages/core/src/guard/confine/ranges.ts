/**
 * PostgreSQL cannot estimate a blinded range. It expects a third of the rows to pass one bound, and one in 200 to lie
 * between two. The rewrite picks the better guess from the query alone, by giving or hiding a second bound.
 */
import { isTime } from '../appraise/types.js';
import type { Expr } from '../sql/tree.js';
import { isIndexed } from './indexes.js';
import { type Probe, probesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';

const NARROW_DAYS = 32;
const DAY_MS = 86_400_000;

/**
 * Whether the planner should expect many rows in a range of times. Most queries want recent rows, so it should not,
 * unless the query also picks rows by a key and the range is not known to be short. Expecting few, the planner would
 * read the whole range in this query, to spare itself twenty lookups:
 *
 *     WHERE customer_id = 7 AND created_at > now() - interval '1 year'
 */
export function isWide(facts: QueryFacts, { value }: Probe): boolean {
  const probes = facts.layout.conditions.flatMap(({ expr }) => probesOf(facts, expr));
  const isConstant = (operand: Expr): boolean => facts.appraiser.of(operand).names.size === 0;
  const picksRows = ({ value, operator, operands }: Probe): boolean => {
    const isKey = value.type.kind === 'integer';
    const isPick = /^(=|in|any)$/.test(operator) || (isKey && operator === 'between');
    const isPinned =
      value.stored && facts.filtered.get(value.stored.use)?.pinned.has(value.stored.column.definition.name);
    return isPick && !isPinned && isIndexed(value.stored) && operands.every(isConstant);
  };
  if (!isTime(value.type) || !probes.some(picksRows)) return false;
  const bounds = probes.filter((each) => each.value.stored === value.stored).flatMap(({ operands }) => operands);
  const dates = bounds.map((bound) => dateOf(facts, bound)).filter(Number.isFinite);
  if (dates.length > 0) return dates.length < 2 || Math.max(...dates) - Math.min(...dates) > NARROW_DAYS * DAY_MS;
  // The size of a time that comes from the clock is its distance in days. That of a stored one has no bound.
  const sizes = bounds.map((bound) => facts.appraiser.of(bound).type.size).filter(Number.isFinite);
  return sizes.some((size) => size > NARROW_DAYS);
}

function dateOf(facts: QueryFacts, bound: Expr): number {
  if (bound.kind === 'cast' && bound.operand) return dateOf(facts, bound.operand);
  return Date.parse(/^\d{4}-\d\d-\d\d/.exec(facts.appraiser.of(bound).type.constant ?? '')?.[0] ?? '');
}
