/** The tables and columns that agents ask for in vain. */
import { setImmediate } from 'node:timers/promises';
import type { OwnerSession } from '@sqlmoat/core';
import type { AuditRow, AuditStore } from '@sqlmoat/store';
import { tableNames } from '../inventory/names.js';
import { identityOf, replayKey } from '../replay.js';
import { newestFirst, TOOL_ROUTES } from './past-calls.js';

/** A table or column, and how many calls were refused for it. */
export interface RefusedName {
  readonly source: string;
  /** `table` or `table.column`. For one that does not exist, as the agent wrote it. */
  readonly name: string;
  /** Absent where the database has nothing of that name. */
  readonly table?: string;
  readonly calls: number;
}

/** The most refused first. */
export interface RefusedRanking extends Readonly<Record<'tables' | 'columns', readonly RefusedName[]>> {
  readonly examined: number;
  /** There were more refusals than those. */
  readonly isPartial: boolean;
}

type Named = Omit<RefusedName, 'calls'> & { readonly kind: 'tables' | 'columns' };

const RULES: readonly unknown[] = ['table_scope', 'column_scope', 'sensitive_column'];
const MOST_EXAMINED = 2000;
const ROWS_IN_A_TURN = 50;
const RANKED = 8;
const LONGEST_NAME = 200;

/**
 * The log keeps a refusal's rule and not its names, so the latest refused queries are read again, each under its caller's
 * present policy. What has been opened since no longer counts. Nothing is run.
 */
export async function mostRefused(
  owner: OwnerSession,
  audit: AuditStore,
  { since, source }: { readonly since: Date; readonly source?: string },
  signal?: AbortSignal,
): Promise<RefusedRanking> {
  const namesBy = new Map<string, Named[]>();
  const totals = new Map<string, Named & { calls: number }>();
  const unreachable = new Set<string | null>();
  const start = since.toISOString();
  let examined = 0;
  for await (const row of newestFirst(audit, { source, outcome: 'refused' }, { stopAt: start, signal })) {
    if (row.time < start || examined === MOST_EXAMINED) break;
    if (++examined % ROWS_IN_A_TURN === 0) await setImmediate();
    if (!RULES.includes(row.rule) || TOOL_ROUTES.includes(row.route) || unreachable.has(row.source)) continue;
    const key = replayKey(row);
    const names = namesBy.get(key) ?? (await namesIn(owner, row));
    if (!names) unreachable.add(row.source);
    namesBy.set(key, names ?? []);
    for (const [id, named] of new Map(names?.map((each) => [JSON.stringify(each), each]))) {
      totals.set(id, { ...named, calls: (totals.get(id)?.calls ?? 0) + 1 });
    }
  }
  const ranked = (wanted: Named['kind']): RefusedName[] =>
    [...totals.values()]
      .flatMap(({ kind, ...named }) => (kind === wanted ? named : []))
      .sort((a, b) => b.calls - a.calls)
      .slice(0, RANKED);
  return { tables: ranked('tables'), columns: ranked('columns'), examined, isPartial: examined === MOST_EXAMINED };
}

/** Nothing if the source's catalog cannot be read. */
async function namesIn(owner: OwnerSession, row: AuditRow): Promise<Named[] | undefined> {
  const source = row.source ?? '';
  const session = owner.as(identityOf(row, source, owner.config.config));
  if (!session.sourceNames().includes(source)) return [];
  const snapshot = await session
    .source(source)
    .snapshot()
    .catch(() => undefined);
  if (!snapshot) return undefined;
  const names = await tableNames(snapshot);
  const { tables, columns } = snapshot.guard.refusedNames(row.sql, snapshot.policy, row.params ?? []);
  const unknown = (name: string): string => name.toLowerCase().slice(0, LONGEST_NAME);
  return [
    ...tables.map((parts): Named => {
      const found = names.find(parts);
      const table = found && names.nameOf(found);
      return { kind: 'tables', source, table, name: table ?? unknown(parts.join('.')) };
    }),
    ...columns.map(({ table: found, name }): Named => {
      const table = found && names.nameOf(found);
      return { kind: 'columns', source, table, name: table ? `${table}.${name}` : unknown(name) };
    }),
  ];
}
