import { words } from '../dialects/common.js';
import type { RefusalError } from '../model/errors.js';
import { notReadOnly, secondStatement } from './refuse.js';
import type { Token } from './token.js';

/** Words that mean a write wherever they stand, unless they name a function. */
export const WRITE_WORDS = words(
  'insert update delete merge upsert drop alter create truncate grant revoke into exec execute call shutdown waitfor',
);

const STATEMENT_WORDS = new Set([
  ...WRITE_WORDS,
  ...words(`abort add analyze analyse assert attach audit backup begin binlog break bulk cache change check checkpoint
    checksum clear close cluster comment commit continue copy dbcc deallocate declare deny desc describe detach disable
    discard do dump enable end explain export fetch flashback flush force get goto handler help if import install kill
    list listen load lock loop ls move msck noaudit notify open optimize pragma prepare print purge put raise raiserror
    readtext reassign receive reconfigure refresh reindex release remove rename repair replace reset restore return
    revert rm rollback save savepoint security send set setuser show start stop summarize throw uncache undrop
    uninstall unlisten unload unlock updatetext use vacuum while writetext xa`),
]);

/** The refusal for a statement that starts with this word, if the word starts one that is not a query. */
export function statementRefusal(word: string): RefusalError | undefined {
  if (!STATEMENT_WORDS.has(word)) return undefined;
  const name = word.toUpperCase();
  switch (word) {
    case 'explain':
      return notReadOnly(name, 'Send the query alone to explain_sql, which gives its plan without running it.');
    case 'show':
    case 'desc':
    case 'describe':
    case 'pragma':
      return notReadOnly(name, 'Use search_objects to list tables and columns.');
    case 'copy':
    case 'export':
    case 'unload':
      return notReadOnly(`An export or import (${name})`);
    default:
      return notReadOnly(name);
  }
}

/** The refusal that tokens earn without being parsed: a statement that is no query, or a second statement. */
export function notOneQuery(tokens: readonly Token[]): RefusalError | undefined {
  const first = statementRefusal(tokens.find((token) => token.key !== '(')?.key ?? '');
  return first ?? (tokens.some((token) => token.key === ';') ? secondStatement() : undefined);
}

/** For tokens that do not parse: the refusal for a write among them, which outranks the parse error. */
export function visibleWrite(tokens: readonly Token[], isUnsafe: (name: string) => boolean): RefusalError | undefined {
  for (const [index, { key, type }] of tokens.entries()) {
    if (type !== 'word') continue;
    const called = tokens[index + 1]?.key === '(';
    if (called && isUnsafe(key)) return notReadOnly(`The function ${key}`);
    const previous = tokens[index - 1]?.key;
    const isName =
      previous === '.' || (previous === '|>' && key === 'drop') || (called && (key === 'insert' || key === 'truncate'));
    if (WRITE_WORDS.has(key) && !isName) return notReadOnly(key.toUpperCase());
  }
  return undefined;
}
