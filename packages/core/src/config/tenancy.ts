import { confinesRows, tenantAttribute } from '../guard/policy/tenancy/index.js';
import type { Problem } from './problems.js';
import type { Config } from './schema.js';

/** What a filter can write after a colon. */
const ATTRIBUTE = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** The faults of each source's `tenancy` that no single key shows. */
export function* tenancyConflicts({ sources }: Config): Iterable<Problem> {
  for (const [name, { tenancy }] of Object.entries(sources)) {
    if (!tenancy || tenancy.schema !== undefined) continue;
    const path = ['sources', name, 'tenancy'];
    if (!confinesRows(tenancy)) {
      yield { path, message: 'needs column, table or both, or else schema' };
    } else if (!ATTRIBUTE.test(tenantAttribute(tenancy) ?? '')) {
      const message = "must name the caller's attribute that holds the tenant, in letters, digits and _";
      yield { path: [...path, 'attribute'], message };
    }
  }
}
