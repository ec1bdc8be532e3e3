/**
 * From metrics to one query. Each table is aggregated alone, and only the totals are put side by side, so no join can
 * repeat a row under an aggregate.
 */
import { quoteName } from '@sqlmoat/core/guard';
import { MOST_DAYS } from './calendar.js';
import { addDays, reachOf } from './days.js';
import { Measures } from './measures.js';
import type { Model } from './model.js';
import { keyName, PassWriter } from './pass.js';
import type { Request } from './request.js';
import { type Item, Steps, select, through } from './sql.js';
import { daysIn } from './time-conditions.js';

/** A CTE with a row for each of its groups, and the aggregates that it has. */
interface Totals {
  readonly cte: string;
  readonly columns: readonly string[];
}

/** The SQL for a request. It throws a refusal for one that has no single right answer. */
export function compile(model: Model, request: Request): string {
  const measures = new Measures(model);
  const values = request.metrics.map((name) => measures.add(name));
  const steps = new Steps();
  const writers = measures.passes.map((pass) => new PassWriter(model, steps, request, pass));
  const keys = request.groups.map((_, at): Item => [keyName(at), `t.${keyName(at)}`]);
  const wantsEvery = [...measures.used].some(({ every_period }) => every_period);
  const filler = wantsEvery ? writers.find((it) => it.timeGroups.length > 0 && !it.narrowsGroups()) : undefined;
  const days = filler || writers.some(({ isMoved }) => isMoved) ? calendarFor(model, steps, writers, filler) : '';
  const totals = writers.map((writer) => ({
    cte: writer.isMoved ? writer.moved(days, writer.dataDays()) : writer.plain(),
    columns: [...writer.pass.aggregates.keys()],
  }));
  let all = sideBySide(steps, totals, keys);
  if (filler) all = sideBySide(steps, [all, everyPeriod(steps, filler, days, all, keys)], keys);

  const names = [...request.groups.map(({ name }) => name), ...request.metrics];
  const columns = [...keys.map(([name]) => `r.${name}`), ...values];
  const isMasked = (position: number): boolean =>
    writers.some(({ maskedGroups }) => request.groups.some((it, at) => at === position && maskedGroups.has(it)));
  const byGroups = keys.map((_, position) => ({ position, descending: false })).filter((it) => !isMasked(it.position));
  const order = [...request.order, ...byGroups]
    .filter(({ position }, at, sortKeys) => sortKeys.findIndex((it) => it.position === position) === at)
    .flatMap(({ position, descending }) => [
      // Engines disagree on where NULL sorts.
      ...(isMasked(position) ? [] : [`CASE WHEN ${columns[position]} IS NULL THEN 1 ELSE 0 END`]),
      `${position + 1}${descending ? ' DESC' : ''}`,
    ]);
  const items = names.map((name, at): Item => [quoteName(name, model.dialect), columns[at] ?? '']);
  return steps.before(
    select({ items, from: `${all.cte} r` }) + (order.length > 0 ? ` ORDER BY ${order.join(', ')}` : ''),
  );
}

function calendarFor(model: Model, steps: Steps, writers: readonly PassWriter[], filler?: PassWriter): string {
  const users = writers.filter((writer) => writer.isMoved || writer === filler);
  const dated = writers.filter((it) => it.isMoved || (it.pass.rows.time && it.timeGroups.length > 0));
  const named = users.flatMap(({ timeConditions }) => timeConditions.map(daysIn));
  const grains = users.map((writer) => writer.periods().grain ?? 'day');
  return addDays(model, steps, {
    dataDays: dated.map((writer) => writer.dataDays()),
    named: named.flat(),
    // A condition that spells out no date may be about today, and a window with no period ends today.
    throughToday: named.some(({ length }) => length === 0) || users.some(({ timeGroups }) => timeGroups.length === 0),
    reach: Math.max(...users.map(({ pass }) => reachOf(pass.rows))),
    grain: grains.sort((a, b) => MOST_DAYS[b] - MOST_DAYS[a])[0] ?? 'day',
  });
}

/**
 * One row for each group that any of the totals has. They are appended and grouped again, since a join would not match
 * a NULL key with a NULL key, and not every engine has FULL JOIN.
 */
function sideBySide(steps: Steps, totals: readonly Totals[], keys: readonly Item[]): Totals {
  const [only, second] = totals;
  if (only && !second) return only;
  const columns = totals.flatMap((it) => it.columns);
  const owned = totals.flatMap((it, at) => it.columns.map((name): Item => [name, `t${at}.${name}`]));
  const everyOne = totals.map(({ cte }, at) => `${cte} t${at}`).join(' CROSS JOIN ');
  const branches = totals.map(({ cte, columns: own }) =>
    select({
      items: [...keys, ...columns.map((name): Item => [name, own.includes(name) ? `t.${name}` : 'NULL'])],
      from: `${cte} t`,
    }),
  );
  // PostgreSQL takes a column that is NULL in the first two branches for text. An empty branch gives it the types.
  if (totals.length > 2)
    branches.unshift(select({ items: [...through('t0', keys), ...owned], from: everyOne, where: ['1 = 0'] }));
  const items = [...keys, ...columns.map((name): Item => [name, `MAX(t.${name})`])];
  return {
    cte: steps.add('together', select({ items, from: `(${branches.join(' UNION ALL ')}) t`, groupBy: keys })),
    columns,
  };
}

/** The keys of every period. One that has no data at all belongs to none of the other groups, so those are NULL. */
function everyPeriod(steps: Steps, writer: PassWriter, days: string, all: Totals, keys: readonly Item[]): Totals {
  const periods = writer.periods();
  const isOwn = ([name]: Item): boolean => periods.keys.some(([own]) => own === name);
  const spine = select({ distinct: true, items: periods.keys, from: `${days} s`, where: periods.conditions });
  const on = periods.keys.map(([name]) => `t.${name} = p.${name}`).join(' AND ');
  const items = [...through('p', periods.keys), ...keys.filter((key) => !isOwn(key))];
  const sql = keys.every(isOwn) ? spine : select({ items, from: `(${spine}) p LEFT JOIN ${all.cte} t ON ${on}` });
  return { cte: steps.add('every_period', sql), columns: [] };
}
