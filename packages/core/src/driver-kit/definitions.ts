import type { CatalogTable, SchemaName, TableName } from '../guard/model/catalog.js';
import type { Value } from '../guard/model/value.js';
import type { Database } from './driver.js';

/** The objects whose DDL is wanted. */
export interface DefinitionRequest {
  /** The schemas whose routines are wanted, as the engine spells them. */
  readonly schemas: readonly SchemaName[];
  /** Tables and views, as `introspect` described them. */
  readonly tables: readonly CatalogTable[];
}

/** The DDL of a table or view. It holds nothing that changes with the rows, such as a counter's next value. */
export interface TableDefinition extends TableName {
  /** The whole CREATE statement. A table's lists its columns in the catalog's order, and then its constraints. */
  readonly sql: string;
  /** The statements that make its indexes and triggers, in a fixed order. */
  readonly related?: readonly string[];
}

/** A procedure or function that a user wrote. Those of the engine and of extensions are left out. */
export interface RoutineDefinition extends TableName {
  readonly kind: 'procedure' | 'function';
  /** What tells it from its overloads, such as `integer, text`. Absent on engines that have no overloads. */
  readonly signature?: string;
  /** The whole CREATE statement. Absent where the login may not read it. */
  readonly sql?: string;
  readonly comment?: string;
  /** Why running `sql` again would not give the same routine, in a few words. */
  readonly unrepeatable?: string;
}

/** What a driver can say beyond its catalog. A table that is left out gets DDL made from the catalog. */
export interface Definitions {
  readonly tables: readonly TableDefinition[];
  readonly routines: readonly RoutineDefinition[];
  /** The users' tables and views in other schemas, so that text which names one can be withheld. */
  readonly elsewhere?: readonly TableName[];
}

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** All the rows of one of a driver's own queries, run as any statement is. */
export async function readRows(database: Pick<Database, 'run'>, sql: string, signal: AbortSignal): Promise<Value[][]> {
  const rows: Value[][] = [];
  const bounds = { maxRows: Number.MAX_SAFE_INTEGER, maxRowBytes: 2 ** 26, timeoutMs: LONGEST_TIMEOUT_MS };
  const sink = { columns() {}, row: (row: Value[]) => rows.push(row) > 0, warn() {} };
  await database.run({ sql, params: [], searchPath: [], ...bounds }, sink, signal);
  return rows;
}
