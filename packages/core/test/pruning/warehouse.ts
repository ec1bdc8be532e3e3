import { loadGuard } from '../../src/guard/create.js';
import type { Value } from '../../src/guard/model/value.js';
import { catalogOf, oneLine } from '../cases/rewriter.js';

/** The engines on which anything that can raise gets a fence. */
export const WAREHOUSES = ['bigquery', 'snowflake', 'redshift', 'databricks', 'trino', 'sqlserver', 'oracle'] as const;
export type Warehouse = (typeof WAREHOUSES)[number];

/** Rewrites queries on the filtered table `events`. */
export async function rewriterFor(name: Warehouse) {
  const guard = await loadGuard(name);
  const policy = guard.bind({ tables: { events: { filter: 'org = :org' } } }, await catalogOf(name));
  return (sql: string, params: Value[] = []) => {
    const { accepted, refusal } = guard.review(sql, policy, { attributes: { org: 7 }, params });
    if (refusal) throw new Error(refusal.message);
    return { sql: oneLine(accepted.sql), paramOrder: accepted.paramOrder };
  };
}
