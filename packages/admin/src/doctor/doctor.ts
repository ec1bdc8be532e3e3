import { setImmediate } from 'node:timers/promises';
import type { Attributes, FailureKind, OwnerSession, Snapshot, SourceAccess } from '@sqlmoat/core';
import { type CallProblem, problemOf } from '@sqlmoat/core/calls';
import { inSlices } from '@sqlmoat/core/driver';
import type { VisibleTable } from '@sqlmoat/core/guard';
import { loadDialect, sessionAttributes } from '@sqlmoat/core/guard';
import { overviewOf, whereTablesAre } from '../overview.js';
import { firstRowsSql } from '../sample.js';
import { idleAllowances, idleRules } from './drift.js';
import { indexAdvice } from './index-advice.js';
import { metricFindings } from './metrics.js';
import { filterOf, roleFindings, roleSets, unusedRoles } from './roles.js';
import { rowSecurityAdvice } from './row-security.js';
import { sessionFindings } from './session.js';
import { tenancyAdvice } from './tenancy.js';
import { type Examinee, principalsToTry, tenantFindings } from './tenants.js';
import { unmentioned } from './unmentioned.js';
import { unreadableTables } from './unreadable.js';

/** One result of a check-up. It holds no secret, no filter text and none of an engine's own words. */
export interface Finding {
  readonly source?: string;
  readonly check:
    | 'config'
    | 'audit'
    | 'driver'
    | 'connection'
    | 'policy'
    | 'filter'
    | 'index'
    | 'scope'
    | 'role'
    | 'metric'
    | 'login';
  /** A `problem` keeps something from working. A `warning` is for the owner to judge. */
  readonly level: 'ok' | 'warning' | 'problem';
  readonly message: string;
  /** Set on a problem. */
  readonly kind?: FailureKind;
  /** The audit row that has the engine's own words. */
  readonly audit_id?: string;
}

/** Which sources to examine. */
export interface DoctorOptions {
  /** The default is all of them. */
  readonly source?: string;
  /** Tries filters as this principal alone. */
  readonly principal?: string;
  /** Tries only so many of each source's filters, and warns if there are more. Each trial runs queries. */
  readonly mostFilters?: number;
  readonly signal?: AbortSignal;
}

/** One source's check-up. `filters` counts those met so far, whether or not they were tried. */
type Examination = DoctorOptions & { readonly met: { filters: number } };

const ROUTE = 'doctor';
/** A filter is the same SQL for every principal, so a few of them are enough to show that it runs. */
const MOST_PRINCIPALS_RUN = 5;
const ATTRIBUTE = /(?<!:):([\p{L}_][\p{L}\p{N}_]*)/gu;

/** Checks each source's driver, connection, policy, filters and login, and yields findings as it goes. */
export async function* diagnose(session: OwnerSession, options: DoctorOptions = {}): AsyncGenerator<Finding> {
  const owner = session.as({ route: ROUTE });
  const examined = session.as({ principal: options.principal });
  const names = examined.sourceNames();
  for (const role of unusedRoles(session.config.config)) {
    yield { check: 'role', level: 'warning', message: `No rule names the role ${role}, so it gives nothing.` };
  }
  // With none to examine, the one attempt below reports why.
  for (const name of options.source === undefined && names.length > 0 ? names : [options.source]) {
    let source: SourceAccess;
    try {
      source = examined.source(name);
    } catch (error) {
      yield findingOf('config', problemOf(error));
      continue;
    }
    const met = { filters: 0 };
    const findings = source.isPerTenant
      ? tenantFindings(owner, source, options, (tenants, as) => examine(owner, tenants, { ...options, ...as, met }))
      : examine(owner, source, { ...options, met });
    for await (const finding of findings) {
      if (options.signal?.aborted) return;
      yield { source: source.name, ...finding };
    }
    if (met.filters > (options.mostFilters ?? met.filters)) {
      const message = `Only the first ${options.mostFilters} of ${met.filters} filters were tried.`;
      yield { source: source.name, check: 'filter', level: 'warning', message };
    }
  }
}

