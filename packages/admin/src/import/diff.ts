import { isRecord, type Path, valueAt } from '../staging/data.js';
import { block } from '../staging/yaml/render.js';

/**
 * The keys that a config gains, as YAML with `+` before each new line and the sections above it for context. It is made
 * from the data, since a line of the file that is edited, or one beside it, may hold a password.
 */
export function diffOf(added: unknown, before: unknown, path: Path = []): string[] {
  const indent = '  '.repeat(path.length);
  return Object.entries(isRecord(added) ? added : {}).flatMap(([key, value]) => {
    const exists = valueAt(before, [...path, key]) != null;
    const [first = '', ...rest] = block(key, value);
    if (exists && isRecord(value))
      return [`  ${indent}${block(key, [{}])[0]}`, ...diffOf(value, before, [...path, key])];
    return [`${exists ? ' ' : '+'} ${indent}${first}`, ...rest.map((line) => `+ ${indent}${line}`)];
  });
}
