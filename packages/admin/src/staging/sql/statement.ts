import type { Value } from '@sqlmoat/core';
import type { Tables } from '../model.js';

/** One statement for the child process, with all that it runs on. The child keeps nothing between jobs. */
export interface AdminStatement {
  readonly sql: string;
  readonly limit: number;
  readonly tables: Tables;
  /** The path of the audit log's database. */
  readonly auditFile: string;
}

/** What a statement gave. */
export interface AdminResult {
  readonly rows_affected: number;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
  readonly truncated: boolean;
  readonly warning?: string;
  /** The tables after a statement that writes. */
  readonly tables?: Tables;
}
