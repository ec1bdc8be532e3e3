/** The keys that define a source's metrics. `@sqlmoat/metrics` reads their SQL, since that needs the catalog. */
import * as z from 'zod/mini';
import { GRAINS, type Grain } from '../guard/dialects/grains.js';
import { checked, flag, list, mixed, named, oneOf, prose, section, text, tidied } from '../guard/model/fields.js';
import { EDITABLE, type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';

/** A length of time, such as `7 days`. */
export interface Duration {
  readonly count: number;
  readonly unit: Grain;
}

/** The length of time that a `window` or an `offset` gives, if it is well formed. */
export function durationOf(written: string): Duration | undefined {
  const [, count, word] = /^([1-9]\d{0,3})\s*([a-z]+?)s?$/.exec(written.toLowerCase()) ?? [];
  const unit = GRAINS.find((grain) => grain === word);
  return unit && { count: Number(count), unit };
}

const duration = checked(text, (value) =>
  durationOf(value) ? undefined : 'must be a number of days, weeks, months, quarters or years, such as "7 days"',
);

const fill: Field<number | 'none'> = tidied(
  (value) => (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim()) ? Number(value) : value),
  mixed(z.union([z.number(), z.literal('none')], 'must be a number, or none')),
);

const shiftKeys = {
  offset: optional('Gives the value of this long before, such as "1 year".', duration, EDITABLE),
  offset_to: optional('Gives the value at the start of the week, month, quarter or year.', oneOf(GRAINS), EDITABLE),
};

/** A variant of another metric, which only one formula uses. */
export interface MetricInput extends ValuesOf<typeof inputKeys> {}

const inputKeys = {
  metric: required(text, EDITABLE),
  filter: optional('A further condition on its rows.', text, EDITABLE),
  ...shiftKeys,
};
const input: Field<MetricInput> = checked<MetricInput>(section(inputKeys), (it) => clash(it, ['offset', 'offset_to']));

/** One agreed figure: an aggregate over a table, or a formula over other metrics. */
export interface MetricConfig extends ValuesOf<typeof metricKeys> {}

const metricKeys = {
  table: optional('The table whose rows are aggregated. A formula has none.', text, {
    editable: { column: 'table_name' },
  }),
  sql: required(text, EDITABLE),
  filter: optional('A SQL condition on the rows that count. It may name related tables.', text, EDITABLE),
  time: optional('The date or timestamp that places each row in time.', text, EDITABLE),
  inputs: optional('For a formula: filtered or earlier variants of other metrics, by name.', named(input), EDITABLE),
  cumulative: optional('Covers all rows up to each day.', flag, EDITABLE),
  window: optional('Covers the rows of this long up to each day, such as "7 days".', duration, EDITABLE),
  to_date: optional('Covers the rows since the start of the week, month, quarter or year.', oneOf(GRAINS), EDITABLE),
  period_value: optional(
    "Which day's value a window gives for a longer period. Default last.",
    oneOf(['first', 'last', 'average']),
    EDITABLE,
  ),
  ...shiftKeys,
  snapshot: optional(
    'For balances: only the rows at the first or last time of each period count.',
    oneOf(['first', 'last']),
    EDITABLE,
  ),
  snapshot_per: optional('With snapshot: columns whose values each have their own such time.', list(text), EDITABLE),
  fill: optional('The value where there are no rows. Default: 0 for a count, and otherwise none.', fill, EDITABLE),
  every_period: optional('Gives a row even for a period that has no data.', flag, EDITABLE),
  description: optional('Shown to agents.', prose, EDITABLE),
  synonyms: optional('Other words by which agents may search for it.', list(text), EDITABLE),
  review_state: optional(
    'Shown in receipts. A rejected metric cannot be used. Default approved.',
    oneOf(['approved', 'unreviewed', 'rejected']),
    EDITABLE,
  ),
};

type Key = keyof MetricConfig;
const WINDOWS: readonly Key[] = ['cumulative', 'window', 'to_date'];

function given(metric: Partial<MetricConfig>, keys: readonly Key[]): Key[] {
  return keys.filter((key) => metric[key] !== undefined && metric[key] !== false);
}

function clash(metric: Partial<MetricConfig>, keys: readonly Key[]): string | undefined {
  const [one, other] = given(metric, keys);
  return other && `has both ${one} and ${other}. Keep one`;
}

function faultOfMetric(metric: MetricConfig): string | undefined {
  const [ofTable] = given(metric, ['time', 'snapshot']);
  const [timed] = given(metric, [...WINDOWS, 'offset', 'offset_to', 'snapshot', 'every_period']);
  if (!metric.table && ofTable) return `has ${ofTable} but no table. A formula takes that from its metrics`;
  if (metric.table && metric.inputs) return 'has both table and inputs, which are only for a formula';
  if (metric.table && timed && !metric.time) return `has ${timed}, so it needs time: the column that dates each row`;
  if (metric.snapshot_per && !metric.snapshot) return 'has snapshot_per but no snapshot';
  if (metric.period_value && given(metric, WINDOWS).length === 0)
    return 'has period_value, which is only for cumulative, window or to_date';
  return clash(metric, [...WINDOWS, 'snapshot']) ?? clash(metric, ['offset', 'offset_to']);
}

function faultOfNames(metrics: Readonly<Record<string, MetricConfig>>): string | undefined {
  const seen = new Set<string>();
  for (const name of Object.keys(metrics)) {
    if (!/^[a-z_]\w{0,119}$/i.test(name) || /^(time$|moat__)/i.test(name))
      return `cannot have one named ${JSON.stringify(name)}. Use letters, digits and _, begin with a letter, and avoid "time"`;
    if (seen.has(name.toLowerCase())) return `has two named ${name}, but for letter case`;
    seen.add(name.toLowerCase());
  }
  return undefined;
}

const metric: Field<MetricConfig> = checked<MetricConfig>(section(metricKeys), faultOfMetric);

/** The keys that metrics add to a source. */
export const metricSourceKeys = {
  metrics: optional('Agreed definitions of figures such as revenue, by name.', checked(named(metric), faultOfNames), {
    editable: { table: 'metrics', nameColumn: 'metric_name' },
  }),
};
