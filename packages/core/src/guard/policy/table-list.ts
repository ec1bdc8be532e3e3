import type { Naming } from '../dialects/dialect.js';
import { wildcard } from '../dialects/vocabulary.js';
import { fold } from '../resolve/names.js';
import type { TableRef } from '../sql/tree.js';
import { type EntryPart, splitEntry } from './entry-names.js';

/**
 * Whether a table is on a plain list of names and patterns, with no database to say what exists. The two must be
 * qualified alike, the dialect's default schema aside.
 */
export function isListed({ name, remote }: TableRef, list: readonly string[], naming: Naming): boolean {
  const ignoreCase = naming.folding === 'none' && !naming.caseSensitiveTables;
  const matches = (pattern: string, text: string): boolean =>
    new RegExp(`^${wildcard(pattern)}$`, ignoreCase ? 'is' : 's').test(text);
  const local = (parts: readonly EntryPart[]): readonly EntryPart[] =>
    parts.length === 2 && parts[0] && matches(naming.defaultSchema ?? '.', fold(parts[0], naming))
      ? parts.slice(1)
      : parts;
  const written = local(name).map((part) => fold(part, naming));
  const same = (part: EntryPart, text = ''): boolean => {
    // Nobody types mixed case for a name that the engine folds.
    const mixedCase = /[a-z]/.test(part.text) && /[A-Z]/.test(part.text);
    return matches(fold(part, naming), text) || (mixedCase && matches(part.text, text));
  };
  return (
    !remote &&
    list.some((entry) => {
      const parts = local(entry.trim() === '' ? [] : splitEntry(entry));
      return parts.length === written.length && parts.every((part, index) => same(part, written[index]));
    })
  );
}
