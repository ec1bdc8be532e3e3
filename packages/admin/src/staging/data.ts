/** The keys that lead to a value in a config. */
export type Path = readonly string[];

/** One difference from the config file. An entry that is added or removed whole has `{}` on one side. */
export interface Change {
  readonly path: Path;
  /** As the file has it, with no variable expanded. Undefined where the key is absent. */
  readonly from: unknown;
  readonly to: unknown;
}

/** The value at a path. Inherited properties do not count, so `constructor` is a name like any other. */
export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), data);
}

/** The keys of the section at a path. */
export function keysAt(data: unknown, path: Path): string[] {
  const section = valueAt(data, path);
  return isRecord(section) ? Object.keys(section) : [];
}

/** A copy of `data` with the changes made. Sections that YAML aliases shared are separate in it. */
export function withChanges(data: unknown, changes: readonly Change[]): unknown {
  const copy: Record<string, unknown> = JSON.parse(JSON.stringify(data));
  for (const { path, to } of changes) {
    let section = copy;
    for (const key of path.slice(0, -1)) {
      if (!isRecord(valueAt(section, [key]))) section[key] = {};
      section = section[key] as Record<string, unknown>;
    }
    const key = path.at(-1) ?? '';
    if (to === undefined) delete section[key];
    else section[key] = structuredClone(to);
  }
  return copy;
}

/** A path on one line. A name that could be misread is quoted. */
export function showPath(path: Path): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join('.');
}

/** A change on one line. */
export function showChange({ path, from, to }: Change): string {
  const isEntry = (value: unknown): boolean => isRecord(value) && Object.keys(value).length === 0;
  if (from === undefined && isEntry(to)) return `${showPath(path)}: added`;
  if (to === undefined && isEntry(from)) return `${showPath(path)}: removed`;
  return `${showPath(path)}: ${JSON.stringify(from) ?? '(not set)'} -> ${JSON.stringify(to) ?? '(not set)'}`;
}

/** Whether a piece of config data is a mapping. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether the second list has an item that the first lacks. */
export function adds(from: unknown, to: unknown): boolean {
  const known = new Set(from as readonly unknown[] | undefined);
  return ((to ?? []) as readonly unknown[]).some((item) => !known.has(item));
}
