/**
 * Under `tenancy`, nearly every table has a filter. That one keeps tenants apart, and says nothing of what a filter of
 * the owner's withholds inside a tenant:
 *
 *     tenancy: { column: tenant_id }
 *     tables:
 *       documents: { filter: owner_id = :user_id }
 *
 * Here `documents_old (tenant_id)` and `revisions (document_id)` would show each user the documents of all the others.
 */
import type { CatalogTable } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { scan } from '../../sql/lexer.js';
import { describedTables } from '../dependencies.js';
import { findPlaceholders } from '../placeholders.js';
import { append, looseKey } from '../table-index.js';
import { tenantAttribute } from '../tenancy/index.js';
import type { Claims } from './claims.js';
import { type Reference, referencesOf } from './references.js';
import type { RuledCatalog } from './ruled-catalog.js';

/** Whether a table's own filter may withhold rows of the caller's own tenant. `org = :tenant_id` does not. */
export function narrowsTenancy(table: CatalogTable, ruled: RuledCatalog): boolean {
  const filter = ownFilter(table, ruled);
  return filter !== undefined && (filter.isPerCaller || !filter.namesTenant || filter.hasAnd);
}

/** Claims the rows of each table that reaches, by references, one whose filter tells a tenant's callers apart. */
export function* claimWithinTenant(ruled: RuledCatalog, claims: Claims): Steps<void> {
  const { rules, label } = ruled;
  const reached = new Set(describedTables(ruled.catalog).filter((table) => ownFilter(table, ruled)?.isPerCaller));
  if (reached.size === 0) return;
  const referrers = new Map<string, Reference[]>();
  for (const reference of referencesOf(ruled)) append(referrers, looseKey(reference.to), reference);
  // A set's iterator also visits what is added on the way, and each table only once, so a cycle ends.
  for (const target of reached) {
    yield;
    for (const { from, column } of referrers.get(looseKey(target)) ?? []) {
      // A tenant does not belong to its owner's row of `users`, and every table would follow it.
      if (rules.tenancy?.of(from)?.tie.kind === 'tenant_table') continue;
      const reason = `its column ${column} refers to ${label(target)}, whose rows are not for all of a tenant's callers`;
      claims.claimRows(from, { reason, ownRows: true, withinTenant: true });
      reached.add(from);
    }
  }
}

interface OwnFilter {
  readonly namesTenant: boolean;
  /** It uses some other attribute. */
  readonly isPerCaller: boolean;
  readonly hasAnd: boolean;
}

/** Nothing for a table with no filter of its own, or where `tenancy` gives none to any. */
function ownFilter(table: CatalogTable, { source, rules, language }: RuledCatalog): OwnFilter | undefined {
  if (!source.tenancy || !rules.tenancy) return undefined;
  const { filter } = rules.written(table);
  if (filter === undefined) return undefined;
  const tenant = tenantAttribute(source.tenancy);
  const { tokens } = scan(filter, language.dialect.lexerRules);
  const attributes = findPlaceholders(tokens).map(({ attribute }) => attribute);
  return {
    namesTenant: attributes.some((attribute) => attribute === tenant),
    isPerCaller: attributes.some((attribute) => attribute !== tenant),
    hasAnd: tokens.some(({ key }) => key === 'and' || key === '&&'),
  };
}
