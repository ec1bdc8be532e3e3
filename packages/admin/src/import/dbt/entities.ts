/** How dbt's semantic models join: by an entity that two of them name, and that is unique in the second. */
import { type CatalogTable, groupedBy } from '@sqlmoat/core/driver';
import { named } from '../items.js';
import type { DeclaredJoin, Join, Place } from '../model.js';
import { cannot, type Omissions } from '../omissions.js';
import type { Relation, Tables } from '../tables.js';
import type { Target } from '../target.js';
import type { Element, SemanticModel } from './shapes.js';

/** A dimension or an entity, and how a metric's rows reach it. */
export interface Found {
  readonly model: SemanticModel;
  readonly element: Element;
  readonly route: readonly Join[];
}

interface Hop {
  readonly from: SemanticModel;
  readonly to: SemanticModel;
  readonly entity: string;
}

/** The table that a semantic model is built on. */
export function relationOfModel({ node_relation: { database, schema_name, alias } }: SemanticModel): Relation {
  return { database, schema: schema_name, name: alias };
}

/** The semantic models of a manifest, as a graph. */
export class Entities {
  /** By entity: the models that a join on it may lead to. */
  readonly #holders: ReadonlyMap<string, readonly { readonly model: SemanticModel }[]>;

  constructor(
    readonly models: readonly SemanticModel[],
    private readonly tables: Tables,
    private readonly target: Target,
  ) {
    const keys = models.flatMap((model) =>
      model.entities.filter(({ type }) => type !== 'foreign').map((entity) => ({ model, entity })),
    );
    this.#holders = groupedBy(keys, ({ entity }) => entity.name.toLowerCase());
  }

  tableOf(model: SemanticModel): CatalogTable {
    return this.tables.find(relationOfModel(model));
  }

  /** The column that an element is, unless it is computed. */
  placeOf(model: SemanticModel, { expr, name }: Element): Place | undefined {
    const table = this.tableOf(model);
    const column = this.target.plainColumn(expr ?? this.target.spell(name), table);
    return column && { table, column };
  }

  /** Whether each row of a model has its own value of an entity. */
  isKey(model: SemanticModel, { name, type }: Element): boolean {
    return (type === 'primary' || type === 'unique') && !this.#partitionOf(model, name);
  }

  /** Every join that the models declare. One between two keys is given once. */
  joins(omissions: Omissions): DeclaredJoin[] {
    const order = new Map(this.models.map((model, index) => [model, index]));
    return this.models.flatMap((from) =>
      from.entities.flatMap((entity) =>
        this.#hops(from, entity.name).flatMap((hop) => {
          if (this.isKey(from, entity) && (order.get(hop.to) ?? 0) < (order.get(from) ?? 0)) return [];
          const join = omissions.attempt('relationship', `${from.name} to ${hop.to.name} on ${entity.name}`, () =>
            this.#join(hop),
          );
          if (!join || join.from.column === join.to.column) return [];
          return {
            ...join,
            cardinality: this.isKey(from, entity) ? ('one_to_one' as const) : ('many_to_one' as const),
          };
        }),
      ),
    );
  }

  /** What a name such as `listing__user__country` means from one model. As in MetricFlow, the fewest joins win. */
  find(start: SemanticModel, path: readonly string[], among: 'dimensions' | 'entities'): Found {
    const [links, name] = [path.slice(0, -1), path.at(-1) ?? ''];
    const [first = ''] = links;
    const isOwn =
      start.primary_entity?.toLowerCase() === first || (named(start.entities, first)?.type ?? 'foreign') !== 'foreign';
    const readings = [
      [links, ...(isOwn ? [links.slice(1)] : [])],
      // `user__country` is short for `listing__user__country`, where the model has no user of its own.
      links.length === 1 ? start.entities.map((entity) => [entity.name, first]) : [],
    ];
    for (const reading of readings) {
      const ends = reading
        .flatMap((steps) => this.#walks(start, steps))
        .flatMap((hops) => {
          const model = hops.at(-1)?.to ?? start;
          const element = named(model[among], name);
          return element ? [{ model, element, hops }] : [];
        });
      const [best, next] = ends.sort((one, other) => one.hops.length - other.hops.length);
      if (!best) continue;
      if (next?.hops.length === best.hops.length)
        cannot(`Its filter names ${path.join('__')}, which could mean two things.`);
      // Two models may be built on one table, and a join of its key to itself leads nowhere.
      const route = best.hops.map((hop) => this.#join(hop)).filter(({ from, to }) => from.column !== to.column);
      return { model: best.model, element: best.element, route };
    }
    return cannot(`Its filter names ${path.join('__')}, which ${start.name} does not reach.`);
  }

  #walks(from: SemanticModel, [entity, ...rest]: readonly string[]): Hop[][] {
    if (entity === undefined) return [[]];
    if (rest.length > 2) cannot('Its filter follows more joins than MetricFlow does.');
    return this.#hops(from, entity).flatMap((hop) => this.#walks(hop.to, rest).map((tail) => [hop, ...tail]));
  }

  #hops(from: SemanticModel, entity: string): Hop[] {
    const holders = named(from.entities, entity) ? (this.#holders.get(entity.toLowerCase()) ?? []) : [];
    return holders.filter(({ model }) => model !== from).map(({ model }) => ({ from, to: model, entity }));
  }

  /**
   * A partition that MetricFlow also compares when some model joins to this one. Such a table may hold a copy of each
   * user for each day, so a join on the user alone, from any table, would count its rows once for each copy.
   */
  #partitionOf(model: SemanticModel, entity: string): Element | undefined {
    const isShared = ({ name }: Element): boolean =>
      this.models.some(
        (other) => other !== model && named(other.entities, entity) && named(other.dimensions, name)?.is_partition,
      );
    return model.dimensions.find((dimension) => dimension.is_partition && isShared(dimension));
  }

  #join({ from, to, entity }: Hop): Join {
    const isVersioned =
      named(to.entities, entity)?.type === 'natural' || to.dimensions.some((it) => it.type_params?.validity_params);
    if (isVersioned)
      cannot(`${to.name} keeps several versions of each ${entity}, so a join to it also compares times.`);
    const partition = this.#partitionOf(to, entity);
    if (partition)
      cannot(`dbt joins to ${to.name} on ${partition.name} as well as ${entity}, and a relationship has one column.`);
    const end = (model: SemanticModel): Place => {
      const element = named(model.entities, entity);
      return (
        (element && this.placeOf(model, element)) ??
        cannot(`The entity ${entity} of ${model.name} is computed, and a relationship joins columns.`)
      );
    };
    return { from: end(from), to: end(to) };
  }
}
