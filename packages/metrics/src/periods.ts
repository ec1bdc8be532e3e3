/** Works out which days' rows count towards each period, for a metric with a window or an offset. */
import type { Grain } from '@sqlmoat/core/guard';
import { isMonthly, MOST_DAYS } from './calendar.js';
import type { Pass } from './measures.js';
import type { Model } from './model.js';
import { refuse } from './problems.js';
import { type Item, type Steps, select, through } from './sql.js';

/** The periods that the caller asked for, over the calendar's `s.d`. */
export interface Periods {
  readonly keys: readonly Item[];
  readonly conditions: readonly string[];
  /** The shortest period among the keys, where they name one. */
  readonly grain?: Grain;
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
  { keys: periodKeys, conditions, grain }: Periods,
  ctes: { readonly days: string; readonly dataDays: string },
): string {
  const isDaily = window !== undefined && window.value !== 'last';
  const keys: readonly Item[] = isDaily ? [...periodKeys, [AS_OF, 's.d']] : periodKeys;
  const isAtEnd = window?.value === 'last';
  const day = isAtEnd ? 'MAX(s.d)' : 's.d';
  let spans = steps.add(
    'periods',
    select({
      items: [...keys, ['lo', day], ['hi', day]],
      from: `${ctes.days} s`,
      where: window || keys.length === 0 ? [...conditions, 's.d <= s.horizon'] : conditions,
      groupBy: isAtEnd ? keys : [],
    }),
  );
  const move = (lo: string, hi: string): void => {
    spans = steps.add('spans', select({ items: [...through('p', keys), ['lo', lo], ['hi', hi]], from: `${spans} p` }));
  };
  // February is compared with the whole of January, but 28 February with 28 January.
  const wholeMonths = !isDaily && (grain === undefined || isMonthly(grain));
  const endBefore = (wholeMonths ? calendar.endBefore : calendar.before).bind(calendar);
  for (const { by, to } of shifts) {
    if (by) {
      move(calendar.before('p.lo', by), endBefore('p.hi', by));
      continue;
    }
    const start = calendar.startOf(to, 'p.lo');
    if (window) move(start, start);
    else if (grain && fitsIn(grain, to)) move(start, calendar.endOf(grain, start));
    else {
      const detail = `${metric} looks back to the start of the ${to}, so it needs periods that a ${to} is made of.`;
      throw refuse('unscopable', detail, 'Group by time:day.');
    }
  }
  if (window?.length) move(calendar.addDays(endBefore('p.hi', window.length), 1), 'p.hi');
  if (window?.since) move(calendar.startOf(window.since, 'p.hi'), 'p.hi');
  const isOneDay = !window && shifts.every(({ by }) => by && !(wholeMonths && isMonthly(by.unit)));
  const isUnbounded = window && !window.length && !window.since;
  const on = isOneDay ? 'x.d = p.lo' : isUnbounded ? 'x.d <= p.hi' : 'x.d >= p.lo AND x.d <= p.hi';
  // Three days of March can fall on one of February, whose rows must still count once.
  const items: Item[] = [...through('p', keys), ['d', 'x.d']];
  return steps.add('pairs', select({ distinct: true, items, from: `${spans} p JOIN ${ctes.dataDays} x ON ${on}` }));
}

function fitsIn(grain: Grain, period: Grain): boolean {
  return grain === period || (grain !== 'week' && MOST_DAYS[grain] < MOST_DAYS[period]);
}
