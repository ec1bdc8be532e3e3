/** Holds a call against the signatures of an engine's date functions. */
import type { DateFacts, Signature, Unit } from '../dialects/planners/date-facts.js';
import type { Planner } from '../dialects/planners/planner.js';
import { asciiLower } from '../resolve/names.js';
import type { Expr } from '../sql/tree.js';
import { canShift, DAYS_IN, driftOfSpelt, MAX_DRIFT_DAYS, typeOfIso } from './times.js';
import { INTEGER, isTime, type Type, typeNamed, UNKNOWN } from './types.js';

/** A call's arguments, by the words that its signature has for them. */
type Arguments = Readonly<Record<string, Type | undefined>>;

let zones: ReadonlySet<string> | undefined;

/** The type of a call of a date function that cannot raise. Nothing for any other call. */
export function typeOfDateCall(name: string, args: readonly Type[], { dates }: Planner): Type | undefined {
  if (!dates) return undefined;
  for (const [, parameters, returns] of signaturesOf(name, args.length, dates)) {
    const named = wordsOf(parameters).map((choices, at) => {
      const arg = args[at] ?? UNKNOWN;
      return [choices.split('|').find((word) => fits(word, arg, returns, dates)), arg] as const;
    });
    const type = named.every(([word]) => word) && resultOf(name, Object.fromEntries(named), returns, dates);
    if (type) return type;
  }
  return undefined;
}

/** The argument that is a unit even if a column has its name, as in `WHERE day > DATEADD(day, -7, GETDATE())`. */
export function keywordIn(
  name: string,
  args: readonly Expr[],
  { dates }: Planner,
): { readonly expr: Expr; readonly word: string } | undefined {
  const [signature] = dates ? signaturesOf(name, args.length, dates) : [];
  const expr = signature && args[wordsOf(signature[1]).indexOf('keyword')];
  const word = expr?.kind === 'column' && expr.optional ? expr.name[0] : undefined;
  return expr && word && !word.quoted ? { expr, word: asciiLower(word.text) } : undefined;
}

/** Whether the engine has signatures for a function. */
export function isDateFunction(name: string, { dates }: Planner): boolean {
  return dates?.calls.some(([names]) => wordsOf(names).includes(asciiLower(name))) ?? false;
}

function signaturesOf(name: string, count: number, { calls }: DateFacts): Signature[] {
  return calls.filter(([names, parameters]) => wordsOf(names).includes(name) && wordsOf(parameters).length === count);
}

function wordsOf(list: string): string[] {
  return list === '' ? [] : list.split(' ');
}

/** Whether an argument, taken alone, is what a word of a signature asks for. */
function fits(word: string, arg: Type, returns: string, dates: DateFacts): boolean {
  const text = arg.untyped ? (arg.constant ?? '') : '';
  const number = arg.kind === 'integer' ? Number(arg.constant) : Number.NaN;
  switch (word) {
    case 'time':
      return isTime(arg) && arg.size <= MAX_DRIFT_DAYS;
    case 'stored':
      return isTime(arg);
    case 'day':
    case 'iso':
      return driftOfSpelt(text, word === 'iso' ? returns : '', dates) !== undefined;
    case 'unit':
    case 'keyword':
      return unitOf(text, dates) !== undefined;
    case 'count':
    case 'months':
      return arg.kind === 'integer' || /^-?\d{1,6}$/.test(text);
    case 'interval':
      return arg.units !== undefined;
    case 'format':
      return Object.hasOwn(dates.formats, text);
    case 'formatted':
      return text !== '';
    case 'y':
    case 'm':
    case 'd':
      return Number.isInteger(number) || (arg.part?.elapsed === false && arg.part.unit[0] === word && word !== 'd');
    case 'zone':
      zones ??= new Set(['UTC', ...Intl.supportedValuesOf('timeZone')]);
      return zones.has(text);
    case 'digits':
      return number >= 0 && number <= 9;
    case '0':
      return number === 0;
    case 'elapsed':
      return arg.part?.elapsed === true;
    default:
      return false;
  }
}

function unitOf(word: string, { units = {} }: DateFacts): string | undefined {
  return [...DAYS_IN.keys()].find((unit) => wordsOf(units[unit as Unit] ?? unit).includes(asciiLower(word)));
}

/** The call's type, if its arguments also suit one another. */
function resultOf(name: string, args: Arguments, returns: string, dates: DateFacts): Type | undefined {
  const time = args.time ?? args.stored;
  const unit = unitOf((args.unit ?? args.keyword)?.constant ?? '', dates);
  const days = DAYS_IN.get(unit ?? 'day') ?? 1;
  // A string may be taken for a date.
  if (days < 1 && dates.datesLackHours && (time?.kind ?? 'date') === 'date') return undefined;
  if (time && args.interval && !canShift(time, args.interval, dates)) return undefined;
  if (args.stored && unit === 'week') return undefined;
  if (args.elapsed && args.elapsed.part?.unit !== unit) return undefined;
  const drift = driftOf(args, returns, dates);
  if (drift === undefined) return undefined;
  if (returns === 'part' || returns === 'elapsed') {
    // The minutes since day zero can overflow, and a date has no hour to extract.
    return days < 1 ? undefined : { ...INTEGER, part: { unit: unit ?? name, elapsed: returns === 'elapsed', drift } };
  }
  const size = drift + reachOf(args, days);
  if (!args.stored && !(size <= MAX_DRIFT_DAYS)) return undefined;
  if (returns === 'same') return { kind: time?.kind ?? 'date', declared: time?.declared, size };
  const type = { ...typeNamed(returns), declared: returns };
  return isTime(type) ? { ...type, size } : type;
}

/** How far from the present the time lies that a call starts from. Nothing, if the arguments make no time. */
function driftOf(args: Arguments, returns: string, dates: DateFacts): number | undefined {
  const { time, stored, day, iso, formatted, format, y, m, d, elapsed } = args;
  const spelt = day ?? iso;
  if (spelt) return driftOfSpelt(spelt.constant ?? '', returns, dates);
  if (formatted) return driftOfFormatted(formatted.constant ?? '', dates.formats[format?.constant ?? '']);
  if (y && m && d) return driftOfParts(y, m, d);
  return (time ?? stored)?.size ?? elapsed?.part?.drift ?? 0;
}

function driftOfFormatted(text: string, layout: string | undefined): number | undefined {
  if (text.replace(/\d/g, '0') !== layout) return undefined;
  return typeOfIso(text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'))?.size;
}

/** A year or a month that was taken from a time could be any, so it is tried as the one that has the fewest days. */
function driftOfParts(year: Type, month: Type, day: Type): number | undefined {
  if (month.part && month.part.unit !== 'month') return undefined;
  const parts = [year.constant ?? '2001', month.constant ?? '2', day.constant ?? ''];
  const date = typeOfIso(parts.map((part) => part.padStart(2, '0')).join('-'));
  return date && date.size + (year.part ? year.part.drift + 366 : 0);
}

/** How many days a call can move its time. `days` is the length of its unit. */
function reachOf({ count, months, interval, unit, keyword, time }: Arguments, days: number): number {
  const amount = ({ size, constant }: Type): number => (constant === undefined ? size : Math.abs(Number(constant)));
  if (count) return amount(count) * days;
  if (months) return (amount(months) + 1) * 31;
  if (interval) return interval.size;
  // With no unit, the furthest that a function goes is the end of the month.
  return (unit ?? keyword) ? days : time ? 31 : 0;
}
