import type { FailureKind, Receipt } from '../envelope.js';
import type { Rule } from '../guard/model/refusal.js';
import type { Attributes } from '../guard/model/rules.js';
import type { Value } from '../guard/model/value.js';

/** The record of one call. */
export interface AuditRecord {
  /** The envelope's `audit_id`. */
  readonly id: string;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly source: string | null;
  readonly principal: string | null;
  readonly route: string;
  /** `query`, `explain`, `query_no_safety`, or another audited operation. */
  readonly operation: string;
  /** As the caller sent it, up to 100,000 characters. */
  readonly sql: string;
  readonly params: readonly Value[] | null;
  /** The plain-language question that the SQL was written for. */
  readonly question: string | null;
  readonly outcome: 'ok' | 'refused' | 'failed';
  readonly rule: Rule | null;
  readonly kind: FailureKind | null;
  readonly row_count: number | null;
  readonly duration_ms: number;
  readonly policy_hash: string | null;
  /** The attributes that came with the call, apart from the principal's own. */
  readonly attributes?: Attributes | null;
  /** What the policy did to a query that passed the gates. */
  readonly receipt?: Pick<Receipt, 'tables' | 'filters' | 'masked' | 'partial'> | null;
  /** A hash of the rewritten query and its masks, by which a replay tells whether a new policy changes it. */
  readonly plan_hash?: string | null;
  /** The engine's own text, 2,000 characters at most. It goes nowhere else. */
  readonly error_detail: string | null;
  /** The id of the token that was shown, as `token list` prints it. Never the token itself. */
  readonly token_id?: string | null;
  /** The network address that the call came from. */
  readonly client_address?: string | null;
  /** All of the caller's roles. */
  readonly roles?: readonly string[] | null;
  /** The roles that came with the call, apart from the principal's own. */
  readonly call_roles?: readonly string[] | null;
  /** For a row that stands for a run of like events, such as failed logins: how many there were. */
  readonly repeats?: number | null;
}

/** Keeps audit records. An answer leaves only after `write` has returned; if it throws, no data leaves. */
export interface AuditSink {
  write(record: AuditRecord): void | Promise<void>;
}
