/** Checks that each metric exists for some caller, and that the engine accepts its SQL. */
import type { OwnerSession, Snapshot, SourceAccess } from '@sqlmoat/core';
import { inSlices } from '@sqlmoat/core/driver';
import { metricSet } from '@sqlmoat/metrics';
import type { DoctorOptions, Finding } from './doctor.js';
import { roleSets } from './roles.js';
import { type Examinee, principalsToTry } from './tenants.js';

type Options = DoctorOptions & Examinee;

/** The findings about a source's metrics. Each is run with a condition that no row meets. */
export async function* metricFindings(
  owner: OwnerSession,
  source: SourceAccess,
  { guard, policy: own, dialect }: Snapshot,
  options: Options,
): AsyncGenerator<Finding> {
  const { metrics = {} } = source.config;
  const names = Object.keys(metrics).filter((name) => metrics[name]?.review_state !== 'rejected');
  if (names.length === 0) return;
  const others = own.roles.length === 0 ? roleSets(owner, own, options.principal) : [];
  const policies = [own];
  for (const roles of others) policies.push(await inSlices(guard.bindInSteps(own.rules, own.catalog, roles)));
  const views = await Promise.all(
    policies.map(async (policy) => {
      const set = await metricSet({ metrics, policy, dialect });
      return { roles: policy.roles, set, timed: new Set(set.list().flatMap(({ name, time }) => (time ? name : []))) };
    }),
  );
  let ran = 0;
  const untried: string[] = [];
  for (const name of names) {
    if (options.signal?.aborted) return;
    const view = views.find(({ set }) => set.faultOf(name) === undefined);
    if (!view) {
      const fault = views.at(-1)?.set.faultOf(name);
      yield options.principal === undefined
        ? {
            check: 'metric',
            level: 'problem',
            kind: 'config',
            message: `No caller can use the metric ${name}. ${fault}`,
          }
        : {
            check: 'metric',
            level: 'warning',
            message: `${options.principal} cannot use the metric ${name}. ${fault}`,
          };
      continue;
    }
    const hasTime = view.timed.has(name);
    const { sql } = view.set.compile({ metrics: [name], groupBy: hasTime ? ['time:month'] : [], where: '1 = 0' });
    const answer = await trial(owner, source, sql, view.roles, options);
    if (answer === undefined) untried.push(name);
    else if (answer.status === 'ok') ran++;
    else {
      const cause = answer.status === 'failed' ? answer.failure.message : answer.refusal.detail;
      const message = `The metric ${name} does not run. ${cause}`;
      yield { check: 'metric', level: 'problem', kind: 'config', message, audit_id: answer.audit_id };
    }
  }
  if (ran > 0) yield { check: 'metric', level: 'ok', message: ran === 1 ? '1 metric runs.' : `${ran} metrics run.` };
  if (untried.length > 0) {
    const message = `These metrics compile, but no principal has the attributes to run them: ${untried.join(', ')}.`;
    yield { check: 'metric', level: 'ok', message };
  }
}

/** Runs SQL with some roles, as the first caller that has the attributes for it. Yields nothing if none has. */
async function trial(
  owner: OwnerSession,
  source: SourceAccess,
  sql: string,
  held: readonly string[],
  options: Options,
): Promise<Awaited<ReturnType<OwnerSession['trial']>> | undefined> {
  const roles = [...held, ...(source.config.roles?.slice(0, 1) ?? [])];
  const call = { source: source.name, signal: options.signal };
  const { attributes } = options;
  for (const principal of [...principalsToTry(owner, options), undefined]) {
    const session = owner.as({ principal, attributes, roles, route: 'doctor' });
    if ((await session.check(sql, call)).status === 'ok') return session.trial(sql, call);
  }
  return undefined;
}
