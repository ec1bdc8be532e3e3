/** Whether PostgreSQL's row-level security holds for a read of each relation. */
import type { CatalogTable } from '@sqlmoat/core/driver';
import type { Links } from './draws-on.js';
import { asJson, LINKED, readBy } from './queries.js';

/** What bears on row-level security in one relation. */
export interface Security {
  readonly oid: number;
  readonly kind: string;
  /** It has row-level security enabled. */
  readonly secured: boolean;
  /** The current role is not held to its policies. */
  readonly exempt: boolean;
  /** A view that reads with the current role's rights, and not with its owner's. */
  readonly invoker: boolean;
  /**
   * The secured tables of a view on which its owner may be held to other policies than the current role, or to none. So
   * it is with a policy that reads another table, since it does that with the owner's rights too.
   */
  readonly escapes: readonly number[];
}

/** Whether `role`, a row of pg_roles, is free of the policies of `table`, a row of pg_class. */
function isExempt(role: string, table: string): string {
  return `(${role}.rolsuper OR ${role}.rolbypassrls
    OR NOT ${table}.relforcerowsecurity AND pg_has_role(${role}.oid, ${table}.relowner, 'USAGE'))`;
}

/** Gives a `Security` for each linked relation that is secured or is a view, and nothing if no table is secured. */
export const SECURITY: string = asJson(`
  SELECT c.oid::int8, relkind AS kind, relrowsecurity AS secured, ${isExempt('me', 'c')} AS exempt,
    EXISTS (SELECT FROM pg_options_to_table(reloptions)
      WHERE CASE option_name WHEN 'security_invoker' THEN option_value::bool END) AS invoker,
    ARRAY(SELECT t.oid::int8 FROM pg_class t WHERE t.relrowsecurity AND t.oid IN (${readBy('c.oid')})
      AND (${isExempt('author', 't')} OR EXISTS (
        SELECT FROM pg_policy p, unnest(polroles) AS target WHERE polrelid = t.oid AND polcmd IN ('r', '*')
          AND (CASE WHEN target <> 0 THEN pg_has_role(author.oid, target, 'USAGE') <> pg_has_role(me.oid, target, 'USAGE') END
            OR author.oid <> me.oid AND EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_policy'::regclass AND objid = p.oid
              AND refclassid = 'pg_class'::regclass AND refobjid <> t.oid))))
    ) AS escapes
  FROM pg_class c JOIN pg_roles author ON author.oid = relowner JOIN pg_roles me ON me.rolname = current_user
  WHERE c.oid IN (${LINKED}) AND (relrowsecurity OR relkind IN ('v', 'm'))
    AND EXISTS (SELECT FROM pg_class WHERE relrowsecurity)`);

/** Gives a function that tells a relation's `rowSecurity`. */
export function rowSecurityOf(
  rows: readonly Security[],
  graph: ReadonlyMap<number, Links>,
): (oid: number) => CatalogTable['rowSecurity'] {
  const facts = new Map(rows.map((row) => [row.oid, row]));
  const known = new Map<number, CatalogTable['rowSecurity']>();
  const reachesSecured = (oid: number, way: 'parents' | 'children'): boolean =>
    (graph.get(oid)?.[way] ?? []).some((next) => facts.get(next)?.secured || reachesSecured(next, way));

  const judge = (oid: number): CatalogTable['rowSecurity'] => {
    const own = facts.get(oid);
    if (own?.secured) return own.exempt ? 'bypassed' : 'applies';
    // Only the policies of the table that a query names apply, and not those of its parent or its partitions.
    if (!own) return reachesSecured(oid, 'parents') || reachesSecured(oid, 'children') ? 'bypassed' : undefined;
    const beneath = (graph.get(oid)?.reads ?? []).flatMap((source) => {
      if (own.invoker || !facts.get(source)?.secured) return verdictOf(source) ?? [];
      return own.escapes.includes(source) ? 'bypassed' : 'applies';
    });
    if (beneath.length === 0) return undefined;
    return own.kind === 'm' || beneath.includes('bypassed') ? 'bypassed' : 'applies';
  };
  const verdictOf = (oid: number): CatalogTable['rowSecurity'] => {
    if (!known.has(oid)) {
      // Views can be defined in a circle.
      known.set(oid, undefined);
      known.set(oid, judge(oid));
    }
    return known.get(oid);
  };
  return verdictOf;
}
