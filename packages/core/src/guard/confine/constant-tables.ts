/**
 * While it plans, MySQL reads each row that a unique key singles out, whoever's row it is, and goes on with that row's
 * values as constants. The key's value can come from another such row, as the customer's does here:
 *
 *     FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.id = 5
 */

import type { ColumnRead } from '../appraise/appraisal.js';
import { type Condition, joinsOf } from '../appraise/layout.js';
import { keysOf } from '../model/table-keys.js';
import type { TableUse } from '../resolve/resolution.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr } from '../sql/tree.js';
import type { Equalities, EquatedColumn } from './equalities.js';
import type { QueryFacts } from './query-facts.js';
import { isSecret } from './steering.js';

/** The columns that a condition may fix, each with its value where that is a plain integer. */
type Fixed = ReadonlyMap<EquatedColumn, string | undefined>;

/** The tables that may be read in this way, each with the columns that single its row out. */
export function constantTables(
  facts: QueryFacts,
  equalities: Equalities,
  conditions: readonly Condition[],
  fenced: ReadonlySet<TableUse>,
): ReadonlyMap<TableUse, readonly ColumnRead[]> {
  const tests = conditions.filter((condition) => !facts.joinOf(condition));
  // A value that is no stored column may be that of a subquery with one row.
  const computed = equalities.joins.filter((values) => values.some(({ stored }) => !stored)).flat();
  const fixed = equalities.classOf([
    ...tests.flatMap(({ expr }) => [...fixedBy(facts, expr, false).keys()]),
    ...computed.flatMap(({ origins }) => [...origins]),
  ]);
  const constant = new Map<TableUse, readonly ColumnRead[]>();
  for (let before = -1; before < constant.size; ) {
    before = constant.size;
    for (const use of facts.query.resolution.tables.filter((each) => !fenced.has(each) && !constant.has(each))) {
      const keys = knownKeys(
        facts,
        use,
        facts.readsOf(use).filter((read) => fixed.has(read)),
      );
      if (!keys) continue;
      constant.set(use, keys);
      for (const origin of equalities.classOf(facts.readsOf(use))) fixed.add(origin);
    }
  }
  return constant;
}

/**
 * The filtered tables whose plan could tell whether a withheld row exists, or what it holds. The planner words the two
 * cases differently even where both give no rows, and goes on differently with the rest of the query. Inside a fence,
 * no row is singled out.
 */
export function tellingTables(facts: QueryFacts, constant: ReadonlyMap<TableUse, readonly ColumnRead[]>): TableUse[] {
  const { survey, filtered, errorSites } = facts;
  const [only, second] = survey.selects;
  const isInner = only?.from.flatMap(joinsOf).every(({ type }) => type === 'inner');
  // With no rest of the query, both cases end in the same empty result.
  if (!second && isInner && errorSites.all().every(({ stage }) => stage === 'last')) return [];
  const tells = (use: TableUse, keys: readonly ColumnRead[]): boolean =>
    filtered.get(use)?.joins === true ||
    use.table?.definition.kind === 'view' ||
    keys.some((read) => isSecret(facts, read));
  return [...constant].flatMap(([use, keys]) => (filtered.has(use) && tells(use, keys) ? use : []));
}

/** Of the columns that have a known value, those that single out a row. Nothing if no row is singled out. */
function knownKeys({ filtered }: QueryFacts, use: TableUse, known: readonly ColumnRead[]): ColumnRead[] | undefined {
  const table = use.table?.definition;
  const traits = filtered.get(use);
  // A MyISAM table with one row is read whatever the conditions.
  if (!table || (table.version === 'MyISAM' && !traits)) return table && [];
  if (table.kind === 'view') return known.length > 0 ? [...known] : undefined;
  const named = (name: string): ColumnRead | undefined => known.find(({ column }) => column.definition.name === name);
  const isOwn = (key: readonly string[]): boolean =>
    traits?.isLookup === true && [...traits.columns].every((name) => key.includes(name));
  // A filter's subquery looks its own table up by the filter's columns.
  const keys = [...keysOf(table), ...(traits?.joins ? [...traits.columns].map((name) => [name]) : [])];
  const complete = keys.filter((key) => key.every((name) => named(name) || traits?.pinned.has(name)));
  return complete.length > 0
    ? complete.filter((key) => !isOwn(key)).flatMap((key) => key.flatMap((name) => named(name) ?? []))
    : undefined;
}

/** The engine simplifies a condition first, so `NOT id <> 5` and `id = 5 OR id = 5` both fix `id`. */
function fixedBy(facts: QueryFacts, expr: Expr, negated: boolean): Fixed {
  const { appraiser } = facts;
  if (expr.kind === 'comparison') {
    const fixes = negated ? /^(<>|not in|not between|is distinct from)$/ : /^(=|in|between|is not distinct from)$/;
    const pairs = fixes.test(expr.operator) ? (appraiser.pairsOf(expr) ?? []) : [];
    // The columns of a subquery that gives one value are not fixed by what that value is compared with.
    const sides = [expr.left, ...expr.right].some((side) => side.kind === 'subquery' && side.form === 'scalar')
      ? [expr.left, ...expr.right]
          .flatMap((side) => (side.kind === 'subquery' ? [] : [side, ...childrenOf(side)]))
          .map((side) => appraiser.of(side))
      : pairs.flat();
    const values = new Set(pairs.map(([, { type }]) => type.constant));
    const isMany =
      expr.right.length > 1 && [...values].filter((value) => /^[1-9]\d{0,8}$/.test(value ?? '')).length > 1;
    const [value] = values.size === 1 && /^[1-9]\d{0,8}$/.test([...values][0] ?? '') ? values : [];
    return new Map(
      isMany || pairs.length === 0
        ? []
        : sides.flatMap(({ stored, origins }) =>
            stored ? [...origins].map((origin) => [origin, value] as const) : [],
          ),
    );
  }
  const isTest = expr.kind === 'operation' && (expr.syntax === 'truth test' || expr.operator?.[0] === '!');
  if (expr.kind !== 'logic' && !isTest) return new Map();
  const senses = expr.kind === 'logic' ? [negated !== (expr.operator === 'not')] : [false, true];
  const parts = senses.flatMap((sense) => childrenOf(expr).map((operand) => fixedBy(facts, operand, sense)));
  const isEither =
    expr.kind === 'logic' &&
    expr.operator === (negated ? 'and' : 'or') &&
    expr.operands.every(({ kind }) => kind === 'comparison');
  const valuesOf = (origin: EquatedColumn): Set<string> => new Set(parts.flatMap((part) => part.get(origin) ?? []));
  const origins = new Set(parts.flatMap((part) => [...part.keys()]));
  return new Map(
    [...origins].flatMap((origin) => (isEither && valuesOf(origin).size > 1 ? [] : [[origin, undefined] as const])),
  );
}
