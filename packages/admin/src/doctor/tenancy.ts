import type { CatalogTable, TableName } from '@sqlmoat/core/driver';
import { entryTexts, type Policy, tenantColumnNames } from '@sqlmoat/core/guard';
import { isChoice } from '../init/tenant-words.js';

/** Sentences about the tables that `tenancy` confines less strictly than the owner may think. */
export function tenancyAdvice(policy: Policy): string[] {
  const { rules, tables, confinements, filters } = policy;
  if (rules.tenancy?.column === undefined && rules.tenancy?.table === undefined) return [];
  return tables.flatMap((table) => {
    const confinement = confinements.get(table.definition);
    const isSameForAll = filters.get(table)?.parts.every((part) => typeof part === 'string');
    if (confinement?.kind === 'filter' && isSameForAll) {
      return `Tenancy does not reach ${table.label}, and its filter uses no attribute, so every tenant sees the same rows. Declare a relationship to a confined table, or set shared: true.`;
    }
    const misleading = misleadingKey(table.definition, policy);
    if (misleading) {
      return `Tenancy confines ${table.label} by ${misleading}, so it may show another tenant's rows. Give that table shared: true and a filter of its own.`;
    }
    if (confinement?.kind !== 'keys' || confinement.cutAt === undefined) return [];
    return `So many keys lead from ${table.label} to its tenant that, from ${confinement.cutAt} away, only those that decide a row's tenant are checked. Add the tenant column to a table on the way.`;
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
