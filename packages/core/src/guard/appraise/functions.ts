/** The types of calls, and whether each gives a value for all of its inputs. A function that is not listed may raise. */
import { words } from '../dialects/common.js';
import type { Planner } from '../dialects/planners/planner.js';
import { comparesSafely, takesString } from './comparisons.js';
import { typeOfDateCall } from './date-calls.js';
import { MAY_RAISE, type OperationResult, oneOf, totalIf } from './operators.js';
import { typeOfClock, typeOfIso, typeOfTimeCall } from './times.js';
import { BOOLEAN, COUNT, commonType, INTEGER, isNumber, isTime, TEXT, type Type, UNKNOWN } from './types.js';

/** Joining texts again and again makes one too long for the engine, and only for some rows. */
const MAX_TEXTS_JOINED = 8;
const COUNTS = words('count count_big');
const RANKS = words('row_number rank dense_rank');
const PICKS = words('coalesce ifnull');
/** A format that gives a date which MySQL will take, such as that of a month's first day. */
const DATE_FORMAT = /^%Y-(%m-(%d|01)|01-01)( 00:00:00)?$/;

const lists = new Map<string, ReadonlySet<string>>();

function isIn(list: string | undefined, name: string): boolean {
  if (list && !lists.has(list)) lists.set(list, words(list));
  return lists.get(list ?? '')?.has(name) ?? false;
}

/** The outcome of a built-in function that is no aggregate, or of `||`. */
export function scalarCall(name: string, args: readonly Type[], planner: Planner): OperationResult {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (PICKS.has(name)) return oneOf(args, planner);
  if (name === 'nullif') {
    const total = args.length === 2 && comparesSafely(first, second, planner);
    return total ? totalIf(oneOf(args, planner).type) : MAY_RAISE;
  }
  const isUuid =
    name === 'uuid_to_bin' &&
    takesString({ ...UNKNOWN, kind: 'uuid' }, first, planner) &&
    (args.length === 1 || second.constant !== undefined);
  if (planner.typing === 'lenient' && (isUuid || (name === 'unhex' && first.untyped))) return totalIf(UNKNOWN);
  const type =
    (args.length === 0 ? typeOfClock(name) : undefined) ??
    typeOfDateCall(name, args, planner) ??
    textCall(name, args, planner) ??
    calendarCall(name, args, planner) ??
    (planner.typing === 'lenient' || planner.typing === 'dynamic' ? undefined : typeOfTimeCall(name, args, planner));
  if (type) return totalIf(type);
  // The type lets a comparison with the result keep its index.
  return name === 'generate_series' ? { type: commonType(args.slice(0, 2)), total: false } : MAY_RAISE;
}

/** The outcome of an aggregate, or of a function over a window. */
export function aggregateCall(
  name: string,
  [value = UNKNOWN, more]: readonly Type[],
  planner: Planner,
): OperationResult {
  if (COUNTS.has(name) || RANKS.has(name)) return totalIf(COUNT);
  if (more) return MAY_RAISE;
  if (name === 'min' || name === 'max') {
    const type = { ...value, constant: undefined, untyped: undefined };
    return { type, total: comparesSafely(type, type, planner) };
  }
  if ((name !== 'sum' && name !== 'avg') || !isNumber(value)) return MAY_RAISE;
  const size = value.size * COUNT.size;
  if (planner.typing === 'dynamic') return { type: { ...UNKNOWN, kind: 'float' }, total: name === 'avg' };
  if (value.kind === 'float' || planner.typing === 'strict') {
    const kind = name === 'avg' ? 'float' : value.kind;
    // DuckDB adds in 128 bits. Other engines add in the value's own type.
    const total = planner.guards !== undefined && size * 10 ** (value.scale ?? 0) < 1e37;
    return { type: { kind, size, scale: value.scale }, total };
  }
  // PostgreSQL adds integers of 32 bits in 64, and it would take four billion rows to overflow that.
  const kind = planner.typing === 'parsed' && name === 'sum' && value.size <= 2 ** 31 ? value.kind : 'decimal';
  const scale = name === 'avg' ? (value.scale ?? 0) + 40 : value.scale;
  return { type: { kind, size, scale }, total: size < (planner.limits?.decimal ?? 0) };
}

function textCall(name: string, args: readonly Type[], { totals, typing }: Planner): Type | undefined {
  const isText = (type: Type): boolean => type.kind === 'text' || (typing === 'dynamic' && type.kind !== undefined);
  const isCount = ({ kind, constant }: Type): boolean => kind === 'integer' && /^\d{1,6}$/.test(constant ?? '');
  const isSlice = isIn(totals.slice, name) && args.length > 1 && args.slice(1).every(isCount);
  const texts = isSlice ? args.slice(0, 1) : args;
  const collations = new Set(texts.flatMap(({ collation }) => collation ?? []));
  if (texts.length === 0 || !texts.every(isText) || collations.size > 1) return undefined;
  // MySQL converts what it trims off into the character set of the text, which may lack a character.
  const isAscii = ({ constant }: Type): boolean => /^[ -~]*$/.test(constant ?? '\n');
  if (typing === 'lenient' && name === 'trim' && texts.length > 1 && !texts.some(isAscii)) return undefined;
  if (isIn(totals.measure, name)) return INTEGER;
  if (isIn(totals.test, name)) return BOOLEAN;
  const size = texts.reduce((sum, text) => sum + (text.kind === 'text' ? text.size : 1), 0);
  const fits = size <= MAX_TEXTS_JOINED && texts.length <= MAX_TEXTS_JOINED * 2;
  // Even short constants add up, so each result counts for a little.
  const type = { ...TEXT, size: Math.max(size, 0.1), collation: [...collations][0] };
  return fits && (isSlice || isIn(totals.text, name)) ? type : undefined;
}

function calendarCall(
  name: string,
  args: readonly Type[],
  { totals: { calendar }, typing }: Planner,
): Type | undefined {
  const isShort = ({ constant }: Type): boolean => constant !== undefined && constant.length < 100;
  const isPlain = (arg: Type): boolean => isTime(arg) || isNumber(arg) || arg.kind === 'interval' || isShort(arg);
  // In SQLite a date is a text, and only a format can make a result long.
  const takes = (arg: Type, at: number): boolean =>
    isPlain(arg) || (typing === 'dynamic' && !(name === 'strftime' && at === 0));
  if (!calendar || !args.every(takes)) return undefined;
  // MySQL's `year` is unsigned, so subtracting from it can fail, and DAY_MICROSECOND has fourteen digits.
  if (isIn(calendar.integer, name))
    return { ...INTEGER, size: name === 'extract' ? 2 ** 45 : INTEGER.size, unsigned: name === 'year' };
  const [first = UNKNOWN, format] = args;
  // From a string that is no date, MySQL makes a string, or an error where it is compared with a date.
  const isDated = !first.untyped || typeOfIso(first.constant) !== undefined;
  if (isIn(calendar.time, name)) return isDated ? { ...UNKNOWN, kind: 'timestamp' } : undefined;
  if (!isIn(calendar.text, name)) return undefined;
  const givesDate = first.size === 0 && isTime(first) && DATE_FORMAT.test(format?.constant ?? '');
  return givesDate ? { ...TEXT, constant: '2000-01-01', untyped: true } : TEXT;
}
