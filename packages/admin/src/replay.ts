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
    const session = owner.as(identityOf(record, source, owner.config.config));
    const options = { source, params: record.params ?? undefined, signal };
    let after: Treatment = { outcome: 'refused', rule: 'source_scope' };
    let rewritten = false;
    if (session.sourceNames().includes(source)) {
      const verdict = await session.preview(operation === 'query' ? 'run' : 'explain', sql, options);
      if (verdict.status === 'failed' || (verdict.status === 'refused' && isStop(verdict)))
        return withoutDetail(verdict);
      after = verdict.status === 'ok' ? allowed(verdict.receipt) : { outcome: 'refused', rule: verdict.refusal.rule };
      rewritten = verdict.status === 'ok' && record.plan_hash != null && verdict.planHash !== record.plan_hash;
    }
    counts.replayed++;
    const change = changeOf(before, after, rewritten);
    if (!change) continue;
    counts.different++;
    report({ id, change, source, principal, sql, before, after });
  }
  return { status: 'ok', ...counts };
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

function identityOf(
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

function changeOf(before: Treatment, after: Treatment, rewritten: boolean): Difference['change'] | undefined {
  if (before.outcome === 'allowed')
    return after.outcome === 'refused' ? 'now_refused' : rewritten ? 'rewritten' : undefined;
  if (after.outcome === 'allowed') return 'now_allowed';
  return before.rule === after.rule ? undefined : 'other_rule';
}
