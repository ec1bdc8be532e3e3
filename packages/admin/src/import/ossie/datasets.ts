/** The datasets of one Ossie model, and the relationships between them. */
import type { CatalogTable } from '@sqlmoat/core/driver';
import { named } from '../items.js';
import type { DeclaredJoin, Join, Place } from '../model.js';
import { cannot, type Omissions, onlyKnownKeys } from '../omissions.js';
import { columnOf, relationOf, type Tables } from '../tables.js';
import type { Target } from '../target.js';
import { sqlOf } from './expressions.js';
import { type Dataset, type Field, REMARKS, type Relationship } from './shapes.js';

/** A model's datasets, as a graph. */
export class Datasets {
  constructor(
    readonly all: readonly Dataset[],
    private readonly relationships: readonly Relationship[],
    private readonly tables: Tables,
    private readonly target: Target,
  ) {}

  tableOf(dataset: Dataset): CatalogTable {
    onlyKnownKeys(dataset, [...REMARKS, 'source', 'primary_key', 'unique_keys', 'fields', 'metrics']);
    return this.tables.find(relationOf(dataset.source));
  }

  /** The column that a field is, unless it is computed. */
  placeOf(dataset: Dataset, field: Field): Place | undefined {
    const table = this.tableOf(dataset);
    const column = this.target.plainColumn(sqlOf(field.expression, this.target), table, dataset.name);
    return column && { table, column };
  }

  joins(omissions: Omissions): DeclaredJoin[] {
    return this.relationships.flatMap((it) => omissions.attempt('relationship', it.name, () => this.#join(it)) ?? []);
  }

  /** Whether relationships lead from each row of one dataset to a row of another. */
  reaches(from: Dataset, to: Dataset): boolean {
    return this.#reached(from).has(to);
  }

  /** The one way from a dataset to another that it reaches. */
  route(from: Dataset, to: Dataset, passed: readonly Dataset[] = []): Join[] {
    if (from === to) return [];
    const [only, other] = this.#from(from).filter(
      ({ end }) => !passed.includes(end) && end !== from && this.reaches(end, to),
    );
    if (!only || other) return cannot(`There is more than one way from ${from.name} to ${to.name}.`);
    return [this.#join(only.relationship), ...this.route(only.end, to, [...passed, from])];
  }

  #reached(start: Dataset): Set<Dataset> {
    const reached = new Set([start]);
    for (const dataset of reached) for (const { end } of this.#from(dataset)) reached.add(end);
    return reached;
  }

  #from(dataset: Dataset): { relationship: Relationship; end: Dataset }[] {
    return this.relationships.flatMap((relationship) => {
      const end = named([dataset], relationship.from) && named(this.all, relationship.to);
      return end ? [{ relationship, end }] : [];
    });
  }

  #join(relationship: Relationship): DeclaredJoin {
    onlyKnownKeys(relationship, [...REMARKS, 'from', 'to', 'from_columns', 'to_columns']);
    const end = (name: string, [key, other]: readonly string[]): Place & { readonly isKey?: boolean } => {
      if (key === undefined || other !== undefined) return cannot('A relationship in the config joins on one column.');
      const dataset = named(this.all, name) ?? cannot(`The model has no dataset ${name}.`);
      const [table, field] = [this.tableOf(dataset), named(dataset.fields, key)];
      const place = field ? this.placeOf(dataset, field) : { table, column: columnOf(table, key) };
      if (!place) return cannot(`${name}.${key} is computed, and a relationship joins columns.`);
      const keys = [dataset.primary_key, ...dataset.unique_keys].filter((columns) => columns.length > 0);
      const isThis = (columns: readonly string[]): boolean =>
        [key, place.column.name].some((it) => it.toLowerCase() === columns.join().toLowerCase());
      const isPart = keys.some((columns) => columns.some((column) => isThis([column])));
      return { ...place, isKey: keys.some(isThis) || (isPart ? false : undefined) };
    };
    const [from, to] = [
      end(relationship.from, relationship.from_columns),
      end(relationship.to, relationship.to_columns),
    ];
    if (to.isKey === false) cannot(`It leads to only a part of the key of ${relationship.to}.`);
    return { from, to, cardinality: from.isKey ? 'one_to_one' : 'many_to_one' };
  }
}
