/** Works out which days' rows count towards each period, for a metric with a window or an offset. */
import type { Grain } from '@sqlmoat/core/guard';
import { type Calendar, isMonthly, MOST_DAYS } from './calendar.js';
import type { Pass, Window } from './measures.js';
import type { Model } from './model.js';
import { refuse } from './problems.js';
import { filled, type Item, partition, type Steps, select, through } from './sql.js';

/** The periods that the caller asked for, over the calendar's `s.d`. */
export interface Periods {
  readonly keys: readonly Item[];
  readonly conditions: readonly string[];
  /** The shortest period among the keys, where they name one. */
  readonly grain?: Grain;
  /** Which of its days' values a period shows, if there is a window. */
  readonly value: Window['value'];
}

/** The key by which a window's values are told apart, where a period's value is chosen from those of its days. */
export const AS_OF = 'as_of';

/**
 * Adds a CTE that pairs the keys of each period with each day `d` whose rows count for it. The caller's conditions on
 * time choose the periods, and so never cut short the days that those draw on.
 */
export function addPeriodDays(
  { calendar }: Model,
  steps: Steps,
  { rows: { window, shifts }, metric }: Pass,
  { keys: periodKeys, conditions, grain, value }: Periods,
  ctes: { readonly days: string; readonly dataDays: string },
): string {
  const isDaily = window !== undefined && value !== 'last';
  const keys: readonly Item[] = isDaily ? [...periodKeys, [AS_OF, 's.d']] : periodKeys;
  const isAtEnd = window !== undefined && !isDaily;
  const isUnbounded = window && !window.length && !window.since;
  const { today } = calendar.facts;
  // The calendar runs past today where a row or a condition does, but a period that is under way is shown as of today.
  const lastDay = isUnbounded ? 'MAX(s.d)' : `COALESCE(MAX(CASE WHEN s.d <= ${today} THEN s.d END), MAX(s.d))`;
  const soFar = isDaily && grain ? [`(s.d <= ${today} OR ${calendar.startOf(grain, 's.d')} > ${today})`] : [];
  const day = isAtEnd ? lastDay : 's.d';
  // February is compared with the whole of January, but 28 February with 28 January.
  const wholeMonths = !isDaily && (grain === undefined || isMonthly(grain));
  const mayBePartial = !window && wholeMonths && shifts.some(({ by }) => by && isMonthly(by.unit));
  const marked = (whole: string): Item[] => (mayBePartial ? [['whole', whole]] : []);
  let spans = steps.add(
    'periods',
    select({
      items: [...keys, ['lo', day], ['hi', day], ...marked(coversMonth(calendar, keys))],
      from: `${ctes.days} s`,
      where: window || keys.length === 0 ? [...conditions, ...soFar, 's.d <= s.horizon'] : conditions,
      groupBy: isAtEnd ? keys : [],
    }),
  );
  const move = (lo: string, hi: string, whole = 'p.whole'): void => {
    const items: Item[] = [...through('p', keys), ['lo', lo], ['hi', hi], ...marked(whole)];
    spans = steps.add('spans', select({ items, from: `${spans} p` }));
  };
  const endBefore = (wholeMonths ? calendar.endBefore : calendar.before).bind(calendar);
  for (const { by, to } of shifts) {
    if (by) {
      const [end, sameDay] = [endBefore('p.hi', by), calendar.before('p.hi', by)];
      const hi = mayBePartial && end !== sameDay ? `CASE WHEN p.whole = 1 THEN ${end} ELSE ${sameDay} END` : end;
      move(calendar.before('p.lo', by), hi);
      continue;
    }
    const start = calendar.startOf(to, 'p.lo');
    if (window) move(start, start);
    else if (grain && fitsIn(grain, to)) move(start, calendar.endOf(grain, start), '1');
    else {
      const detail = `${metric} looks back to the start of the ${to}, so it needs periods that a ${to} is made of.`;
      throw refuse('unscopable', detail, 'Group by time:day.');
    }
  }
  if (window?.length) move(calendar.addDays(endBefore('p.hi', window.length), 1), 'p.hi');
  if (window?.since) move(calendar.startOf(window.since, 'p.hi'), 'p.hi');
  const isOneDay = !window && shifts.every(({ by }) => by && !(wholeMonths && isMonthly(by.unit)));
  const on = isOneDay ? 'x.d = p.lo' : isUnbounded ? 'x.d <= p.hi' : 'x.d >= p.lo AND x.d <= p.hi';
  // Three days of March can fall on one of February, whose rows must still count once.
  const items: Item[] = [...through('p', keys), ['d', 'x.d']];
  return steps.add('pairs', select({ distinct: true, items, from: `${spans} p JOIN ${ctes.dataDays} x ON ${on}` }));
}

/** 1 if a day's period has every day of that day's month, and otherwise 0. */
function coversMonth(calendar: Calendar, keys: readonly Item[]): string {
  const start = calendar.startOf('month', 's.d');
  const chosen = `COUNT(*) OVER (${partition([...new Set([...keys.map(([, sql]) => sql), start])])})`;
  const span = filled(calendar.facts.daysBetween, start, calendar.endOf('month', start));
  return `CASE WHEN ${chosen} > ${span} THEN 1 ELSE 0 END`;
}

function fitsIn(grain: Grain, period: Grain): boolean {
  return grain === period || (grain !== 'week' && MOST_DAYS[grain] < MOST_DAYS[period]);
}
