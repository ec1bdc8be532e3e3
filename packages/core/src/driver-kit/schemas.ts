import type { CatalogRequest } from '../guard/model/catalog.js';

/**
 * The schemas of a request as the server spells them, on engines where a session reaches one database: those that
 * bare names search (`own` if the request names none), and all that are to be described.
 */
export function chooseSchemas(
  request: CatalogRequest,
  existing: readonly string[],
  own: readonly string[],
): { searchPath: string[]; all: string[] } {
  const spell = (name: string): string => storedName(name, existing) ?? name;
  const asked = request.searchPath.map(({ schema }) => schema);
  const searchPath = (asked.length > 0 ? asked : own).map(spell);
  return { searchPath, all: [...new Set([...searchPath, ...request.others.map(({ schema }) => spell(schema))])] };
}

/** The engine's spelling of a name that the owner wrote: an exact match, or else one that ignores case. */
export function storedName(written: string, names: readonly string[]): string | undefined {
  return names.includes(written) ? written : names.find((name) => name.toLowerCase() === written.toLowerCase());
}

/** Groups items by a key, in their order. */
export function groupedBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
