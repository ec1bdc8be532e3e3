import type { Refusal } from '@sqlmoat/core';
import { RefusalError, refusal } from '@sqlmoat/core/driver';

/** The audit log keeps no more than this, and a statement is always audited whole. */
const MAX_LENGTH = 100_000;
const STARTS = new Set(['SELECT', 'WITH', 'INSERT', 'UPDATE', 'DELETE', 'REPLACE']);
const BLOCKED = new Set([
  ...['PRAGMA', 'ATTACH', 'DETACH', 'DROP', 'ALTER', 'CREATE', 'TRUNCATE', 'VACUUM', 'REINDEX'],
  ...['BEGIN', 'COMMIT', 'ROLLBACK', 'SAVEPOINT', 'RELEASE'],
]);
const ONE_STATEMENT = 'Send one SELECT, WITH, INSERT, UPDATE, DELETE or REPLACE statement.';

/** SQLite's tokens. The group is a comment or blank, and what is not closed runs to the end. */
const TOKEN =
  /(--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|[ \t\n\f\r\ufeff]+)|(?:'[^']*'?)+|(?:"[^"]*"?)+|(?:`[^`]*`?)+|\[[^\]]*\]?|[\w\u0080-\uffff][\w$\u0080-\uffff]*|[\s\S]/g;

/** The refusal that names a blocked token. */
export function blocked(token: string, what = ''): Refusal {
  return refusal('read_only', `${token.slice(0, 100)} is not allowed${what}.`, ONE_STATEMENT);
}

/** Whether a function or table-valued function reaches outside the staged tables. */
export function isBlockedName(name: string): boolean {
  return /^(load_extension|fts3_tokenizer|pragma_\w*)$/i.test(name);
}

/** The one statement in a text, without the semicolons around it. Throws `RefusalError` for any other text. */
export function screen(sql: string): string {
  if (sql.length > MAX_LENGTH) {
    throw new RefusalError(refusal('resource_limit', `The SQL is over ${MAX_LENGTH} characters.`, 'Split it up.'));
  }
  if (sql.includes('\0')) throw new RefusalError(blocked('A NUL character'));
  const tokens = [...sql.matchAll(TOKEN)].filter(([, skipped]) => skipped === undefined);
  for (const [index, [token]] of tokens.entries()) {
    if (BLOCKED.has(token.toUpperCase())) throw new RefusalError(blocked(token.toUpperCase()));
    const name = token.replace(/^['"`[]|['"`\]]$/g, '');
    // SQLite takes a string for a name in some places. The engine's own check covers those that are not calls.
    const isName = !token.startsWith("'") || tokens[index + 1]?.[0] === '(';
    if (isName && isBlockedName(name)) {
      throw new RefusalError(blocked(/^pragma/i.test(name) ? `${name} (a PRAGMA)` : name.toLowerCase()));
    }
    // There are no values to bind, and SQLite reads `$name(…)` as one token, quotes and all.
    if (/^[?:@$#]$/.test(token)) throw new RefusalError(blocked(`The placeholder ${token}`));
  }
  const first = tokens.findIndex(([token]) => token !== ';');
  const start = tokens[first];
  if (!start) throw new RefusalError(refusal('read_only', 'The SQL is empty.', ONE_STATEMENT));
  const word = start[0].toUpperCase();
  if (!STARTS.has(word)) throw new RefusalError(blocked(word, ' at the start of a statement'));
  const [end, ...rest] = tokens.slice(first).filter(([token], at, all) => token === ';' || all[at - 1]?.[0] === ';');
  const second = rest.find(([token]) => token !== ';')?.[0].toUpperCase();
  if (second) throw new RefusalError(blocked(`; ${second}`, ', since multiple statements cannot be sent at once'));
  return sql.slice(start.index, end?.index);
}
