import { insert, splice } from '../sql/edits.js';
import type { Lexed } from '../sql/token.js';

/**
 * Writes `pg_catalog.` before each call of some functions. It goes by tokens, so `FROM t round(a)` would become a syntax
 * error, and `(x).round` would stay as it is. The result must be analysed again.
 */
export function qualifyCalls({ text, tokens }: Lexed, names: ReadonlySet<string>): string {
  const calls = tokens.filter((token, at) => {
    const name = token.type === 'quoted' ? token.text : token.key;
    return names.has(name) && tokens[at + 1]?.key === '(' && tokens[at - 1]?.key !== '.';
  });
  return splice(
    text,
    calls.map(({ start }) => insert(start, 'pg_catalog.')),
  );
}
