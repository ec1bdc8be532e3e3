import { setImmediate } from 'node:timers/promises';
import type { AuditRecord, Config, Failed, Identity, OwnerSession, Receipt, Refused, Rule } from '@sqlmoat/core';
import { isStop, withoutDetail } from '@sqlmoat/core/calls';

/** What a policy does with a query. `source_scope` means that the principal may not use the source at all. */
export type Treatment =
  | ({ readonly outcome: 'allowed' } & Pick<Receipt, 'filters' | 'masked'>)
  | { readonly outcome: 'refused'; readonly rule: Rule | 'source_scope' };

/** A past query that the new policy treats differently. `rewritten` is other masks, filters or visible columns. */
export interface Difference {
  /** Its audit row. */
  readonly id: string;
  readonly change: 'now_refused' | 'now_allowed' | 'other_rule' | 'rewritten';
  readonly source: string;
  readonly principal: string | null;
  readonly sql: string;
  readonly before: Treatment;
  readonly after: Treatment;
}

/** The result of a replay. */
export interface Replay {
  readonly status: 'ok';
  readonly replayed: number;
  /** Queries on sources that the config does not have, or that ended before the gates gave a verdict. */
  readonly skipped: number;
  /** The replayed queries that would be treated differently. */
  readonly different: number;
}

/** After so many records the event loop gets a turn, without which no signal could stop a replay. */
const RECORDS_IN_A_TURN = 200;
const OWNER_ROUTES = ['cli', 'console'];

/**
 * Puts past queries, oldest first, through the gates of the session's config. Each difference goes to `report` as it
 * is found, and none is kept. Nothing is run or audited. It fails if a source's catalog cannot be read, or its new policy
 * could answer nothing.
 */
export async function replay(
  owner: OwnerSession,
  records: Iterable<AuditRecord> | AsyncIterable<AuditRecord>,
  report: (difference: Difference) => void,
  signal?: AbortSignal,
): Promise<Replay | Refused | Failed> {
  const counts = { replayed: 0, skipped: 0, different: 0 };
  let read = 0;
  for await (const record of records) {
    if (++read % RECORDS_IN_A_TURN === 0) await setImmediate();
    const { id, source, principal, sql, operation } = record;
    if ((operation !== 'query' && operation !== 'explain') || record.route === 'doctor') continue;
    const before = pastTreatment(record);
    if (!before || source === null || !Object.hasOwn(owner.config.config.sources, source)) {
      counts.skipped++;
      continue;
    }
    const treated = await treat(owner, record, source, signal);
    if ('status' in treated) return treated;
    const { treatment: after, planHash } = treated;
    const rewritten = planHash !== undefined && record.plan_hash != null && planHash !== record.plan_hash;
    counts.replayed++;
    const change = changeOf(before, after, rewritten);
    if (!change) continue;
    counts.different++;
    report({ id, change, source, principal, sql, before, after });
  }
  return { status: 'ok', ...counts };
}

/** What the session's config does with one past query, or why that cannot be told. Nothing is run or audited. */
export async function treat(
  owner: OwnerSession,
  record: AuditRecord,
  source: string,
  signal?: AbortSignal,
): Promise<{ readonly treatment: Treatment; readonly planHash?: string } | Refused | Failed> {
  const session = owner.as(identityOf(record, source, owner.config.config));
  if (!session.sourceNames().includes(source)) return { treatment: { outcome: 'refused', rule: 'source_scope' } };
  const options = { source, params: record.params ?? undefined, signal };
  const verdict = await session.preview(record.operation === 'query' ? 'run' : 'explain', record.sql, options);
  if (verdict.status === 'ok') return { treatment: allowed(verdict.receipt), planHash: verdict.planHash };
  if (verdict.status === 'failed' || isStop(verdict)) return withoutDetail(verdict);
  return { treatment: { outcome: 'refused', rule: verdict.refusal.rule } };
}

/** The same for past calls that any policy would treat alike. */
export function replayKey({
  source,
  principal,
  route,
  operation,
  sql,
  params,
  attributes,
  call_roles,
}: AuditRecord): string {
  return JSON.stringify([source, principal, route, operation, sql, params, attributes, call_roles]);
}

function pastTreatment({ outcome, rule, receipt, plan_hash }: AuditRecord): Treatment | undefined {
  // A query that the gates allowed may still have failed or run out of time.
  if (outcome === 'ok' || plan_hash != null) return allowed(receipt ?? {});
  return rule === null || rule === 'resource_limit' || rule === 'unsafe_request'
    ? undefined
    : { outcome: 'refused', rule };
}

function allowed({ filters, masked }: Receipt): Treatment {
  return { outcome: 'allowed', ...(filters && { filters }), ...(masked && { masked }) };
}

/** Who made a past call to a source, as far as a config still knows them. */
export function identityOf(
  { route, principal, attributes, call_roles }: AuditRecord,
  source: string,
  config: Config,
): Identity {
  // A role that the new config does not declare is one that the caller has lost.
  const roles = (call_roles ?? []).filter((role) => Object.hasOwn(config.roles ?? {}, role));
  // Over HTTP, attributes come with a call only from an identity provider, whose callers the config does not list.
  const isVouchedFor = (route === 'http' || route === 'mcp_http') && attributes && principal !== null;
  return {
    principal: principal ?? undefined,
    attributes: attributes ?? undefined,
    // With neither a principal nor a list of roles, the owner may use any source.
    roles: OWNER_ROUTES.includes(route) && !call_roles ? undefined : roles,
    grantedSources: isVouchedFor ? [source] : undefined,
  };
}

/** How two treatments differ, if they do. `rewritten` says whether two allowed queries reach the engine differently. */
export function changeOf(before: Treatment, after: Treatment, rewritten: boolean): Difference['change'] | undefined {
  if (before.outcome === 'allowed')
    return after.outcome === 'refused' ? 'now_refused' : rewritten ? 'rewritten' : undefined;
  if (after.outcome === 'allowed') return 'now_allowed';
  return before.rule === after.rule ? undefined : 'other_rule';
}
