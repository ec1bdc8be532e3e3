/** The child process reads the log from a SQLite file. Where the log is in PostgreSQL, this makes it one. */
import { DatabaseSync } from '@photostructure/sqlite';
import type { AuditStore } from '@sqlmoat/store';
import { AUDIT_SCHEMA, COLUMNS, leftOut, MAX_BYTES, MAX_ROWS } from './audit-copy.js';

const PAGE = 500;

/** Writes the newest rows to a new file, and gives a warning if older ones are left out. */
export async function snapshotAudit(audit: AuditStore, file: string, signal: AbortSignal): Promise<string | undefined> {
  const names = Object.keys(COLUMNS);
  const database = new DatabaseSync(file);
  try {
    database.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; ${AUDIT_SCHEMA}`);
    const insert = database.prepare(
      `INSERT INTO query_executions SELECT ${names.map((name) => `value ->> '${name}'`)} FROM json_each(?)`,
    );
    let before: number | undefined;
    for (let [rows, bytes] = [0, 0]; ; rows += PAGE) {
      const isFull = rows >= MAX_ROWS || bytes >= MAX_BYTES;
      const page = await audit.list({ before, limit: isFull ? 1 : PAGE });
      if (page.length === 0 || signal.aborted) return undefined;
      if (isFull) return leftOut(before ?? 0);
      const json = JSON.stringify(page);
      insert.run(json);
      [before, bytes] = [page.at(-1)?.seq, bytes + Buffer.byteLength(json)];
    }
  } finally {
    database.close();
  }
}
