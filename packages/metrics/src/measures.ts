/** Takes a metric apart, into the aggregates that it needs and the arithmetic that combines them. */
import type { MetricConfig, MetricInput } from '@sqlmoat/core';
import { type Duration, durationOf } from '@sqlmoat/core/config';
import { entryTexts, type Grain, type VisibleTable } from '@sqlmoat/core/guard';
import { exactArithmetic } from './arithmetic.js';
import { callName, type Fragment, replacing } from './fragment.js';
import type { Model } from './model.js';
import { refuse } from './problems.js';

/** A formula that uses another twice, which uses a third twice, and so on, doubles at each level. */
const MAX_USES = 500;

/** A move back in time: by a length, or to the start of a period. */
export type Shift =
  { readonly by: Duration; readonly to?: undefined } | { readonly to: Grain; readonly by?: undefined };

/** The days up to each day that a value covers. With neither a length nor a start, it covers them all. */
export interface Window {
  readonly length?: Duration;
  readonly since?: Grain;
  readonly value: NonNullable<MetricConfig['period_value']>;
}

/** What formulas pass down to the metrics that they use. */
interface Modifiers {
  readonly filters: readonly string[];
  /** The outermost first. */
  readonly shifts: readonly Shift[];
  readonly window?: Window;
}

/** Which rows an aggregate sees. Aggregates that agree on it share one pass over the table. */
export interface RowSet extends Modifiers {
  readonly table: VisibleTable;
  readonly time?: string;
  readonly snapshot?: { readonly at: 'first' | 'last'; readonly per: readonly string[] };
}

/** The aggregates over one set of rows, by the names of their columns. */
export interface Pass {
  readonly rows: RowSet;
  /** The requested metric that first needed it, for refusals to name. */
  readonly metric: string;
  readonly aggregates: Map<string, Fragment>;
}

/** The passes that some metrics need. */
export class Measures {
  /** Every metric that was met, those inside formulas included. */
  readonly used = new Set<MetricConfig>();
  readonly #passes = new Map<string, Pass>();
  #columns = 0;
  #uses = 0;

  constructor(private readonly model: Model) {}

  get passes(): readonly Pass[] {
    return [...this.#passes.values()];
  }

  /** Adds a metric, and gives its SQL over the passes' columns, which are read from `r`. */
  add(name: string): string {
    this.#uses = 0;
    return this.#value(name, { filters: [], shifts: [] }, []);
  }

  #value(written: string, outer: Modifiers, callers: readonly string[]): string {
    const found = this.model.metric(written);
    if (!found) throw invalid(`${callers.at(-1)} has no table, so it is a formula, but ${written} is not a metric.`);
    const { name, config } = found;
    if (callers.includes(name)) throw invalid(`${name} is defined by itself: ${[...callers, name].join(' > ')}.`);
    if (config.review_state === 'rejected') throw invalid(`${name} is rejected.`);
    if (++this.#uses > MAX_USES) throw invalid(`${callers[0]} uses other metrics more than ${MAX_USES} times.`);
    this.used.add(config);
    const modifiers = modified(outer, config, name);
    const sql = this.model.owners(config.sql, `The sql of ${name}`);
    const value =
      config.table === undefined
        ? this.#formula(sql, config, modifiers, [...callers, name])
        : this.#aggregate(sql, this.#rows(config.table, config, modifiers, name), callers[0] ?? name);
    const isCount = config.table !== undefined && sql.expr.kind === 'call' && /^count/.test(callName(sql.expr));
    const fill = config.fill ?? (isCount ? 0 : 'none');
    return fill === 'none' ? value : `COALESCE(${value}, ${fill})`;
  }

  #formula(sql: Fragment, { inputs = {} }: MetricConfig, modifiers: Modifiers, callers: readonly string[]): string {
    const name = callers.at(-1) ?? '';
    if (sql.aggregates().length > 0) throw invalid(`${name} aggregates rows, so it needs a table.`);
    if (sql.hasWindow() || sql.columns.length === 0 || sql.parts.some(({ kind }) => kind === 'subquery'))
      throw invalid(`${name} has no table, so its sql must be arithmetic on other metrics.`);
    return sql.sql((ref) => {
      const word = ref.name.map(({ text }) => text).join('.');
      const input = Object.entries(inputs).find(([alias]) => alias.toLowerCase() === word.toLowerCase())?.[1];
      const own = input ? modified(modifiers, input, name) : modifiers;
      return replacing(ref, this.#value(input?.metric ?? word, own, callers));
    }, exactArithmetic(sql));
  }

  #rows(
    entry: string,
    { time, snapshot, snapshot_per = [] }: MetricConfig,
    modifiers: Modifiers,
    name: string,
  ): RowSet {
    const table = this.model.ownTable(entryTexts(entry));
    if (!table) throw invalid(`${name} is of the table ${entry}, which does not exist or is out of scope.`);
    if (!time && (modifiers.window || modifiers.shifts.length > 0))
      throw invalid(`${name} has no time, so it can have no window or offset.`);
    if (snapshot && modifiers.window) throw invalid(`${name} is a snapshot, so it can have no window.`);
    return { ...modifiers, table, time, snapshot: snapshot && { at: snapshot, per: snapshot_per } };
  }

  #aggregate(sql: Fragment, rows: RowSet, metric: string): string {
    const { table, time, filters, shifts, window, snapshot } = rows;
    const key = JSON.stringify([table.label, time, filters, shifts, window, snapshot]);
    const pass = this.#passes.get(key) ?? { rows, metric, aggregates: new Map<string, Fragment>() };
    this.#passes.set(key, pass);
    const column = [...pass.aggregates].find(([, known]) => known === sql)?.[0] ?? `v${++this.#columns}`;
    pass.aggregates.set(column, sql);
    return `r.${column}`;
  }
}

/** A fault in a definition. Callers never see it, since such a metric does not exist for them. */
export function invalid(detail: string): Error {
  return refuse('unscopable', detail, '');
}

function modified(outer: Modifiers, own: Partial<MetricConfig & MetricInput>, name: string): Modifiers {
  const by = durationOf(own.offset ?? '');
  const shifts: Shift[] = by ? [{ by }] : own.offset_to ? [{ to: own.offset_to }] : [];
  const hasWindow = own.cumulative || own.window || own.to_date;
  if (outer.window && (hasWindow || own.offset_to))
    throw invalid(`${name} has a window or offset_to, so it cannot be used inside another window.`);
  return {
    filters: own.filter ? [...outer.filters, own.filter] : outer.filters,
    shifts: [...outer.shifts, ...shifts],
    window: hasWindow
      ? { length: durationOf(own.window ?? ''), since: own.to_date, value: own.period_value ?? 'last' }
      : outer.window,
  };
}
