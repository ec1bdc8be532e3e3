/**
 * Turns the graph of keys into tests that SQL can say. Every key of every row on the way is checked.
 *
 * Most keys become nested lookups, which indexes serve. A cycle would make those endless, and each diamond in the graph
 * doubles them. Such a key gets a _walk_ instead: a recursion that names each table on the way once for each key.
 */
import type { Writing } from '../../dialects/dialect.js';
import type { CatalogTable } from '../../model/catalog.js';
import type { TenantKey } from '../ties.js';
import type { KeyGraph } from './graph.js';
import { nullableColumns } from './keys.js';

/** A key that needs more nested lookups than this gets a walk. */
const MOST_NESTED = 64;

/** So does one that needs more in a row. Engines limit how deep subqueries may nest. */
const MOST_DEPTH = 24;

/** A walk starts from the tables that need no more lookups than this. */
const MOST_AT_START = 4;

/** In a tree, rows up to this many levels beneath a root are found without recursion. */
const SHALLOW_LEVELS = 3;

/** A table is unavailable if one of its walks has more keys than this, or its test more lookups in all. */
const MOST_WALKED = 128;
const MOST_IN_ALL = 512;

/** The test that a row of a table is the caller's. Each part that is not null must hold, and at least one must. */
export interface Ownership {
  readonly table: CatalogTable;
  /** Its columns that hold the tenant. */
  readonly columns: readonly string[];
  readonly lookups: readonly Lookup[];
  /** Keys that must be null as well. */
  readonly without?: readonly TenantKey[];
}

/** The test that a key refers to one of the caller's rows. */
export type Lookup = { readonly key: TenantKey } & ({ readonly parent: Ownership } | { readonly walk: Walk });

/** Some tables whose rows are found together, by recursion. */
export interface Walk {
  /** Each table, with the test of those of its keys that lead out of the walk. That test has no walk, and may be empty. */
  readonly starts: readonly Ownership[];
  /** The keys from one of the tables to another. */
  readonly keys: readonly TenantKey[];
  /** A test with no walk that passes some of the rows sought, and usually most. It spares the engine the recursion. */
  readonly shortcut?: Ownership;
}

/** Whether a test has any part. */
export function hasTest({ columns, lookups }: Ownership): boolean {
  return columns.length + lookups.length > 0;
}

/** The tests of a graph's tables. */
export class Ownerships {
  readonly #walks = new Map<CatalogTable, Walk>();

  constructor(
    private readonly graph: KeyGraph,
    private readonly writing: Writing,
  ) {}

  /** The test for a table that is an anchor or reaches one. Or else why it has none, in words that continue "…, because". */
  of(table: CatalogTable): Ownership | string {
    const { columns, keys } = this.#partsOf(table);
    const lookups = keys.map((key) => this.#nested(key, MOST_NESTED, true) ?? { key, walk: this.#walkTo(key.to) });
    const walks = walksIn(lookups);
    const { recursionInSubqueries, mostRecursiveSteps } = this.writing;
    // A walk is two recursions, each with a branch for each key, and they share the engine's allowance.
    const mostWalked = mostRecursiveSteps === undefined ? MOST_WALKED : Math.ceil(mostRecursiveSteps / 2);
    if (walks.length > 0 && !recursionInSubqueries) {
      const isCyclic = walks.some((walk) => walk.keys.some((key) => this.graph.leadsBack(key)));
      const shape = isCyclic
        ? 'round a cycle'
        : `through more than ${MOST_DEPTH} tables in a row or ${MOST_NESTED} in all`;
      return `its keys lead to its tenant ${shape}, and this engine has no recursive subquery with which to follow them`;
    }
    if (walks.some((walk) => walk.keys.length > mostWalked) || sizeOf(lookups) > MOST_IN_ALL) {
      return 'too many keys lie between it and its tenant to check them all';
    }
    return { table, columns, lookups };
  }

  /** A key that refers to the tenant column itself, as `owner_org → tenants.id` does, is a tenant column too. */
  #partsOf(table: CatalogTable): { readonly columns: string[]; readonly keys: TenantKey[] } {
    const { anchors } = this.graph;
    const isCopy = ({ to, referencedColumns }: TenantKey): boolean =>
      referencedColumns.length === 1 && anchors.get(to)?.length === 1 && anchors.get(to)?.[0] === referencedColumns[0];
    const keys = this.graph.keysOf(table);
    const copies = keys.filter(isCopy).flatMap(({ columns }) => columns);
    return {
      columns: [...new Set([...(anchors.get(table) ?? []), ...copies])],
      keys: keys.filter((key) => !isCopy(key)),
    };
  }

