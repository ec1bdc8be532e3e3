import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';

/** A list of what may be read, so that a column which the log gains later stays out. */
export const COLUMNS = {
  seq: 'INTEGER PRIMARY KEY',
  ...typed('TEXT', 'id time source principal route operation sql params question outcome rule kind'),
  row_count: 'INTEGER',
  duration_ms: 'REAL',
  ...typed('TEXT', 'policy_hash attributes receipt plan_hash token_id client_address roles call_roles'),
  repeats: 'INTEGER',
};
/** How many of the newest rows a statement can see. */
export const MAX_ROWS = 100_000;
/** How much of them. */
export const MAX_BYTES = 96 * 2 ** 20;
const BATCH = 100;

/** The table and view that hold audit rows. */
export const AUDIT_SCHEMA = `
  CREATE TABLE query_executions (${Object.entries(COLUMNS)
    .map(([name, type]) => `${name} ${type}`)
    .join(', ')});
  CREATE VIEW audit_log AS SELECT * FROM query_executions`;

/** Whether a text could name either of them. */
export function mentionsAudit(text: string): boolean {
  return /query_executions|audit_log/i.test(text);
}

/**
 * Copies in the newest audit rows, and gives a warning if older ones are left out. A view would not do: SQLite's
 * authorizer is not asked about a column in `USING`, so `error_detail` must never be within the statement's reach.
 */
export function copyAudit(database: DatabaseSyncInstance, file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  database.prepare('ATTACH ? AS log').run(`${pathToFileURL(file).href}?mode=ro`);
  // A log that no process has opened since an upgrade lacks the newer columns.
  const names = database
    .prepare("SELECT name FROM pragma_table_info('query_executions', 'log')")
    .all()
    .flatMap(({ name }) => (Object.hasOwn(COLUMNS, name) ? [name] : []));
  const copy = database.prepare(
    `INSERT INTO main.query_executions (${names}) SELECT ${names} FROM log.query_executions
     WHERE seq < ? ORDER BY seq DESC LIMIT ${BATCH}`,
  );
  const one = (sql: string): number => Number(Object.values(database.prepare(sql).get() ?? {})[0]);
  const maxPages = MAX_BYTES / one('PRAGMA main.page_size');
  let oldest = Number.MAX_SAFE_INTEGER;
  for (let rows = 0; rows < MAX_ROWS && one('PRAGMA main.page_count') < maxPages; rows += BATCH) {
    const { changes, lastInsertRowid } = copy.run(BigInt(oldest));
    if (changes === 0) break;
    oldest = Number(lastInsertRowid);
  }
  const older = oldest !== Number.MAX_SAFE_INTEGER && one('SELECT min(seq) FROM log.query_executions') < oldest;
  database.exec('DETACH log');
  return older ? leftOut(oldest) : undefined;
}

/** The warning that the rows before this one were not copied. */
export function leftOut(oldest: number): string {
  return `Only the audit rows from seq ${oldest} on were read. \`sqlmoat audit list\` has the rest.`;
}

function typed(type: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(' ').map((name) => [name, type]));
}
