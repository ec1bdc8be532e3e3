import { ConfigError, type Snapshot, type SourceAccess } from '@sqlmoat/core';
import type { CatalogTable } from '@sqlmoat/core/driver';
import { type DraftPolicy, type DraftTable, draftRules } from './plan.js';

/**
 * Marks the tables that would be unavailable under the draft's own rules, so that the rest works as written. Throws
 * `ConfigError` if the rules cannot work at all.
 */
export async function markLeftOut(
  source: SourceAccess,
  { guard, policy }: Snapshot,
  draft: DraftPolicy,
): Promise<DraftTable[]> {
  // Some engines give the text of a view only once a policy names it.
  const request = await source.catalogRequest(draftRules(draft));
  const catalog = draft.tables.some(({ table }) => table.definition.kind !== 'table' && !table.definition.definition)
    ? await source.use((database, signal) => database.introspect(request, signal))
    : policy.catalog;
  const reasons = new Map([...(draft.tenancy?.misfits ?? [])].map(([table, why]) => [keyOf(table.definition), why]));
  const marked = (): DraftTable[] =>
    draft.tables.map((each) => ({
      ...each,
      leftOut: reasons.get(keyOf(each.table.definition)),
      isMisfit: draft.tenancy?.misfits.has(each.table),
    }));
  for (let before = -1; before < reasons.size; ) {
    before = reasons.size;
    const { tables, closed, problems } = guard.bind(draftRules({ ...draft, tables: marked() }), catalog);
    const fatal = draft.tenancy && problems.find(({ severity }) => severity === 'fatal');
    if (fatal) throw new ConfigError(`${fatal.message} --no-tenancy drafts a policy without it.`);
    // A guess about a view's column must not cost the table beneath it, so the view goes first.
    const above = closed.flatMap(({ beneath }) => beneath ?? []).filter((view) => !reasons.has(keyOf(view)));
    for (const view of above) reasons.set(keyOf(view), 'its masks would not cover the tables that it reads');
    if (reasons.size > before) continue;
    for (const { definition, reason } of closed) reasons.set(keyOf(definition), reason);
    const available = new Set(tables.map(({ definition }) => keyOf(definition)));
    for (const { definition } of draft.tables.map(({ table }) => table)) {
      const key = keyOf(definition);
      // Under `include`, a partition may be read only through its parent.
      if (available.has(key) || reasons.has(key) || (draft.tenancy && definition.ancestors)) continue;
      reasons.set(key, 'it has no column that could be shown');
    }
  }
  return marked();
}

/** The same for one table in two readings of a catalog. */
export function keyOf({ database, schema, name }: CatalogTable): string {
  return JSON.stringify([database, schema, name]);
}
