import type { TableName } from '../guard/model/catalog.js';
import { type Refusal, refusal } from '../guard/model/refusal.js';
import type { Policy } from '../guard/policy/policy.js';
import type { VisibleTable } from '../guard/resolve/visible.js';

const NO_PLAN = refusal(
  'unscopable',
  'There is no plan for a query on a protected table, or on a view of anything withheld, since a plan shows what lies beneath.',
  'Run the query instead, or explain one that reads only unprotected tables.',
);

/** Refuses a plan that could show a filter, a withheld column's statistics or the name of a table out of scope. */
export function planRefusal(policy: Policy, tables: readonly VisibleTable[]): Refusal | undefined {
  const tells = (table: VisibleTable): boolean =>
    table.protected ||
    (policy.rules.session !== undefined && table.definition.rowSecurity !== undefined) ||
    table.readsProtected !== undefined ||
    (table.definition.kind === 'view' && !restsOnOpenTables(policy, table));
  return tables.some(tells) ? NO_PLAN : undefined;
}

/** Where the engine does not list what a view reads, it could be any table. */
function restsOnOpenTables({ tables, catalog }: Policy, { definition: { drawsOn } }: VisibleTable): boolean {
  const key = ({ schema, name }: TableName): string => `${schema}\0${name}`;
  const open = new Set(tables.filter((table) => !table.protected).map(({ definition }) => key(definition)));
  const beneath = typeof drawsOn === 'object' ? drawsOn : catalog.tables.filter(({ system }) => !system);
  return beneath.every((name) => open.has(key(name)));
}
