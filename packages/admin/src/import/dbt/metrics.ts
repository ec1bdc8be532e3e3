/** Translates dbt's simple, cumulative, ratio and derived metrics. */
import type { MetricConfig, MetricInput } from '@sqlmoat/core';
import { durationOf } from '@sqlmoat/core/config';
import { groupedBy } from '@sqlmoat/core/driver';
import { dottedName, type Edit, nameSpan } from '../fragment.js';
import { named } from '../items.js';
import type { Translation } from '../model.js';
import { CannotImport, cannot, type Omissions, onlyKnownKeys } from '../omissions.js';
import type { Target } from '../target.js';
import { aggregateSql } from './aggregations.js';
import type { Entities } from './entities.js';
import { Filters, grainOf, isFine, type PlainMetric, type Rows } from './filters.js';
import {
  type Aggregation,
  type Gaps,
  type Input,
  type Measure,
  type Metric,
  type SemanticModel,
  TYPE_PARAMS,
} from './shapes.js';

const MAX_NESTING = 32;

/** A simple metric, whichever form it was written in. */
interface Simple extends Gaps {
  readonly model: SemanticModel;
  readonly aggregation: Aggregation;
  readonly expr: string;
  readonly filter: readonly string[];
  readonly description?: string | null;
}

interface Translated extends Translation {
  /** Those of each aggregate that it is made of. */
  readonly rows: readonly Rows[];
}

/** The metrics of a manifest. */
export class Metrics {
  readonly #metrics: ReadonlyMap<string, readonly Metric[]>;
  readonly #measures: ReadonlyMap<string, readonly { readonly model: SemanticModel; readonly measure: Measure }[]>;
  readonly #filters: Filters;
  readonly #done = new Map<Metric, Translated | CannotImport>();
  readonly #underWay = new Set<Metric>();

  constructor(
    metrics: readonly Metric[],
    private readonly entities: Entities,
    private readonly target: Target,
  ) {
    const measures = entities.models.flatMap((model) => model.measures.map((measure) => ({ model, measure })));
    const declared = new Set(metrics.map(({ name }) => name.toLowerCase()));
    const implied = measures
      .filter(({ measure }) => measure.create_metric && !declared.has(measure.name.toLowerCase()))
      .map(
        ({ measure: { name } }): Metric => ({
          name,
          type: 'simple',
          filter: [],
          type_params: { measure: { name, filter: [] }, metrics: [] },
        }),
      );
    this.#metrics = groupedBy([...metrics, ...implied], ({ name }) => name.toLowerCase());
    this.#measures = groupedBy(measures, ({ measure }) => measure.name.toLowerCase());
    this.#filters = new Filters(entities, target, (name) => this.#plain(name));
  }

