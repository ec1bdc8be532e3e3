import type { LexerRules } from '../dialects/dialect.js';
import { hinted, notReadOnly, unparseable } from './refuse.js';
import { WRITE_WORDS } from './statements.js';

/** Whether a sticky pattern matches at `at`. It leaves `lastIndex` at the match's end. */
export function matchesAt(pattern: RegExp | undefined, sql: string, at: number): pattern is RegExp {
  if (!pattern) return false;
  pattern.lastIndex = at;
  return pattern.test(sql);
}

/** The end of the plain comment that starts at `start`, if one does. Comments that the engine obeys are refused. */
export function commentEnd(sql: string, start: number, lexerRules: LexerRules): number | undefined {
  if (matchesAt(lexerRules.hint, sql, start)) throw hinted();
  if (matchesAt(lexerRules.executableComment, sql, start)) {
    const inside = sql.slice(start, blockEnd(sql, start, false)).toLowerCase();
    if (inside.split(/[^a-z_]+/).some((word) => WRITE_WORDS.has(word)))
      throw notReadOnly('A write inside a comment', 'Remove the comment, which the engine would execute.');
    throw unparseable('The engine would execute a comment in this text. Remove the comment.');
  }
  if (sql.startsWith('/*', start)) return blockEnd(sql, start, lexerRules.nestedComments ?? false);
  if (matchesAt(lexerRules.lineComment, sql, start)) return lineEnd(sql, start, lexerRules);
  // Where -- needs a space to start a comment, blanking a comment just after it would supply one.
  if (matchesAt(DASHES_THEN_COMMENT, sql, start))
    throw unparseable(
      'Two minus signs before a comment could be read two ways.',
      'Remove the comment, or put a space between the signs.',
    );
  return undefined;
}

const DASHES_THEN_COMMENT = /--(?:\/\*|#|;|--\s)/y;
const REST_OF_LINE = /[^\r\n]*/y;
const BLANK_LINE_END = /[ \t\r]*(?:\n|$)/y;

function lineEnd(sql: string, start: number, lexerRules: LexerRules): number {
  matchesAt(REST_OF_LINE, sql, start);
  const end = REST_OF_LINE.lastIndex;
  if (lexerRules.returnEndsComment || matchesAt(BLANK_LINE_END, sql, end)) return end;
  throw unparseable(
    'A carriage return inside a line comment could be read two ways.',
    'Remove the comment, or end its line with a line feed.',
  );
}

function blockEnd(sql: string, start: number, nested: boolean): number {
  let depth = 1;
  for (let at = start + 2; at < sql.length; at++) {
    if (sql.startsWith('*/', at)) {
      at++;
      if (--depth === 0) return at + 1;
    } else if (nested && sql.startsWith('/*', at)) {
      at++;
      depth++;
    }
  }
  throw unparseable('A comment is not closed.', 'Close it with */, or remove it.');
}