async function* examine(
  owner: OwnerSession,
  source: SourceAccess,
  options: Examination & Examinee,
): AsyncGenerator<Finding> {
  const logged = async (check: Finding['check'], error: unknown): Promise<Finding> => {
    const problem = problemOf(error);
    if (problem.status === 'failed' && problem.failure.kind === 'config') return findingOf(check, problem);
    if (problem.status === 'refused' && problem.refusal.rule === 'missing_attribute') {
      const message = 'No schema has exactly this name and a table that the login can see.';
      return { check: 'policy', level: 'problem', kind: 'config', message };
    }
    const detail = source.scrub(problem.detail ?? '');
    const { audit_id } = await owner.record({ ...problem, detail }, { operation: 'doctor', source: source.name });
    return { ...findingOf(check, problem), audit_id };
  };
  let snapshot: Snapshot;
  let stage: Finding['check'] = 'driver';
  try {
    await source.open();
    yield { check: stage, level: 'ok', message: `The driver for ${await source.dialect()} is installed.` };
    stage = 'policy';
    await source.catalogRequest();
    stage = 'connection';
    if (source.isPerTenant && source.tenant === undefined) {
      // With no catalog to read, this shows whether the database answers.
      await source.writeRights();
      const message = 'No tenant was examined. Add a principal that has the attribute of one.';
      yield { check: 'policy', level: 'warning', message };
      return;
    }
    snapshot = await source.snapshot(0);
  } catch (error) {
    yield await logged(stage, error);
    return;
  }
  const found = snapshot.policy.catalog.tables.filter(({ system }) => !system);
  yield { check: 'connection', level: 'ok', message: `Connected, and found ${counted(found.length)}.` };
  if (found.length === 0) {
    const message = `The source's schemas have no table. ${await whereTablesAre(source, 'List the ones to use under `schemas`.')}`;
    yield { check: 'policy', level: 'warning', message };
  }
  yield* policyFindings(snapshot);
  const { rules } = snapshot.policy;
  const overview =
    rules.functions?.allow?.length || rules.operators?.allow?.length ? await overviewOf(source) : undefined;
  for (const message of idleAllowances(rules, overview)) yield { check: 'policy', level: 'warning', message };
  if (!snapshot.policyFault && !snapshot.loginFault) {
    const dialect = await loadDialect(snapshot.dialect);
    yield* sessionFindings(owner, { ...options, source: source.name }, snapshot.policy);
    // One row stands for all the trials below. Only one that does not run gets a row of its own.
    if (snapshot.policy.tables.some(({ filter }) => filter !== undefined)) {
      await owner.record(
        { status: 'ok' },
        { operation: 'doctor', source: source.name, policy_hash: source.policyHash },
      );
    }
    for (const table of snapshot.policy.tables) {
      if (table.filter !== undefined)
        yield* filterFindings(owner, { ...options, source: source.name }, snapshot, table);
      for (const message of indexAdvice(snapshot.policy, dialect, table))
        yield { check: 'index', level: 'warning', message };
    }
  }
  if (!snapshot.policyFault) yield* examineRoles(owner, { ...options, source: source.name }, snapshot);
  if (snapshot.loginFault) {
    yield { check: 'login', level: 'problem', kind: 'config', message: snapshot.loginFault };
    return;
  }
  if (!snapshot.policyFault) yield* metricFindings(owner, source, snapshot, options);
  try {
    const rights = await source.writeRights();
    const message = `The login can write: ${rights}. One that can only read is safer.`;
    yield rights
      ? { check: 'login', level: 'warning', message }
      : { check: 'login', level: 'ok', message: 'The login can only read.' };
  } catch (error) {
    const { message, audit_id } = await logged('login', error);
    yield { check: 'login', level: 'warning', message: `The login's rights could not be read. ${message}`, audit_id };
  }
}

/** Says what each set of roles gives, and tries the filters of the tables that only those roles reach. */
async function* examineRoles(
  owner: OwnerSession,
  options: Examination & { readonly source: string },
  snapshot: Snapshot,
): AsyncGenerator<Finding> {
  const { guard, policy: own } = snapshot;
  const plain = own.roles.length === 0 ? own : await inSlices(guard.bindInSteps(own.rules, own.catalog));
  const tried = new Set(own.tables.map(({ definition }) => definition));
  for (const roles of roleSets(owner, own, options.principal)) {
    const policy = own.roles.length === 0 ? await inSlices(guard.bindInSteps(own.rules, own.catalog, roles)) : own;
    for (const { level, message } of roleFindings(plain, policy, own)) {
      yield { check: 'role', level, message, ...(level === 'problem' && { kind: 'config' }) };
    }
    if (snapshot.loginFault || policy.problems.some(({ severity }) => severity === 'fatal')) continue;
    for (const table of policy.tables.filter(({ definition, filter }) => filter && !tried.has(definition))) {
      tried.add(table.definition);
      yield* filterFindings(owner, options, { ...snapshot, policy }, table);
    }
  }
}

