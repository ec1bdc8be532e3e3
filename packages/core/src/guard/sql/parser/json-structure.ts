import { impliedName } from '../nodes.js';
import type { Cast, Expr } from '../tree.js';
import type { TokenCursor } from './cursor.js';

/** DuckDB's functions whose last argument is JSON with the name of a type at each leaf. */
export const TAKES_STRUCTURE = /^(from_json|json_transform)(_strict)?$/;
const LEAF = /^(\w+)(?: precision| with time zone)?(?:\(\d+(?:, ?\d+)?\))?(?:\[\d*\])*$/i;

/** The types that the argument just read names. A user's type, such as an enum, would show its members. */
export function typesInStructure(c: TokenCursor, argument: Expr | undefined): Cast {
  const isLast = c.peek(-2).key === ',' || c.peek(-2).key === '(';
  const text = isLast && argument?.kind === 'literal' && argument.type === 'string' ? argument.value : undefined;
  // With no backslash in the text, quotes pair up, and a string that no colon follows is a leaf.
  const leaves = [...(text ?? '').matchAll(/"([^"]*)"(\s*:)?/g)].filter(([, , colon]) => !colon);
  const names = leaves.flatMap(([, leaf = '']) => LEAF.exec(leaf)?.[1] ?? []);
  if (text === undefined || names.length < leaves.length)
    c.opaque.push('A JSON structure that is not a string of plain types');
  return { kind: 'cast', types: names.map((name) => [impliedName(name)]) };
}
