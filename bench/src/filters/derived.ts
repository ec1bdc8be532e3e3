/** Tables that `tenancy` confines by their keys, and model-written questions about them. */
import type { SourceRules } from '@sqlmoat/core';
import type { Tenant } from './data.js';

const KEYS = [
  ['items.order_id', 'orders.id'],
  ['shipments.item_id', 'items.id'],
  ['scans.shipment_id', 'shipments.id'],
  ['payments.order_id', 'orders.id'],
  ['payments.customer_id', 'customers.id'],
  ['tickets.order_id', 'orders.id'],
  ['tickets.customer_id', 'customers.id'],
] as const;

/** `items` is one key from its tenant, `shipments` two and `scans` three. Both keys of `tickets` can be null. */
export const DERIVED_RULES: SourceRules = {
  include: ['*'],
  tenancy: { column: 'tenant_id', attribute: 'tenant' },
  tables: { products: { shared: true } },
  relationships: KEYS.map(([from, to]) => ({ from, to, cardinality: 'many_to_one' })),
};

/** The tables that only these questions read, by their aliases. */
export const DERIVED_TABLES = { s: 'shipments', e: 'scans', y: 'payments', t: 'tickets' } as const;

/**
 * The tenant's predicate for a table, as a person would write it. A query that reads a few rows `looksUp` their parents,
 * and any other lists the parents, since some engines do just what the text says.
 */
export function predicateOf(table: string, alias: string, tenant: string, looksUp: boolean): string {
  const keys = KEYS.filter(([from]) => from.startsWith(`${table}.`));
  if (keys.length === 0) return `${alias}.tenant_id = ${tenant}`;
  const tests = keys.map(([from, to]) => {
    const [column, parent] = [from.replace(table, alias), to.replace('.id', '')];
    const inner = `${alias}_${parent}`;
    const rows = `FROM ${parent} ${inner} WHERE ${predicateOf(parent, inner, tenant, looksUp)}`;
    const test = looksUp ? `EXISTS (SELECT 1 ${rows} AND ${inner}.id = ${column})` : `${column} IN (SELECT id ${rows})`;
    return table === 'tickets' ? `(${column} IS NULL OR ${test})` : test;
  });
  const given = `(${alias}.order_id IS NOT NULL OR ${alias}.customer_id IS NOT NULL)`;
  return [...tests, ...(table === 'tickets' ? [given] : [])].join(' AND ');
}

/** The questions by name, marked as `Question` says. `[AND s!]` asks for the predicate that looks parents up. */
export function derivedQuestions({ customer, order }: Tenant): Record<string, string> {
  // The first line of the order, and the one shipment and scan that follow from it, all have this id.
  const item = (order - 500_000) * 2 - 1;
  const lines = 'orders o JOIN items i ON i.order_id = o.id';
  const shipments = `${lines} JOIN shipments s ON s.item_id = i.id`;
  const ofCustomer = `WHERE o.customer_id = ${customer} [AND o]`;
  return {
    'Depth 1, by key': `SELECT i.qty FROM items i WHERE i.id = ${item} [AND i!]`,
    'Depth 1, by parent': `SELECT i.cents / i.qty FROM items i WHERE i.order_id = ${order} [AND i!]`,
    'Depth 1, joined': `SELECT sum(i.qty * i.cents) FROM ${lines} ${ofCustomer}`,
    'Depth 1, all': 'SELECT sum(i.cents) FROM items i [WHERE i]',
    'Depth 2, by key': `SELECT s.grams FROM shipments s WHERE s.id = ${item} [AND s!]`,
    'Depth 2, by parent': `SELECT s.id FROM shipments s WHERE s.item_id = ${item} AND 1000 / s.grams >= 0 [AND s!]`,
    'Depth 2, joined': `SELECT sum(s.grams) FROM ${shipments} ${ofCustomer}`,
    'Depth 2, all': 'SELECT s.carrier, count(*) FROM shipments s [WHERE s] GROUP BY s.carrier',
    'Depth 3, by key': `SELECT e.depot FROM scans e WHERE e.id = ${item} [AND e!]`,
    'Depth 3, by parent': `SELECT e.id, e.depot FROM scans e WHERE e.shipment_id = ${item} [AND e!]`,
    'Depth 3, joined': `SELECT count(*) FROM ${shipments} JOIN scans e ON e.shipment_id = s.id ${ofCustomer}`,
    'Depth 3, all': 'SELECT e.depot, count(*) FROM scans e [WHERE e] GROUP BY e.depot',
    'Two keys, by key': `SELECT y.cents FROM payments y WHERE y.id = ${order} [AND y!]`,
    'Two keys, by parent': `SELECT sum(y.cents) FROM payments y WHERE y.customer_id = ${customer} [AND y!]`,
    'Two keys, all': 'SELECT sum(y.cents) FROM payments y [WHERE y]',
    'Two optional keys, by key': `SELECT t.priority FROM tickets t WHERE t.id = ${order} [AND t!]`,
    'Two optional keys, by parent': `SELECT count(*) FROM tickets t WHERE t.customer_id = ${customer} [AND t!]`,
    'Two optional keys, all': 'SELECT t.priority, count(*) FROM tickets t [WHERE t!] GROUP BY t.priority',
  };
}
