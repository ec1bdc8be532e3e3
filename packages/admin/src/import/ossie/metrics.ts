/** Translates Ossie's metrics, each of which is one SQL expression over the fields of any datasets. */
import type { MetricConfig } from '@sqlmoat/core';
import { type ColumnRef, columnsNamed } from '@sqlmoat/core/guard';
import { valueAt } from '../../staging/data.js';
import { dottedName, type Edit, type Fragment, nameSpan } from '../fragment.js';
import { named } from '../items.js';
import type { Translation } from '../model.js';
import { CannotImport, cannot, onlyKnownKeys } from '../omissions.js';
import type { Target } from '../target.js';
import type { Datasets } from './datasets.js';
import { sqlOf } from './expressions.js';
import { type Dataset, type Field, type Metric, REMARKS } from './shapes.js';

/** A metric of a model, or of one of its datasets. */
export interface Scoped {
  /** Its name in the config. */
  readonly name: string;
  readonly metric: Metric;
  readonly dataset?: Dataset;
}

/** A name inside an aggregate. */
interface Operand {
  readonly reference: ColumnRef;
  readonly dataset: Dataset;
  readonly field?: Field;
}

/** Translates the metrics of one model. */
export class Metrics {
  constructor(
    private readonly all: readonly Scoped[],
    private readonly datasets: Datasets,
    private readonly target: Target,
  ) {}

