/** The rules of `widening.ts` for roles. */
import type { Snapshot } from '@sqlmoat/core';
import { inSlices } from '@sqlmoat/core/driver';
import { type Policy, rolesNamed } from '@sqlmoat/core/guard';
import { adds, type Path } from './data.js';
import { UNKNOWN } from './judged-keys.js';

/** Each set of a source's roles has a policy of its own, and binding a large catalog is costly. */
const MOST_ROLES_JUDGED = 4;

const rolePolicies = new WeakMap<Policy, readonly Policy[]>();

/** How a change at `path`, which starts at a role's name, may widen access. A role that is in use cannot be removed. */
export function declarationWidening([, key]: Path, to: unknown): string | undefined {
  if (key === undefined) return to === undefined ? undefined : 'declares a role';
  return key === 'description' ? undefined : UNKNOWN;
}

/** How a change to an `unless_role` may widen access. Taking a role off it is as safe as taking it from every caller. */
export function liftWidening(from: unknown, to: unknown): string | undefined {
  return adds(from, to) ? 'lifts a rule for a role' : undefined;
}

/**
 * How a change may widen access for callers with any set of roles. A mask on a copy of `payroll` changes nothing for
 * most callers, and may be all that the copy lacked for staff.
 */
export function forAnyRoles(
  live: Pick<Snapshot, 'guard' | 'policy'> | undefined,
  judge: (policy: Policy | undefined) => string | undefined,
): string | undefined {
  const withoutRoles = judge(live?.policy);
  if (withoutRoles || !live) return withoutRoles;
  const { guard, policy } = live;
  const sets = roleSetsOf(policy);
  if (!sets) return 'is not known to be safe for every set of roles';
  const others = rolePolicies.get(policy) ?? sets.map((set) => guard.bind(policy.rules, policy.catalog, set));
  rolePolicies.set(policy, others);
  return others.map(judge).find((verdict) => verdict !== undefined);
}

/** Binds ahead what `forAnyRoles` would, in slices, so that a service goes on answering meanwhile. */
export async function bindForRoles({ guard, policy }: Snapshot): Promise<void> {
  if (rolePolicies.has(policy)) return;
  const others: Policy[] = [];
  for (const set of roleSetsOf(policy) ?? []) {
    others.push(await inSlices(guard.bindInSteps(policy.rules, policy.catalog, set)));
  }
  rolePolicies.set(policy, others);
}

/** Every set of the roles that the rules name, but the empty one. Nothing if there are too many. */
function roleSetsOf({ rules }: Policy): string[][] | undefined {
  const named = rolesNamed(rules);
  if (named.length > MOST_ROLES_JUDGED) return undefined;
  const sets: string[][] = [[]];
  for (const role of named) sets.push(...sets.map((set) => [...set, role]));
  return sets.slice(1);
}
