import type { Limits, OwnerSession, Snapshot, Value } from '@sqlmoat/core';
import { groupedBy } from '@sqlmoat/core/driver';
import { ColumnPatterns, loadDialect, type VisibleTable } from '@sqlmoat/core/guard';
import { firstRowsSql } from '../sample.js';
import { DRAFT_PATTERNS } from './column-patterns.js';
import { draftColumns } from './column-rules.js';
import type { DraftTable } from './plan.js';
import type { FoundRelationship } from './relationships.js';

/** How to look at a database's tables. */
export interface InspectOptions {
  /** Whether to read a few rows of each table. The default is true, except on BigQuery, which bills for all of them. */
  readonly sample?: boolean;
  readonly signal?: AbortSignal;
}

const SAMPLE_ROWS = 100;
const CONCURRENCY = 4;

/** The limits of the session that `inspect` is given. */
export const SAMPLE_LIMITS: Partial<Limits> = {
  rows: SAMPLE_ROWS,
  bytes: 4 * 1024 * 1024,
  timeout_seconds: 10,
  concurrency: CONCURRENCY,
};

/** Judges every column of a source that has no rules, sampling a few tables at a time. */
export async function inspect(
  owner: OwnerSession,
  { dialect, policy }: Snapshot,
  joins: readonly FoundRelationship[],
  tenantColumns: readonly string[],
  options: InspectOptions,
): Promise<DraftTable[]> {
  const { traits } = await loadDialect(dialect);
  const { sample = !traits.billsByBytesScanned, signal } = options;
  const rowsOf = async ({ definition, columns }: VisibleTable): Promise<readonly (readonly Value[])[] | undefined> => {
    if (!sample) return [];
    const sql = await firstRowsSql(
      dialect,
      definition,
      columns.map((column) => column.definition.name),
      SAMPLE_ROWS,
    );
    const answer = await owner.query(sql, { signal });
    return answer.status === 'ok' ? answer.data.rows : undefined;
  };
  const patterns = new ColumnPatterns({ columns: DRAFT_PATTERNS }, policy.catalog);
  const ends = groupedBy(
    joins.flatMap(({ from, to }) => [from, to]),
    ({ table }) => table,
  );
  const tenants = new Set(tenantColumns.map((name) => name.toLowerCase()));
  const drafts: DraftTable[] = [];
  const queue = policy.tables.values();
  const work = async (): Promise<void> => {
    for (const table of queue) {
      const rows = await rowsOf(table);
      const { primaryKey = [], foreignKeys = [] } = table.definition;
      const joined = ends.get(table)?.map(({ column }) => column) ?? [];
      const tenant = table.definition.columns.map(({ name }) => name).filter((name) => tenants.has(name.toLowerCase()));
      const keys = new Set([...primaryKey, ...foreignKeys.flatMap(({ columns }) => columns), ...joined, ...tenant]);
      const columns = draftColumns(table.definition, rows ?? [], keys, patterns);
      drafts.push({ table, columns, unsampled: rows === undefined });
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  return drafts.sort((a, b) => (a.table.label < b.table.label ? -1 : 1));
}
