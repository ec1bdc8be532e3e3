import type { Catalog } from '../model/catalog.js';
import { admitting, lifting } from '../model/roles.js';
import type { SourceRules } from '../model/rules.js';
import type { Steps } from '../model/steps.js';
import type { Language } from '../resolve/language.js';
import { type Choice, chooseTables } from './choose.js';
import type { PolicyProblem } from './policy.js';

/**
 * The tables in scope for a caller with these roles. A table must be available both with and without the rules that
 * they lift.
 *
 *     columns:
 *       "*.email": { mask: email, unless_role: [staff] }
 *     tables:
 *       orders: { filter: tenant_id = :tenant_id, unless_role: [staff] }
 *       customers: { columns: { email: { mask: redact } } }
 *
 * With the filter, `invoices (tenant_id)` is a forgotten table. It must stay closed to staff, whom the owner gave only
 * `orders`. Without the pattern, a view of `customers` no longer covers the mask on `email`, which names no role.
 */
export function* chooseForRoles(
  language: Language,
  written: SourceRules,
  catalog: Catalog,
  roles: readonly string[],
  problems: PolicyProblem[],
): Steps<Choice> {
  const admitted = admitting(written, roles);
  const unlifted = yield* chooseTables(language, admitted, catalog, problems);
  const lifted = lifting(admitted, roles);
  if (lifted === admitted) return unlifted;
  const further: PolicyProblem[] = [];
  const choice = yield* chooseTables(language, lifted, catalog, further, unlifted);
  const known = new Set(problems.map(({ message }) => message));
  problems.push(...further.filter(({ message }) => !known.has(message)));
  return {
    ...choice,
    closed: [...unlifted.closed, ...choice.closed],
    doubts: unlifted.doubts,
    referencedBy: (table) => [...new Set([...unlifted.referencedBy(table), ...choice.referencedBy(table)])],
  };
}