  /**
   * A metric and any parts that it needs, by name. `SUM(sales.amount) / COUNT(stores.id)` becomes a formula over two
   * parts, so that no join can repeat a store for each of its sales.
   */
  translate({ name, metric, dataset: scope }: Scoped): Map<string, Translation> {
    onlyKnownKeys(metric, [...REMARKS, 'expression']);
    const fragment = this.target.parse(sqlOf(metric.expression, this.target));
    const calls = fragment.aggregateSpans();
    if (calls.some(({ start }, at) => start < (calls[at - 1]?.end ?? 0))) cannot('It has an aggregate inside another.');
    const inside = new Set(calls.flatMap((span) => fragment.columns(span)));
    const used = fragment
      .columns()
      .flatMap((column) => (inside.has(column) ? [] : this.#metricNamed(column, fragment)));
    if (calls.length + used.length === 0) cannot('It aggregates nothing.');

    const read = calls.map((span) => ({
      span,
      operands: fragment.columns(span).flatMap((column) => this.#operand(column, fragment, scope)),
    }));
    const mentioned = new Set(read.flatMap(({ operands }) => operands.map(({ dataset }) => dataset)));
    const parts = read.map(({ span, operands }) => {
      const dataset = scope ?? this.#grainOf(operands, mentioned);
      return { span, dataset, edits: operands.map((operand) => this.#edit(operand, dataset)) };
    });

    const synonyms = [valueAt(metric.ai_context, ['synonyms'])]
      .flat()
      .flatMap((word) => (typeof word === 'string' && word.trim()) || []);
    const remarks = {
      description: metric.description?.trim() || undefined,
      synonyms: synonyms.length > 0 ? synonyms : undefined,
    };
    const [first] = parts;
    if (first && used.length === 0 && parts.every(({ dataset }) => dataset === first.dataset)) {
      const sql = fragment.write(parts.flatMap(({ edits }) => edits));
      return new Map([[name, { metric: { ...this.#aggregate(first.dataset, sql), ...remarks }, uses: [] }]]);
    }
    const translations = new Map<string, Translation>();
    const edits = parts.map(({ span, dataset, edits: inner }, index): Edit => {
      const part = `${name}_part_${index + 1}`;
      const aggregate = { ...this.#aggregate(dataset, fragment.write(inner, span)), description: `A part of ${name}.` };
      translations.set(part, { metric: aggregate, uses: [], isPart: true });
      return { ...span, text: this.target.spell(part) };
    });
    const uses = [...translations.keys(), ...used.map((it) => it.name)];
    return translations.set(name, { metric: { sql: fragment.write([...edits, ...used]), ...remarks }, uses });
  }

  #metricNamed(column: ColumnRef, fragment: Fragment): (Edit & { readonly name: string })[] {
    const written = dottedName(column);
    const found = this.all.find(
      ({ metric, dataset }) =>
        `${dataset ? `${dataset.name}.` : ''}${metric.name}`.toLowerCase() === written.toLowerCase(),
    );
    if (found) return [{ ...nameSpan(column), text: this.target.spell(found.name), name: found.name }];
    return fragment.mayBeKeyword(column) ? [] : cannot(`It names ${written} outside any aggregate.`);
  }

  #operand(reference: ColumnRef, fragment: Fragment, scope: Dataset | undefined): Operand[] {
    const [name = '', qualifier, more] = reference.name.map(({ text }) => text).reverse();
    if (qualifier !== undefined) {
      const dataset = more === undefined ? named(this.datasets.all, qualifier) : undefined;
      if (!dataset) return cannot(`It names ${dottedName(reference)}, which is in none of the model's datasets.`);
      return [{ reference, dataset, field: named(dataset.fields, name) }];
    }
    // In a dataset's own metric, a bare name is a column of its table, even if a field has that name too.
    if (scope && columnsNamed(this.datasets.tableOf(scope), name).length > 0) return [{ reference, dataset: scope }];
    const candidates = scope ? [scope] : this.datasets.all;
    const [dataset, other] = candidates.filter(({ fields }) => named(fields, name));
    if (dataset && !other) return [{ reference, dataset, field: named(dataset.fields, name) }];
    if (!dataset && fragment.mayBeKeyword(reference)) return [];
    const [only] = candidates;
    return only && candidates.length === 1
      ? [{ reference, dataset: only }]
      : cannot(`It does not say which dataset ${name} is in.`);
  }

  /** The dataset whose rows an aggregate runs over: the one from which all its operands are reached. */
  #grainOf(operands: readonly Operand[], mentioned: ReadonlySet<Dataset>): Dataset {
    const own = new Set(operands.map(({ dataset }) => dataset));
    if (own.size === 0) {
      const [only, other] = mentioned.size > 0 ? mentioned : this.datasets.all;
      return only && !other ? only : cannot('It does not say which dataset it counts.');
    }
    const [only, other] = [...own].filter((from) => [...own].every((to) => this.datasets.reaches(from, to)));
    return only && !other
      ? only
      : cannot('One of its aggregates mixes datasets, none of which leads to all the others.');
  }

  #edit({ reference, dataset, field }: Operand, grain: Dataset): Edit {
    const { target, datasets } = this;
    const sql = field ? sqlOf(field.expression, target) : target.spell(reference.name.at(-1)?.text ?? '');
    if (!datasets.reaches(grain, dataset)) cannot(`It names ${dataset.name}, which ${grain.name} does not lead to.`);
    return {
      ...nameSpan(reference),
      text: target.rowSql(sql, datasets.tableOf(dataset), datasets.route(grain, dataset), dataset.name),
    };
  }

  #aggregate(dataset: Dataset, sql: string): MetricConfig {
    return { table: this.target.label(this.datasets.tableOf(dataset)), sql, time: this.#timeOf(dataset) };
  }

  /** Ossie gives a metric no time of its own. Where a dataset has just one date on its time axis, there is no doubt. */
  #timeOf(dataset: Dataset): string | undefined {
    const isDate = (type: string | null | undefined): boolean => /^(date|timestamp)/i.test(type ?? '');
    const onAxis = dataset.fields.filter(({ dimension, datatype }) => dimension?.is_time ?? isDate(datatype));
    const [only, other] = onAxis.filter(({ datatype }) => !datatype || isDate(datatype));
    try {
      const place = only && !other ? this.datasets.placeOf(dataset, only) : undefined;
      return place && (isDate(only?.datatype) || isDate(place.column.type)) ? this.target.columnSql(place) : undefined;
    } catch (error) {
      if (error instanceof CannotImport) return undefined;
      throw error;
    }
  }
}
