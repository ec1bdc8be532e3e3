/** A column's `keys` rule: what it shows, how two compare, and whether an engine can apply it. */
import type { Dialect } from '../dialects/dialect.js';
import type { CatalogColumn } from '../model/catalog.js';
import { isWithin, type JsonPath, keysOfPath, pathText } from '../model/json-paths.js';
import type { ColumnRule } from '../model/rules.js';

type Keys = NonNullable<ColumnRule['keys']>;

/** The paths that a rule shows, in its own order. */
export function shownPaths(rule: Keys): JsonPath[] {
  return Object.entries(rule).flatMap(([path, { hidden, mask }]) => {
    const keys = keysOfPath(path);
    return keys && !hidden ? { keys, ...(mask && { mask }) } : [];
  });
}

/** Whether a rule shows nothing that another withholds. */
export function showsNoMore(rule: Keys, other: Keys): boolean {
  const allowed = shownPaths(other);
  return shownPaths(rule).every((path) => allowed.some((each) => covers(each, path)));
}

/** The rule that shows only what two both do. With `contact` open in one and `contact.email` in the other, the latter. */
export function commonKeys(first: Keys, second: Keys): Keys {
  const others = shownPaths(second);
  const common = shownPaths(first).flatMap((one) =>
    others.flatMap((other): JsonPath | [] => {
      if (covers(other, one)) return one;
      if (covers(one, other)) return other;
      return isSamePlace(one, other) ? { keys: one.keys, mask: 'redact' } : [];
    }),
  );
  return Object.fromEntries(common.map(({ keys, mask }) => [pathText(keys), mask ? { mask } : {}]));
}

/** A rule as the config would have it. */
export function keysText(rule: Keys): string {
  const entries = shownPaths(rule).map(({ keys, mask }) => {
    const path = pathText(keys);
    return `${/^[\w.]+$/.test(path) ? path : JSON.stringify(path)}: ${mask ? `{ mask: ${mask} }` : '{}'}`;
  });
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** Why a column cannot be rebuilt from some paths, in words that follow "because". */
export function obstacleToKeys(
  column: CatalogColumn,
  paths: readonly JsonPath[],
  { json }: Dialect,
): string | undefined {
  if (!json) return 'keys cannot be applied on this engine';
  if (!json.types.test(column.baseType ?? column.type)) return `it has keys, and its type ${column.type} is not JSON`;
  const lost = paths.flatMap(({ keys }) => keys).find((key) => json.unreachableKeys?.test(key));
  return lost && `this engine cannot look up the key ${JSON.stringify(lost)}`;
}

/** Whether whoever reads `wide` can tell all that `narrow` shows. */
function covers(wide: JsonPath, narrow: JsonPath): boolean {
  if (!wide.mask) return isWithin(narrow.keys, wide.keys);
  return isSamePlace(wide, narrow) && (narrow.mask === wide.mask || narrow.mask === 'redact');
}

function isSamePlace(one: JsonPath, other: JsonPath): boolean {
  return one.keys.length === other.keys.length && isWithin(one.keys, other.keys);
}
