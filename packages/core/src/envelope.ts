import type { Refusal, Warning } from './guard/model/refusal.js';
import type { SyntaxCode } from './guard/model/rejection.js';
import type { Value } from './guard/model/value.js';

/** A result column, with the engine's name for its type. */
export interface ResultColumn {
  readonly name: string;
  readonly type: string;
}

/** Every failure kind with the CLI's exit code for it. */
export const FAILURE_EXIT_CODES = {
  config: 2,
  driver_missing: 3,
  auth: 4,
  syntax: 5,
  other: 6,
  column_not_found: 7,
  table_not_found: 8,
  permission: 9,
  network: 10,
  timeout: 11,
} as const;

/** What went wrong with a call that was not refused. */
export type FailureKind = keyof typeof FAILURE_EXIT_CODES;

export type { SyntaxCode };

/** A failed call. The message is one fixed sentence per kind, except for `config` and `driver_missing`. */
export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly code?: SyntaxCode;
  /** What to change in the query: fixed prose, plus text that the caller sent. */
  readonly hint?: string;
}

/** A metric that an answer gives. */
export interface MetricReceipt {
  readonly name: string;
  readonly review_state: 'approved' | 'unreviewed';
}

/** What the policy did to a query. Empty lists are left out. */
export interface Receipt {
  readonly metrics?: readonly MetricReceipt[];
  /** The SQL that those metrics compiled to, before the policy rewrote it. So it holds no row filter. */
  readonly sql?: string;
  /** The tables read. */
  readonly tables?: readonly string[];
  /** The tables whose rows were filtered. */
  readonly filters?: readonly string[];
  /** The result columns that were masked. */
  readonly masked?: readonly string[];
  /** The JSON columns that were read and that show only some of their keys, each as `table.column`. */
  readonly partial?: readonly string[];
  readonly warnings?: readonly Warning[];
  /** A hash of the source's policy. */
  readonly policy?: string;
}

/** The rows of an answer. */
export interface ResultData {
  readonly columns: readonly ResultColumn[];
  readonly rows: readonly (readonly Value[])[];
  readonly truncated: boolean;
}

/** A call that was turned down. */
export interface Refused {
  readonly status: 'refused';
  readonly refusal: Refusal;
}

/** A call that went wrong. */
export interface Failed {
  readonly status: 'failed';
  readonly failure: Failure;
}

/** The answer to `check`: the gates' verdict, with nothing run. */
export type CheckEnvelope = { readonly status: 'ok'; readonly receipt: Receipt } | Refused | Failed;

/** The answer to a query. `audit_id` is absent only where the audit row could not be written. */
export type Envelope = (
  | { readonly status: 'ok'; readonly data: ResultData; readonly receipt: Receipt }
  | Refused
  | Failed
) & { readonly audit_id?: string };

/** The CLI's exit code for an answer. */
export function exitCode(envelope: { readonly status: 'ok' } | Refused | Failed): number {
  if (envelope.status === 'failed') return FAILURE_EXIT_CODES[envelope.failure.kind];
  return envelope.status === 'ok' ? 0 : 1;
}
