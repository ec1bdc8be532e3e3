/** What a proposed config would do, found by trying it beside the live one. */
import { setImmediate } from 'node:timers/promises';
import { ConfigError, type LoadedConfig, type OwnerSession } from '@sqlmoat/core';
import type { AuditRow, AuditStore } from '@sqlmoat/store';
import { newestFirst, TOOL_ROUTES } from '../activity/past-calls.js';
import { sourceFor } from '../inventory/source-for.js';
import { changeOf, type Difference, replayKey, treat } from '../replay.js';
import type { TestResult } from '../testing/report.js';
import { testPolicy } from '../testing/run.js';

/** How the latest past queries fare under a proposed config. Equal ones count each time, and are listed once. */
export interface PastQueries {
  readonly compared: number;
  readonly different: number;
  /** Those that would come to be allowed are first. */
  readonly differences: readonly (Difference & { readonly calls: number })[];
  /** The log has older queries. */
  readonly isPartial: boolean;
}

export interface Effects {
  /** Why a source would answer nothing. Nothing else is then tried. */
  readonly fault?: string;
  /** A sentence for each table that the change would close, or that it names and that would stay closed. */
  readonly unavailable: readonly string[];
  readonly tests: Readonly<Record<TestResult['status'], number>> & {
    /** The first of those that did not pass. */
    readonly failures: readonly TestResult[];
  };
  readonly past: PastQueries;
}

const MOST_READ = 20_000;
const MOST_DISTINCT = 2000;
const MOST_LISTED = 100;
const NO_TESTS = { passed: 0, failed: 0, incomplete: 0, failures: [] };
const NO_QUERIES = { compared: 0, different: 0, differences: [], isPartial: false };

/** Tries `config` on the sources that it changes. Its tests really run, and are audited. Past queries do not. */
export function effectsOf(
  owner: OwnerSession,
  audit: AuditStore,
  { config, sources }: { readonly config: LoadedConfig; readonly sources: readonly string[] },
  signal?: AbortSignal,
): Promise<Effects> {
  return owner.rehearse(config, async (next) => {
    const unavailable: string[] = [];
    for (const name of sources) {
      const [before, after] = await Promise.all([sourceFor(owner, name).snapshot(), sourceFor(next, name).snapshot()]);
      if (after.policyFault) return { fault: after.policyFault, unavailable, tests: NO_TESTS, past: NO_QUERIES };
      const [known, found] = [before, after].map(({ policy }) =>
        [...policy.problems.filter(({ severity }) => severity === 'unavailable'), ...policy.closed].map(
          (it) => it.message,
        ),
      );
      const added = new Set(found);
      for (const message of known ?? []) added.delete(message);
      unavailable.push(...[...added].slice(0, MOST_LISTED));
    }
    const results: TestResult[] = [];
    for (const source of sources) results.push(...(await testPolicy(next, { source, signal })).results);
    const having = (wanted: TestResult['status']): TestResult[] => results.filter(({ status }) => status === wanted);
    const [passed, failed, incomplete] = [having('passed'), having('failed'), having('incomplete')];
    const failures = [...failed, ...incomplete].slice(0, MOST_LISTED);
    const tests = { passed: passed.length, failed: failed.length, incomplete: incomplete.length, failures };
    return { unavailable, tests, past: await compare(owner, next, audit, sources, signal) };
  });
}

/** Unlike a replay, this compares with the live policy, so that earlier changes are not laid to this one. */
async function compare(
  live: OwnerSession,
  next: OwnerSession,
  audit: AuditStore,
  sources: readonly string[],
  signal?: AbortSignal,
): Promise<PastQueries> {
  const alike = new Map<string, { readonly row: AuditRow; calls: number }>();
  let [read, compared, isPartial] = [0, 0, false];
  for await (const row of newestFirst(audit, sources.length === 1 ? { source: sources[0] } : {}, { signal })) {
    isPartial = ++read > MOST_READ || alike.size === MOST_DISTINCT;
    if (isPartial) break;
    const isQuery = row.operation === 'query' || row.operation === 'explain';
    // What the owner tried by hand is worth keeping an eye on, and what its checks made up is not.
    const isMadeUp = row.route !== 'console' && TOOL_ROUTES.includes(row.route);
    if (!isQuery || isMadeUp || !sources.includes(row.source ?? '')) continue;
    const key = replayKey(row);
    const group = alike.get(key) ?? { row, calls: 0 };
    alike.set(key, group);
    group.calls++;
  }
  const differences: PastQueries['differences'][number][] = [];
  for (const { row, calls } of alike.values()) {
    await setImmediate();
    signal?.throwIfAborted();
    const { id, principal, sql } = row;
    const source = row.source ?? '';
    const [was, is] = [await treat(live, row, source, signal), await treat(next, row, source, signal)];
    if ('status' in is && is.status === 'failed' && is.failure.kind !== 'config')
      throw new ConfigError(is.failure.message);
    // Such as a call whose arguments were at fault.
    if ('status' in was || 'status' in is) continue;
    compared += calls;
    const change = changeOf(was.treatment, is.treatment, was.planHash !== is.planHash);
    if (change)
      differences.push({ id, change, source, principal, sql, before: was.treatment, after: is.treatment, calls });
  }
  const order: readonly Difference['change'][] = ['now_allowed', 'now_refused', 'rewritten', 'other_rule'];
  differences.sort((a, b) => order.indexOf(a.change) - order.indexOf(b.change) || b.calls - a.calls);
  const different = differences.reduce((sum, { calls }) => sum + calls, 0);
  return { compared, different, differences: differences.slice(0, MOST_LISTED), isPartial };
}
