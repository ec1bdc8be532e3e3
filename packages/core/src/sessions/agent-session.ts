import type { Caller } from '../calls/caller.js';
import { isStop } from '../calls/deadline.js';
import { type CallProblem, withoutDetail } from '../calls/problem.js';
import type { AuditEntry, Recorded } from '../calls/recorder.js';
import type { AskConfig, AskExample } from '../config/ask.js';
import { dialectOfUrl } from '../config/sources.js';
import type { MetricsEnvelope } from '../discovery/metrics.js';
import type { SearchEnvelope, SearchQuery, ValuesEnvelope, ValuesQuery } from '../discovery/objects.js';
import type { CheckEnvelope, Envelope, Failed, Refused } from '../envelope.js';
import { type SourceInfo, warm } from '../sources/readiness.js';
import { type DescribeOptions, type Description, describe, listMetrics, listSources, search } from './discovery.js';
import { queryMetrics, type SessionMetricsQuery } from './metrics.js';
import { Queries, type SessionQueryOptions } from './queries.js';
import type { Runtime, SessionOptions } from './runtime.js';

/**
 * All that one caller can do. Every tool of an agent works through one of these. It offers no way to the config, to a
 * database without the policy, or to another caller. It always follows the moat's live config.
 *
 * @example
 * const session = moat.agentSession({ principal: 'acme', route: 'chat' });
 * const answer = await session.query('SELECT count(*) FROM orders');
 */
export interface AgentSession {
  readonly caller: Caller;
  /** All of the caller's roles: its principal's, and its own. */
  roles(): readonly string[];
  /** Guards, runs, masks and audits one query. */
  query(sql: string, options?: SessionQueryOptions): Promise<Envelope>;
  /** The gates only. Nothing is run or audited. */
  check(sql: string, options?: SessionQueryOptions): Promise<CheckEnvelope>;
  /** The engine's plan for a query that passes the gates. It is audited and never executed. */
  explain(sql: string, options?: SessionQueryOptions): Promise<Envelope>;
  /** The tables and views that the caller can query, a page at a time. It is audited. */
  search(options?: SessionOptions & SearchQuery): Promise<SearchEnvelope>;
  /** The same in full detail, and in one piece. */
  describe(options?: DescribeOptions): Promise<Description | Refused | Failed>;
  /** A column's distinct values, or a JSON column's keys. It runs guarded, audited queries. */
  searchValues(options: SessionOptions & ValuesQuery): Promise<ValuesEnvelope>;
  /** The metrics that the caller can use. It is audited. */
  metrics(options?: DescribeOptions): Promise<MetricsEnvelope>;
  /** Compiles metrics to one query, and then does as `query` does. The columns are the groups, then the metrics. */
  queryMetrics(query: SessionMetricsQuery): Promise<Envelope>;
  /** The sources that the caller may use. It connects to each, to say whether it is ready. */
  sources(options?: Pick<SessionOptions, 'signal'>): Promise<readonly SourceInfo[]>;
  /** Their names alone, with no connection. */
  sourceNames(): readonly string[];
  /** Their names and dialects, from the config alone. That does not give the dialect behind a `profile`. */
  sourceDialects(): readonly Omit<SourceInfo, 'ready'>[];
  /** The source that a call would go to, as its audit row would name it. Throws a `CallProblemError` if there is none. */
  chooseSource(source?: string): { readonly name: string; readonly policyHash: string };
  /** The config's `ask` section, which holds no secret. */
  askSettings(): AskConfig;
  /** The owner's examples for `ask`, less those that this caller could not run, since they would name what is withheld. */
  askExamples(options?: SessionOptions): Promise<readonly AskExample[]>;
  /** Audits an operation that is not a query. Yields the answer with its `audit_id`, or `audit_unavailable`. */
  record<T extends { readonly status: 'ok' }>(answer: T | CallProblem, entry: AuditEntry): Promise<Recorded<T>>;
  /** Gets the caller's source ready in the background, if it has only one. A fault is left for a call to meet. */
  warm(): void;
  /** Imports an optional package from wherever the host finds drivers. Yields undefined where it has no such place. */
  importOptional(name: '@sqlmoat/ask' | '@sqlmoat/context' | `@ai-sdk/${string}`): Promise<unknown>;
}

/** The session of a caller. */
export function agentSession(runtime: Runtime, caller: Caller): AgentSession {
  const queries = new Queries(runtime, caller);
  return {
    caller,
    roles: () => runtime.sources.roles(caller),
    query: (sql, options) => queries.run('query', sql, options),
    explain: (sql, options) => queries.run('explain', sql, options),
    async check(sql, options) {
      const verdict = await queries.preview('run', sql, options);
      return verdict.status === 'ok' ? { status: 'ok', receipt: verdict.receipt } : withoutDetail(verdict);
    },
    search: (options) => runtime.track(search(runtime, caller, options ?? {})),
    describe: (options) => runtime.track(describe(runtime, caller, options ?? {})),
    // It loads at first use, since it brings a part of the guard with it.
    searchValues: (options) =>
      runtime.track(
        import('./search-values.js').then(({ searchValues }) => searchValues(runtime, caller, { ...options })),
      ),
    metrics: (options) => runtime.track(listMetrics(runtime, caller, options ?? {})),
    queryMetrics: (query) => runtime.track(queryMetrics(runtime, caller, { ...query })),
    sources: (options) => listSources(runtime, caller, options?.signal),
    sourceNames: () => runtime.sources.visibleTo(caller).map(({ settings }) => settings.name),
    sourceDialects: () =>
      runtime.sources.visibleTo(caller).map(({ settings: { name, connection } }) => ({
        name,
        dialect: connection.dialect ?? (connection.url === undefined ? undefined : dialectOfUrl(connection.url)),
      })),
    chooseSource(source) {
      const { name, policyHash } = runtime.sources.choose(caller, source).settings;
      return { name, policyHash };
    },
    askSettings: () => ({ ...runtime.sources.loaded.config.ask }),
    async askExamples(options) {
      const { name } = runtime.sources.choose(caller, options?.source).settings;
      const runnable: AskExample[] = [];
      for (const example of runtime.sources.loaded.config.sources[name]?.examples ?? []) {
        const verdict = await queries.preview('run', example.sql, { source: name, signal: options?.signal });
        if (verdict.status === 'ok') runnable.push({ ...example });
        // The source is at fault or the call is over, so each further example would only wait.
        else if (verdict.status === 'failed' || isStop(verdict)) break;
      }
      return runnable;
    },
    record: (answer, entry) => runtime.record(caller, answer, entry),
    warm() {
      const [only, another] = runtime.sources.visibleTo(caller);
      if (only && !another) warm(runtime.sources.viewOf(only, caller)).catch(() => undefined);
    },
    importOptional: async (name) => runtime.services.importDriver?.(name, runtime.sources.loaded.baseDir),
  };
}