  /** A key as nested lookups, with a walk wherever they meet a cycle. Gives up as soon as it passes a limit. */
  #nested(first: TenantKey, budget: number, mayWalk: boolean): Lookup | undefined {
    let spent = 0;
    const visit = (key: TenantKey, depth: number): Lookup | undefined => {
      if (this.graph.leadsBack(key)) {
        if (!mayWalk) return undefined;
        const lookup = { key, walk: this.#walkTo(key.to) };
        spent += sizeOf([lookup]);
        return spent > budget ? undefined : lookup;
      }
      if (++spent > budget || depth > MOST_DEPTH) return undefined;
      const { columns, keys } = this.#partsOf(key.to);
      const lookups: Lookup[] = [];
      for (const onward of keys) {
        const lookup = visit(onward, depth + 1);
        if (!lookup) return undefined;
        lookups.push(lookup);
      }
      return { key, parent: { table: key.to, columns, lookups } };
    };
    return visit(first, 1);
  }

  /** The walk that finds the caller's rows of a table. */
  #walkTo(target: CatalogTable): Walk {
    const known = this.#walks.get(target);
    if (known) return known;
    const starts: Ownership[] = [];
    const walked: TenantKey[] = [];
    const tables = new Set([target]);
    // A set's iterator also visits what is added on the way.
    for (const table of tables) {
      const { columns, keys } = this.#partsOf(table);
      const lookups: Lookup[] = [];
      for (const key of keys) {
        const lookup = this.#nested(key, MOST_AT_START, false);
        if (lookup) lookups.push(lookup);
        else {
          walked.push(key);
          tables.add(key.to);
        }
      }
      starts.push({ table, columns, lookups });
    }
    const walk = { starts, keys: walked, shortcut: starts[0] && shortcutOf(starts[0], walked) };
    this.#walks.set(target, walk);
    return walk;
  }
}

/** The test for a table's rows that need no key of a walk. In a tree, it also passes the first levels beneath those. */
function shortcutOf(start: Ownership, walked: readonly TenantKey[]): Ownership | undefined {
  const without = walked.filter(({ from }) => from === start.table);
  if (!hasTest(start) || without.some((key) => nullableColumns(key).length === 0)) return undefined;
  let test: Ownership = { ...start, without };
  const [key, second] = without;
  if (key?.to !== start.table || second) return test;
  for (let level = 1; level < SHALLOW_LEVELS; level++) {
    test = { ...start, lookups: [...start.lookups, { key, parent: test }] };
  }
  return test;
}

function walksIn(lookups: readonly Lookup[]): Walk[] {
  return lookups.flatMap((lookup) => ('walk' in lookup ? lookup.walk : walksIn(lookup.parent.lookups)));
}

/** How many tables the lookups read, give or take. A walk follows its keys twice. */
function sizeOf(lookups: readonly Lookup[]): number {
  const sizes = lookups.map((lookup) =>
    'walk' in lookup
      ? 1 + 2 * lookup.walk.keys.length + sizeOf(lookup.walk.starts.flatMap((start) => start.lookups))
      : 1 + sizeOf(lookup.parent.lookups),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}
