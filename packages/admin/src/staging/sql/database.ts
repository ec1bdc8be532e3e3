import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEFAULT_LIMITS } from '@sqlmoat/core/config';
import { type Database, RefusalError, type RowSink, readError, refusal } from '@sqlmoat/core/driver';
import { embeddedDatabase, IN_MEMORY } from '@sqlmoat/core/embedded';
import type { AuditStore } from '@sqlmoat/store';
import type { Tables } from '../model.js';
import { mentionsAudit } from './audit-copy.js';
import type { AdminResult, AdminStatement } from './statement.js';

// By way of an export, whose place is the same in the sources, a plain build and a bundle. This file's is not.
const CHILD = new URL('../dist/child.js', pathToFileURL(createRequire(import.meta.url).resolve('@sqlmoat/admin')));
const DEADLINE_SECONDS = 5;
/** The child's watchdog keeps the deadline. This covers a child that never gets as far as starting it. */
const BACKSTOP_MS = 30_000;
const MEMORY_MB = 512;
const MAX_OUTCOME_BYTES = 16 * 2 ** 20;

/** The admin database. It lives in a child process, so that a runaway statement can be killed and changes nothing. */
export class AdminDatabase {
  readonly #auditFile: string;
  readonly #sharedLog: AuditStore | undefined;
  readonly #children: Database = embeddedDatabase(CHILD, IN_MEMORY, { ...DEFAULT_LIMITS, memory_mb: MEMORY_MB });

  /** Statements read `sharedLog` if there is one, and otherwise the log in `home`. */
  constructor(home: string, sharedLog?: AuditStore) {
    this.#sharedLog = sharedLog;
    this.#auditFile = join(home, 'audit.db');
  }

  /** Runs a statement on a copy of the tables. Rejects with a `RefusalError` or a `ConfigError`. */
  async run(sql: string, limit: number, tables: Tables, signal: AbortSignal): Promise<AdminResult> {
    if (!this.#sharedLog || !mentionsAudit(sql))
      return this.#run({ sql, limit, tables, auditFile: this.#auditFile }, signal);
    const { snapshotAudit } = await import('./audit-snapshot.js');
    const folder = await mkdtemp(join(tmpdir(), 'sqlmoat-audit-'));
    try {
      const auditFile = join(folder, 'audit.db');
      const warning = await snapshotAudit(this.#sharedLog, auditFile, signal);
      const result = await this.#run({ sql, limit, tables, auditFile }, signal);
      return { ...result, warning: result.warning ?? warning };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #run(request: AdminStatement, signal: AbortSignal): Promise<AdminResult> {
    const statement = {
      sql: request.sql,
      params: [JSON.stringify(request)],
      maxRows: 1,
      maxRowBytes: MAX_OUTCOME_BYTES,
      timeoutMs: DEADLINE_SECONDS * 1000,
      searchPath: [],
    };
    const cells: unknown[] = [];
    const sink: RowSink = { columns() {}, warn() {}, row: ([cell]) => cells.push(cell) > 0 };
    const backstop = AbortSignal.timeout(BACKSTOP_MS);
    try {
      await this.#children.run(statement, sink, AbortSignal.any([signal, backstop]));
    } catch (error) {
      if (signal.aborted) throw overLimit('The call was cancelled.', 'Send it again if it is still needed.');
      if (!backstop.aborted && readError(error).code !== 'PROCESS_TIMEOUT') throw error;
      throw overLimit(`The statement timed out at its deadline of ${DEADLINE_SECONDS} s.`, 'Make it do less.');
    }
    return JSON.parse(String(cells[0]));
  }

  close(): Promise<void> {
    return this.#children.close();
  }
}

function overLimit(detail: string, remediation: string): RefusalError {
  return new RefusalError(refusal('resource_limit', detail, remediation));
}
