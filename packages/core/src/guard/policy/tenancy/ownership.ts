/**
 * Unfolds the graph of keys into a tree of lookups, which is what SQL can say.
 *
 * A cycle would make that tree endless, and each diamond in the graph doubles it. So it is cut in two places: where a
 * table comes up a second time on one path, and at the depth where it would grow past `THOROUGH_LOOKUPS`. Beyond a cut,
 * only a table's deciding keys are followed. A row's own keys are always all checked, and no row has two tenants.
 */
import type { CatalogTable } from '../../model/catalog.js';
import type { TenantKey } from '../ties.js';
import { isRequired, type KeyGraph } from './graph.js';

/** Up to this many lookups, every key of every row on the way is checked. */
const THOROUGH_LOOKUPS = 32;

/** A table that needs more lookups than this even so is unavailable. */
export const MOST_LOOKUPS = 128;

/** The most keys on one path. Engines limit how deep subqueries may nest. */
export const MOST_DEPTH = 24;

/** The test that a row of a table is the caller's. Each part that is not null must hold, and at least one must. */
export interface Ownership {
  readonly table: CatalogTable;
  /** Its columns that hold the tenant. */
  readonly columns: readonly string[];
  readonly lookups: readonly Lookup[];
}

/** The test that a key refers to one of the caller's rows. */
export interface Lookup {
  readonly key: TenantKey;
  readonly parent: Ownership;
  /**
   * The key refers to its own table, in which a row need have no other key. So the row that it finds may itself be the
   * caller's only by this key, as a folder is whose root alone names a project.
   */
  readonly climbs: boolean;
}

/** A table's test. */
export interface Unfolded {
  readonly ownership: Ownership;
  /** Where the tree was cut for its size: how many keys away the nearest row is whose keys are not all checked. */
  readonly cutAt?: number;
}

/** The test for a table that is an anchor or reaches one. Nothing if it would pass the limits. */
export function ownershipOf(table: CatalogTable, graph: KeyGraph): Unfolded | undefined {
  const whole = unfold(table, graph, Number.POSITIVE_INFINITY, THOROUGH_LOOKUPS);
  if (whole) return whole;
  let best = unfold(table, graph, 1, MOST_LOOKUPS);
  while (best?.cutAt !== undefined) {
    const deeper = unfold(table, graph, best.cutAt + 1, THOROUGH_LOOKUPS);
    if (!deeper) break;
    best = deeper;
  }
  return best;
}

/** Follows every key down to a depth, and deciding keys from there on. Gives up as soon as it passes a limit. */
function unfold(root: CatalogTable, graph: KeyGraph, thoroughDepth: number, budget: number): Unfolded | undefined {
  let spent = 0;
  let cutAt: number | undefined;
  const visit = (table: CatalogTable, trail: readonly CatalogTable[], isRound: boolean): Ownership | undefined => {
    const hasTurned = isRound || trail.includes(table);
    const all = graph.keysOf(table);
    const deciding = graph.decidingKeysOf(table);
    const climbs = (key: TenantKey): boolean => key.to === table && !hasTurned && !deciding.some(isRequired);
    const keys = hasTurned || trail.length >= thoroughDepth ? [...deciding, ...all.filter(climbs)] : all;
    if (!hasTurned && keys.length < all.length) cutAt = Math.min(cutAt ?? trail.length, trail.length);
    const columns = [...(graph.anchors.get(table) ?? [])];
    const lookups: Lookup[] = [];
    for (const key of keys) {
      const copy = tenantCopy(key, graph);
      if (copy !== undefined) {
        if (!columns.includes(copy)) columns.push(copy);
        continue;
      }
      const before = spent;
      if (++spent > budget || trail.length >= MOST_DEPTH) return undefined;
      const parent = visit(key.to, [...trail, table], hasTurned);
      // The SQL of a climb has its parent's test twice.
      if (climbs(key)) spent += spent - before;
      if (!parent || spent > budget) return undefined;
      lookups.push({ key, parent, climbs: climbs(key) });
    }
    return { table, columns, lookups };
  };
  const ownership = visit(root, [], false);
  return ownership && { ownership, cutAt };
}

/** The column of a key that refers to the tenant column itself, as `owner_org → tenants.id` does. It needs no lookup. */
function tenantCopy({ to, columns, referencedColumns }: TenantKey, graph: KeyGraph): string | undefined {
  const [only, second] = graph.anchors.get(to) ?? [];
  return only === undefined || second !== undefined ? undefined : columns[referencedColumns.indexOf(only)];
}
