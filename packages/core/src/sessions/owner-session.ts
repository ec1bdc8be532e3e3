import { type Caller, callerOf, type Identity } from '../calls/caller.js';
import type { CallProblem } from '../calls/problem.js';
import type { Recorded } from '../calls/recorder.js';
import type { LoadedConfig } from '../config/load.js';
import type { Envelope } from '../envelope.js';
import type { Preview } from '../query/pipeline.js';
import { type AgentSession, agentSession } from './agent-session.js';
import { Queries, type SessionQueryOptions } from './queries.js';
import { Runtime } from './runtime.js';
import { type SourceAccess, sourceAccess } from './source-access.js';

/**
 * A session of the owner's. Its queries are held to the policy like any other, but its failures name the policy entry at
 * fault, and it can reach the config and the databases themselves. Never show its answers to an agent.
 */
export interface OwnerSession extends AgentSession {
  /** The live config, with its secrets. */
  readonly config: LoadedConfig;
  /** The owner, looking through another caller's eyes. */
  as(identity: Identity): OwnerSession;
  /** A source's database and policy. Throws a `CallProblemError` if the caller has no such source. */
  source(name?: string): SourceAccess;
  /** As `check`, with the rewritten query and its hash. */
  preview(method: 'run' | 'explain', sql: string, options?: SessionQueryOptions): Promise<Preview | CallProblem>;
  /** As `query`, but it gives no rows, and is audited only if it does not run. */
  trial(sql: string, options?: SessionQueryOptions): Promise<Recorded<{ readonly status: 'ok' }>>;
  /** Does some work under another config, which has connections of its own for that long. The live one is not touched. */
  rehearse<T>(config: LoadedConfig, work: (owner: OwnerSession) => Promise<T>): Promise<T>;
  /** The command line's `--no-safety`: only `read_only` and the limits apply. */
  queryWithoutPolicy(sql: string, options?: SessionQueryOptions): Promise<Envelope>;
}

/** The owner's session, under an identity. */
export function ownerSession(runtime: Runtime, identity?: Identity): OwnerSession {
  const caller: Caller = callerOf('owner', identity);
  const queries = new Queries(runtime, caller);
  return {
    ...agentSession(runtime, caller),
    get config() {
      return runtime.sources.loaded;
    },
    as: (other) => ownerSession(runtime, other),
    source: (name) => sourceAccess(runtime, caller, name),
    preview: (method, sql, options) => queries.preview(method, sql, options),
    trial: (sql, options) => queries.trial(sql, options),
    rehearse(config, work) {
      const other = new Runtime(config, { ...runtime.services, config });
      return work(ownerSession(other, identity)).finally(() => other.close());
    },
    queryWithoutPolicy: (sql, options) => queries.run('query_no_safety', sql, options),
  };
}
