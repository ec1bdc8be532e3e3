import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { Claims } from './claims.js';
import type { RuledCatalog } from './ruled-catalog.js';

/** Under `tenancy`, claims the rows of every table that nothing ties to a tenant, whatever it looks like. */
export function* claimUntied({ language, catalog, rules }: RuledCatalog, claims: Claims): Steps<void> {
  const { tenancy } = rules;
  if (!tenancy) return;
  for (const table of describedTables(catalog)) {
    yield;
    if (tenancy.of(table) || `${table.schema}.${table.name}` === language.dialect.naming.dual) continue;
    claims.claimRows(table, { reason: tenancy.whyNot(table), ownRows: true });
  }
}
