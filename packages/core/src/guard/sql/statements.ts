import { words } from '../dialects/common.js';
import type { RefusalError } from '../model/errors.js';
import { CURES, cureForCall } from './cures.js';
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

/** What to send in place of the statements that start with these words. */
const STATEMENT_CURES: readonly (readonly [words: ReadonlySet<string>, cure: string])[] = [
  [words('explain'), 'Send the query alone to explain_sql, which gives its plan without running it.'],
  [words('show desc describe pragma'), 'Use search_objects to list tables and columns.'],
  [words('summarize'), 'Select the aggregates that you need, such as count(*), min(x) and max(x).'],
  [words('declare'), CURES.variable],
  [words('set'), CURES.setting],
  [words('use'), CURES.use],
  [words('begin start commit'), CURES.transaction],
  [words('if while loop'), CURES.control],
  [words('call exec execute prepare do'), CURES.procedure],
  [words('into'), CURES.into],
  [words('attach load install'), CURES.file],
];

/** The refusal for a statement that starts with this word, if it is no query. `rest` are the words that follow. */
export function statementRefusal(word: string, rest: readonly string[] = []): RefusalError | undefined {
  if (!STATEMENT_WORDS.has(word)) return undefined;
  const name = word.toUpperCase();
  if (['copy', 'export', 'unload'].includes(word)) return notReadOnly(`An export or import (${name})`, CURES.export);
  const cure =
    word === 'create' || word === 'drop'
      ? definitionCure(rest)
      : STATEMENT_CURES.find(([starts]) => starts.has(word))?.[1];
  return notReadOnly(name, cure);
}

/** A script often makes a function or a table only to use it in the query that follows. */
function definitionCure(rest: readonly string[]): string | undefined {
  const made = rest.find((word) => ['function', 'macro', 'table', 'view'].includes(word));
  return made && (made === 'function' || made === 'macro' ? CURES.routine : CURES.temporaryTable);
}

/** The refusal that tokens earn without being parsed: a statement that is no query, or a second statement. */
export function notOneQuery(tokens: readonly Token[]): RefusalError | undefined {
  const start = tokens.findIndex((token) => token.key !== '(');
  const [word = '', ...rest] = tokens.slice(start, start + 6).map(({ key }) => key);
  const first = statementRefusal(word, rest);
  return first ?? (tokens.some((token) => token.key === ';') ? secondStatement() : undefined);
}

/** For tokens that do not parse: the refusal for a write among them, which outranks the parse error. */
export function visibleWrite(tokens: readonly Token[], isUnsafe: (name: string) => boolean): RefusalError | undefined {
  for (const [index, { key, type }] of tokens.entries()) {
    if (type !== 'word') continue;
    const called = tokens[index + 1]?.key === '(';
    if (called && isUnsafe(key)) return notReadOnly(`The function ${key}`, cureForCall(key));
    const previous = tokens[index - 1]?.key;
    const isName =
      previous === '.' || (previous === '|>' && key === 'drop') || (called && (key === 'insert' || key === 'truncate'));
    if (WRITE_WORDS.has(key) && !isName) return statementRefusal(key);
  }
  return undefined;
}
