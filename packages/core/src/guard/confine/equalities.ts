import type { Read, Value } from '../appraise/value.js';
import type { Field } from '../resolve/resolution.js';
import type { Subject } from './subject.js';

/** A stored column, or a column of a subquery. */
export type Origin = Read | Field;

/** The columns that a query's joins equate. An engine carries a condition on one of them over to the others. */
export class Equalities {
  /** Each set of values that one join equates. */
  readonly joins: readonly (readonly Value[])[];
  readonly #classes: Map<Origin, Set<Origin>> = new Map();

  constructor(subject: Subject) {
    const { layout, appraiser, query } = subject;
    this.joins = [
      ...layout.conditions.flatMap((condition) => subject.joinOf(condition) ?? []),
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
  classOf(origins: Iterable<Origin>): Set<Origin> {
    const classes = new Set([...origins].map((origin) => this.#classes.get(origin) ?? new Set([origin])));
    return new Set([...classes].flatMap((members) => [...members]));
  }

  /** The stored columns that are equated with one that a value draws on, other than by being that column. */
  partnersOf({ origins }: Value): Read[] {
    return [...this.classOf(origins)].filter((origin): origin is Read => 'use' in origin && !origins.has(origin));
  }
}
