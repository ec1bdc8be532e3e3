/**
 * What a condition asks of each single column. A table that is partitioned by year and month can use both halves of:
 *
 *     (y = 2024 AND m = 12) OR (y = 2025 AND m = 1)   -- y = 2024 OR y = 2025, and m = 12 OR m = 1
 */
import { isDateFunction } from '../appraise/date-calls.js';
import type { Ref } from '../resolve/resolution.js';
import { spanOf } from '../sql/nodes.js';
import { markParameters } from '../sql/parameters.js';
import type { Expr, Span } from '../sql/tree.js';
import { isConstant, valuesIn } from './constants.js';
import { type Probe, probesOf } from './probes.js';
import type { QueryFacts } from './query-facts.js';

const MAX_COLUMNS = 8;
const MAX_VALUES = 1_000;

/** A column, bare or inside date functions that cannot raise and that give null for a null, as in `DATE(created_at)`. */
export interface TestedColumn {
  readonly ref: Ref;
  readonly isBare: boolean;
  /** The same text with something else in the column's place. */
  readonly sql: (column: string) => string;
}

/** A test of one column against constants, which cannot raise. */
export interface ColumnTest extends TestedColumn {
  readonly probes: readonly [Probe, ...Probe[]];
}

/** The tests that a row must pass if it is to meet a condition. */
export function columnTestsOf(facts: QueryFacts, expr: Expr): ColumnTest[] {
  if (expr.kind !== 'logic') return probesOf(facts, expr).flatMap((probe) => testOf(facts, probe) ?? []);
  if (expr.operator === 'not' || expr.operands.length > MAX_VALUES) return [];
  const { survey } = facts;
  const parts = expr.operands.map((operand) => columnTestsOf(facts, operand));
  const joined: ColumnTest[] = [];
  for (const { ref } of parts.flat()) {
    if (joined.length === MAX_COLUMNS) break;
    if (joined.some((test) => survey.isSameColumn(test.ref, ref))) continue;
    const own = parts.map((part) => part.filter((test) => survey.isSameColumn(test.ref, ref)));
    const [first, ...others] = own.flat();
    // A branch of OR that says nothing of the column lets any of its values through.
    if (first && (expr.operator === 'and' || own.every(({ length }) => length > 0)))
      joined.push(join(first, others, expr.operator));
  }
  return joined;
}

/** An expression as a term, if it is one. */
export function termOf(facts: QueryFacts, expr: Expr): TestedColumn | undefined {
  const column = columnUnder(facts, expr);
  const [ref, whole] = [column && facts.survey.columnOf(column), facts.spanOf(expr)];
  if (column?.kind !== 'column' || !ref) return undefined;
  if (column === expr) return { ref, isBare: true, sql: (other) => other };
  if (!whole || facts.appraiser.of(expr).raises) return undefined;
  const { start, end } = spanOf(column.name);
  const [before, after] = [textOf(facts, { ...whole, end: start }), textOf(facts, { ...whole, start: end })];
  // In `CAST("day"AS date)` only the quotes keep two words apart.
  return { ref, isBare: false, sql: (other) => `${before}${other}${/^\w/.test(after) ? ' ' : ''}${after}` };
}

function columnUnder(facts: QueryFacts, expr: Expr): Expr | undefined {
  const { appraiser, query, planner } = facts;
  if (expr.kind === 'column') {
    const meanings = query.resolution.sites.meanings.get(expr) ?? [];
    const isSure = meanings.length === 1 && meanings[0]?.kind === 'column' && appraiser.of(expr).type.kind;
    return isSure || appraiser.of(expr).stored ? expr : undefined;
  }
  const keepsNull =
    expr.kind === 'cast' ||
    (expr.kind === 'operation' && expr.syntax === 'extract') ||
    (expr.kind === 'call' && !expr.over && isDateFunction(expr.name.at(-1)?.text ?? '', planner));
  const [only, second] = keepsNull ? valuesIn(facts, expr).filter((child) => !isConstant(facts, child)) : [];
  return only && !second ? columnUnder(facts, only) : undefined;
}

function testOf(facts: QueryFacts, probe: Probe): ColumnTest | undefined {
  const { test, side, operands, operator } = probe;
  const term = termOf(facts, side);
  if (!term || facts.appraiser.of(test).raises || operands.length > MAX_VALUES) return undefined;
  const values: string[] = [];
  for (const operand of operands) {
    const span = facts.spanOf(operand);
    if (!span || !isConstant(facts, operand)) return undefined;
    values.push(operand.kind === 'operation' ? `(${textOf(facts, span)})` : textOf(facts, span));
  }
  const ending = (rest: string): ColumnTest => ({
    ...term,
    probes: [probe],
    sql: (column) => `${term.sql(column)} ${rest}`,
  });
  if (test.kind === 'null test') return ending(test.negated ? 'IS NOT NULL' : 'IS NULL');
  if (test.kind !== 'comparison') return undefined;
  return ending(`${operator.toUpperCase()} ${operator === 'in' ? `(${values.join(', ')})` : values.join(' AND ')}`);
}

function join(first: ColumnTest, others: readonly ColumnTest[], operator: string): ColumnTest {
  if (others.length === 0) return first;
  const tests = [first, ...others];
  return {
    ref: first.ref,
    isBare: tests.every(({ isBare }) => isBare),
    probes: [...first.probes, ...others.flatMap(({ probes }) => probes)],
    sql: (column) => `(${tests.map(({ sql }) => sql(column)).join(` ${operator.toUpperCase()} `)})`,
  };
}

function textOf({ query }: QueryFacts, span: Span): string {
  return markParameters(query.parsed, query.dialect, span);
}
