import type { CatalogTable, TableName } from '../model/catalog.js';
import type { Cause } from './omissions/claims.js';
import type { RuledCatalog } from './omissions/ruled-catalog.js';
import { EXACTLY, IGNORING_CASE } from './table-index.js';
import { TenantSchemas } from './tenant-schemas.js';

const ANOTHER_TENANTS: Cause = {
  reason: "its schema could be another tenant's",
  cure: 'If every tenant may read it, list the schema under `tenancy.shared_schemas`.',
};
const OUTSIDE: Cause = {
  reason: "it is outside the tenant's schema, so it may hold every tenant's rows",
  cure: 'Give it a `filter` that uses an attribute, or set `shared: true`, or list its schema under `tenancy.shared_schemas`.',
};
const VOUCH = "If it shows only what this schema's tenant may see, name it under tables with `trusted: true`.";

/**
 * Under `tenancy.schema`, gives a function that tells why a table is unavailable to the tenant whose schema is first on
 * the catalog's search path. Its own schema is no proof: `CREATE VIEW t_7.sales AS SELECT * FROM t_8.orders`.
 */
export function otherSchemaCauses(ruled: RuledCatalog): ((table: CatalogTable) => Cause | undefined) | undefined {
  const { source, catalog, described, rules, dependencies, label } = ruled;
  const schemas = TenantSchemas.of(source);
  if (!schemas) return undefined;
  const [home] = catalog.searchPath;

  const placeCause = (table: CatalogTable): Cause | undefined => {
    if (home && described.isIn(table, home, EXACTLY)) return undefined;
    // A driver may describe `ACME` along with `acme`.
    if (schemas.couldBeTenants(table.schema) || IGNORING_CASE(table.schema, home?.schema)) return ANOTHER_TENANTS;
    return schemas.isShared(table) || rules.isPerCallerOrShared(table) ? undefined : OUTSIDE;
  };
  const isBeyond = (name: TableName): boolean => {
    const found = described.at(name, name.name, EXACTLY);
    return found.length === 0 || found.some(placeCause);
  };
  return (table) => {
    const misplaced = placeCause(table);
    if (misplaced || rules.of(table).trusted) return misplaced;
    const sources = dependencies.of(table);
    if (sources === 'unknown') {
      const why = dependencies.whyUnknown(table) ?? 'not all that lies beneath it is known';
      return { reason: `it may read another tenant's schema: ${why}`, cure: VOUCH };
    }
    // A partition holds its own rows, wherever its parent is.
    const isAbove = ({ schema, name }: TableName): boolean =>
      table.ancestors?.some((above) => above.schema === schema && above.name === name) ?? false;
    const beyond = sources.find((name) => !isAbove(name) && isBeyond(name));
    const read = beyond && label({ kind: 'table', columns: [], ...beyond });
    return read ? { reason: `it draws on ${read}, which is neither the tenant's nor shared`, cure: VOUCH } : undefined;
  };
}
