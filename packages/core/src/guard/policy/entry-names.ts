import { wildcard } from '../dialects/vocabulary.js';
import { ConfigError } from '../model/errors.js';
import type { Name } from '../sql/tree.js';

/** One part of a name in the config. */
export type EntryPart = Pick<Name, 'text' | 'quoted'>;

const PART = /\s*(?:"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|\[((?:[^\]]|\]\])+)\]|([^."`[\s][^.]*?))\s*(\.|$)/y;

/** Splits a dotted name from the config. A part needs quotes only if it holds a dot. */
export function splitEntry(entry: string): EntryPart[] {
  const parts: EntryPart[] = [];
  PART.lastIndex = 0;
  for (let match = PART.exec(entry); match; match = PART.exec(entry)) {
    const [, double, back, square, bare, separator] = match;
    const text =
      double?.replaceAll('""', '"') ?? back?.replaceAll('``', '`') ?? square?.replaceAll(']]', ']') ?? bare ?? '';
    parts.push({ text, quoted: bare === undefined });
    if (separator === '') return parts;
  }
  throw new ConfigError(
    `"${entry}" is not a valid name. Write it as table or schema.table, and quote a part that holds a dot.`,
  );
}

/** The texts of an entry's parts. */
export function entryTexts(entry: string): string[] {
  return splitEntry(entry).map((part) => part.text);
}

/** A test for one part of a pattern, in which `*` stands for any text and case is ignored. */
export function partMatcher(pattern: string): (name: string | undefined) => boolean {
  const regex = new RegExp(`^${wildcard(pattern)}$`, 'is');
  return (name) => name !== undefined && regex.test(name);
}

/** Those items with exactly this name or, failing that, with this name in another case. */
export function namedLike<T>(items: readonly T[], nameOf: (item: T) => string, name: string): T[] {
  const exact = items.filter((item) => nameOf(item) === name);
  return exact.length > 0 ? exact : items.filter((item) => nameOf(item).toLowerCase() === name.toLowerCase());
}
