/** What follows for a policy from the engine's own row-level security. */
import type { CatalogTable } from '../model/catalog.js';
import type { Warning } from '../model/refusal.js';
import type { SourceRules } from '../model/rules.js';
import type { VisibleTable } from '../resolve/visible.js';
import type { Cause } from './omissions/claims.js';
import type { TableRules } from './table-rules.js';

const OR_VOUCH =
  'Otherwise give it a `filter` that uses an attribute, or `shared: true` if every caller may read all its rows.';

const BYPASSES: Readonly<Record<CatalogTable['kind'], Cause>> = {
  table: {
    reason: 'its rows are under row-level security that `session` would not be held to',
    cure: `Set \`session.role\` to a role that neither owns the table nor has BYPASSRLS, and enable row-level security on each partition. ${OR_VOUCH}`,
  },
  view: {
    reason: "it reads with another role's rights, which row-level security does not confine to the caller",
    cure: `Set security_invoker on it and on the views beneath it, or set \`trusted: true\`. ${OR_VOUCH}`,
  },
  materialized_view: {
    reason: 'it is a stored copy of rows that are under row-level security',
    cure: `Exclude it. ${OR_VOUCH}`,
  },
};

/** Under `session`, why a table is unavailable: the owner relies on row-level security, and a read of it gets round that. */
export function rowSecurityCause({ session }: SourceRules, table: CatalogTable, rules: TableRules): Cause | undefined {
  if (!session || table.rowSecurity !== 'bypassed') return undefined;
  return rules.isPerCallerOrShared(table) || rules.of(table).trusted ? undefined : BYPASSES[table.kind];
}

/** Without `session`, a policy that reads a setting finds none. `count(*)` is then 0, which looks like an answer. */
export function rowSecurityWarnings({ session }: SourceRules, tables: readonly VisibleTable[]): Warning[] {
  const secured = session ? [] : tables.filter(({ definition }) => definition.rowSecurity === 'applies');
  if (secured.length === 0) return [];
  return [
    {
      rule: 'row_security',
      detail: `The database's own row-level security may have left out rows of: ${secured.map(({ label }) => label).join(', ')}.`,
      remediation: 'If rows are missing, ask the owner to set `session` for this source.',
    },
  ];
}
