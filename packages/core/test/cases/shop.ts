import { loadGuard } from '../../src/guard/create.js';
import { loadDialect } from '../../src/guard/dialects/index.js';
import type { DialectName } from '../../src/guard/dialects/names.js';
import type { Catalog, CatalogTable } from '../../src/guard/model/catalog.js';
import type { SourceRules } from '../../src/guard/model/rules.js';

/** The tables that the cases read, with their columns. */
export const TABLES: Readonly<Record<string, string>> = {
  customers: 'id name email region parent_id note meta tags created_at',
  orders: 'id customer_id status region total note created_at shipped_at',
  order_items: 'id order_id sku quantity price',
  pub: 'x',
  people: 'id email pin depot depot_pin',
  retired: 'x',
  secret: 'x',
};

const RULES: SourceRules = {
  tables: {
    customers: {},
    orders: {},
    order_items: {},
    pub: {},
    people: { columns: { email: { mask: 'redact' }, pin: { hidden: true }, depot_pin: { hidden: true } } },
    retired: { review_state: 'rejected' },
  },
};

/** A guard, and a policy that leaves out `secret`, `retired` and `other.pub`, and protects `people`. */
export async function shopPolicy(name: DialectName, more: SourceRules = {}, facts: Partial<Catalog> = {}) {
  const [guard, { naming }] = await Promise.all([loadGuard(name), loadDialect(name)]);
  const stored = (text: string) => (naming.folding === 'upper' ? text.toUpperCase() : text);
  const table = (schema: string, table: string): CatalogTable => ({
    schema: stored(schema),
    name: stored(table),
    kind: 'table',
    columns: (TABLES[table] ?? '').split(' ').map((column) => ({
      name: stored(column),
      type: typeOf(column),
      nullable: true,
    })),
  });
  const tables = [
    ...Object.keys(TABLES).map((name) => table('shop', name)),
    table('other', 'pub'),
    table('sys', 'pub'),
  ];
  const policy = guard.bind(
    { ...RULES, ...more, tables: { ...RULES.tables, ...more.tables } },
    { searchPath: [{ schema: stored('shop') }], tables, ...facts },
  );
  return { guard, policy };
}

/** Reviews queries under that policy. */
export async function shopReviewer(name: DialectName, more: SourceRules = {}, facts: Partial<Catalog> = {}) {
  const { guard, policy } = await shopPolicy(name, more, facts);
  return (sql: string) => guard.review(sql, policy, { attributes: {}, params: [] });
}

/** The type of a column in `TABLES`. */
export function typeOf(column: string): string {
  if (/(^|_)id$|quantity|total|price/.test(column)) return 'integer';
  return column.endsWith('_at') ? 'timestamp' : /meta|tags/.test(column) ? 'json' : 'text';
}
