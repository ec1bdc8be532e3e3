import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { ConfigError, EngineFault, readError, SchemaChanged, typedParams } from '@sqlmoat/core/driver';
import {
  type Cursor,
  collectGarbage,
  type EmbeddedStatement,
  type Engine,
  outOfMemory,
  type Setup,
} from '@sqlmoat/core/embedded';
import { openOptions, SESSION_SETTINGS } from './config.js';
import { detoursFor } from './detours.js';
import { addFunctions } from './functions.js';
import { introspect } from './introspect.js';
import { Authorizer, writeRights } from './privileges.js';
import { type Token, tokenize, unquote } from './tokens.js';
import { unsafeView } from './unsafe-views.js';
import { bindings, cellOf, type SqliteValue } from './values.js';
import { schemaReader } from './version.js';
import { wholeText, withWholeText } from './whole-text.js';

type Prepare = (sql: string) => StatementSyncInstance;

/** The client's iterator does not keep its statement from being collected, and crashes once it has been. */
const reading = new Set<object>();

/** Opens the file. This runs in the child process. */
export function connect(setup: Setup): Engine {
  const connection = translating(() => open(setup));
  const authorizer = new Authorizer(connection);
  const trusted = <T>(work: () => T): T => authorizer.trust(() => translating(work));
  const prepare: Prepare = (sql) => {
    authorizer.allowOneQuery();
    try {
      return connection.prepare(sql, { readBigInts: true, returnArrays: true, allowBareNamedParameters: false });
    } catch (error) {
      throw authorizer.metClosedView ? unsafeView() : error;
    }
  };
  const schema = schemaReader(connection);
  const endTransaction = (): void => trusted(() => void (connection.isTransaction && connection.exec('ROLLBACK')));
  const read = (sql: string, statement: EmbeddedStatement): Cursor => {
    authorizer.closedViews = [];
    if (statement.version === undefined) return translating(() => start(prepare, sql, statement));
    // One transaction holds the check and the query, so both see the same schema.
    try {
      trusted(() => connection.exec('BEGIN'));
      const { version, unsafeViews } = trusted(schema);
      if (version !== statement.version) throw new SchemaChanged();
      authorizer.closedViews = unsafeViews;
      const cursor = translating(() => start(prepare, sql, statement));
      return {
        ...cursor,
        async close() {
          await cursor.close();
          endTransaction();
        },
      };
    } catch (error) {
      endTransaction();
      throw error;
    }
  };
  return {
    run: (statement) => read(statement.sql, statement),
    explain: (statement) => read(`EXPLAIN QUERY PLAN ${statement.sql}`, statement),
    introspect: (request) => trusted(() => introspect(connection, request, () => schema().version)),
    writeRights: () => trusted(() => writeRights(connection)),
    close() {
      connection.close();
      // The file stays open until its statements are finalized, which the client leaves to the garbage collector.
      collectGarbage();
    },
  };
}

function open(setup: Setup): DatabaseSyncInstance {
  const connection = new DatabaseSync(setup.path, openOptions(setup));
  try {
    connection.exec(SESSION_SETTINGS);
    addFunctions(connection);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

function start(prepare: Prepare, sql: string, statement: EmbeddedStatement): Cursor {
  const tokens = tokenize(sql);
  // The client ignores whatever follows the first statement.
  if (sql.includes('\0') || tokens.some(({ text }, at) => text === ';' && at < tokens.length - 1)) {
    throw new EngineFault('SQLITE_ERROR', 'syntax error: only one statement can be run');
  }
  const query = textToRun(sql, tokens);
  const isPlan = /^explain$/i.test(tokens[0]?.text ?? '');
  // Result columns are named after the text, so they come from the text as it was written.
  const plain = prepare(isPlan ? query : sql);
  // An expression has no declared type, and the type of its values could tell of withheld rows.
  const columns = plain.columns().map(({ name, type }) => ({ name, type: type || 'ANY' }));
  if (columns.length === 0) throw new EngineFault('SQLITE_AUTH', 'not authorized');
  const prepared = isPlan ? plain : prepare(withWholeText(query, columns.length));
  const rows: Iterator<SqliteValue[], null> = prepared.iterate(...bindings(tokens, typedParams(statement)));
  reading.add(prepared);
  return {
    columns,
    next: () => translating(() => rows.next().value?.map((value) => cellOf(wholeText(value)))),
    close() {
      rows.return?.();
      reading.delete(prepared);
    },
  };
}

/**
 * The text without its semicolon, and with its detours. SQLite reads a double-quoted name as a string when no column has
 * that name. The guard took it for a name, and in backticks it can be nothing else.
 */
function textToRun(sql: string, all: readonly Token[]): string {
  const tokens = all.filter(({ text }) => text !== ';');
  const detours = detoursFor(tokens);
  let [written, end] = ['', 0];
  for (const token of tokens) {
    const { text, start } = token;
    const spelt = text.startsWith('"') ? ` \`${unquote(text).replaceAll('`', '``')}\` ` : text;
    written += sql.slice(end, start) + spelt + (detours.get(token) ?? '');
    end = start + text.length;
  }
  return written;
}

function translating<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, message } = readError(error);
    if (code !== 'ERR_SQLITE_ERROR') throw error;
    if (/^(string or blob too big|out of memory)$/.test(message)) throw outOfMemory();
    if (message === 'file is not a database')
      throw new ConfigError('The file is not a SQLite database, or is encrypted.');
    // The client gives no result code for an error that arises between rows.
    throw new EngineFault((error as { sqliteCodeName?: string }).sqliteCodeName ?? 'SQLITE_ERROR', message);
  }
}
