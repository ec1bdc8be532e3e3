/** Runs one statement on a new in-memory database. This happens in the child process. */
import { constants, DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Refusal } from '@sqlmoat/core';
import {
  binaryValue,
  ConfigError,
  floatValue,
  integerValue,
  RefusalError,
  readError,
  refusal,
  type Value,
} from '@sqlmoat/core/driver';
import { outOfMemory } from '@sqlmoat/core/embedded';
import { LAYOUT, type Tables } from '../model.js';
import { AUDIT_SCHEMA, copyAudit, mentionsAudit } from './audit-copy.js';
import { blocked, isBlockedName } from './screen.js';
import type { AdminResult, AdminStatement } from './statement.js';

type Stored = string | number | bigint | Uint8Array | null;

const MAX_RESULT_BYTES = 2 ** 20;
const MAX_VALUE_BYTES = 16 * 2 ** 20;
const READS = new Set([constants.SQLITE_SELECT, constants.SQLITE_RECURSIVE]);
const WRITES = new Set([constants.SQLITE_INSERT, constants.SQLITE_UPDATE, constants.SQLITE_DELETE]);

const NAME_THE_TABLE = `INSERT INTO tables (source, table_name) SELECT new.source, new.table_name
  WHERE NOT EXISTS (SELECT 1 FROM tables WHERE source = new.source AND table_name = new.table_name)`;
const ITS_COLUMNS = 'WHERE source = old.source AND table_name = old.table_name';

/** With foreign keys instead, a REPLACE of a table's row would drop the masks of its columns. */
const TRIGGERS = `
  CREATE TRIGGER column_added AFTER INSERT ON columns BEGIN ${NAME_THE_TABLE}; END;
  CREATE TRIGGER column_moved AFTER UPDATE OF source, table_name ON columns BEGIN ${NAME_THE_TABLE}; END;
  CREATE TRIGGER table_removed AFTER DELETE ON tables BEGIN DELETE FROM columns ${ITS_COLUMNS}; END;
  CREATE TRIGGER table_renamed AFTER UPDATE OF source, table_name ON tables BEGIN
    UPDATE columns SET source = new.source, table_name = new.table_name ${ITS_COLUMNS};
  END`;

/** Runs a statement. The engine refuses anything but reading and changing staged rows, whatever the text is. */
export function runStatement({ sql, limit, tables, auditFile }: AdminStatement): AdminResult {
  const database = new DatabaseSync(':memory:', { defensive: true, allowExtension: false, timeout: 2000 });
  const seen: { writes: boolean; denied?: Refusal } = { writes: false };
  try {
    stage(database, tables);
    const warning = mentionsAudit(sql) ? copyAudit(database, auditFile) : undefined;
    Object.assign(database.limits, { attach: 0, length: MAX_VALUE_BYTES });
    database.setAuthorizer((action, first, second) => {
      seen.writes ||= WRITES.has(action);
      seen.denied ??= denial(action, first ?? '', second ?? '');
      return seen.denied ? constants.SQLITE_DENY : constants.SQLITE_OK;
    });
    const result = { ...read(database, sql, limit), warning };
    database.setAuthorizer(null);
    if (!seen.writes) return { rows_affected: 0, ...result };
    return { rows_affected: database.prepare('SELECT changes() AS n').get().n, ...result, tables: dump(database) };
  } catch (error) {
    if (seen.denied) throw new RefusalError(seen.denied);
    const { message } = readError(error);
    if (/^(string or blob too big|out of memory)$/.test(message)) throw outOfMemory();
    // The database holds no secret, so SQLite's own words are safe, and are what an agent needs.
    throw new ConfigError(`SQLite rejected the statement: ${message.slice(0, 500)}`);
  } finally {
    database.close();
  }
}

function stage(database: DatabaseSyncInstance, tables: Tables): void {
  database.exec('PRAGMA temp_store = MEMORY; PRAGMA recursive_triggers = OFF');
  for (const [table, { columns, key }] of Object.entries(LAYOUT)) {
    // JSON would turn bytes and infinities into NULL, and so unset the key.
    const parts = columns.map(([name, type]) =>
      type === 'ANY' ? `${name} ANY CHECK (typeof(${name}) <> 'blob' AND abs(${name}) < 9e999)` : `${name} ${type}`,
    );
    if (key.length > 0) parts.push(`PRIMARY KEY (${key.join(', ')})`);
    database.exec(`CREATE TABLE ${table} (${parts.join(', ')}) STRICT`);
    // As JSON both ways, since the binding would cut a string at a NUL.
    database
      .prepare(`INSERT INTO ${table} SELECT ${columns.map((_, at) => `value ->> ${at}`).join(', ')} FROM json_each(?)`)
      .run(JSON.stringify(tables[table] ?? []));
  }
  database.exec(`${TRIGGERS}; ${AUDIT_SCHEMA}`);
}

function dump(database: DatabaseSyncInstance): Tables {
  return Object.fromEntries(
    Object.entries(LAYOUT).map(([table, { columns }]) => {
      const row = `json_array(${columns.map(([name]) => name).join(', ')})`;
      const all = database.prepare(`SELECT json_group_array(${row} ORDER BY rowid) AS json FROM ${table}`).get();
      return [table, JSON.parse(all.json)];
    }),
  );
}

function denial(action: number, first: string, second: string): Refusal | undefined {
  if (READS.has(action)) return undefined;
  if (action === constants.SQLITE_FUNCTION) return isBlockedName(second) ? blocked(second) : undefined;
  if (action === constants.SQLITE_READ) return isBlockedName(first) ? blocked(`${first} (a PRAGMA)`) : undefined;
  if (action === constants.SQLITE_PRAGMA) return blocked(`PRAGMA ${first}`);
  if (!WRITES.has(action)) return blocked('This kind of statement');
  if (Object.hasOwn(LAYOUT, first)) return undefined;
  return refusal('read_only', `${first} is read-only.`, `Change only ${Object.keys(LAYOUT).join(', ')}.`);
}

function read(database: DatabaseSyncInstance, sql: string, limit: number): Omit<AdminResult, 'rows_affected'> {
  const statement = database.prepare(sql, { readBigInts: true, returnArrays: true });
  const rows: Value[][] = [];
  let bytes = 0;
  let truncated = false;
  // A statement that writes has made every change before it gives its first row.
  for (const stored of statement.iterate() as Iterable<Stored[]>) {
    const row = stored.map(jsonValue);
    bytes += Buffer.byteLength(JSON.stringify(row));
    truncated = rows.length === limit || bytes > MAX_RESULT_BYTES;
    if (truncated) break;
    rows.push(row);
  }
  // Read last, since the binding's iterator does not keep its statement from being collected.
  return { columns: statement.columns().map(({ name }) => name), rows, truncated };
}

function jsonValue(value: Stored): Value {
  if (typeof value === 'bigint') return integerValue(value);
  if (typeof value === 'number') return floatValue(value);
  return value instanceof Uint8Array ? binaryValue(value) : value;
}
