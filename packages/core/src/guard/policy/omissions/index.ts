/**
 * Finds the tables that a policy forgot: those through which callers could read what it withholds elsewhere.
 *
 *     include: ["*"]
 *     tables:
 *       orders: { filter: tenant_id = :tenant_id, columns: { card: { mask: last4 } } }
 *
 * Here `invoices (tenant_id)`, `tenants`, `order_items (order_id)`, the copy `orders_old` and a view of any of them
 * would each show every tenant. Each search below makes a claim on such a table. A claim lapses where the table's own
 * rules meet it, and a table with a claim that stands is unavailable.
 */

import type { CatalogTable } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import { claimBaseTables } from './base-tables.js';
import { type Cause, Claims } from './claims.js';
import { claimCopies } from './copies.js';
import { confinedBySchema } from './own-schema.js';
import { claimReaders } from './readers.js';
import { claimRoleBases, claimRoleCopies } from './role-tables.js';
import type { RuledCatalog } from './ruled-catalog.js';
import { claimTenantTables } from './tenant-tables.js';
import { claimUntied } from './untied.js';
import { claimViewCopies } from './view-copies.js';
import { ViewLineages } from './view-lineage.js';
import { claimWithinTenant } from './within-tenant.js';

/** What the searches found. */
export interface Omissions {
  /** Why a table is unavailable. Nothing if it may be read. */
  causeOf(table: CatalogTable): Cause | undefined;
  /** A sentence for the owner, where a table is available though it seems to show every tenant's rows. */
  doubtAbout(table: CatalogTable): string | undefined;
  /** The tables that one reaches by foreign keys, if a change to them could make it unavailable. */
  referencedBy(table: CatalogTable): readonly CatalogTable[];
}

/** Runs the searches. Each builds on those before it: a view of a copy of `order_items` is closed too. */
export function* findOmissions(ruled: RuledCatalog): Steps<Omissions> {
  // The searches ask for these again and again. They are worked out here, one table at a time, and remembered.
  for (const table of describedTables(ruled.catalog)) {
    ruled.rules.withheld(table);
    ruled.rules.filterOf(table);
    yield;
  }
  const claims = new Claims(ruled.rules, confinedBySchema(ruled));
  const lineages = new ViewLineages(ruled);
  yield* claimUntied(ruled, claims);
  const { claimReferrers, ...tenants } = yield* claimTenantTables(ruled, claims);
  yield* claimWithinTenant(ruled, claims);
  yield* claimBaseTables(ruled, lineages, claims);
  yield* claimReferrers();
  yield* claimCopies(ruled, claims);
  yield* claimRoleBases(ruled, lineages, claims);
  yield* claimRoleCopies(ruled, claims);
  // A closed view may have a copy, that copy a view of its own, and so on.
  for (let isNews = true; isNews; ) {
    yield* claimReaders(ruled, lineages, claims);
    const copied = yield* claimViewCopies(ruled, claims);
    isNews = (yield* claimReferrers()) || copied;
  }
  return { causeOf: (table) => claims.causeOf(table), ...tenants };
}
