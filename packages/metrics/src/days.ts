/** The calendar on which windows and offsets are worked out, so that a day without rows still counts as a day. */
import type { Grain } from '@sqlmoat/core/guard';
import { MOST_DAYS } from './calendar.js';
import type { RowSet } from './measures.js';
import type { Model } from './model.js';
import { constant, filled, type Item, type Steps, select } from './sql.js';

/** Three pairs of digits in this base count every day from the year 1 to 9999. */
const BASE = 13;
const PLACES = [BASE ** 4, BASE ** 2, 1];
/** A date outside these years stands for "no limit", and must not stretch the calendar. */
const PLAUSIBLE = /^(19[7-9]|20\d)/;

/** What the calendar must cover. */
export interface Extent {
  /** CTEs whose column `d` has each day on which there are rows. */
  readonly dataDays: readonly string[];
  /** The days that the caller's conditions name. */
  readonly named: readonly string[];
  readonly throughToday: boolean;
  /** How many days after its own a row can still count. */
  readonly reach: number;
  /** The shortest period that the query groups by. The last one is covered whole. */
  readonly grain: Grain;
}

/** How many days after its own a row of this set can count. A running total has no end, so it adds none. */
export function reachOf({ shifts, window }: RowSet): number {
  const lengths = [...shifts.map(({ by }) => by), window?.length].flatMap((it) =>
    it ? it.count * MOST_DAYS[it.unit] : [],
  );
  const periods = [...shifts.map(({ to }) => to), window?.since].flatMap((it) => (it ? MOST_DAYS[it] : []));
  return [...lengths, ...periods].reduce((sum, days) => sum + days, 0);
}

/**
 * Adds a CTE with a row for each day `d`. Its `horizon` is today, or a later day that the data or the caller names: no
 * period after that is reported. It counts by joining digits, since not every engine has a series or deep recursion.
 */
export function addDays({ calendar, dialect }: Model, steps: Steps, extent: Extent): string {
  const { today, daysBetween } = calendar.facts;
  const named = extent.named.filter((day) => PLAUSIBLE.test(day)).sort();
  const fixed = [...new Set([...named.slice(0, 1), ...named.slice(-1)])].map((day) => calendar.literal(day));
  const known = [
    ...[...new Set(extent.dataDays)].map((days) => `SELECT x.d AS d FROM ${days} x`),
    ...[...fixed, ...(extent.throughToday ? [today] : [])].map((day) => constant(['d', day], dialect)),
  ];
  const ends = steps.add('ends', `SELECT MIN(k.d) AS lo, MAX(k.d) AS hi FROM (${known.join(' UNION ALL ')}) k`);
  const digits = steps.add(
    'digits',
    Array.from({ length: BASE }, (_, n) => constant(['n', `${n}`], dialect)).join(' UNION ALL '),
  );
  const pairs = steps.add(
    'numbers',
    `SELECT DISTINCT a.n * ${BASE} + b.n AS n FROM ${digits} a CROSS JOIN ${digits} b`,
  );
  const span = `${filled(daysBetween, 'e.lo', 'e.hi')} + ${extent.reach + MOST_DAYS[extent.grain] - 1}`;
  const range = steps.add(
    'range',
    select({
      items: [
        ['lo', 'e.lo'],
        ['hi', calendar.addDays('e.hi', extent.reach)],
        ['horizon', `CASE WHEN e.hi > ${today} THEN e.hi ELSE ${today} END`],
        ['span', span],
        ['n', '0'],
      ],
      from: `${ends} e`,
    }),
  );
  // Each step keeps only the numbers that are in range so far. DISTINCT stops a planner from joining all the digits first.
  const numbered = PLACES.reduce((earlier, place) => {
    const kept = ['lo', 'hi', 'horizon', 'span'].map((name): Item => [name, `e.${name}`]);
    const n = `e.n + x.n * ${place}`;
    const from = `${earlier} e JOIN ${pairs} x ON ${n} <= e.span`;
    return steps.add('count', select({ distinct: true, items: [...kept, ['n', n]], from }));
  }, range);
  const all = `SELECT ${calendar.addDays('e.lo', 'e.n')} AS d, e.hi AS hi, e.horizon AS horizon FROM ${numbered} e`;
  const start = calendar.startOf(extent.grain, 'a.d');
  return steps.add(
    'days',
    `SELECT DISTINCT a.d AS d, a.horizon AS horizon FROM (${all}) a WHERE ${start} <= a.hi AND ${start} <= a.horizon`,
  );
}
