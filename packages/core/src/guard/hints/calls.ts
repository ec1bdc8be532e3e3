/** Built-in functions that got the wrong arguments. */
import { lacks } from '../dialects/idioms/forms.js';
import { listed } from '../gates/gate.js';
import type { Call, Expr } from '../sql/tree.js';
import { type Advice, type FailedQuery, type Finder, nameOf } from './failed-query.js';
import { groupOf, isNumeric, isTemporal } from './kinds.js';
import { described, intervalAsNumber } from './operators.js';
import { idiomFor, idiomInUnit } from './wording.js';

const TAKES_NUMBER = /^(sum|avg|round|abs|ceil|ceiling|floor|sqrt|power|ln|log|mod|stddev\w*|variance|var_\w+|median)$/;
const TAKES_TEXT =
  /^(lower|upper|initcap|length|char_length|[blr]?trim|substr(ing)?|left|right|[lr]pad|replace|split_part|strpos|starts_with|string_agg|listagg|regexp_\w+|to_date|date_parse|strptime)$/;
/** These take a date last, or, for the second list, first. */
const TAKES_DATE = [
  /^(date_trunc|date_part|extract|year|month|day|quarter|age)$/,
  /^(to_char|date_format|last_day)$/,
] as const;
const TAKES_ONE = /^(count|sum|avg|min|max)$/;
/** Functions that several engines have, each with other arguments. */
const VARIES =
  /date|time|_agg$|^(group_concat|listagg|isnull|percentile\w*|median|mode|to_char|json_\w+|trunc|truncate|decode|convert|instr|contains)$/;

/** `round(x::float, 2)`, `sum(name)`, `lower(id)` and `max(a, b)`. */
export const argumentTypes: Finder = (q) => [
  ...q.each('call', (call) => counted(q, call) || typed(q, nameOf(call), call.args)),
  ...q.each('operation', ({ syntax, operands }) => syntax === 'extract' && typed(q, syntax, operands)),
];

/** This dialect's form of each function that other dialects call otherwise. */
export const variedCalls: Finder = (q) =>
  q.each('call', (call) => {
    const idiom = VARIES.test(nameOf(call)) && idiomInUnit(nameOf(call), q.whole(call), q.dialect);
    return idiom && `Check the arguments of ${q.text(call)}. ${idiom}`;
  });

/** Calls that this dialect usually writes in another way. The guard lists a few names that only some versions have. */
export const unusualCalls: Finder = (q) =>
  q.each('call', (call) => {
    const idiom = idiomFor(nameOf(call), q.dialect);
    return idiom && !idiom.includes(`${nameOf(call)}(`) && `Check ${q.text(call)}. ${idiom}`;
  });

/** The last resort: which calls there are to check. */
export const allCalls: Finder = (q) => {
  const calls = q.each('call', (call) => {
    const kinds = call.args.map((arg) => groupOf(q.kinds.of(arg)) ?? '…');
    return kinds.length > 0 && `${nameOf(call)}(${kinds.join(', ')})`;
  });
  return calls.length > 0
    ? [`Check the number and the types of the arguments, and cast where needed: ${listed(calls)}.`]
    : [];
};

function counted(q: FailedQuery, call: Call): Advice {
  const [name, { args, distinct }] = [nameOf(call), call];
  if (name === 'string_agg' && args.length === 1)
    return `${q.text(call)} needs a separator. ${idiomFor(name, q.dialect)}`;
  if (!TAKES_ONE.test(name) || args.length < 2) return undefined;
  const list = args
    .map((arg) => q.text(arg))
    .slice(0, 5)
    .join(', ');
  if (name === 'count')
    return (
      (!distinct || lacks(q.dialect, 'count of several columns')) &&
      `count takes one argument. For combinations, write SELECT count(*) FROM (SELECT DISTINCT ${list} FROM …) t.`
    );
  if (name === 'sum' || name === 'avg') return `${name} takes one argument. Add the values first, with +.`;
  return (
    !q.dialect.values.dynamicTypes &&
    `${name} takes one argument. Write ${name === 'max' ? 'greatest' : 'least'}(${list}).`
  );
}

function typed(q: FailedQuery, name: string, args: readonly Expr[]): Advice {
  const [first, places] = args;
  if (!first || q.dialect.values.dynamicTypes) return undefined;
  const kind = q.kinds.of(first);
  const wants = (what: string, expr: Expr, cure: string): string =>
    `${name} needs ${what}, and not ${described(q, expr)}. ${cure}`;
  if (kind === 'boolean' && /^(sum|avg|min|max)$/.test(name) && lacks(q.dialect, 'sum of truths'))
    return wants('a number', first, `Write ${name}(CASE WHEN ${q.text(first)} THEN 1 ELSE 0 END).`);
  if (name === 'round' && places && (kind === 'float' || !kind) && lacks(q.dialect, 'rounding a float to places'))
    return `round with a number of places does not take a floating-point value. Write round(${q.cast(first, 'number')}, ${q.text(places)}).`;
  if (TAKES_NUMBER.test(name) && kind && !isNumeric(kind)) {
    if (kind === 'interval') return !/^(sum|avg)$/.test(name) && wants('a number', first, intervalAsNumber(q, first));
    if (isTemporal(kind)) return wants('a number', first, idiomFor('unix_timestamp', q.dialect) ?? '');
    return wants('a number', first, `Write ${q.cast(first, 'number')}.`);
  }
  const texts =
    name === 'concat' && lacks(q.dialect, 'joining other types to text') ? args : TAKES_TEXT.test(name) ? [first] : [];
  const other = texts.find((arg) => (groupOf(q.kinds.of(arg)) ?? 'text') !== 'text');
  if (other) return wants('text', other, `Write ${q.cast(other, 'text')}.`);
  if (/^(min|max)$/.test(name) && (kind === 'uuid' || kind === 'json'))
    return wants('a value that sorts', first, `Write ${q.cast(first, 'text')}.`);
  const date = TAKES_DATE[0].test(name) ? args.at(-1) : TAKES_DATE[1].test(name) ? first : undefined;
  // With the date in another place, it is the order that is wrong.
  if (!date || args.some((arg) => isTemporal(q.kinds.of(arg)))) return undefined;
  if (groupOf(q.kinds.of(date)) === 'text') return wants('a date', date, `Write ${q.cast(date, 'date')}.`);
  const isCount = isNumeric(q.kinds.of(date)) && name !== 'to_char';
  return (
    isCount &&
    wants(
      'a date',
      date,
      'The difference of two dates is already a number of days. Convert any other number to a date first.',
    )
  );
}
