/**
 * Dates and times that are worked out from the clock and from constants, such as `now() - interval '7 days'`. Such a
 * value cannot overflow as long as it stays near the present, so its distance from the present is tracked as its size.
 */
import { words } from '../dialects/common.js';
import type { DateFacts } from '../dialects/planners/date-facts.js';
import type { Planner } from '../dialects/planners/planner.js';
import { isNumber, isTime, type Type, UNKNOWN } from './types.js';

/** A century and a half, which keeps a time within the range of every engine's every type. */
export const MAX_DRIFT_DAYS: number = 55_000;

/** The most days that each unit can have. */
export const DAYS_IN: ReadonlyMap<string, number> = new Map(
  Object.entries({
    year: 366,
    quarter: 92,
    month: 31,
    week: 7,
    day: 1,
    hour: 1 / 24,
    minute: 1 / 1440,
    second: 1 / 86_400,
  }),
);
/** The formats that every engine with a `trunc` of dates takes. */
const TRUNC_FORMATS = words('year yyyy month mm');

/** Each field of a time of day, and of its offset, is within its range. */
const CLOCK_TIME = /^.([01]\d|2[0-3])(:[0-5]\d){1,2}(\.\d+)?(Z| UTC|[+-](0\d|1[0-3])(:[0-5]\d)?)?$/;

const DATE_CLOCKS = words('current_date curdate utc_date today');
const TIME_CLOCKS = words(`now current_timestamp localtimestamp current_datetime utc_timestamp transaction_timestamp
  getdate getutcdate sysdatetime sysutcdatetime systimestamp sysdate`);
const TRUNCATIONS = words('date_trunc datetrunc timestamp_trunc datetime_trunc');
const SHIFTS = words('date_add date_sub dateadd timestampadd timestamp_add timestamp_sub datetime_add datetime_sub');

/** The type of a word or call that reads the clock. */
export function typeOfClock(name: string): Type | undefined {
  if (DATE_CLOCKS.has(name)) return { kind: 'date', size: 0 };
  if (name === 'localtimestamp' || name === 'current_datetime') return { kind: 'timestamp', size: 0 };
  return TIME_CLOCKS.has(name) ? { kind: 'timestamptz', size: 0 } : undefined;
}

/** The date or time that an ISO string spells, if it surely is one. */
export function typeOfIso(text: string | undefined): Type | undefined {
  const [, day, time] =
    /^(\d{4}-\d\d-\d\d)([ T](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,3})?)?$/.exec(text ?? '') ?? [];
  const date = new Date(`${day}T00:00:00Z`);
  if (day === undefined || Number.isNaN(date.getTime()) || !date.toISOString().startsWith(day)) return undefined;
  const year = date.getUTCFullYear();
  if (year < 1753) return undefined;
  return { kind: time ? 'timestamp' : 'date', size: year >= 1950 && year <= 2200 ? 0 : MAX_DRIFT_DAYS };
}

/** How far from the present a string lies, if the engine surely reads it as a value of the named type. */
export function driftOfSpelt(text: string, type: string, { clockTimes, compactDays }: DateFacts): number | undefined {
  const iso = compactDays ? text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') : text;
  const [day, rest] = [typeOfIso(iso.slice(0, 10)), iso.slice(10)];
  if (!day || rest === '') return day?.size;
  // At either end of a type's range, rounding or an offset can carry a time past it.
  const isInside = !/^(1753|9999)/.test(iso);
  const isSpelt = clockTimes.find(([name]) => name.test(type))?.[1].test(rest);
  return isInside && isSpelt && CLOCK_TIME.test(rest) ? day.size : undefined;
}

/** The type of an interval that is written as whole amounts and their units, as in `1 day 2 hours`. */
export function typeOfInterval(text: string): Type | undefined {
  if (!/^(?:-?\d{1,7} +[a-z]+ *){1,4}$/i.test(text)) return undefined;
  const parts = Array.from(text.toLowerCase().matchAll(/(\d+) +([a-z]+?)s?\b/g), ([, amount, unit = '']) => ({
    amount: Number(amount),
    days: DAYS_IN.get(unit) ?? Number.NaN,
  }));
  const size = parts.reduce((sum, { amount, days }) => sum + amount * days, 0);
  const units = { time: parts.some(({ days }) => days < 1), months: parts.some(({ days }) => days > 7) };
  return size <= MAX_DRIFT_DAYS ? { kind: 'interval', size, units } : undefined;
}

/** The type of a time moved by an interval, or of a date moved by a number of days. Nothing if that could fail. */
export function shifted(time: Type, by: Type, { strictCalendar, guards, dates }: Planner): Type | undefined {
  const size = time.size + by.size;
  if (!isTime(time) || !(size <= MAX_DRIFT_DAYS)) return undefined;
  if (by.units?.months && strictCalendar) return undefined;
  if (dates) return canShift(time, by, dates) ? { kind: time.kind, declared: time.declared, size } : undefined;
  if (by.kind === 'integer') return by.constant === undefined ? undefined : { kind: time.kind, size };
  if (!by.units || (by.units.time && time.kind === 'date')) return undefined;
  // In PostgreSQL and DuckDB, a date and an interval make a timestamp.
  return { kind: time.kind === 'date' && guards ? 'timestamp' : time.kind, size };
}

/** Whether a time that is near enough to the present can be moved by a number of days or by an interval. */
export function canShift({ kind, declared = '' }: Type, by: Type, { datesLackHours, monthless }: DateFacts): boolean {
  if (!by.units) return isNumber(by);
  if (by.units.time && kind === 'date' && datesLackHours) return false;
  return !(by.units.months && monthless && (kind === 'timestamptz' || monthless.test(declared)));
}

/**
 * The type of a call that moves or truncates a time near the present. Nothing for any other call. Engines order the
 * arguments differently, and a wrong order is an error before any row is read.
 */
export function typeOfTimeCall(name: string, args: readonly Type[], planner: Planner): Type | undefined {
  const [time, second] = args.filter(isTime);
  const rest = args.filter((arg) => arg !== time);
  if (planner.dates || !time || second || !(time.size <= MAX_DRIFT_DAYS)) return undefined;
  const unit = rest.find(({ untyped }) => untyped)?.constant?.toLowerCase() ?? '';
  const amount = rest.find(({ untyped }) => !untyped) ?? UNKNOWN;
  const days = (count: number): Type => ({ kind: 'integer', size: count, constant: '' });
  const ofUnit = (count: string): Type => (DAYS_IN.has(unit) && typeOfInterval(`${count} ${unit}`)) || UNKNOWN;
  if (rest.length === 0 && (name === 'date' || name === 'to_date')) return { kind: 'date', size: time.size };
  if (rest.length === 0 && (name === 'trunc' || name === 'last_day')) return shifted(time, days(31), planner);
  if (rest.length === 1 && name === 'trunc' && TRUNC_FORMATS.has(unit)) return shifted(time, days(366), planner);
  if (rest.length === 1 && TRUNCATIONS.has(name)) return shifted(time, ofUnit('1'), planner);
  if (rest.length === 1 && name === 'add_months' && amount.kind === 'integer' && amount.constant)
    return shifted(time, days(amount.size * 31), planner);
  if (!SHIFTS.has(name)) return undefined;
  if (rest.length === 1) return shifted(time, amount, planner);
  return rest.length === 2 && amount.kind === 'integer'
    ? shifted(time, ofUnit(amount.constant ?? ''), planner)
    : undefined;
}
