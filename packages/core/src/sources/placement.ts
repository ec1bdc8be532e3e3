import type { Placement } from '../config/sources.js';
import type { Catalog } from '../guard/model/catalog.js';
import { RefusalError } from '../guard/model/errors.js';
import { refusal } from '../guard/model/refusal.js';
import type { SourceRules } from '../guard/model/rules.js';
import { attributesIn } from '../guard/model/session-templates.js';

/** Whether the catalog depends on the caller's attributes, so that there is none without them. */
export function dependsOnCaller({ tenancy, session }: SourceRules): boolean {
  return tenancy?.schema !== undefined || attributesIn(session?.role ?? '').length > 0;
}

/**
 * Whether a catalog is of the very schema that was asked for. Drivers forgive a name's letter case, as they should for
 * one that the owner wrote. For the tenant `ACME`, that would find `t_acme`.
 */
export function isPlaced({ searchPath: [home], tables, listsEveryTable }: Catalog, { schema }: Placement): boolean {
  if (schema === undefined) return true;
  // Some drivers list a table that the policy names, with no columns, whether or not it exists.
  const isThere = tables.some((table) => table.schema === schema && (listsEveryTable || table.columns.length > 0));
  return home?.schema === schema && isThere;
}

/** The same for an attribute that is missing, malformed or of no tenant, so that none tells which schemas exist. */
export function noSuchTenant(): RefusalError {
  return new RefusalError(
    refusal(
      'missing_attribute',
      'The caller lacks an attribute that names one of the tenants of this source.',
      'Ask the owner to run the query as a principal that has the attribute.',
    ),
  );
}
