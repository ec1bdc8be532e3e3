/** The additions that an import makes to one source, each of which has passed the judge of what widens access. */
import type { Config, SourceConfig } from '@sqlmoat/core';
import { rulesOf } from '@sqlmoat/core/config';
import type { Catalog } from '@sqlmoat/core/driver';
import type { Guard, Policy } from '@sqlmoat/core/guard';
import { type Change, type Path, valueAt, withChanges } from '../staging/data.js';
import { widening } from '../staging/widening.js';

/** A value for a key that a source does not have, or with `appends`, an item for the end of a list. */
export interface Addition {
  readonly path: Path;
  readonly value: unknown;
  readonly appends?: boolean;
}

/** A copy of a section with some additions, whose paths start at `root`. */
export function withAdditions<T>(data: T, additions: readonly Addition[], root: Path = []): T {
  const lists = new Map<string, unknown[]>();
  const changes = additions.map(({ path: inner, value, appends }): Change => {
    const path = [...root, ...inner];
    if (!appends) return { path, from: undefined, to: value };
    const list = lists.get(inner.join()) ?? [valueAt(data, path) ?? []].flat();
    lists.set(inner.join(), list);
    list.push(value);
    return { path, from: undefined, to: list };
  });
  return withChanges(data, changes) as T;
}

/** One source of a config, as additions are made to it. */
export class Amendment {
  readonly additions: Addition[] = [];
  #config: Config;

  constructor(
    config: Config,
    private readonly name: string,
    private readonly guard: Guard,
    private readonly catalog: Catalog,
  ) {
    this.#config = config;
  }

  get source(): SourceConfig {
    return this.#config.sources[this.name] ?? {};
  }

  /** The policy as it now stands, for a caller with these roles. */
  policy(roles?: readonly string[]): Policy {
    return this.guard.bind(rulesOf(this.source), this.catalog, roles);
  }

  /** Makes those additions that widen nothing. Gives each of the others, with how it might. */
  admit<T extends Addition>(proposed: readonly T[]): Map<T, string> {
    const refused = new Map<T, string>();
    if (proposed.length === 0) return refused;
    const before = this.#config;
    const policies = new Map([[this.name, { guard: this.guard, policy: this.policy() }]]);
    const judge = (some: readonly T[]): (string | undefined)[] => {
      const after = withAdditions(this.#config, some, ['sources', this.name]);
      const comparison = { before, after, written: before, policies };
      const verdicts = some.map((addition) =>
        this.#changesOf(addition, before, after)
          .map((change) => widening(change, comparison))
          .find(Boolean),
      );
      if (!verdicts.some(Boolean)) {
        this.#config = after;
        for (const addition of some) this.additions.push(addition);
      }
      return verdicts;
    };
    // Some verdicts are on the new config as a whole, and so fall on every addition. Those are then judged singly.
    const doubtful: T[] = [];
    for (let pending = proposed; pending.length > 0; ) {
      const verdicts = judge(pending);
      if (!verdicts.some(Boolean)) break;
      for (const [at, addition] of pending.entries()) if (verdicts[at]) doubtful.push(addition);
      pending = pending.filter((_, at) => !verdicts[at]);
    }
    for (const addition of doubtful) {
      const [verdict] = judge([addition]);
      if (verdict) refused.set(addition, verdict);
    }
    return refused;
  }

  /** An entry for a table or a column has a meaning of its own, so a new one is judged beside the key that it holds. */
  #changesOf({ path: inner }: Addition, before: Config, after: Config): Change[] {
    const path = ['sources', this.name, ...inner];
    const entries =
      inner[0] === 'tables' ? [path.slice(0, 4), path.slice(0, 6)].filter((entry) => entry.length < path.length) : [];
    return [
      ...entries
        .filter((entry) => valueAt(before, entry) === undefined)
        .map((entry) => ({ path: entry, from: undefined, to: {} })),
      { path, from: valueAt(before, path), to: valueAt(after, path) },
    ];
  }
}
