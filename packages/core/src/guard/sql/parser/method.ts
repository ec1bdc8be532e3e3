import { words } from '../../dialects/common.js';
import type { Call } from '../tree.js';
import type { TokenCursor } from './cursor.js';

/** What an XPath may call. Others read a column by its name (`sql:column`), or a table or URL (`doc`). */
const PATH_WORDS = words(`and or if in return then else where text node count position last local-name contains concat
  string string-length substring lower-case upper-case number data not true false empty
  distinct-values sum avg min max`);
const CALLED = /([^\s()[\]/,=<>!|+*{}]+)\s*\(/g;

/** Marks a call whose last name is that of a pure built-in method. */
export function markMethod(c: TokenCursor, call: Call): Call {
  const { methods, pathMethods } = c.grammar;
  const last = call.name.at(-1);
  if (!methods || !last || last.quoted) return call;
  const word = last.text.toLowerCase();
  return methods.has(word) || (pathMethods?.has(word) && hasPlainPath(call)) ? { ...call, method: true } : call;
}

function hasPlainPath({ args: [path] }: Call): boolean {
  if (path?.kind !== 'literal' || path.value.length > 2_000 || /[\\#]|\P{ASCII}/u.test(path.value)) return false;
  return [...path.value.matchAll(CALLED)].every(([, word = '']) => PATH_WORDS.has(word));
}
