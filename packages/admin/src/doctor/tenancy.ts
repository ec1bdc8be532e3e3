import type { Policy } from '@sqlmoat/core/guard';

/** Sentences about the tables that `tenancy` confines less strictly than the owner may think. */
export function tenancyAdvice({ rules, tables, confinements, filters }: Policy): string[] {
  if (rules.tenancy?.column === undefined && rules.tenancy?.table === undefined) return [];
  return tables.flatMap((table) => {
    const confinement = confinements.get(table.definition);
    const isSameForAll = filters.get(table)?.parts.every((part) => typeof part === 'string');
    if (confinement?.kind === 'filter' && isSameForAll) {
      return `Tenancy does not reach ${table.label}, and its filter uses no attribute, so every tenant sees the same rows. Declare a relationship to a confined table, or set shared: true.`;
    }
    if (confinement?.kind !== 'keys' || confinement.cutAt === undefined) return [];
    return `So many keys lead from ${table.label} to its tenant that, from ${confinement.cutAt} away, only those that decide a row's tenant are checked. Add the tenant column to a table on the way.`;
  });
}
