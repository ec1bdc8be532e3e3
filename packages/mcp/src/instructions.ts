import type { AgentSession } from '@sqlmoat/core';

/** More sources than this are left to `list_sources`. */
const MAX_SOURCES = 8;

const ADVICE =
  'Find tables, columns and join keys with search_objects, and how a value or JSON key is spelt with search_values. ' +
  'Then send one SELECT to execute_sql. Refused: writes, several statements, system catalogs, files, functions that ' +
  'are not allowed, and any table or column that search_objects does not show. A masked column can be selected or ' +
  'counted, but not compared with a value unless it is filterable. A refusal or hint says what to change.';

/** What the server tells a client as it connects. It needs no database, and names only the session's own sources. */
export function instructionsFor(session?: AgentSession): string {
  const sources = session?.sourceDialects() ?? [];
  const named = sources.flatMap(({ name, dialect }) => (dialect ? `${name} (${dialect})` : [])).slice(0, MAX_SOURCES);
  const sentences = [
    'Read-only SQL access.',
    named.length > 0 && `Write in the source's dialect: ${named.join(', ')}.`,
    (named.length === 0 || named.length < sources.length) && 'list_sources gives every source and its dialect.',
    ADVICE,
  ];
  return sentences.filter(Boolean).join(' ');
}
