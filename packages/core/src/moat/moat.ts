import type { Caller, Identity } from '../calls/caller.js';
import type { ConfigInput, LoadedConfig } from '../config/load.js';
import type { MetricsEnvelope, MetricsQuery } from '../discovery/metrics.js';
import type { SearchEnvelope, SearchQuery } from '../discovery/objects.js';
import type { CheckEnvelope, Envelope } from '../envelope.js';
import type { AgentSession } from '../sessions/agent-session.js';
import type { OwnerSession } from '../sessions/owner-session.js';
import type { SessionQueryOptions } from '../sessions/queries.js';
import type { SessionOptions } from '../sessions/runtime.js';
import type { SourceAccess } from '../sessions/source-access.js';
import type { SourceInfo } from '../sources/readiness.js';
import type { BoundTool } from '../tools/bound.js';

/** Who is calling, and about which source. */
export interface CallOptions extends SessionOptions, Pick<Identity, 'principal' | 'attributes' | 'roles' | 'route'> {}

/** Options for one query. */
export interface QueryOptions extends CallOptions, Pick<SessionQueryOptions, 'params' | 'maxRows'> {}

/** Who a set of tools is for. `source` confines them to one source, and `signal` and `maxRows` hold for every call. */
export interface ToolOptions extends CallOptions, Pick<SessionQueryOptions, 'maxRows'> {}

/** Options for discovery. */
export interface SearchOptions extends CallOptions, SearchQuery {}

/**
 * The boundary around a set of databases. Refusals and failures are values, not exceptions. Its own calls answer as to
 * an agent. Keep it in the host program, and give tools a session.
 */
export interface Moat {
  /** The live config, with its secrets. */
  readonly config: LoadedConfig;
  /** All that one caller can do, and nothing more. */
  agentSession(identity?: Identity): AgentSession;
  /**
   * The MCP server's tools, bound to one caller, for an agent framework. No argument of theirs can choose another caller.
   *
   * @example
   * const tools = moat.tools({ attributes: { tenant_id: 7 } });
   * await tools.find(({ name }) => name === 'execute_sql')?.execute({ sql: 'SELECT count(*) FROM orders' });
   */
  tools(options?: ToolOptions): BoundTool[];
  /** For the owner's own surfaces, such as the command line. */
  ownerSession(identity?: Identity): OwnerSession;
  /**
   * The source behind a caller's context tools, which read DDL and carry out approved writes. An agent gets nothing
   * unless the source sets `context.mcp`. Throws a `CallProblemError` if the caller has no such source.
   */
  contextSource(caller: Caller, source?: string): SourceAccess | undefined;
  /** Guards, runs, masks and audits one query. */
  query(sql: string, options?: QueryOptions): Promise<Envelope>;
  /** The gates only. Nothing is run or audited. */
  check(sql: string, options?: QueryOptions): Promise<CheckEnvelope>;
  /** The engine's plan for a query that passes the gates. It is audited and never executed. */
  explain(sql: string, options?: QueryOptions): Promise<Envelope>;
  /** The tables and views that the caller can query. */
  search(options?: SearchOptions): Promise<SearchEnvelope>;
  /** The metrics that the caller can use. */
  metrics(options?: CallOptions): Promise<MetricsEnvelope>;
  /**
   * Compiles metrics to one query, and then does as `query` does. The columns are the groups, then the metrics.
   *
   * @example
   * await moat.queryMetrics({ metrics: ['revenue'], groupBy: ['time:month'] }, { attributes: { tenant_id: 7 } });
   */
  queryMetrics(query: MetricsQuery, options?: Omit<QueryOptions, 'params'>): Promise<Envelope>;
  /** The sources that the caller may use. It connects to each, to say whether it is ready. */
  sources(options?: CallOptions): Promise<readonly SourceInfo[]>;
  /**
   * Swaps in a new config whole. Calls in flight finish under the old one, and unchanged connections are kept. A bad
   * config rejects with a `ConfigError` and changes nothing.
   */
  reload(config: ConfigInput): Promise<void>;
  /** Cancels the calls in flight, waits for their audit rows, and ends every connection. */
  close(): Promise<void>;
}