function* policyFindings(snapshot: Snapshot): Generator<Finding> {
  const { problems, tables, closed, doubts } = snapshot.policy;
  for (const { severity, message } of problems) {
    yield severity === 'warning'
      ? { check: 'policy', level: 'warning', message }
      : { check: 'policy', level: 'problem', kind: 'config', message };
  }
  // One that the owner named is among the problems.
  for (const { message } of closed.filter(({ named }) => !named)) yield { check: 'scope', level: 'warning', message };
  for (const message of tenancyAdvice(snapshot.policy)) yield { check: 'filter', level: 'warning', message };
  for (const message of doubts) yield { check: 'filter', level: 'warning', message };
  for (const message of idleRules(snapshot.policy)) yield { check: 'policy', level: 'warning', message };
  for (const message of unmentioned(snapshot.policy)) yield { check: 'scope', level: 'warning', message };
  for (const message of unreadableTables(snapshot.policy)) yield { check: 'policy', level: 'warning', message };
  for (const message of rowSecurityAdvice(snapshot.policy)) yield { check: 'policy', level: 'warning', message };
  if (snapshot.policyFault) return;
  const guarded = tables.filter((table) => table.protected).length;
  yield tables.length > 0
    ? { check: 'policy', level: 'ok', message: `${counted(tables.length)} in scope, ${guarded} protected.` }
    : { check: 'policy', level: 'warning', message: 'No table is in scope. List some under `tables` or `include`.' };
}

/** Tries to read one row through the filter, as the principals who use it. */
async function* filterFindings(
  owner: OwnerSession,
  options: Examination & Examinee & { readonly source: string },
  { dialect, policy }: Snapshot,
  table: VisibleTable,
): AsyncGenerator<Finding> {
  // With no query to wait for, thousands of tables would hold up a service's other calls.
  if (++options.met.filters > (options.mostFilters ?? Number.POSITIVE_INFINITY)) return await setImmediate();
  const sql = await firstRowsSql(dialect, table.definition, [], 1);
  const subject = `The filter on ${table.label}`;
  // Without a principal, the trial needs the roles that the table is bound for, and one that opens the source.
  const forSource = owner.config.config.sources[options.source]?.roles ?? [];
  const entry = forSource.some((role) => policy.roles.includes(role)) ? [] : forSource.slice(0, 1);
  const roles = policy.roles.length > 0 ? [...policy.roles, ...entry] : undefined;
  const run = (principal?: string, attributes?: Attributes): ReturnType<OwnerSession['trial']> =>
    owner
      .as({
        principal,
        attributes: { ...attributes, ...options.attributes },
        roles: principal === undefined ? roles : undefined,
        route: ROUTE,
      })
      .trial(sql, options);
  const listed = principalsToTry(owner, options);
  const able: string[] = [];
  for (const principal of listed.filter((each) =>
    owner.as({ principal: each }).sourceNames().includes(options.source),
  )) {
    // A principal's roles may lift the filter, or may not reach the table.
    if ((await filterOf(owner.as({ principal }).source(options.source), policy, table)) === undefined) continue;
    const verdict = await owner.as({ principal }).check(sql, options);
    if (verdict.status !== 'refused' || verdict.refusal.rule !== 'missing_attribute') able.push(principal);
    else
      yield {
        check: 'filter',
        level: 'warning',
        message: `${subject} needs an attribute that principal ${principal} lacks.`,
      };
  }
  // Where attributes come only from the host program, made-up ones still show a name that does not exist.
  const needed = [...(table.filter ?? '').matchAll(ATTRIBUTE)].map(([, name]) => name);
  const madeUp = Object.fromEntries([...needed, ...sessionAttributes(policy.rules.session)].map((name) => [name, '0']));
  for (const principal of able.length > 0 ? able.slice(0, MOST_PRINCIPALS_RUN) : [undefined]) {
    const answer = await run(principal, principal === undefined ? madeUp : undefined);
    if (answer.status === 'ok') continue;
    const found = { ...findingOf('filter', answer), audit_id: answer.audit_id };
    const guessed = principal === undefined && Object.keys(madeUp).length > 0;
    const unsure =
      answer.status === 'refused'
        ? ['resource_limit', 'audit_unavailable', 'missing_attribute'].includes(answer.refusal.rule)
        : guessed && (answer.failure.code === 'invalid_value' || answer.failure.code === 'type_mismatch');
    const who = principal === undefined ? (guessed ? ' with made-up attributes' : '') : ` for principal ${principal}`;
    yield unsure
      ? {
          ...found,
          level: 'warning',
          kind: undefined,
          message: `${subject} could not be tried${who}. ${found.message}`,
        }
      : { ...found, kind: 'config', message: `${subject} does not run${who}. ${found.message}` };
    return;
  }
  yield { check: 'filter', level: 'ok', message: `${subject} runs.` };
}

function findingOf(check: Finding['check'], problem: CallProblem): Finding {
  if (problem.status === 'refused') return { check, level: 'problem', kind: 'other', message: problem.refusal.detail };
  return { check, level: 'problem', kind: problem.failure.kind, message: problem.failure.message };
}

function counted(tables: number): string {
  return tables === 1 ? '1 table or view' : `${tables} tables and views`;
}
