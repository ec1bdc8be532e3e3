import type { CatalogTable } from '../../model/catalog.js';
import type { TenancyRule } from '../../model/rules.js';
import { isUniqueColumn } from '../../model/table-keys.js';
import { findEntry } from '../entries.js';
import { entryTexts, namedLike } from '../entry-names.js';
import type { PolicyProblem } from '../policy.js';
import type { TableIndex } from '../table-index.js';
import type { TenantKey } from '../ties.js';

/** The table that has a row for each tenant, and the column that the attribute is compared with. */
export interface TenantTable {
  readonly table: CatalogTable;
  readonly column: string;
}

/** The names under `tenancy.column`, without their quotes. */
export function tenantColumnNames({ column = [] }: TenancyRule): string[] {
  return [column].flat().map((name) => /^"(.+)"$/s.exec(name)?.[1]?.replaceAll('""', '"') ?? name);
}

/** The attribute that says which tenant a caller is. */
export function tenantAttribute(rule: TenancyRule): string | undefined {
  return rule.attribute ?? tenantColumnNames(rule)[0];
}

/** The stored names of those of a table's columns that have one of these names. */
export function columnsCalled(table: CatalogTable, names: readonly string[]): string[] {
  const found = names.flatMap((wanted) => namedLike(table.columns, ({ name }) => name, wanted));
  return [...new Set(found.map(({ name }) => name))];
}

/** Finds the table that `tenancy.table` names. Without it every tenant could be closed or mistaken, so a miss is fatal. */
export function findTenantTable(
  rule: TenancyRule,
  index: TableIndex<CatalogTable>,
  keys: readonly TenantKey[],
  problems: PolicyProblem[],
): TenantTable | undefined {
  if (rule.table === undefined) return undefined;
  const fatal = (fault: string): undefined =>
    void problems.push({ severity: 'fatal', message: `The entry "${rule.table}" under tenancy.table ${fault}.` });
  const [table, rival] = findEntry(index, entryTexts(rule.table));
  if (!table || table.columns.length === 0) return fatal('matches no table that the login can read');
  if (rival) return fatal('matches several tables that differ only in case; spell it exactly');
  const column = identifyingColumn(table, tenantColumnNames(rule), keys);
  if (column !== undefined) return { table, column };
  return fatal('has no primary key of one column. Declare a relationship from a tenant column to its key');
}

/**
 * The column of the tenant table whose values the tenant columns hold. That is its primary key, unless the schema says
 * otherwise, as `orders.tenant_code REFERENCES tenants (code)` does.
 */
function identifyingColumn(
  table: CatalogTable,
  names: readonly string[],
  keys: readonly TenantKey[],
): string | undefined {
  const incoming = keys.filter(({ to, columns }) => to === table && columns.length === 1);
  const [referenced, rival] = new Set(
    incoming
      .filter(({ from, columns }) => columnsCalled(from, names).includes(columns[0] ?? ''))
      .flatMap(({ referencedColumns }) => referencedColumns),
  );
  if (referenced !== undefined && rival === undefined) return referenced;
  const own = columnsCalled(table, names);
  // `organizations.organization_id` may as well name a parent organization.
  const isOwnKey = (name: string): boolean =>
    isUniqueColumn(table, name) && !incoming.some(({ from, columns }) => from === table && columns[0] === name);
  const [primary, second] = table.primaryKey ?? [];
  if (primary !== undefined) return own.find(isOwnKey) ?? (second === undefined ? primary : own[0]);
  // Warehouses and views have no keys.
  return own[0] ?? columnsCalled(table, ['id'])[0];
}
