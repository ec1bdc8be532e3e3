/**
 * Values that the engine could not read or compute. Nothing here knows which row failed, or which of several places
 * did: each finder names every place in the text that could.
 */
import { lacks } from '../dialects/idioms/forms.js';
import { listed } from '../gates/gate.js';
import { originOf } from '../resolve/grouping.js';
import type { Expr } from '../sql/tree.js';
import { type FailedQuery, type Finder, nameOf } from './failed-query.js';
import { groupOf, isNumeric, isTemporal, type Kind } from './kinds.js';
import { described } from './operators.js';

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const TRUTH = /^(t|f|true|false|y|n|yes|no|on|off|0|1)$/i;
const UUID = /^\{?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i;
const DATE = /^(\d{4})-(\d\d?)-(\d\d?)(?:$|[ T](?:[01]?\d|2[0-4]):[0-5]\d)/;
const UNITS = /^(micro|milli)?(second|minute|hour|day|week|month|quarter|year|decade|century|epoch|dow|doy|iso\w+)s?$/i;

/** A string or a parameter that does not spell a value of the type that it meets. */
export const badLiterals: Finder = (q) => [
  ...q.each('comparison', ({ operator, left, right }) =>
    operator.endsWith('like')
      ? []
      : right.flatMap((other) => [...misread(q, other, left), ...misread(q, left, other)]).slice(0, 1),
  ),
  ...q.each('operation', ({ operator, results, operands: [tested, ...values] }) =>
    operator && results && tested ? values.flatMap((value) => misread(q, value, tested)).slice(0, 1) : [],
  ),
  ...q.each('cast', (cast) => cast.operand && misread(q, cast.operand, cast)),
  ...q.each('operation', ({ operator, operands: [left, right] }) => {
    if (
      /^[-+]$/.test(operator?.at(-1) ?? '') &&
      isTemporal(q.kinds.of(left)) &&
      right?.kind === 'literal' &&
      /^\d+ ?[a-z]/i.test(right.value)
    )
      return `${q.text(right)} is not read as a length of time there. Write INTERVAL ${q.text(right)}.`;
    const isShift = operator?.at(-1) === '-' && q.kinds.of(right) === 'interval' && q.kinds.of(left) === 'string';
    return isShift && left && `${q.text(left)} is read as an interval there. Write DATE ${q.text(left)}.`;
  }),
  ...q.each('call', (call) => {
    const [unit] = /^(date_trunc|date_part|date_diff|extract)$/.test(nameOf(call)) ? call.args : [];
    const isUnknown = unit?.kind === 'literal' && unit.type === 'string' && !UNITS.test(unit.value);
    return isUnknown && `${q.text(unit)} is no unit for ${nameOf(call)}. Use year, quarter, month, week, day or hour.`;
  }),
];

/** Casts and parsing of stored text, any row of which may not convert. */
export const conversions: Finder = (q) => [
  ...q.each('cast', (cast) => {
    const [from, to] = [q.kinds.of(cast.operand), groupOf(q.kinds.of(cast))];
    if (!cast.operand || (from !== 'text' && from !== 'json') || !to || to === 'text') return undefined;
    const cure = lacks(q.dialect, 'try_cast')
      ? `Test it first, as in CASE WHEN … THEN ${q.text(cast)} END`
      : 'Use try_cast, which gives NULL for those';
    const wanted = q.kinds.of(cast) === 'integer' ? 'a whole number' : to;
    return `${q.text(cast)} fails if any value of ${q.text(cast.operand)} is not ${wanted}. ${cure}.`;
  }),
  ...q.each('call', (call) => {
    const parses = /^(to_date|to_timestamp|to_number|strptime|date_parse|parse_\w+|str_to_date)$/.test(nameOf(call));
    return (
      parses &&
      `${q.text(call)} fails if any value does not fit the format. Check the format, and leave other values out first.`
    );
  }),
];

/** `CAST(created_at AS integer)`. */
export const impossibleCasts: Finder = (q) =>
  q.each('cast', (cast) => {
    const [from, to] = [q.kinds.of(cast.operand), q.kinds.of(cast)];
    const isTime = (kind: Kind | undefined): boolean => isTemporal(kind) || kind === 'interval';
    if (!cast.operand || !((isTime(from) && isNumeric(to)) || (isNumeric(from) && isTemporal(to)))) return undefined;
    return `${described(q, cast.operand)} cannot be cast to ${groupOf(to)}. Use a date function, such as extract(… FROM x), or go by way of text.`;
  });

/** The paths and patterns that the query gives as strings. */
export const badPatterns: Finder = (q) => {
  const path = (expr: Expr | undefined): string | false =>
    expr?.kind === 'literal' &&
    expr.type === 'string' &&
    !/^(\$|lax |strict )/.test(expr.value) &&
    `A JSON path starts with $, as in '$.key', and ${q.text(expr)} does not.`;
  const pattern = (expr: Expr | undefined): string | false =>
    expr?.kind === 'literal' &&
    expr.type === 'string' &&
    `Check the regular expression ${q.text(expr)}: close each bracket, escape those that are plain text, and write .* for any text.`;
  return [
    ...q.each('call', (call) => /^json_(extract(_scalar)?|value|query)$/.test(nameOf(call)) && path(call.args[1])),
    ...q.each(
      'operation',
      ({ operator, operands }) =>
        /^->>?$/.test(operator?.[0] ?? '') && lacks(q.dialect, 'JSON key without a path') && path(operands[1]),
    ),
    ...q.each('call', (call) => nameOf(call).startsWith('regexp_') && pattern(call.args[1])),
    ...q.each('operation', ({ operator, operands }) => /^!?~\*?$/.test(operator?.[0] ?? '') && pattern(operands[1])),
  ];
};

/** Each divisor that is not a constant other than zero, and that has no `nullif` yet. */
export const divisors: Finder = (q) => {
  const guard = (divisor: Expr | undefined): string | false => {
    if (!divisor || (divisor.kind === 'literal' && Number(divisor.value) !== 0)) return false;
    const isGuarded =
      divisor.kind === 'call'
        ? nameOf(divisor) === 'nullif'
        : divisor.kind === 'operation' && divisor.syntax === 'nullif';
    return !isGuarded && `nullif(${q.text(divisor)}, 0)`;
  };
  const guards = [
    ...q.each(
      'operation',
      ({ operator, operands }) => /^(\/\/?|%)$/.test(operator?.at(-1) ?? '') && guard(operands[1]),
    ),
    ...q.each('call', (call) => /^(mod|div)$/.test(nameOf(call)) && guard(call.args[1])),
  ];
  return guards.length > 0
    ? [`A divisor is zero. Divide by ${listed(guards)}, which gives NULL in place of the error.`]
    : [];
};

/** Casts to a narrow type, products of integers, and functions that take only some numbers. */
export const overflows: Finder = (q) => [
  ...q.each('cast', (cast) => {
    const isNarrow = isNumeric(q.kinds.of(cast)) && (!cast.simple || q.kinds.of(cast) === 'integer');
    return isNarrow && `A value may not fit ${q.text(cast)}. Cast to a wider type, such as decimal(38, 4).`;
  }),
  ...q.each('operation', (expr) => {
    const [left] = expr.operator?.at(-1) === '*' && q.kinds.of(expr) === 'integer' ? expr.operands : [];
    // In `a * b * c`, the first product is the one to widen.
    return (
      left &&
      left.kind !== 'operation' &&
      `${q.text(expr)} may overflow an integer. Widen it first: ${q.cast(left, 'number')}.`
    );
  }),
];

/** `ln(0)` and `sqrt(-1)`. */
export const domains: Finder = (q) =>
  q.each('call', (call) => {
    const text = /^(ln|log|log10|log2|sqrt)$/.test(nameOf(call)) && call.args.map((arg) => q.text(arg)).at(-1);
    const [needs, test] = nameOf(call) === 'sqrt' ? ['zero or more', '>='] : ['a positive number', '>'];
    return text && `${q.text(call)} needs ${needs}. Write CASE WHEN ${text} ${test} 0 THEN ${q.text(call)} END.`;
  });

/** How many values the query takes, beside how many came. */
export const parameterCount: Finder = (q) => {
  const marks = q.parsed.tokens.filter(({ type }) => type === 'parameter').map(({ text }) => text);
  const wanted = marks.filter((mark) => mark === '?').length + new Set(marks.filter((mark) => mark !== '?')).size;
  if (wanted === q.params.length) return [];
  return [`Send one value in params for each placeholder: the query has ${wanted}, and params has ${q.params.length}.`];
};

function misread(q: FailedQuery, constant: Expr, other: Expr): string[] {
  const given = constant.kind === 'parameter' ? q.params[constant.index ?? -1] : undefined;
  const value = constant.kind === 'literal' && constant.type === 'string' ? constant.value : given;
  const kind = q.kinds.of(other);
  if (typeof value !== 'string' || !kind) return [];
  const cure = kind === 'enum' ? missingLabel(q, value, other) : spellingOf(kind, value.trim());
  const subject =
    constant.kind === 'parameter' ? `The value of parameter ${(constant.index ?? 0) + 1}` : q.text(constant);
  return cure
    ? [`${subject} is not valid for ${other.kind === 'cast' ? groupOf(kind) : described(q, other)}. ${cure}`]
    : [];
}

/** How to spell a value of some kind, if this text does not. */
function spellingOf(kind: Kind, value: string): string | undefined {
  if (value === '' || /^null$/i.test(value))
    return groupOf(kind) === 'text' ? undefined : 'To find missing values, write IS NULL.';
  if (kind === 'integer' && !/^[-+]?\d+$/.test(value))
    return 'Give a whole number with digits only, or use a column that holds such text.';
  if (isNumeric(kind) && !NUMBER.test(value)) return 'Give a plain number, such as 1234.5.';
  if (kind === 'boolean' && !TRUTH.test(value)) return 'Write true or false.';
  if (kind === 'uuid' && !UUID.test(value)) return 'Give a whole UUID, or cast the column to text.';
  if (kind === 'json' && !/^[[{"\d-]|^(true|false)$/.test(value))
    return 'Take the field as text, with ->> in place of ->.';
  if (kind === 'interval' && /quarter/i.test(value)) return "Count a quarter in months, as INTERVAL '3 months'.";
  if (isTemporal(kind) && !isDate(value))
    return "Write a whole date that exists, as '2030-01-31'. For a month or a year, use a range: >= its first day and < the next one's.";
  return undefined;
}

function isDate(value: string): boolean {
  const [year = 0, month = 0, day = 0] = DATE.exec(value)?.slice(1).map(Number) ?? [];
  return year > 0 && new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
}

/** Discovery lists an enum's values only where the column has no mask, so only there may they decide a hint. */
function missingLabel(q: FailedQuery, value: string, expr: Expr): string | undefined {
  const column = originOf(q.survey.columnOf(expr))?.column;
  const labels = column?.mask ? undefined : column?.definition.enumValues;
  return labels && !labels.includes(value)
    ? 'Use one of the values that search_objects lists for it, in the same case.'
    : undefined;
}