  translateAll(omissions: Omissions): Map<string, Translation> {
    const all = new Map<string, Translation>();
    for (const { name } of [...this.#metrics.values()].flat()) {
      omissions.attempt('metric', name, () => all.set(name, this.#translated(this.#find(name))));
    }
    return all;
  }

  #find(name: string): Metric {
    const [only, other] = this.#metrics.get(name.toLowerCase()) ?? [];
    if (other) cannot(`The file has two metrics called ${name}.`);
    return only ?? cannot(`It uses the metric ${name}, which the file does not define.`);
  }

  #translated(metric: Metric): Translated {
    if (this.#underWay.has(metric)) cannot('It is defined in terms of itself.');
    if (this.#underWay.size > MAX_NESTING) cannot(`Its formulas nest more than ${MAX_NESTING} deep.`);
    let result = this.#done.get(metric);
    if (!result) {
      this.#underWay.add(metric);
      try {
        result = this.#translate(metric);
      } catch (error) {
        if (!(error instanceof CannotImport)) throw error;
        result = error;
      }
      this.#underWay.delete(metric);
      this.#done.set(metric, result);
    }
    if (result instanceof CannotImport) throw result;
    return result;
  }

  #translate(metric: Metric): Translated {
    const { name, label, description, type_params: params } = metric;
    onlyKnownKeys(params, TYPE_PARAMS);
    const body = this.#body(metric);
    const spaced = (text: string): string => text.toLowerCase().replaceAll('_', ' ');
    const synonyms = label?.trim() && spaced(label.trim()) !== spaced(name) ? [label.trim()] : undefined;
    const described = { ...body.metric, description: description?.trim() || body.metric.description, synonyms };
    return { ...body, metric: described, isPart: params.is_private === true };
  }

  #body(metric: Metric): Translated {
    const { numerator, denominator, expr, metrics } = metric.type_params;
    switch (metric.type) {
      case 'simple':
        return this.#aggregate(this.#simple(metric), {});
      case 'cumulative':
        return this.#cumulative(metric);
      case 'ratio': {
        if (!numerator || !denominator) cannot('It lacks a numerator or a denominator.');
        const sides = [
          { ...numerator, alias: 'numerator' },
          { ...denominator, alias: 'denominator' },
        ];
        return this.#formula('numerator / denominator', sides, metric.filter);
      }
      case 'derived':
        return this.#formula(expr ?? cannot('It has no expr.'), metrics, metric.filter);
      default:
        return cannot(`It is a ${metric.type} metric, which sqlmoat does not have.`);
    }
  }

  /** dbt's upgrade of the older form keeps the measure and repeats its filter, which does no harm. */
  #simple({ name, filter, type_params: params }: Metric): Simple {
    const { measure: input, metric_aggregation_params: own } = params;
    const shared = {
      filter: [...(input?.filter ?? []), ...filter],
      join_to_timespine: params.join_to_timespine || input?.join_to_timespine,
      fill_nulls_with: params.fill_nulls_with ?? input?.fill_nulls_with,
    };
    if (own) {
      const model =
        named(this.entities.models, own.semantic_model) ??
        cannot(`Its semantic model ${own.semantic_model} could not be read.`);
      return {
        ...shared,
        model,
        aggregation: own,
        expr: params.expr ?? own.expr ?? this.target.spell(input?.name ?? name),
      };
    }
    if (!input) return cannot('It names neither a measure nor an aggregation.');
    const [found, other] = this.#measures.get(input.name.toLowerCase()) ?? [];
    if (!found || other) return cannot(`The file has ${other ? 'more than one' : 'no'} measure called ${input.name}.`);
    const { model, measure } = found;
    const expr = measure.expr ?? this.target.spell(measure.name);
    return { ...shared, model, aggregation: measure, expr, description: measure.description };
  }

