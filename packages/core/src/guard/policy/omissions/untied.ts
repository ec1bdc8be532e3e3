import type { CatalogTable } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { Claims } from './claims.js';
import { filterColumns } from './filter-columns.js';
import { keyNames, plainName } from './key-names.js';
import type { RuledCatalog } from './ruled-catalog.js';

/**
 * Under `tenancy`, claims the rows of every table that nothing ties to a tenant, whatever it looks like.
 *
 *     notes: { filter: NOT internal }
 *
 * Such a filter was written to add to tenancy. If a migration drops the key of `notes`, it must not take tenancy's place.
 * So a filter meets the claim only if it tells callers apart.
 */
export function* claimUntied({ language, catalog, rules, label }: RuledCatalog, claims: Claims): Steps<void> {
  const { tenancy } = rules;
  if (!tenancy) return;
  const tables = describedTables(catalog);
  const parents = new Map(
    tables.filter((table) => tenancy.of(table)).flatMap((table) => keyNames(table.name).map((name) => [name, table])),
  );

  /** Why a table's filter cannot stand in for tenancy, in words that follow "its filter". */
  const shortfallOf = (table: CatalogTable): string | undefined => {
    const { written } = rules.unlifted.filterOf(table) ?? {};
    if (!written || written.placeholders.some(({ attribute }) => attribute === tenancy.attribute)) return undefined;
    if (written.placeholders.length === 0) return 'uses no attribute, so every tenant would see the same rows';
    // `user_id = :user` confines a table of settings. `region = :region` does not confine one that has `order_id`.
    const tested = filterColumns(language, written).flatMap((column) => (column.table === 'own' ? column.name : []));
    for (const { name } of table.columns.filter((column) => !tested.includes(column.name))) {
      const parent = parents.get(plainName(name));
      if (parent)
        return `does not use :${tenancy.attribute}, though its column ${name} seems to refer to ${label(parent)}`;
    }
    return undefined;
  };

  const despiteFilter = `Declare a relationship to a confined table, use :${tenancy.attribute} in the filter, or set shared: true if the filter alone is to decide.`;
  for (const table of tables) {
    yield;
    if (tenancy.of(table) || `${table.schema}.${table.name}` === language.dialect.naming.dual) continue;
    const [reason, shortfall] = [tenancy.whyNot(table), shortfallOf(table)];
    const grounds = shortfall ? { reason: `${reason}. Its filter ${shortfall}`, despiteFilter } : { reason };
    claims.claimRows(table, { ...grounds, ownRows: true });
  }
}
