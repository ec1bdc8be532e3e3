/** Operators, conditions and choices whose operands are of the wrong types. */
import { lacks } from '../dialects/idioms/forms.js';
import type { Expr, Operation } from '../sql/tree.js';
import { type Advice, type FailedQuery, type Finder, nameOf } from './failed-query.js';
import { groupOf, isNumeric, isTemporal } from './kinds.js';
import { idiomFor } from './wording.js';

/** `code = 5`, `active = 1` and `id LIKE '1%'`. */
export const comparedTypes: Finder = (q) => [
  ...q.each('comparison', ({ operator, left, right }) =>
    operator.endsWith('like')
      ? matched(q, left, 'LIKE')
      : right.flatMap((other) => compared(q, left, other, operator.toUpperCase()) || []),
  ),
  ...q.each('operation', ({ syntax, operands: [left] }) => syntax === 'ilike' && left && matched(q, left, 'ILIKE')),
];

/** `name + 1`, `created_at - 7` and `note ->> 'a'`. */
export const operandTypes: Finder = (q) => q.each('operation', (expr) => operated(q, expr));

/** `coalesce(total, 'none')`, and a CASE whose results differ. */
export const mixedChoices: Finder = (q) => {
  const mixed = (what: string, values: readonly Expr[]): Advice => {
    const kindOf = (value: Expr): string | undefined =>
      isReadable(q, value, values) ? undefined : groupOf(q.kinds.of(value));
    const first = values.find(kindOf);
    const second = first && values.find((value) => kindOf(value) && kindOf(value) !== kindOf(first));
    if (!first || !second) return undefined;
    const cast = q.cast(kindOf(first) === 'text' ? second : first, 'text');
    return `${what} mixes ${described(q, first)} with ${described(q, second)}. Give them one type, as with ${cast}.`;
  };
  return [
    ...q.each('operation', ({ results, syntax, operands }) =>
      results ? mixed('CASE', results) : (syntax === 'coalesce' || syntax === 'nullif') && mixed(syntax, operands),
    ),
    ...q.each('call', (call) => /^(coalesce|ifnull|nvl|nullif)$/.test(nameOf(call)) && mixed(nameOf(call), call.args)),
  ];
};

/** `WHERE quantity`, and `status = 'a' OR 'b'`. */
export const nonConditions: Finder = (q) => {
  const takesNumbers = !lacks(q.dialect, 'number as a truth');
  const check = (expr: Expr | undefined): string[] => {
    const kind = q.kinds.of(expr);
    if (!expr || !kind || kind === 'boolean' || (takesNumbers && isNumeric(kind))) return [];
    const cure =
      expr.kind === 'literal'
        ? `To test for several values, write x IN (…, ${q.text(expr)})`
        : 'Compare it with a value';
    return [`${described(q, expr)} stands where a condition is needed. ${cure}.`];
  };
  return [
    ...q.survey.selects.flatMap(({ where }) => check(where)),
    ...q.each('logic', ({ operands }) => operands.flatMap(check)),
    ...q.each('operation', ({ results, operator, operands }) => results && !operator && operands.flatMap(check)),
  ];
};

/** `total (a number)`. */
export function described(q: FailedQuery, expr: Expr): string {
  return `${q.text(expr)} (${groupOf(q.kinds.of(expr))})`;
}

/** How to get a number from an interval. A count of days would make every span within one day zero. */
export function intervalAsNumber(q: FailedQuery, interval: Expr): string {
  if (lacks(q.dialect, 'epoch of an interval'))
    return `${idiomFor('seconds_between', q.dialect)} ${idiomFor('datediff', q.dialect)}`;
  return `For a number of seconds, write extract(epoch FROM ${q.text(interval)}). Divide that by 3600 for hours, or by 86400 for days.`;
}

/** Whether a value is a string that the engine can read as the type of those beside it. */
function isReadable(q: FailedQuery, value: Expr, beside: readonly Expr[]): boolean {
  if (value.kind !== 'literal' || value.type !== 'string' || lacks(q.dialect, 'string as another type')) return false;
  return (
    /^-?\d/.test(value.value) || !beside.some((other) => isNumeric(q.kinds.of(other)) || isTemporal(q.kinds.of(other)))
  );
}

function matched(q: FailedQuery, left: Expr, operator: string): Advice {
  const kind = q.kinds.of(left);
  if (!kind || groupOf(kind) === 'text') return undefined;
  const range = isTemporal(kind) ? ', or better, compare it with a range of dates' : '';
  return `${operator} needs text, and not ${described(q, left)}. Write ${q.cast(left, 'text')}${range}.`;
}

function compared(q: FailedQuery, left: Expr, right: Expr, operator: string): string | undefined {
  const [a, b] = [q.kinds.of(left), q.kinds.of(right)];
  if (!a || !b || groupOf(a) === groupOf(b)) return undefined;
  if ((a === 'string' || b === 'string') && !lacks(q.dialect, 'string as another type')) return undefined;
  const [value, other] =
    left.kind === 'literal' || (a === 'text' && right.kind !== 'literal') ? [left, right] : [right, left];
  return `${operator} cannot compare ${described(q, left)} with ${described(q, right)}. ${converted(q, value, other, /^([<>]=?|(NOT )?BETWEEN)$/.test(operator))}`;
}

