/**
 * The parts of dbt's semantic layer that an import reads. There are two forms. In the older, a metric names a measure of
 * a semantic model. In the newer, it has `metric_aggregation_params`. A manifest may hold both at once.
 */
import * as z from 'zod/mini';
import { listOf } from '../items.js';

const name = z.string().check(z.minLength(1));
const words = z.nullish(z.string());
const keyword = z.string().check(z.trim(), z.toLowerCase());
const flag = z.nullish(z.boolean());
/** YAML reads `expr: 1` as a number. */
const sql = z.nullish(z.pipe(z.union([z.string(), z.number(), z.boolean()]), z.transform(String)));

/** Where dbt keeps the labels that a project gives to something. */
export interface Labelled {
  readonly meta?: unknown;
  readonly tags?: unknown;
  readonly config?: unknown;
}

/** An entity or a dimension. */
export interface Element extends Labelled {
  readonly name: string;
  readonly type: string;
  readonly expr?: string | null;
  readonly description?: string | null;
  readonly is_partition?: boolean | null;
  readonly type_params?: { readonly time_granularity?: string | null; readonly validity_params?: unknown } | null;
}

const element: z.ZodMiniType<Element> = z.object({
  name,
  type: keyword,
  expr: sql,
  description: words,
  is_partition: flag,
  type_params: z.nullish(z.object({ time_granularity: z.nullish(keyword), validity_params: z.optional(z.unknown()) })),
  meta: z.optional(z.unknown()),
  config: z.optional(z.unknown()),
});

/** How rows become one value. */
export interface Aggregation {
  readonly agg: string;
  readonly expr?: string | null;
  readonly agg_time_dimension?: string | null;
  readonly agg_params?: {
    readonly percentile?: number | null;
    readonly use_discrete_percentile?: boolean | null;
    readonly use_approximate_percentile?: boolean | null;
  } | null;
  readonly non_additive_dimension?: {
    readonly name: string;
    readonly window_choice?: string | null;
    readonly window_groupings: readonly string[];
  } | null;
}

const aggregationKeys = {
  agg: keyword,
  expr: sql,
  agg_time_dimension: words,
  agg_params: z.nullish(
    z.object({ percentile: z.nullish(z.number()), use_discrete_percentile: flag, use_approximate_percentile: flag }),
  ),
  non_additive_dimension: z.nullish(
    z.object({ name, window_choice: z.nullish(keyword), window_groupings: listOf(name) }),
  ),
};

/** An aggregation with a name, in the older form. */
export interface Measure extends Aggregation {
  readonly name: string;
  readonly description?: string | null;
  readonly create_metric?: boolean | null;
}

/** One table, with its keys and its attributes. */
export interface SemanticModel {
  readonly name: string;
  readonly description?: string | null;
  readonly node_relation: {
    readonly alias: string;
    readonly schema_name?: string | null;
    readonly database?: string | null;
  };
  readonly defaults?: { readonly agg_time_dimension?: string | null } | null;
  readonly primary_entity?: string | null;
  readonly entities: readonly Element[];
  readonly dimensions: readonly Element[];
  readonly measures: readonly Measure[];
}

/** The shape of a `SemanticModel`. */
export const semanticModel: z.ZodMiniType<SemanticModel> = z.object({
  name,
  description: words,
  node_relation: z.object({ alias: name, schema_name: words, database: words }),
  defaults: z.nullish(z.object({ agg_time_dimension: words })),
  primary_entity: words,
  entities: listOf(element),
  dimensions: listOf(element),
  measures: listOf(z.object({ name, description: words, create_metric: flag, ...aggregationKeys })),
});

const condition = z.union([
  z.string(),
  z.pipe(
    z.object({ where_sql_template: z.string() }),
    z.transform((it) => it.where_sql_template),
  ),
]);
/** Jinja templates, all of which a row must meet. */
const filter = z.pipe(
  z.nullish(
    z.union([
      condition,
      z.array(condition),
      z.pipe(
        z.object({ where_filters: z.array(condition) }),
        z.transform((it) => it.where_filters),
      ),
    ]),
  ),
  z.transform((conditions) => [conditions ?? []].flat()),
);
const window = z.nullish(
  z.union([
    keyword,
    z.pipe(
      z.object({ count: z.int(), granularity: keyword }),
      z.transform((it) => `${it.count} ${it.granularity}`),
    ),
  ]),
);

/** What is done about periods and groups that have no rows. */
export interface Gaps {
  readonly join_to_timespine?: boolean | null;
  readonly fill_nulls_with?: number | null;
}

const gapKeys = { join_to_timespine: flag, fill_nulls_with: z.nullish(z.number()) };

/** A measure or a metric, as another metric uses it. */
export interface Input extends Gaps {
  readonly name: string;
  readonly filter: readonly string[];
  readonly alias?: string | null;
  readonly offset_window?: string | null;
  readonly offset_to_grain?: string | null;
}

const input: z.ZodMiniType<Input> = z.pipe(
  z.transform((value: unknown) => (typeof value === 'string' ? { name: value } : value)),
  z.object({ name, filter, alias: words, offset_window: window, offset_to_grain: z.nullish(keyword), ...gapKeys }),
);

/** How far back a cumulative metric reaches. */
export interface Reach {
  readonly window?: string | null;
  readonly grain_to_date?: string | null;
}

const reachKeys = { window, grain_to_date: z.nullish(keyword) };

/** The settings of each type of metric. */
export interface TypeParams extends Gaps, Reach {
  readonly measure?: Input | null;
  readonly metric_aggregation_params?: (Aggregation & { readonly semantic_model: string }) | null;
  readonly expr?: string | null;
  readonly numerator?: Input | null;
  readonly denominator?: Input | null;
  readonly metrics: readonly Input[];
  readonly cumulative_type_params?:
    | (Reach & { readonly period_agg?: string | null; readonly metric?: Input | null })
    | null;
  readonly is_private?: boolean | null;
}

const typeParamKeys = {
  measure: z.nullish(input),
  metric_aggregation_params: z.nullish(z.object({ semantic_model: name, ...aggregationKeys })),
  expr: sql,
  numerator: z.nullish(input),
  denominator: z.nullish(input),
  metrics: listOf(input),
  cumulative_type_params: z.nullish(
    z.object({ ...reachKeys, period_agg: z.nullish(keyword), metric: z.nullish(input) }),
  ),
  is_private: flag,
  ...reachKeys,
  ...gapKeys,
};

/** The keys that `type_params` may have. `input_measures` only repeats what the others say. */
export const TYPE_PARAMS: readonly string[] = [
  ...Object.keys(typeParamKeys),
  'input_measures',
  'conversion_type_params',
];

/** A metric of any type. */
export interface Metric {
  readonly name: string;
  readonly type: string;
  readonly description?: string | null;
  readonly label?: string | null;
  readonly filter: readonly string[];
  readonly type_params: TypeParams;
}

/** The shape of a `Metric`. */
export const metric: z.ZodMiniType<Metric> = z.object({
  name,
  type: keyword,
  description: words,
  label: words,
  filter,
  type_params: z.looseObject(typeParamKeys),
});
