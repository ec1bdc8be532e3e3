/**
 * Turns a source's `tenancy` into a row filter for each table that it reaches.
 *
 *     tenancy: { column: tenant_id, table: tenants }
 *
 *     tenants       id = :tenant_id
 *     orders        tenant_id = :tenant_id
 *     order_items   order_id IN (SELECT id FROM orders WHERE tenant_id = :tenant_id)
 *
 * From there on, such a filter is compiled and defended like one that the owner wrote.
 */
export { tenantAttribute, tenantColumnNames } from './anchors.js';
export { bindTenancy, confinesRows } from './tenancy.js';
