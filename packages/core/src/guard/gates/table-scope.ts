import { type Refusal, refusal } from '../model/refusal.js';
import { discoverable } from '../policy/discoverable.js';
import { isListed } from '../policy/table-list.js';
import { isUnknown } from '../resolve/index.js';
import { nearestTables } from '../resolve/suggestions.js';
import { dotted } from '../sql/nodes.js';
import { type GateInput, listed, suggested } from './gate.js';

const CTE_ADVICE = 'Define a CTE before its use, in the outermost WITH. One that reads itself needs WITH RECURSIVE. ';

/** Refuses a table outside the policy, in the same words whether or not it exists. */
export function tableScope({ resolution, policy, tables, dialect }: GateInput): Refusal | undefined {
  if (!policy && !tables) return undefined;
  const outside = resolution.tables
    .filter(isUnknown)
    .filter(({ node }) => policy || !isListed(node, tables ?? [], dialect.naming));
  if (outside.length === 0) return undefined;
  const known = policy ? discoverable(policy) : [];
  const near = suggested(
    outside.map(({ node }) => node.name),
    (name) => nearestTables(name, resolution, known, dialect),
  );
  const ctes = new Set([...resolution.sites.ctes.keys()].map(({ name }) => name.text.toLowerCase()));
  const order = outside.some(({ node }) => ctes.has(dotted(node.name).toLowerCase())) ? CTE_ADVICE : '';
  return refusal(
    'table_scope',
    `These tables are not available: ${listed(outside.map(({ node }) => dotted(node.name)))}.`,
    `${order}${near}Use search_objects to find the tables that you can query.`,
  );
}
