/** What follows for a policy from the engine's own row-level security. */
import type { CatalogTable } from '../model/catalog.js';
import type { Warning } from '../model/refusal.js';
import type { SourceRules } from '../model/rules.js';
import type { VisibleTable } from '../resolve/visible.js';
import { describedTables } from './dependencies.js';
import type { Cause } from './omissions/claims.js';
import { referencesOf } from './omissions/references.js';
import type { RuledCatalog } from './omissions/ruled-catalog.js';
import { sessionAttributes } from './session-values.js';
import { append } from './table-index.js';
import { TenantSchemas } from './tenant-schemas.js';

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

const SECURE_IT = `Enable row-level security on it. ${OR_VOUCH}`;
const TRUST_IT = `If it shows each caller only what that caller may see, name it under tables with \`trusted: true\`. ${OR_VOUCH}`;

/**
 * Under `session`, gives a function that tells why a table is unavailable: the owner relies on row-level security, and
 * a read of the table gets round that, or may.
 */
export function rowSecurityCauses(ruled: RuledCatalog): ((table: CatalogTable) => Cause | undefined) | undefined {
  const { source, described, rules, dependencies, label } = ruled;
  if (!source.session) return undefined;
  const isVouchedFor = (table: CatalogTable): boolean => rules.isPerCallerOrShared(table) || !!rules.of(table).trusted;
  const forgotten = forgottenTables(ruled, isVouchedFor);
  return (table) => {
    if (isVouchedFor(table)) return undefined;
    if (table.rowSecurity === 'bypassed') return BYPASSES[table.kind];
    const parent = forgotten.get(table);
    if (parent) {
      const reason = `it has no row-level security, yet its rows belong to those of ${label(parent)}, which are not for every caller`;
      return { reason, cure: SECURE_IT };
    }
    const sources = dependencies.of(table);
    if (sources === 'unknown') {
      // A function can read with its owner's rights, at any depth, and a materialized view keeps what its owner got.
      const why = dependencies.whyUnknown(table) ?? 'not all that lies beneath it is known';
      return table.kind === 'table'
        ? undefined
        : { reason: `it may get round row-level security: ${why}`, cure: TRUST_IT };
    }
    // A secured table's own policies cover the rows of its partitions.
    if (table.kind === 'table' && table.rowSecurity) return undefined;
    const beneath = sources.flatMap((name) => described.like(name)).find((each) => forgotten.has(each));
    return beneath && { reason: `it draws on ${label(beneath)}, which lacks row-level security`, cure: TRUST_IT };
  };
}

/** The tables with no row-level security that refer to a secured one's rows or hold them, at any depth, each with the next on its way. */
function forgottenTables(
  ruled: RuledCatalog,
  isVouchedFor: (table: CatalogTable) => boolean,
): ReadonlyMap<CatalogTable, CatalogTable> {
  const { source, catalog, described, rules, dependencies } = ruled;
  const forgotten = new Map<CatalogTable, CatalogTable>();
  // Where the database is told only the tenant, the tenant's own schema confines as tightly as any policy can.
  const tenant = TenantSchemas.of(source)?.attribute;
  if (tenant !== undefined && sessionAttributes(source.session).every((name) => name === tenant)) return forgotten;
  const tables = describedTables(catalog).filter(({ kind }) => kind === 'table');
  const children = new Map<CatalogTable, CatalogTable[]>();
  for (const { from, to } of referencesOf(ruled))
    for (const parent of described.like(to)) append(children, parent, from);
  for (const table of tables) for (const [, held] of dependencies.heldRows(table)) append(children, held, table);
  // A set's iterator also visits what is added on the way, and each table only once, so a cycle ends.
  const confined = new Set(tables.filter((table) => table.rowSecurity && !rules.of(table).shared));
  for (const parent of confined) {
    for (const child of children.get(parent) ?? []) {
      if (child.rowSecurity || confined.has(child) || isVouchedFor(child)) continue;
      forgotten.set(child, parent);
      confined.add(child);
    }
  }
  return forgotten;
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
