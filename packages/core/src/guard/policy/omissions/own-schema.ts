import type { CatalogTable } from '../../model/catalog.js';
import { scan } from '../../sql/lexer.js';
import { findPlaceholders } from '../placeholders.js';
import { EXACTLY } from '../table-index.js';
import { TenantSchemas } from '../tenant-schemas.js';
import type { RuledCatalog } from './ruled-catalog.js';

/**
 * Gives a test for the tables that `tenancy.schema` confines as tightly as any filter of the source does. With
 * `public.tenants: { filter: id = :tenant_id }`, a key to that table is no sign that `t_7.orders` was forgotten. With a
 * filter on `:user_id` it still may be, since a schema does not keep a tenant's users apart.
 */
export function confinedBySchema({
  source,
  catalog,
  described,
  language,
}: RuledCatalog): (table: CatalogTable) => boolean {
  const tenant = TenantSchemas.of(source)?.attribute;
  const [home] = catalog.searchPath;
  if (tenant === undefined || !home) return () => false;
  const isByTenantAlone = Object.values(source.tables ?? {}).every(({ filter = '' }) =>
    findPlaceholders(scan(filter, language.dialect.lexerRules).tokens).every(({ attribute }) => attribute === tenant),
  );
  return (table) => isByTenantAlone && described.isIn(table, home, EXACTLY);
}
