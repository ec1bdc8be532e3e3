import { words } from '../../dialects/common.js';
import { operation } from '../nodes.js';
import type { Expr, Name, Star } from '../tree.js';
import type { TokenCursor } from './cursor.js';
import { parseExpr, parseOperand } from './expression.js';
import { atQuery } from './query.js';

const PATTERN_WORDS = words('like ilike glob');

/** A pattern, EXCLUDE, EXCEPT, REPLACE and RENAME after a star. */
export function parseStarModifiers(c: TokenCursor, star: Star): Star {
  if (!c.has('star-modifiers')) return star;
  const oneOrMore = <T>(item: () => T): T[] => (c.at('(') ? c.tuple(item) : [item()]);
  const pattern = (): Star['pattern'] => {
    const negated = c.accept('not');
    if (c.acceptAny(PATTERN_WORDS) || c.accept('similar', 'to')) return parseOperand(c);
    return negated ? c.fail() : undefined;
  };
  const early = pattern();
  const excludes = c.accept('exclude') || (c.at('except', '(') && !atQuery(c, 2) && c.accept('except'));
  const exclude = excludes ? oneOrMore(() => parsePath(c)) : star.exclude;
  const replace = c.accept('replace') ? oneOrMore(() => ({ expr: parseExpr(c), name: afterAs(c) })) : star.replace;
  const rename = c.accept('rename') ? oneOrMore(() => ({ from: c.name(), to: afterAs(c) })) : star.rename;
  return { ...star, exclude, replace, rename, pattern: early ?? pattern() };
}

/** The modifiers of a star that stands as a value. */
export function parseStarValue(c: TokenCursor, star: Star): Expr {
  const { pattern, ...rest } = parseStarModifiers(c, star);
  return pattern ? operation([rest, pattern]) : rest;
}

function parsePath(c: TokenCursor): Name[] {
  const path = [c.name()];
  while (c.accept('.')) path.push(c.label());
  return path;
}

function afterAs(c: TokenCursor): Name {
  c.expect('as');
  return c.label();
}
