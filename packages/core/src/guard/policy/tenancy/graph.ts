import type { CatalogTable } from '../../model/catalog.js';
import { append } from '../table-index.js';
import type { TenantKey } from '../ties.js';
import { nullableColumns } from './keys.js';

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
  /** The ways that every row has, since none of their keys can be null. */
  readonly #sureWays: ReadonlyMap<CatalogTable, Way>;
  readonly #deciding = new Map<CatalogTable, readonly TenantKey[]>();

  constructor(
    /** Each anchor's tenant columns. */
    readonly anchors: ReadonlyMap<CatalogTable, readonly string[]>,
    keys: readonly TenantKey[],
  ) {
    this.#ways = shortestWays(anchors.keys(), keys);
    this.#sureWays = shortestWays(anchors.keys(), keys.filter(isRequired));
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

  /**
   * The fewest of a table's keys that tell whose each row is: one that cannot be null, or else all that do not lead
   * back round a cycle. Following only these always ends.
   */
  decidingKeysOf(table: CatalogTable): readonly TenantKey[] {
    let deciding = this.#deciding.get(table);
    if (!deciding) {
      const sure = this.#sureWays.get(table)?.key;
      const onward = sure ? [sure] : this.keysOf(table).filter((key) => !this.#turnsBack(key));
      const required = onward.find(isRequired);
      deciding = required ? [required] : onward;
      this.#deciding.set(table, deciding);
    }
    return deciding;
  }

  /** Every cycle has a key that comes no nearer to an anchor. */
  #turnsBack({ from, to }: TenantKey): boolean {
    if ((this.#ways.get(to)?.length ?? 0) < (this.#ways.get(from)?.length ?? 0)) return false;
    const reached = new Set([to]);
    // A set's iterator also visits what is added on the way.
    for (const table of reached) {
      if (table === from) return true;
      for (const key of this.keysOf(table)) reached.add(key.to);
    }
    return false;
  }
}

/** Whether every row has a key. */
export function isRequired(key: TenantKey): boolean {
  return nullableColumns(key).length === 0;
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
