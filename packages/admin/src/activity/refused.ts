/** The tables and columns that agents ask for in vain. */
import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { OwnerSession, Snapshot } from '@sqlmoat/core';
import type { Policy } from '@sqlmoat/core/guard';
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
const RANKED = 8;
const LONGEST_NAME = 200;
const MOST_REMEMBERED = 4 * MOST_EXAMINED;

/** What each query names under a policy, by the query's hash, so that a later ranking reads only the new refusals. */
const remembered = new WeakMap<Policy, Map<string, Named[]>>();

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
  const totals = new Map<string, Named & { calls: number }>();
  const unreachable = new Set<string | null>();
  const start = since.toISOString();
  let examined = 0;
  for await (const row of newestFirst(audit, { source, outcome: 'refused' }, { stopAt: start, signal })) {
    if (row.time < start || examined === MOST_EXAMINED) break;
    examined++;
    if (!RULES.includes(row.rule) || TOOL_ROUTES.includes(row.route) || unreachable.has(row.source)) continue;
    const names = await namesIn(owner, row);
    if (!names) unreachable.add(row.source);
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
  const known = remembered.get(snapshot.policy) ?? new Map<string, Named[]>();
  remembered.set(snapshot.policy, known);
  const key = hash('sha256', replayKey(row), 'base64');
  const names = known.get(key) ?? (await readNames(snapshot, source, row));
  if (known.size >= MOST_REMEMBERED) known.clear();
  known.set(key, names);
  return names;
}

async function readNames(snapshot: Snapshot, source: string, row: AuditRow): Promise<Named[]> {
  await setImmediate();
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
