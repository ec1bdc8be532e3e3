/** A source as a caller with roles sees it. */
import { inSlices } from '../driver-kit/slices.js';
import { rolesNamed } from '../guard/model/roles.js';
import type { SourceRules } from '../guard/model/rules.js';
import { forOwner, policyFaultOf, type Snapshot, type Source } from './source.js';

/** All that a call needs of its source. A `Source` itself is the view of a caller with no role. */
export type SourceView = Pick<
  Source,
  'settings' | 'connection' | 'peek' | 'isTooOld' | 'replace' | 'snapshot' | 'guard' | 'request' | 'use'
> & {
  /** Where `peek` has nothing only because the policy is still being bound for the caller's roles: that snapshot. */
  whenBound?(): Promise<Snapshot> | undefined;
};

/** Ten roles make a thousand sets, and a large policy takes megabytes. The set that has lain unused longest goes first. */
const MOST_ROLE_SETS = 32;

interface Binding {
  readonly pending: Promise<Snapshot>;
  done?: Snapshot;
}

const namedBy = new WeakMap<SourceRules, readonly string[]>();
/** By the source's own snapshot, so that a new catalog or config drops them all. */
const bindings = new WeakMap<Snapshot, Map<string, Binding>>();
const origins = new WeakMap<Snapshot, Snapshot>();

/** Those of a caller's roles that a source's rules name, in order. Callers who agree on them have the same policy. */
export function rolesThatCount({ settings: { rules } }: SourceView, held: readonly string[]): string[] {
  if (held.length === 0) return [];
  const named = namedBy.get(rules) ?? rolesNamed(rules);
  namedBy.set(rules, named);
  return named.filter((role) => held.includes(role));
}

/** The source with its policy bound for these roles. The catalog, the connection and the queue are the source's own. */
export function forRoles(source: SourceView, held: readonly string[]): SourceView {
  const roles = rolesThatCount(source, held);
  if (roles.length === 0) return source;
  const key = JSON.stringify(roles);
  const bound = (origin: Snapshot): Binding => {
    const known = bindings.get(origin) ?? new Map<string, Binding>();
    bindings.set(origin, known);
    const binding = known.get(key) ?? startBinding(origin, source.settings.rules, roles);
    known.delete(key);
    known.set(key, binding);
    const [oldest] = known.keys();
    if (oldest !== undefined && known.size > MOST_ROLE_SETS) known.delete(oldest);
    return binding;
  };
  return {
    settings: source.settings,
    connection: source.connection,
    peek() {
      const origin = source.peek();
      return origin && bound(origin).done;
    },
    whenBound() {
      const origin = source.peek();
      return origin && bound(origin).pending;
    },
    isTooOld: (snapshot) => source.isTooOld(origins.get(snapshot) ?? snapshot),
    replace: async (stale) => bound(await source.replace(origins.get(stale) ?? stale)).pending,
    snapshot: async (maxAgeMs) => bound(await source.snapshot(maxAgeMs)).pending,
    guard: () => source.guard(),
    request: (guard, rules) => source.request(guard, rules),
    use: (work) => source.use(work),
  };
}

function startBinding(origin: Snapshot, rules: SourceRules, roles: readonly string[]): Binding {
  const pending = inSlices(origin.guard.bindInSteps(rules, origin.policy.catalog, roles)).then((policy) => {
    // A policy that is broken for some callers is not to be relied on for others.
    binding.done = { ...origin, policy, policyFault: origin.policyFault ?? policyFaultOf(policy) };
    origins.set(binding.done, origin);
    return binding.done;
  }, forOwner);
  // A binding that `peek` began may have nobody waiting for it.
  pending.catch(() => undefined);
  const binding: Binding = { pending };
  return binding;
}
