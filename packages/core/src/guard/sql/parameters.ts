/**
 * A `?` takes the next value, and a name the next one when it first appears. So repeating a placeholder earlier in the
 * text changes which value each takes. While the text is edited, each is held by a mark that says where it came from.
 */
import type { Dialect } from '../dialects/dialect.js';
import { type Edit, splice } from './edits.js';
import { placeholdersOf } from './placeholders.js';
import type { Parsed } from './reader.js';
import type { Span } from './tree.js';

/** The lexer refuses NUL, and no literal that the rewrite writes has one. */
const MARK = /\0(\d+)\0/g;

/** Edits that put a mark in the place of each placeholder whose order matters. */
export function parameterEdits({ tokens }: Parsed, { lexerRules }: Dialect): Edit[] {
  if (!tokens.some(({ type }) => type === 'parameter')) return [];
  const { style, slots } = placeholdersOf(tokens, lexerRules);
  return tokens.flatMap(({ start, end }, at) =>
    style !== 'numbered' && slots.has(start) ? { start, end, text: `\0${at}\0` } : [],
  );
}

/** A stretch of the caller's text, with its placeholders marked. */
export function markParameters(parsed: Parsed, dialect: Dialect, { start, end }: Span): string {
  const text = parsed.text.slice(start, end);
  const inside = /[?:@$]/.test(text)
    ? parameterEdits(parsed, dialect).filter((edit) => edit.start >= start && edit.end <= end)
    : [];
  return splice(
    text,
    inside.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
  );
}

/** The text with its placeholders back, and the order in which it takes the `count` values. */
export function unmarkParameters(
  marked: string,
  { tokens }: Parsed,
  { lexerRules }: Dialect,
  count: number,
): { readonly sql: string; readonly paramOrder?: readonly number[] } {
  if (!marked.includes('\0')) return { sql: marked };
  const { style, slots } = placeholdersOf(tokens, lexerRules);
  const taken: number[] = [];
  const sql = marked.replace(MARK, (_, at: string) => {
    const { start = -1, text = '' } = tokens[Number(at)] ?? {};
    taken.push(slots.get(start) ?? -1);
    return text;
  });
  // With too many or too few values, the engine is left to say so.
  if (new Set(slots.values()).size !== count) return { sql };
  return { sql, paramOrder: style === 'named' ? [...new Set(taken)] : taken };
}
