/** The parts of an Apache Ossie model that an import reads. */
import * as z from 'zod/mini';
import { listOf } from '../items.js';

const name = z.string().check(z.minLength(1));
const words = z.nullish(z.string());
const sql = z.pipe(z.union([z.string(), z.number()]), z.transform(String));

/** What any item may say of itself. */
export interface Described {
  readonly name: string;
  readonly description?: string | null;
  readonly ai_context?: unknown;
}

const describedKeys = { name, description: words, ai_context: z.optional(z.unknown()) };

/** The keys that any item may have, none of which changes a value. */
export const REMARKS: readonly string[] = [...Object.keys(describedKeys), 'label', 'datatype', 'custom_extensions'];

/** SQL in several dialects. Later drafts of the format put the portable one under `sql`. */
export interface Expression {
  readonly sql?: string | null;
  readonly dialects: readonly { readonly dialect: string; readonly expression: string }[];
}

const expression = z.object({
  sql: z.nullish(sql),
  dialects: listOf(z.object({ dialect: z.string(), expression: sql })),
});

/** A value of one row. */
export interface Field extends Described {
  readonly expression: Expression;
  readonly datatype?: string | null;
  readonly dimension?: { readonly is_time?: boolean | null } | null;
}

/** An aggregate, or a formula over some. */
export interface Metric extends Described {
  readonly expression: Expression;
}

/** The shape of a `Metric`. */
export const metric: z.ZodMiniType<Metric> = z.looseObject({ ...describedKeys, expression });

/** A table. */
export interface Dataset extends Described {
  readonly source: string;
  readonly primary_key: readonly string[];
  readonly unique_keys: readonly (readonly string[])[];
  readonly fields: readonly Field[];
  readonly metrics: readonly unknown[];
}

/** The shape of a `Dataset`. */
export const dataset: z.ZodMiniType<Dataset> = z.looseObject({
  ...describedKeys,
  source: name,
  primary_key: listOf(name),
  unique_keys: listOf(z.array(name)),
  fields: listOf(
    z.object({
      ...describedKeys,
      expression,
      datatype: words,
      dimension: z.nullish(z.object({ is_time: z.nullish(z.boolean()) })),
    }),
  ),
  metrics: listOf(z.unknown()),
});

/** A foreign key, from the many side. */
export interface Relationship {
  readonly name: string;
  readonly from: string;
  readonly to: string;
  readonly from_columns: readonly string[];
  readonly to_columns: readonly string[];
}

/** The shape of a `Relationship`. */
export const relationship: z.ZodMiniType<Relationship> = z.looseObject({
  name,
  from: name,
  to: name,
  from_columns: z.array(name),
  to_columns: z.array(name),
});

/** One model. Its items are checked one by one, so that a faulty one costs only itself. */
export interface SemanticModel extends Described {
  readonly datasets: readonly unknown[];
  readonly relationships: readonly unknown[];
  readonly metrics: readonly unknown[];
}

/** The shape of a `SemanticModel`. */
export const semanticModel: z.ZodMiniType<SemanticModel> = z.object({
  ...describedKeys,
  datasets: z.array(z.unknown()),
  relationships: listOf(z.unknown()),
  metrics: listOf(z.unknown()),
});
