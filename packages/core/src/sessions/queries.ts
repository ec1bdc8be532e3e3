/** How a session's query becomes a request for the pipeline, and gets its audit row. */
import { checkedAttributes, checkedParams, checkedRows, checkedSql } from '../calls/arguments.js';
import type { Caller } from '../calls/caller.js';
import type { Deadline } from '../calls/deadline.js';
import type { CallProblem } from '../calls/problem.js';
import type { AuditEntry, Recorded } from '../calls/recorder.js';
import type { Envelope, Receipt } from '../envelope.js';
import type { Value } from '../guard/model/value.js';
import { guarded, type Preview, preview, type QueryAnswer, type QueryRequest, unguarded } from '../query/pipeline.js';
import type { SourceView } from '../sources/role-view.js';
import type { Runtime, SessionOptions } from './runtime.js';

/** Options for one query of a session. */
export interface SessionQueryOptions extends SessionOptions {
  /** Values for the engine's own placeholders. */
  readonly params?: readonly Value[];
  /** Lowers the source's row cap for this call. */
  readonly maxRows?: number;
  /** The plain-language question that the SQL was written for. It goes into the audit row. */
  readonly question?: string;
}

/** The operations that reach the engine, by their names in the audit log. */
const OPERATIONS = {
  query: (request) => guarded(request, 'run'),
  explain: (request) => guarded(request, 'explain'),
  query_no_safety: unguarded,
} as const satisfies Record<string, (request: QueryRequest) => Promise<QueryAnswer>>;

/** The queries of one caller. */
export class Queries {
  readonly #runtime: Runtime;
  readonly #caller: Caller;
  readonly #origin: Pick<Receipt, 'metrics'> | undefined;

  /** `origin` says what the SQL was compiled from, for the audit row's receipt. */
  constructor(runtime: Runtime, caller: Caller, origin?: Pick<Receipt, 'metrics'>) {
    this.#origin = origin;
    this.#runtime = runtime;
    this.#caller = caller;
  }

  /** Carries out an operation and writes its one audit row. It never rejects. */
  run(operation: keyof typeof OPERATIONS, sql: string, options?: SessionQueryOptions): Promise<Envelope> {
    return this.#runtime.track(this.#audited(operation, sql, options ?? {}));
  }

  /** Runs a query only to learn whether it runs. It gives no rows, and so gets an audit row only if it does not. */
  trial(sql: string, options?: SessionQueryOptions): Promise<Recorded<{ readonly status: 'ok' }>> {
    const tried = this.#perform('query', sql, options ?? {}).then(async ({ answer, entry }) =>
      answer.status === 'ok' ? { status: answer.status } : await this.#runtime.record(this.#caller, answer, entry),
    );
    return this.#runtime.track(tried);
  }

  /** The gates' verdict, with nothing run or audited. */
  preview(method: 'run' | 'explain', sql: string, given?: SessionQueryOptions): Promise<Preview | CallProblem> {
    const options = given ?? {};
    return this.#runtime.call(this.#caller, options, (source, deadline) =>
      preview(this.#request(sql, options, source, deadline), method),
    );
  }

  async #audited(operation: keyof typeof OPERATIONS, sql: string, options: SessionQueryOptions): Promise<Envelope> {
    const { answer, entry } = await this.#perform(operation, sql, options);
    return this.#runtime.record(this.#caller, answer, entry);
  }

  async #perform(
    operation: keyof typeof OPERATIONS,
    sql: string,
    options: SessionQueryOptions,
  ): Promise<{ readonly answer: QueryAnswer | CallProblem; readonly entry: AuditEntry }> {
    const started = performance.now();
    const { source, question } = options;
    // A reload may change the caller's roles before the row is written.
    const { roles, call_roles } = this.#runtime.sources.auditedRoles(this.#caller);
    const entry: AuditEntry = { operation, time: new Date().toISOString(), sql, source, question, roles, call_roles };
    const answer = await this.#runtime.call(this.#caller, options, (source, deadline) => {
      entry.source = source.settings.name;
      entry.policy_hash = source.settings.policyHash;
      return OPERATIONS[operation](this.#request(sql, options, source, deadline, entry));
    });
    if (this.#origin) entry.receipt = { ...this.#origin, ...entry.receipt };
    entry.row_count = answer.status === 'ok' ? answer.data.rows.length : null;
    entry.duration_ms = performance.now() - started;
    return { answer, entry };
  }

  #request(
    sql: string,
    options: SessionQueryOptions,
    source: SourceView,
    deadline: Deadline,
    entry?: AuditEntry,
  ): QueryRequest {
    const { sources, pseudonymKey } = this.#runtime;
    const params = checkedParams(options.params);
    const given = checkedAttributes(this.#caller.attributes);
    if (entry) {
      entry.params = params;
      entry.attributes = given;
    }
    return {
      source,
      deadline,
      params,
      sql: checkedSql(sql),
      rows: checkedRows(options.maxRows, source.settings.connection.limits.rows),
      ticket: sources.ticket(this.#caller, given),
      attributes: sources.attributes(this.#caller, given),
      pseudonymKey,
      onPlan: entry && ((receipt, plan_hash) => Object.assign(entry, { receipt, plan_hash })),
    };
  }
}
