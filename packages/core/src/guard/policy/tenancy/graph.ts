import type { CatalogTable } from '../../model/catalog.js';
import { append } from '../table-index.js';
import type { TenantKey } from '../ties.js';

/** The first key of a shortest way to an anchor, and how many keys that way has. */
interface Way {
  readonly key?: TenantKey;
  readonly length: number;
}

/**
 * The keys that lead, at any depth, to an _anchor_: a table whose own columns say which tenant a row belongs to. An
 * anchor's own keys are of no account.
 */
export class KeyGraph {
  readonly #keys = new Map<CatalogTable, TenantKey[]>();
  readonly #ways: ReadonlyMap<CatalogTable, Way>;
  readonly #above = new Map<CatalogTable, ReadonlySet<CatalogTable>>();

  constructor(
    /** Each anchor's tenant columns. */
    readonly anchors: ReadonlyMap<CatalogTable, readonly string[]>,
    keys: readonly TenantKey[],
  ) {
    this.#ways = shortestWays(anchors.keys(), keys);
    for (const key of keys) if (!anchors.has(key.from) && this.#ways.has(key.to)) append(this.#keys, key.from, key);
  }

  /** The keys of a table that lead to an anchor. */
  keysOf(table: CatalogTable): readonly TenantKey[] {
    return this.#keys.get(table) ?? [];
  }

  /** A shortest way from a table to an anchor. */
  pathOf(table: CatalogTable): TenantKey[] {
    const path: TenantKey[] = [];
    for (let key = this.#ways.get(table)?.key; key; key = this.#ways.get(key.to)?.key) path.push(key);
    return path;
  }

  /** Whether a key is part of a cycle. */
  leadsBack({ from, to }: TenantKey): boolean {
    let above = this.#above.get(to);
    if (!above) {
      const reached = new Set([to]);
      // A set's iterator also visits what is added on the way.
      for (const table of reached) for (const key of this.keysOf(table)) reached.add(key.to);
      above = reached;
      this.#above.set(to, above);
    }
    return above.has(from);
  }
}

/** A breadth-first search from the anchors, against the direction of the keys. */
function shortestWays(anchors: Iterable<CatalogTable>, keys: readonly TenantKey[]): Map<CatalogTable, Way> {
  const incoming = new Map<CatalogTable, TenantKey[]>();
  for (const key of keys) append(incoming, key.to, key);
  const ways = new Map<CatalogTable, Way>([...anchors].map((table) => [table, { length: 0 }]));
  for (const [table, { length }] of ways) {
    for (const key of incoming.get(table) ?? [])
      if (!ways.has(key.from)) ways.set(key.from, { key, length: length + 1 });
  }
  return ways;
}
