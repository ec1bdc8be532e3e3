import type { CatalogTable, TableName } from '@sqlmoat/core/driver';
import { entryTexts, type Policy, tenantColumnNames } from '@sqlmoat/core/guard';
import { isChoice } from '../init/tenant-words.js';

/** Sentences about the tables that `tenancy` confines less strictly than the owner may think. */
export function tenancyAdvice(policy: Policy): string[] {
  const { rules, tables } = policy;
  if (rules.tenancy?.column === undefined && rules.tenancy?.table === undefined) return [];
  return tables.flatMap((table) => {
    const misleading = misleadingKey(table.definition, policy);
    if (!misleading) return [];
    return `Tenancy confines ${table.label} by ${misleading}, so it may show another tenant's rows. Give that table shared: true and a filter of its own.`;
  });
}

/** A column on the way to a table's tenant that seems to mean something else, in words. `init` drafts none such. */
function misleadingKey(table: CatalogTable, { rules: { tenancy }, confinements, catalog }: Policy): string | undefined {
  const confinement = confinements.get(table);
  if (tenancy?.table === undefined || !confinement) return undefined;
  const tenantTable = entryTexts(tenancy.table).at(-1)?.toLowerCase();
  const isTenants = ({ name }: TableName): boolean => name.toLowerCase() === tenantTable;
  if (confinement.kind === 'keys') {
    const key = confinement.path.find(({ to, columns }) => isTenants(to) && columns.some(isChoice));
    return key && `${key.from.name}.${key.columns.join()}, which looks like a choice among tenants`;
  }
  if (confinement.kind !== 'column') return undefined;
  const names = tenantColumnNames(tenancy).map((name) => name.toLowerCase());
  const key = table.foreignKeys?.find(({ columns, references, referencedColumns }) => {
    if (!confinement.columns.includes(columns.join()) || isTenants(references)) return false;
    // A table of tenants' settings may have the tenant's key for its own.
    const target = catalog.tables.find(({ schema, name }) => schema === references.schema && name === references.name);
    const isExtension = target?.foreignKeys?.some(
      (onward) => isTenants(onward.references) && onward.columns.join() === referencedColumns.join(),
    );
    return !isExtension && !names.includes(referencedColumns.join().toLowerCase());
  });
  return key && `${table.name}.${key.columns.join()}, which refers to ${key.references.name}`;
}
