import type { Dialect } from '../dialects/dialect.js';
import { RefusalError } from '../model/errors.js';
import { scan } from './lexer.js';
import { checkDepth, checkLength } from './limits.js';
import { unparseable } from './refuse.js';
import { notOneQuery, visibleWrite } from './statements.js';
import type { Lexed, Token } from './token.js';
import type { Span, Tree } from './tree.js';

/** Text as the engine will receive it, with its tree. */
export interface Parsed extends Lexed {
  readonly tree: Tree;
  /** The text as the caller wrote it, comments included. It only gives names to columns. */
  readonly written: string;
}

/** Turns text into a tree, or throws the `RefusalError` of the first gate that the text fails. */
export type Reader = (sql: string) => Parsed;

/** Loads the parser that a dialect needs. `isUnsafe` tells the functions that `read_only` refuses. */
export async function loadReader(dialect: Dialect, isUnsafe: (name: string) => boolean): Promise<Reader> {
  const { grammar, lexerRules } = dialect;
  const parse =
    grammar === 'libpg_query'
      ? await (await import('./postgres/index.js')).loadPostgresParser()
      : (await import('./parser/index.js')).parserFor(grammar);
  return (sql) => {
    checkLength(sql);
    const { tokens: all, comments, fault } = scan(sql, lexerRules);
    checkDepth(all);
    const first = all.findIndex((token) => token.key !== ';');
    const last = all.findLastIndex((token) => token.key !== ';');
    const tokens = all.slice(first, last + 1);
    const refused = notOneQuery(tokens);
    if (refused) throw refused;
    try {
      if (fault) throw fault;
      if (tokens.length === 0) throw unparseable('The text holds no query.');
      const text = blank(sql, [...comments, ...all.slice(0, first), ...all.slice(last + 1)]).trimEnd();
      const end: Token = { type: 'end', text: '', key: '', start: text.length, end: text.length };
      tokens.push(end);
      return { text, tokens, tree: parse({ text, tokens }), written: sql };
    } catch (error) {
      const unread = error instanceof RefusalError && error.refusal.rule === 'unparseable';
      throw (unread && visibleWrite(tokens, isUnsafe)) || error;
    }
  };
}

/** Replaces stretches of text with as many spaces, so that every span stays valid. */
export function blank(sql: string, spans: readonly Span[]): string {
  let text = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    text += sql.slice(text.length, start) + ' '.repeat(end - start);
  }
  return text + sql.slice(text.length);
}
