import { randomUUID } from 'node:crypto';
import type { Failed, Refused } from '../envelope.js';
import { refusal } from '../guard/model/refusal.js';
import type { AuditRecord, AuditSink } from './audit.js';
import { type Caller, callerOf, type Identity } from './caller.js';
import { type CallProblem, detailOf, withoutDetail } from './problem.js';

const MAX_SQL = 100_000;
const MAX_QUESTION = 10_000;
const MAX_DETAIL = 2_000;
const MAX_NAME = 200;

/** What a caller gets in place of an answer whose row cannot be written. */
export const UNAVAILABLE: Refused = {
  status: 'refused',
  refusal: refusal(
    'audit_unavailable',
    'The call could not be written to the audit log, so it gets no answer.',
    'Ask the owner to run `sqlmoat doctor`.',
  ),
};

/** What an audit row says of a call, apart from its caller and its outcome. Fields that are left out are null. */
export type AuditEntry = Pick<AuditRecord, 'operation'> & {
  -readonly [K in Exclude<
    keyof AuditRecord,
    | 'id'
    | 'operation'
    | 'principal'
    | 'route'
    | 'outcome'
    | 'rule'
    | 'kind'
    | 'error_detail'
    | 'token_id'
    | 'client_address'
  >]?: AuditRecord[K];
};

/** An answer as it leaves: with its audit row's id, and without the engine's text. */
export type Recorded<T> = (T | Refused | Failed) & { readonly audit_id?: string };

/** Writes a call's one audit row, and withholds the answer if that fails. It never rejects. */
export async function record<T extends { readonly status: 'ok' }>(
  sink: AuditSink | undefined,
  caller: Caller,
  answer: T | CallProblem,
  entry: AuditEntry,
): Promise<Recorded<T>> {
  const id = auditId();
  try {
    const written = sink?.write(auditRecord(id, caller, answer, entry));
    if (written) await written;
  } catch {
    return UNAVAILABLE;
  }
  return { ...(answer.status === 'ok' ? (answer as T) : withoutDetail(answer as CallProblem)), audit_id: id };
}

/** As `record`, for what happens outside any session: a failed login, say, or a token that the owner has made. */
export function recordEvent(
  sink: AuditSink | undefined,
  who: Identity,
  entry: AuditEntry,
  problem?: CallProblem,
): Promise<Recorded<{ readonly status: 'ok' }>> {
  return record(sink, callerOf('agent', who), problem ?? { status: 'ok' as const }, entry);
}

function auditRecord(
  id: string,
  caller: Caller,
  answer: { readonly status: 'ok' } | CallProblem,
  entry: AuditEntry,
): AuditRecord {
  const { sql } = entry;
  const ending = typeof sql === 'string' && sql.length > MAX_SQL ? `… [cut from ${sql.length} characters]` : '';
  return {
    id,
    time: entry.time ?? new Date().toISOString(),
    source: cut(entry.source, MAX_NAME),
    principal: cut(caller.principal, MAX_NAME),
    route: cut(caller.route, MAX_NAME) ?? 'library',
    operation: entry.operation,
    sql: (cut(sql, MAX_SQL) ?? '') + ending,
    params: entry.params?.length ? entry.params : null,
    question: cut(entry.question, MAX_QUESTION),
    outcome: answer.status,
    rule: answer.status === 'refused' ? answer.refusal.rule : null,
    kind: answer.status === 'failed' ? answer.failure.kind : null,
    row_count: entry.row_count ?? null,
    duration_ms: Math.round((entry.duration_ms ?? 0) * 1000) / 1000,
    policy_hash: entry.policy_hash ?? null,
    attributes: entry.attributes ?? null,
    receipt: entry.receipt ?? null,
    plan_hash: entry.plan_hash ?? null,
    error_detail: answer.status === 'ok' ? null : cut(detailOf(answer), MAX_DETAIL),
    token_id: cut(caller.tokenId, MAX_NAME),
    client_address: cut(caller.clientAddress, MAX_NAME),
    roles: entry.roles ?? null,
    call_roles: entry.call_roles ?? null,
    repeats: entry.repeats ?? null,
  };
}

function cut(text: unknown, length: number): string | null {
  return typeof text === 'string' ? text.slice(0, length) : null;
}

/** A version 7 UUID. Ids that rise with time keep an index on them cheap to extend. */
function auditId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
