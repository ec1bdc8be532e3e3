/** The paths of a column's `keys` rule, such as `contact.email` or `labels."app.name"`. */

/** The most paths in one rule. Engines limit the arguments of a call, and each path is one. */
export const MAX_PATHS = 64;
/** The most keys in one path. Some engines compute each level twice. */
export const MAX_PATH_KEYS = 8;

/** The masks that an engine can apply alone. A pseudonym needs a key that never leaves Node. */
export const PATH_MASKS = ['redact', 'email', 'last4', 'year'] as const;

/** A place in a JSON document that callers may read. */
export interface JsonPath {
  /** The keys that lead to it, outermost first. */
  readonly keys: readonly string[];
  readonly mask?: (typeof PATH_MASKS)[number];
}

const KEY = /\s*(?:"((?:[^"]|"")+)"\s*|([^."\s][^.]*))(\.|$)/y;
/** What JSONPath would read as the root, a wildcard or an index. Taken for a key, it would silently match nothing. */
const JSONPATH = /^\$$|[*[]/;

/** The keys of a path, or nothing if it is not written as one. */
export function keysOfPath(path: string): string[] | undefined {
  if (/\p{Cc}/u.test(path) || !path.isWellFormed()) return undefined;
  const keys: string[] = [];
  KEY.lastIndex = 0;
  for (let match = KEY.exec(path); match; match = KEY.exec(path)) {
    const [, quoted, bare = '', separator] = match;
    if (JSONPATH.test(bare.trim())) return undefined;
    keys.push(quoted?.replaceAll('""', '"') ?? bare.trim());
    if (separator === '') return keys;
  }
  return undefined;
}

/** A path as the config spells it. */
export function pathText(keys: readonly string[]): string {
  const needsQuotes = (key: string): boolean => /^[\s"]|\s$|\./.test(key) || JSONPATH.test(key);
  return keys.map((key) => (needsQuotes(key) ? `"${key.replaceAll('"', '""')}"` : key)).join('.');
}

/** Whether a path is another, or leads into it. */
export function isWithin(inner: readonly string[], outer: readonly string[]): boolean {
  return outer.every((key, at) => inner[at] === key);
}

/** What is wrong with the paths of one rule, in words that follow its name. */
export function faultOfPaths(paths: readonly string[]): string | undefined {
  if (paths.length > MAX_PATHS)
    return `lists ${paths.length} paths, and the most is ${MAX_PATHS}. List a whole object in place of its keys`;
  const earlier = new Map<string, readonly string[]>();
  for (const path of paths) {
    const keys = keysOfPath(path);
    const shown = JSON.stringify(path);
    if (!keys)
      return `has ${shown}, which is not a path. Write keys with dots between them, as in contact.email. A path has no $, * or [0], and a key that holds a dot or one of those goes in double quotes`;
    if (keys.length > MAX_PATH_KEYS) return `has ${shown}, which is more than ${MAX_PATH_KEYS} keys deep`;
    for (const [other, otherKeys] of earlier) {
      if (isWithin(keys, otherKeys) || isWithin(otherKeys, keys))
        return `has ${JSON.stringify(other)} and ${shown}, which overlap. List either the whole object or paths inside it`;
    }
    earlier.set(path, keys);
  }
  return undefined;
}
