import type { Appraisal, ColumnRead } from '../appraise/appraisal.js';
import type { RowField } from '../resolve/resolution.js';
import type { QueryFacts } from './query-facts.js';

/** A stored column, or a column of a subquery. */
export type EquatedColumn = ColumnRead | RowField;

/** The columns that a query's joins equate. An engine carries a condition on one of them over to the others. */
export class Equalities {
  /** Each set of values that one join equates. */
  readonly joins: readonly (readonly Appraisal[])[];
  readonly #classes: Map<EquatedColumn, Set<EquatedColumn>> = new Map();

  constructor(facts: QueryFacts) {
    const { layout, appraiser, query } = facts;
    this.joins = [
      ...layout.conditions.flatMap((condition) => facts.joinOf(condition) ?? []),
      ...query.resolution.blocks.flatMap(({ usings }) =>
        usings.map((sides) => sides.map((side) => appraiser.columns.of(side))),
      ),
    ];
    for (const values of this.joins) {
      const members = this.classOf(values.flatMap(({ origins }) => [...origins]));
      for (const member of members) this.#classes.set(member, members);
    }
  }

  /** Some columns, and all that are equated with any of them. */
  classOf(origins: Iterable<EquatedColumn>): Set<EquatedColumn> {
    const classes = new Set([...origins].map((origin) => this.#classes.get(origin) ?? new Set([origin])));
    return new Set([...classes].flatMap((members) => [...members]));
  }

  /** The stored columns that are equated with one that a value draws on, other than by being that column. */
  partnersOf({ origins }: Appraisal): ColumnRead[] {
    return [...this.classOf(origins)].filter((origin): origin is ColumnRead => 'use' in origin && !origins.has(origin));
  }
}
