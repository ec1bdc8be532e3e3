/** The isolation check: on the owner's own data, principals with different attributes share no row of a filtered table. */
import type { OwnerSession } from '@sqlmoat/core';
import { problemOf } from '@sqlmoat/core/calls';
import { ISOLATION_DEFAULTS } from '@sqlmoat/core/config';
import { loadDialect, type VisibleTable } from '@sqlmoat/core/guard';
import { tenantAttributes } from './intent.js';
import { ownerColumns } from './owner-columns.js';
import { Prober } from './prober.js';
import type { Outcome, TestResult } from './report.js';
import { checkTable } from './table-check.js';
import { attributesOf, type Subject, tableKey } from './viewers.js';

interface IsolationOptions {
  readonly signal?: AbortSignal;
  /** The owner asked for the check by name, and so accepts its bill. */
  readonly isAsked?: boolean;
}

/** A result about a whole source has this in place of a table's name. */
const ALL_TABLES = '*';
const MOST_SCHEMAS = 20;

/** Checks every filtered table of a source that is not `shared`. It never rejects. */
export async function checkIsolation(
  owner: OwnerSession,
  source: string,
  options: IsolationOptions,
): Promise<TestResult[]> {
  const outcomes = await checkSource(owner, source, options).catch((error: unknown): [string, Outcome][] => {
    const problem = problemOf(error);
    const why = problem.status === 'failed' ? problem.failure.message : problem.refusal.detail;
    return [[ALL_TABLES, { status: 'failed', message: `The check could not run. ${why}` }]];
  });
  return outcomes.map(([name, outcome]) => ({ kind: 'isolation', source, name, ...outcome }));
}

async function checkSource(
  owner: OwnerSession,
  name: string,
  { signal, isAsked }: IsolationOptions,
): Promise<[table: string, Outcome][]> {
  const { principals: configured = {}, isolation = {} } = owner.config.config;
  const whole = (status: Outcome['status'], message: string): [string, Outcome][] => [
    [ALL_TABLES, { status, message }],
  ];
  const sessions = Object.entries(configured)
    .map(([principal, { attributes = {} }]) => ({ principal, attributes, session: owner.as({ principal }) }))
    .filter(({ session }) => session.sourceNames().includes(name))
    .map(({ session, ...rest }) => ({ ...rest, access: session.source(name) }));
  // Where each tenant has a schema, the source has no catalog of its own, and each tenant's costs a read.
  const { isPerTenant } = owner.source(name);
  const schemas = [...new Set(sessions.flatMap(({ access }) => access.tenant ?? []))];
  const examined = new Set<string | undefined>(schemas.slice(0, MOST_SCHEMAS));
  const compared = isPerTenant ? sessions.filter(({ access }) => examined.has(access.tenant)) : sessions;
  const source = isPerTenant ? compared[0]?.access : owner.source(name);
  if (!source) return whole('incomplete', 'No principal names a tenant, so there is no schema to check.');
  const dialect = await loadDialect(await source.dialect());
  const snapshot = await source.snapshot();
  const fault = snapshot.loginFault ?? snapshot.policyFault;
  if (fault) return whole('failed', fault);

  const principals: Subject[] = [];
  for (const { principal, attributes, access } of compared) {
    const { policy, policyFault } = await access.snapshot();
    if (policyFault) return whole('failed', `For ${principal}: ${policyFault}`);
    principals.push({ name: principal, attributes, policy });
  }
  const anyone = { name: '', attributes: {}, policy: snapshot.policy };
  const policies = [...new Set([anyone, ...principals].map(({ policy }) => policy))];
  const tables = new Map<string, VisibleTable>();
  for (const policy of policies) {
    for (const table of policy.filters.keys()) {
      const key = tableKey(table.definition);
      if (!tables.has(key) && !policy.ruleOf(table.definition).shared) tables.set(key, table);
    }
  }
  const unchecked = [
    ...snapshot.policy.problems.filter(({ severity }) => severity === 'unavailable').map(({ message }) => message),
    ...(source.config.session ? ["The database's own row-level security is not checked. Cover it with tests."] : []),
    ...(schemas.length > MOST_SCHEMAS
      ? [`Only ${MOST_SCHEMAS} of ${schemas.length} tenants' schemas were checked.`]
      : []),
    ...(tables.size === 0 ? ['No table has a filter and is not shared, so there is nothing to check.'] : []),
  ].flatMap((message) => whole('incomplete', message));
  if (tables.size === 0) return unchecked;
  if (dialect.traits.billsByBytesScanned && !isAsked) {
    return whole('incomplete', 'This engine bills for every row that the check would read. --isolation runs it.');
  }

  const attributes = new Set([
    ...principals.flatMap((principal) => Object.keys(principal.attributes)),
    ...policies.flatMap(({ filters }) => [...filters.values()].flatMap(attributesOf)),
  ]);
  const columns = ownerColumns(snapshot, attributes, dialect);
  const prober = new Prober(owner, source, snapshot, dialect, isolation.seconds ?? ISOLATION_DEFAULTS.seconds, signal);
  const tenants = tenantAttributes(snapshot.policy, attributes);
  const common = { principals, anyone, tenants, ignored: new Set(isolation.ignore_attributes), dialect, prober };
  // One row stands for all the queries below, since none of them gives a value.
  await owner.record({ status: 'ok' }, { operation: 'test', source: name, policy_hash: source.policyHash });
  const queue = [...tables.values()].map(({ label, definition: table }) => ({
    label,
    steps: checkTable({ ...common, table, columns: columns.get(table) ?? [] }),
  }));
  const outcomes: [string, Outcome][] = [];
  // An array's iterator also visits what is added on the way, so the tables take turns.
  for (const entry of queue) {
    const step = await entry.steps.next();
    if (step.done) outcomes.push([entry.label, step.value]);
    else queue.push(entry);
  }
  return [...unchecked, ...outcomes.sort(([a], [b]) => (a < b ? -1 : 1))];
}
