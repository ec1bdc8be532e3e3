import type { AuditRecord } from '@sqlmoat/core';
import type { Cell } from '../table.js';

/** Rows are read this many at a time, which bounds memory. */
export const BATCH = 200;

/** A record with its place in the log. */
export interface AuditRow extends AuditRecord {
  readonly seq: number;
}

/** A row of `query_executions`, by column. */
export type StoredRow = Record<(typeof COLUMNS)[number], Cell> & { readonly seq: number; readonly hash: string };

const FIRST_COLUMNS = [
  'id',
  'time',
  'source',
  'principal',
  'route',
  'operation',
  'sql',
  'params',
  'question',
  'outcome',
  'rule',
  'kind',
  'row_count',
  'duration_ms',
  'policy_hash',
  'attributes',
  'receipt',
  'plan_hash',
  'error_detail',
] as const;
const SECOND_COLUMNS = ['token_id', 'client_address', 'roles', 'call_roles', 'repeats'] as const;

/** The columns that hold a record, in the order in which they are hashed. */
export const COLUMNS = [...FIRST_COLUMNS, ...SECOND_COLUMNS] as const satisfies readonly (keyof AuditRecord)[];

const JSON_COLUMNS: ReadonlySet<string> = new Set(['params', 'attributes', 'receipt', 'roles', 'call_roles']);
/** These would not read back as they were written, and so would not hash the same. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** Version 1 of the log's tables. */
export const TABLES = `
  CREATE TABLE query_executions (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    time TEXT NOT NULL,
    source TEXT,
    principal TEXT,
    route TEXT NOT NULL,
    operation TEXT NOT NULL,
    sql TEXT NOT NULL,
    params TEXT,
    question TEXT,
    outcome TEXT NOT NULL,
    rule TEXT,
    kind TEXT,
    row_count INTEGER,
    duration_ms REAL NOT NULL,
    policy_hash TEXT,
    attributes TEXT,
    receipt TEXT,
    plan_hash TEXT,
    error_detail TEXT,
    hash TEXT NOT NULL
  );
  CREATE TABLE chain_ends (
    base_seq INTEGER NOT NULL,
    base_hash TEXT NOT NULL,
    base_seal TEXT NOT NULL,
    head_seq INTEGER NOT NULL,
    head_link TEXT NOT NULL
  );`;

/** The step to version 2. It rewrites no row, so it takes no longer on a large log. */
export const CALLER_COLUMNS = `
  ALTER TABLE query_executions ADD COLUMN token_id TEXT;
  ALTER TABLE query_executions ADD COLUMN client_address TEXT;
  ALTER TABLE query_executions ADD COLUMN roles TEXT;
  ALTER TABLE query_executions ADD COLUMN call_roles TEXT;
  ALTER TABLE query_executions ADD COLUMN repeats INTEGER;`;

/**
 * The cells that a row's hash covers. Version 2's are left out where all are null, so a row from version 1 keeps its
 * hash. Filling one in on such a row, or emptying them on a later one, changes the list's length and so the hash.
 */
export function hashedCells(cells: readonly Cell[]): readonly Cell[] {
  const { length } = FIRST_COLUMNS;
  return cells.findLastIndex((cell) => cell !== null) < length ? cells.slice(0, length) : cells;
}

/** Text as a database can hold it. */
export function storable(text: string): string {
  return text.replace(UNSTORABLE, '\ufffd');
}

/** A record's cells, in the order of `COLUMNS`. */
export function cellsOf(record: AuditRecord): Cell[] {
  return COLUMNS.map((column) => {
    const value = record[column] ?? null;
    if (typeof value === 'string') return storable(value);
    return value === null || typeof value === 'number' ? value : JSON.stringify(value);
  });
}

/** The record in a stored row. */
export function rowOf(stored: StoredRow): AuditRow {
  const fields = COLUMNS.map((column) => [column, JSON_COLUMNS.has(column) ? parsed(stored[column]) : stored[column]]);
  return { seq: stored.seq, ...Object.fromEntries(fields) };
}

/** A row that someone has edited must still be readable. */
function parsed(cell: Cell): unknown {
  try {
    return typeof cell === 'string' ? JSON.parse(cell) : cell;
  } catch {
    return cell;
  }
}
