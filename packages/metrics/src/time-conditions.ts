/** Conditions on `time`, the day on which a metric places each row. */
import type { ColumnRef, Edit, Expr } from '@sqlmoat/core/guard';
import { type Calendar, dayOf } from './calendar.js';
import type { Fragment } from './fragment.js';
import { refuse } from './problems.js';
import { filled } from './sql.js';

const DAY_MS = 86_400_000;

/** Whether a name is the bare word `time`. A column of that name needs its table before it. */
export function isTimeWord({ name: [first, second] }: ColumnRef): boolean {
  return !second && first?.text.toLowerCase() === 'time';
}

/** Edits that make dates of the strings that a day is compared with. Some engines would compare them as text. */
export function dateLiterals(fragment: Fragment, isDay: (ref: ColumnRef) => boolean, calendar: Calendar): Edit[] {
  return fragment.parts.flatMap((part) => {
    const operands = part.kind === 'comparison' ? [part.left, ...part.right] : [];
    if (!operands.some((operand) => operand.kind === 'column' && !operand.optional && isDay(operand))) return [];
    return operands.flatMap((operand) => {
      if (operand.kind !== 'literal' || (operand.type !== 'string' && operand.type !== 'number')) return [];
      const day = dayOf(operand.value);
      if (day) return { start: operand.start, end: operand.end, text: calendar.literal(day) };
      throw refuse(
        'unscopable',
        'Here time is a whole day, and it is compared with something else.',
        "Compare it with a date, as in time >= '2025-01-01' AND time < '2025-02-01'.",
      );
    });
  });
}

/** The days that a condition spells out. */
export function daysIn({ tokens }: Fragment): string[] {
  return tokens.flatMap(({ type, text }) => (type === 'string' && dayOf(text.slice(0, 10))) || []);
}

/**
 * What a condition on `time` implies for the stored column, in a form that an index or a partition can serve.
 *
 *     time <= '2025-01-31'   gives   created_at < DATE '2025-02-01'
 */
export function storedBounds({ expr }: Fragment, column: string, { facts: { timeBound } }: Calendar): string[] {
  if (!timeBound || expr.kind !== 'comparison' || expr.left.kind !== 'column' || !isTimeWord(expr.left)) return [];
  const day = (operand: Expr | undefined) => (operand?.kind === 'literal' ? dayOf(operand.value) : undefined);
  const first = ['>', '>=', '=', 'between'].includes(expr.operator) && day(expr.right[0]);
  const last = ['<', '<=', '=', 'between'].includes(expr.operator) && day(expr.right.at(-1));
  const next = last && dayOf(new Date(Date.parse(last) + DAY_MS).toISOString());
  return [
    ...(first ? [`${column} >= ${filled(timeBound, first)}`] : []),
    ...(next ? [`${column} < ${filled(timeBound, next)}`] : []),
  ];
}

/** Whether a condition on a timestamp takes or leaves each day whole, as `>= '2025-01-01'` does and `<=` does not. */
export function keepsDaysWhole({ expr, tokens }: Fragment): boolean {
  if (expr.kind !== 'comparison' || expr.left.kind !== 'column' || !['>=', '<'].includes(expr.operator)) return false;
  const operand = expr.right[0]?.kind === 'cast' ? expr.right[0].operand : expr.right[0];
  const strings = tokens.filter(({ type }) => type === 'string');
  return operand?.kind === 'literal' && strings.length === 1 && strings.every(({ text }) => dayOf(text));
}
