/** Steering on PostgreSQL and SQLite, which can use an index with a value that they learn only as the query runs. */

import type { Appraisal, ColumnRead } from '../appraise/appraisal.js';
import type { Condition } from '../appraise/layout.js';
import { isExactText, isNumber, isTime } from '../appraise/types.js';
import type { Blinding } from '../dialects/planners/planner.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr } from '../sql/tree.js';
import type { Equalities } from './equalities.js';
import type { Defences } from './guards.js';
import { isIndexed } from './indexes.js';
import { type Probe, probesOf, rowProbesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';
import { isSecret, openConditions, type Steering, treat, UNSTEERED } from './steering.js';

/** Each blinded value costs a little planning. */
const MAX_OPERANDS = 1_000;

/** Blinds the probes that an index can serve, and veils the other conditions on secret columns. */
export function steerByBlinding(
  facts: QueryFacts,
  equalities: Equalities,
  defences: Defences,
  blinding: Blinding,
): Steering {
  const { appraiser, survey } = facts;
  const isOpenSecret = (read: ColumnRead): boolean => !defences.fenced.has(read.use) && isSecret(facts, read);
  const hasSecret = ({ reads }: Appraisal): boolean => [...reads].some(isOpenSecret);
  const conditions = openConditions(facts, defences);
  const [veiled, blinded, hiddenSides] = [new Set<Condition>(), [] as Probe[], [] as Expr[]];

  // A constant that is equated with a secret's partner in a join is equated with the secret too.
  const joined = equalities.classOf(equalities.joins.flat().flatMap(({ reads }) => [...reads].filter(isOpenSecret)));
  const isJoined = ({ origins }: Appraisal): boolean => [...origins].some((origin) => joined.has(origin));
  const readsSecret = (expr: Expr): boolean => hasSecret(appraiser.of(expr)) || isJoined(appraiser.of(expr));
  const hasIndex = ({ value }: Probe): boolean => isJoined(value) || [...value.reads].some(isIndexed);
  const served = (test: Expr): Probe[] => {
    const row = rowProbesOf(facts, test);
    if (!row)
      return probesOf(facts, test)
        .filter((probe) => canBlind(facts, probe, blinding) && hasIndex(probe))
        .slice(0, 1);
    return row.every((probe) => probe.value.stored && canBlind(facts, probe, blinding)) && row.some(hasIndex)
      ? row
      : [];
  };

  for (const condition of conditions) {
    const pairs = facts.joinOf(condition);
    if (pairs) {
      if (pairs.flat().every((value) => value.stored) || !pairs.flat().some(isJoined)) continue;
      const sides = childrenOf(condition.expr).filter((side) => !appraiser.of(side).stored);
      const canHide = blinding.expression && pairs.length === 1 && sides.every((side) => facts.spanOf(side));
      if (survey.membershipOf(condition.expr)) veiled.add(condition);
      else if (canHide) hiddenSides.push(...sides);
      else fenceSecrets(pairs.flat());
    } else if (readsSecret(condition.expr)) {
      const treated = treat(facts, condition, readsSecret, served);
      blinded.push(...treated.probes);
      for (const each of treated.veiled) veiled.add(each);
    }
  }
  for (const sides of facts.query.resolution.blocks.flatMap(({ usings }) => usings)) {
    const values = sides.map((side) => appraiser.columns.of(side));
    if (values.some(({ stored }) => !stored)) fenceSecrets(values);
  }
  return { ...UNSTEERED, veiled, blinded, hiddenSides };

  /** A side that is no stored column may be a constant in disguise. SQLite has statistics only of indexed columns. */
  function fenceSecrets(values: readonly Appraisal[]): void {
    const reads = [...equalities.classOf(values.flatMap(({ origins }) => [...origins]))].filter(
      (origin) => 'use' in origin,
    );
    for (const read of reads.filter(isOpenSecret))
      if (blinding.expression || isIndexed(read)) defences.fenced.add(read.use);
  }
}

/** Whether a probe keeps its meaning with its operands blinded. */
export function canBlind(
  facts: QueryFacts,
  { operator, operands, value, side }: Probe,
  { expression, typed }: Blinding,
): boolean {
  const { appraiser } = facts;
  const canHide = (operand: Expr): boolean => {
    const { names, type } = appraiser.of(operand);
    if (!facts.spanOf(operand)) return false;
    if (names.size > 0 && !expression && ![value, appraiser.of(operand)].every(isUncollated)) return false;
    const isCollated = !isTime(value.type) && !isNumber(value.type) && hasCollation(operand);
    if (!typed || !isUntyped(operand)) return type.collation === undefined && !isCollated;
    return operator !== 'any' && operator !== '?' && (isExactText(value.type) || side.kind === 'column');
  };
  // PostgreSQL gives the strings in `a IN ('1.5', 2.0)` the type of the whole list, and compares a cidr with an inet.
  const isMixed = operator === 'in' && !operands.every(isUntyped) && !isExactText(value.type);
  if (typed && operands.some(isUntyped) && (isMixed || value.type.declared === 'cidr')) return false;
  // SQLite takes `IN ((SELECT CAST(…)))` for a subquery, whose affinity counts where that of a list does not.
  if (!typed && operator === 'in' && operands.length === 1 && operands[0]?.kind === 'cast') return false;
  // SQLite finds a pattern in an index only as a constant.
  return (
    (operator !== 'like' || typed !== undefined) &&
    !value.raises &&
    operands.length <= MAX_OPERANDS &&
    operands.every(canHide)
  );
}

/** A probe's operand as the planner is to see it. `column` is the text of the probe's side. */
export function blindSql(
  { value }: Probe,
  operand: Expr,
  isFixed: boolean,
  sql: string,
  column: string,
  blinding: Blinding,
): string {
  const { constant, expression = constant, typed } = blinding;
  if (!typed || !isUntyped(operand)) return isFixed ? constant(sql) : expression(sql);
  return isExactText(value.type) ? constant(`CAST(${sql} AS pg_catalog.text)`) : typed(sql, column);
}

/** Between two such values it does not matter that a column loses its collation inside a subquery. */
function isUncollated({ type, reads }: Appraisal): boolean {
  const isPlain = ({ use, column }: ColumnRead): boolean =>
    use.table?.definition.kind === 'table' && !column.definition.collation;
  return type.kind !== undefined && type.collation === undefined && [...reads].every(isPlain);
}

/** Whether an operand takes its type from what it is compared with. */
export function isUntyped(operand: Expr): boolean {
  return (
    operand.kind === 'parameter' ||
    (operand.kind === 'literal' && operand.type !== 'number' && operand.type !== 'boolean')
  );
}

/** A collation that is written out does not carry through a subquery. */
function hasCollation(expr: Expr): boolean {
  const mayCollate =
    expr.kind === 'operation' && (expr.syntax === 'collate' || (!expr.syntax && !expr.operator && !expr.results));
  return mayCollate || childrenOf(expr).some(hasCollation);
}
