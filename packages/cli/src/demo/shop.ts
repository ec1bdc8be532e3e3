import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Config, ConfigError, type MetricConfig, type SourceRules } from '@sqlmoat/core';
import { stateHome } from '@sqlmoat/store';

/** The name changes with the contents, so that an earlier copy is never mistaken for this one. */
const FILE = 'shop-v1.db';

const SHOP = `
CREATE TABLE customers (
  id INTEGER PRIMARY KEY, tenant_id INTEGER NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, phone TEXT,
  password_hash TEXT NOT NULL, city TEXT NOT NULL);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, category TEXT NOT NULL, price INTEGER NOT NULL);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY, tenant_id INTEGER NOT NULL, customer_id INTEGER NOT NULL REFERENCES customers (id),
  status TEXT NOT NULL, ordered_on DATE NOT NULL, shipping INTEGER NOT NULL);
CREATE TABLE order_items (
  id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders (id),
  product_id INTEGER NOT NULL REFERENCES products (id), quantity INTEGER NOT NULL);
CREATE TABLE payroll (id INTEGER PRIMARY KEY, employee TEXT NOT NULL, salary INTEGER NOT NULL);

CREATE TEMP TABLE numbers AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 300) SELECT i FROM n;

INSERT INTO customers
SELECT i, iif(i % 3 = 0, 2, 1), 'Customer ' || i, 'user' || i || '@example.com', printf('+1-202-555-01%02d', i),
  printf('hash-%08x', i * 2654435761 % 4294967296), '["Lisbon", "Osaka", "Nairobi", "Lima"]' ->> (i % 4)
FROM numbers WHERE i <= 30;

INSERT INTO products (name, category, price) VALUES
  ('Kettle', 'Kitchen', 35), ('Teapot', 'Kitchen', 24), ('Mug', 'Kitchen', 9), ('Desk lamp', 'Office', 42),
  ('Notebook', 'Office', 6), ('Trowel', 'Garden', 14), ('Watering can', 'Garden', 19);

INSERT INTO orders
SELECT i, tenant_id, id, '["shipped", "shipped", "shipped", "pending", "returned"]' ->> (i * i % 7 % 5),
  date('2025-01-01', '+' || (i * 3) || ' days'), 4 + i % 5
FROM numbers JOIN customers ON id = 1 + i * 7 % 30 WHERE i <= 120;

INSERT INTO order_items SELECT i, 1 + i * 11 % 120, 1 + i * 5 % 7, 1 + i % 4 FROM numbers;
INSERT INTO payroll SELECT i, 'Employee ' || i, 40000 + i * 2500 FROM numbers WHERE i <= 5;
`;

/** The demo's policy. `payroll` is left out, so it is out of scope. `order_items` is confined by its key to `orders`. */
const POLICY: SourceRules = {
  tenancy: { column: 'tenant_id' },
  tables: {
    customers: {
      description: 'One row per shopper',
      columns: {
        email: { mask: 'email', unless_role: ['support'] },
        phone: { mask: 'last4' },
        password_hash: { hidden: true },
      },
    },
    products: { description: 'The catalogue that both tenants sell from', shared: true },
    orders: { description: 'One row per order' },
    order_items: { description: 'One row per product in an order' },
  },
};

const KEPT = "orders.status <> 'returned'";
const METRICS: Readonly<Record<string, MetricConfig>> = {
  revenue: {
    table: 'order_items',
    sql: 'sum(quantity * products.price)',
    filter: KEPT,
    time: 'orders.ordered_on',
    description: 'The price of the goods sold, less returns',
    synonyms: ['sales', 'turnover'],
  },
  order_count: {
    table: 'orders',
    sql: 'count(*)',
    filter: KEPT,
    time: 'ordered_on',
    description: 'Orders, less returns',
  },
  average_order: { sql: 'round(revenue / order_count, 2)', description: 'Revenue for each order' },
};

/** The config of `--demo`: a shop with two tenants, generated in the state folder on first use. */
export async function demoConfig(): Promise<Config> {
  const path = join(stateHome(), 'demo', FILE);
  if (!existsSync(path)) await generate(path);
  return {
    version: 1,
    roles: { support: { description: "Sees customers' email addresses" } },
    sources: { shop: { url: `sqlite:${path.split('${').join('$${')}`, ...POLICY, metrics: METRICS } },
    principals: {
      acme: { attributes: { tenant_id: 1 } },
      globex: { attributes: { tenant_id: 2 } },
      ana: { attributes: { tenant_id: 1 }, roles: ['support'] },
    },
  };
}

async function generate(path: string): Promise<void> {
  const { DatabaseSync } = await import('@photostructure/sqlite');
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  } catch {
    throw new ConfigError(
      `The demo cannot be written to ${dirname(path)}. Set SQLMOAT_HOME to a folder you can write.`,
    );
  }
  // Several processes may get here at once, and none may see a half-written file.
  const draft = `${path}.${process.pid}`;
  rmSync(draft, { force: true });
  const database = new DatabaseSync(draft);
  database.exec(`BEGIN; ${SHOP} COMMIT;`);
  database.close();
  renameSync(draft, path);
}
