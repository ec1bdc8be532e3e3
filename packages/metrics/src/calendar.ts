/** Dates in one dialect's SQL. */
import type { Duration } from '@sqlmoat/core/config';
import type { Grain, MeasureSql } from '@sqlmoat/core/guard';
import { filled } from './sql.js';

/** The most days in each period. */
export const MOST_DAYS: Readonly<Record<Grain, number>> = { day: 1, week: 7, month: 31, quarter: 92, year: 366 };
const MONTHS: Partial<Readonly<Record<Grain, number>>> = { month: 1, quarter: 3, year: 12 };

/** Whether a period is made of whole months. */
export function isMonthly(grain: Grain): boolean {
  return MONTHS[grain] !== undefined;
}

/** The day that a text such as `2025-01-31` names. A time of midnight may follow it. */
export function dayOf(text: string): string | undefined {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:[T ]00:00(?::00(?:\.0+)?)?Z?)?$/.exec(text) ?? [];
  return day && new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/** Writes date arithmetic. Every operand and result is a date, except where it says otherwise. */
export class Calendar {
  constructor(readonly facts: MeasureSql) {}

  /** The day of a date or a timestamp. */
  day(time: string): string {
    return filled(this.facts.day, time);
  }

  literal(day: string): string {
    return filled(this.facts.dateLiteral, day);
  }

  startOf(grain: Grain, day: string): string {
    return grain === 'day' ? day : filled(this.facts.startOf[grain], day);
  }

  addDays(day: string, count: number | string): string {
    return count === 0 ? day : filled(this.facts.addDays, day, count);
  }

  /** The last day of the period that begins on `start`. */
  endOf(grain: Grain, start: string): string {
    return grain === 'day' ? start : this.addDays(this.#add(start, 1, grain), -1);
  }

  /** A month before 31 March is the last day of February. */
  before(day: string, { count, unit }: Duration): string {
    return this.#add(day, -count, unit);
  }

  /** As `before`, but the end of a month stays one: a month before 28 February 2025 is 31 January. */
  endBefore(day: string, length: Duration): string {
    if (!isMonthly(length.unit)) return this.before(day, length);
    const next = this.addDays(day, 1);
    const monthEnd = this.addDays(this.before(next, length), -1);
    return `CASE WHEN ${this.startOf('month', next)} = ${next} THEN ${monthEnd} ELSE ${this.before(day, length)} END`;
  }

  #add(day: string, count: number, unit: Grain): string {
    const months = MONTHS[unit];
    return months ? filled(this.facts.addMonths, day, count * months) : this.addDays(day, count * MOST_DAYS[unit]);
  }
}