  #cumulative(metric: Metric): Translated {
    const { cumulative_type_params: own, ...params } = metric.type_params;
    const input = own?.metric;
    const base = input ? this.#find(input.name) : metric;
    if (input && (base.type !== 'simple' || input.offset_window || input.offset_to_grain))
      cannot('It accumulates something other than a simple metric.');
    const simple = this.#simple(base);
    const [window, toDate] = [own?.window ?? params.window, own?.grain_to_date ?? params.grain_to_date];
    if (window && toDate) cannot('It has both a window and a grain_to_date.');
    const value = (['first', 'last', 'average'] as const).find((it) => it === (own?.period_agg ?? 'first'));
    // Two months before 28 February is 28 December to MetricFlow, and 31 December where sqlmoat ends a period.
    if (value === 'last' && /month|quarter|year/.test(window ?? ''))
      cannot("It takes a period's last value of a window in months, which sqlmoat counts from the end of a month.");
    const reach = window
      ? { window: durationText(window) }
      : toDate
        ? { to_date: grainOf(toDate) }
        : { cumulative: true };
    return this.#aggregate(
      {
        ...simple,
        filter: [...simple.filter, ...(input?.filter ?? []), ...(params.measure?.filter ?? []), ...metric.filter],
        join_to_timespine: simple.join_to_timespine || params.join_to_timespine || params.measure?.join_to_timespine,
        fill_nulls_with: params.fill_nulls_with ?? params.measure?.fill_nulls_with ?? simple.fill_nulls_with,
        description: undefined,
      },
      { ...reach, period_value: value ?? cannot(`Its period_agg is ${own?.period_agg}, which sqlmoat does not know.`) },
    );
  }

  #aggregate(simple: Simple, window: Partial<MetricConfig>): Translated {
    const { target } = this;
    const { model, aggregation, join_to_timespine: everyPeriod } = simple;
    const table = this.entities.tableOf(model);
    const label = target.label(table);
    const timeName = aggregation.agg_time_dimension ?? model.defaults?.agg_time_dimension;
    const time = timeName
      ? (named(model.dimensions, timeName) ?? cannot(`${model.name} has no dimension ${timeName}.`))
      : undefined;
    const timeSql = time && this.#filters.valueSql({ model, element: time, route: [] });
    const grain = isFine(time) ? 'day' : grainOf(time?.type_params?.time_granularity ?? 'day');
    // MetricFlow works a window out at the dimension's own grain, and only then picks a value for each period.
    if (window.period_value && (isFine(time) || (grain !== 'day' && window.period_value !== 'first')))
      cannot(`It accumulates by the ${time?.type_params?.time_granularity}, and sqlmoat does so by the day.`);

    const rows = { model, time, spansTime: Boolean(window.period_value || everyPeriod) };
    const value = aggregation.agg === 'count' && simple.expr.trim() === '*' ? '1' : target.rowSql(simple.expr, table);
    const metric: MetricConfig = {
      table: label,
      sql: aggregateSql(aggregation, value, target.unwrapped(value)),
      filter: this.#filters.translate(simple.filter, rows),
      time: timeSql && (grain === 'day' ? target.unwrapped(timeSql) : target.periodSql(timeSql, grain)),
      ...window,
      ...this.#snapshot(aggregation, rows),
      fill: simple.fill_nulls_with ?? (aggregation.agg === 'count_distinct' ? 'none' : undefined),
      every_period: everyPeriod || undefined,
      description: simple.description?.trim() || undefined,
    };
    return { metric, uses: [], rows: [rows] };
  }

  #snapshot({ non_additive_dimension: rule }: Aggregation, { model, time }: Rows): Partial<MetricConfig> {
    if (!rule) return {};
    if (named(model.dimensions, rule.name) !== time)
      cannot(`It takes its rows by ${rule.name}, and its periods by another time.`);
    if (isFine(time)) cannot('It takes the rows of one time of day, and sqlmoat takes those of one day.');
    const choice = rule.window_choice ?? 'min';
    if (choice !== 'min' && choice !== 'max') cannot(`Its window_choice is ${choice}, and not min or max.`);
    const per = rule.window_groupings.map((entity) => {
      const element = named(model.entities, entity) ?? cannot(`${model.name} has no entity ${entity}.`);
      return this.target.unwrapped(this.#filters.valueSql({ model, element, route: [] }));
    });
    return { snapshot: choice === 'min' ? 'first' : 'last', snapshot_per: per.length > 0 ? per : undefined };
  }

  /** A formula's own filter goes on each input, since the way to a column differs from one table to the next. */
  #formula(expr: string, written: readonly Input[], filter: readonly string[]): Translated {
    const fragment = this.target.parse(expr);
    if (fragment.aggregates().length > 0) cannot('Its formula holds an aggregate.');
    const parts = written.map((input) => ({ name: input.alias ?? input.name, ...this.#input(input, filter) }));
    const taken = parts.map(({ name }) => name.toLowerCase());
    if (new Set(taken).size < taken.length) cannot('Two of its inputs have the same name.');

    const inputs = new Map<string, MetricInput>();
    const edits = fragment.columns().flatMap((column): Edit[] => {
      const part = named(parts, dottedName(column));
      if (!part)
        return fragment.mayBeKeyword(column)
          ? []
          : cannot(`Its formula names ${dottedName(column)}, which is not among its inputs.`);
      const { name, input } = part;
      const isVariant = Boolean(input.filter ?? input.offset ?? input.offset_to);
      const isShadowed = parts.some(
        (other) => other !== part && other.name.toLowerCase() === input.metric.toLowerCase(),
      );
      if (isVariant || isShadowed) inputs.set(name, input);
      return [{ ...nameSpan(column), text: this.target.spell(inputs.has(name) ? name : input.metric) }];
    });
    if (edits.length === 0) cannot('Its formula names no metric.');
    return {
      metric: { sql: fragment.write(edits), inputs: inputs.size > 0 ? Object.fromEntries(inputs) : undefined },
      uses: parts.map(({ input }) => input.metric),
      rows: [
        ...new Map(
          parts.flatMap(({ rows }) => rows).map((it) => [`${it.model.name} ${it.time?.name} ${it.spansTime}`, it]),
        ).values(),
      ],
    };
  }

  #input(
    { name, filter: own, offset_window, offset_to_grain }: Input,
    outer: readonly string[],
  ): { input: MetricInput; rows: Rows[] } {
    const metric = this.#find(name);
    const shift = {
      offset: offset_window ? durationText(offset_window) : undefined,
      offset_to: offset_to_grain ? grainOf(offset_to_grain) : undefined,
    };
    // MetricFlow drops the periods that an offset reaches back to from before a query's range, if the input accumulates.
    if (shift.offset && this.#used(metric).metric.period_value)
      cannot(
        `It offsets the cumulative metric ${name}, for which dbt leaves out a range's first periods and sqlmoat does not.`,
      );
    const isShifted = Boolean(shift.offset ?? shift.offset_to);
    const rows = this.#used(metric).rows.map((it) => ({ ...it, spansTime: it.spansTime || isShifted }));
    if (shift.offset_to && rows.some(({ time }) => isFine(time)))
      cannot(
        `It takes the first ${rows.find(({ time }) => isFine(time))?.time?.type_params?.time_granularity} of a period, and sqlmoat takes the first day.`,
      );
    const [filter, ...others] = new Set(rows.map((it) => this.#filters.translate([...own, ...outer], it)));
    if (others.length > 0) cannot(`It filters ${name}, whose tables each reach the filter's columns in their own way.`);
    return { input: { metric: metric.name, filter, ...shift }, rows };
  }

  #used(metric: Metric): Translated {
    try {
      return this.#translated(metric);
    } catch (error) {
      if (!(error instanceof CannotImport) || this.#underWay.has(metric)) throw error;
      return cannot(`It uses ${metric.name}, which is left out.`);
    }
  }

  #plain(name: string): PlainMetric {
    const {
      metric,
      rows: [rows],
    } = this.#used(this.#find(name));
    const { table, sql, filter, window, to_date, snapshot, fill = 'none' } = metric;
    // In a subquery, a name means neither a related table nor the metric's time.
    const isLocal = (text: string): boolean =>
      this.target
        .parse(text)
        .columns()
        .every((column) => column.name.length === 1 && dottedName(column) !== 'time');
    if (!table || !rows || window || to_date || snapshot || fill !== 'none' || ![sql, filter ?? sql].every(isLocal))
      return cannot(`Its filter tests the metric ${name}, which is more than an aggregate of one table.`);
    return { model: rows.model, sql, filter };
  }
}

function durationText(written: string): string {
  const [, count, unit = written] = /^(\d+)\s+(\w+?)s?$/.exec(written) ?? [];
  const text = `${count} ${grainOf(unit)}${count === '1' ? '' : 's'}`;
  return durationOf(text) ? text : cannot(`Its length of time, ${written}, is out of range.`);
}