/** How to bring a value to the type of another. */
function converted(q: FailedQuery, value: Expr, other: Expr, isOrdered: boolean): string {
  const [from, to, text] = [q.kinds.of(value), q.kinds.of(other), q.text(value)];
  if (to === 'json')
    return "Take the field as text, with ->> in place of ->, or with this dialect's function for that.";
  if (other.kind === 'call' && nameOf(other) === 'age' && isNumeric(from))
    return `For whole years, write extract(year FROM ${q.text(other)}).`;
  if (from === 'interval' || to === 'interval')
    return `Compare it with an interval, such as INTERVAL '7' DAY or INTERVAL '5' HOUR. ${intervalAsNumber(q, from === 'interval' ? value : other)}`;
  if (to === 'boolean') return `Compare ${q.text(other)} with true or false.`;
  if (isTemporal(to) && isNumeric(from))
    return `Write a date as DATE '2030-01-31', or compare a part: extract(year FROM ${q.text(other)}).`;
  if (value.kind === 'literal' && from === 'string' && isTemporal(to))
    return `Write ${value.value.length > 10 ? 'TIMESTAMP' : 'DATE'} ${text}.`;
  if (value.kind === 'literal' && from === 'string' && isNumeric(to)) return 'Write the number without quotes.';
  // As text, '10' is less than '9'.
  if (isOrdered && to === 'text' && isNumeric(from)) return `Write ${q.cast(other, 'number')}.`;
  if (isOrdered && from === 'text' && isNumeric(to)) return `Write ${q.cast(value, 'number')}.`;
  if (value.kind === 'literal' && to === 'text')
    return `Write '${text}' in quotes${isNumeric(from) ? `, or ${q.cast(other, 'number')}` : ''}.`;
  if (groupOf(from) === 'text' && isNumeric(to)) return `Write ${q.cast(value, 'number')} or ${q.cast(other, 'text')}.`;
  if (groupOf(from) === 'text' && isTemporal(to)) return `Write ${q.cast(value, 'date')}.`;
  return `Check that these are the right columns, or write ${q.cast(other, 'text')}.`;
}

function operated(q: FailedQuery, { operator, operands, results, syntax }: Operation): Advice {
  const [symbol = '', [left, right]] = [operator?.at(-1), operands];
  if (!left || !right || results || syntax) return undefined;
  const [a, b] = [q.kinds.of(left), q.kinds.of(right)];
  if (/^(->>?|#>>?|@>)$/.test(symbol) && a === 'text')
    return `${symbol} needs JSON, and not ${described(q, left)}. Use -> for each step but the last, or cast it: CAST(${q.text(left)} AS json).`;
  if (symbol === '||') {
    const others = operands.filter((operand) => (groupOf(q.kinds.of(operand)) ?? 'text') !== 'text');
    const [other] = others.length === 2 || lacks(q.dialect, 'joining other types to text') ? others : [];
    return other && a !== 'json' && `|| needs text, and not ${described(q, other)}. Write ${q.cast(other, 'text')}.`;
  }
  if (!/^[-+*/%]$/.test(symbol) || !a || !b) return undefined;
  const problem = `${symbol} does not take ${described(q, left)} and ${described(q, right)}.`;
  const isText = (expr: Expr): boolean => groupOf(q.kinds.of(expr)) === 'text';
  if (symbol === '+' && isText(left) && isText(right) && !q.dialect.values.plusJoinsText)
    return `${problem} Join texts with concat(a, b).`;
  if (isTemporal(a) && isNumeric(b) && (a !== 'date' || b !== 'integer' || lacks(q.dialect, 'days added to a date')))
    return `${problem} ${idiomFor('dateadd', q.dialect)}`;
  if (
    (a === 'interval' && isNumeric(b) && /[-+]/.test(symbol)) ||
    (a === 'interval' && b === 'interval' && symbol === '/')
  )
    return `${problem} ${intervalAsNumber(q, left)}`;
  const text = operands.find((operand) => q.kinds.of(operand) === 'text' || q.kinds.of(operand) === 'json');
  if (text)
    return `${problem} Write ${q.cast(text, [a, b].some((kind) => isTemporal(kind) || kind === 'interval') ? 'date' : 'number')}.`;
  if (a === 'string' && b === 'interval') return `${problem} Write DATE ${q.text(left)}.`;
  const truth = operands.find((operand) => q.kinds.of(operand) === 'boolean');
  if (truth) return `${problem} Write CASE WHEN ${q.text(truth)} THEN 1 ELSE 0 END.`;
  const float = symbol === '%' && operands.find((operand) => q.kinds.of(operand) === 'float');
  return float && `% does not take the floating-point ${q.text(float)}. Write ${q.cast(float, 'number')}.`;
}
