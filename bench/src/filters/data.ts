/** A shop of a million orders, shared by tenants of very different sizes. */
import type { SourceRules } from '@sqlmoat/core';

/** The engines that are compared. */
export const ENGINE_NAMES = ['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'] as const;

export type EngineName = (typeof ENGINE_NAMES)[number];

/** The callers. A customer's id modulo 1,000 decides its tenant, so `customer` and `order` are among the tenant's own. */
export const TENANTS = [
  { name: 'half of the rows', id: 1, customer: 1002, order: 701_002 },
  { name: 'one row in 100', id: 12, customer: 1995, order: 701_995 },
] as const;

export type Tenant = (typeof TENANTS)[number];

const CUSTOMERS = 50_000;
const ORDERS = 1_000_000;
const DAYS = 730;

/** `orders` and `customers` have a plain filter, and `items` one with a subquery. */
export const FILTERS = {
  customers: 'tenant_id = :tenant',
  orders: 'tenant_id = :tenant',
  items: 'order_id IN (SELECT id FROM orders WHERE tenant_id = :tenant)',
} as const;

export const RULES: SourceRules = {
  tables: {
    products: {},
    ...Object.fromEntries(Object.entries(FILTERS).map(([table, filter]) => [table, { filter }])),
  },
};

/** A moment some seconds ago. */
const AGO: Readonly<Record<EngineName, (seconds: string) => string>> = {
  postgres: (seconds) => `localtimestamp(0) - (${seconds}) * interval '1 second'`,
  mysql: (seconds) => `now() - INTERVAL (${seconds}) SECOND`,
  mariadb: (seconds) => `now() - INTERVAL (${seconds}) SECOND`,
  sqlite: (seconds) => `datetime('now', '-' || (${seconds}) || ' seconds')`,
  duckdb: (seconds) => `date_trunc('second', now()::timestamp) - to_seconds(${seconds})`,
};

/** The statements that create, fill, index and analyse the tables. */
export function shopStatements(engine: EngineName): string[] {
  const isMysql = engine === 'mysql' || engine === 'mariadb';
  const time = isMysql ? 'datetime' : engine === 'sqlite' ? 'text' : 'timestamp';
  const label = (prefix: string, n: string): string =>
    isMysql ? `concat('${prefix}', ${n})` : `'${prefix}' || (${n})`;
  const whole = (a: string, b: number): string => `(((${a}) - (${a}) % ${b}) / ${b})`;
  // Tenant 1 has half of the rows, tenant 2 a fifth, tenant 12 one in 100, and 290 others one in 1,000 each.
  const tenant = (customer: string): string =>
    `CASE WHEN ${customer} % 1000 >= 990 THEN 12 WHEN ${customer} % 1000 < 500 THEN 1
       WHEN ${customer} % 1000 < 700 THEN 2 ELSE ${customer} % 1000 END`;
  const upTo = (count: number): string =>
    `(SELECT a.n * 1000 + b.n + 1 AS n FROM thousand a, thousand b WHERE a.n < ${count / 1000}) s ORDER BY n`;
  const customer = `((n - 1) % ${CUSTOMERS} + 1)`;
  const indexes = [
    'orders (tenant_id, created_at)',
    'orders (customer_id)',
    'customers (tenant_id, name)',
    'items (order_id)',
    'items (product_id)',
    'shipments (item_id)',
    'scans (shipment_id)',
    ...['payments', 'tickets'].flatMap((table) => [`${table} (order_id)`, `${table} (customer_id)`]),
  ];
  return [
    'CREATE TABLE thousand (n integer)',
    `INSERT INTO thousand VALUES ${Array.from({ length: 1000 }, (_, n) => `(${n})`)}`,
    'CREATE TABLE products (id integer PRIMARY KEY, name varchar(40) NOT NULL, category varchar(20) NOT NULL)',
    `INSERT INTO products SELECT n, ${label('Product ', 'n')}, ${label('Category ', 'n % 20')} FROM ${upTo(1000)}`,
    `CREATE TABLE customers (id integer PRIMARY KEY, tenant_id integer NOT NULL, name varchar(40) NOT NULL,
       country varchar(20) NOT NULL, created_at ${time} NOT NULL)`,
    `INSERT INTO customers SELECT n, ${tenant('n')}, ${label('Customer ', 'n')}, ${label('Country ', 'n % 17')},
       ${AGO[engine](`(${CUSTOMERS} - n) * 1300`)} FROM ${upTo(CUSTOMERS)}`,
    `CREATE TABLE orders (id integer PRIMARY KEY, tenant_id integer NOT NULL, customer_id integer NOT NULL,
       status varchar(20) NOT NULL, total decimal(10, 2) NOT NULL, quantity integer NOT NULL,
       created_at ${time} NOT NULL)`,
    `INSERT INTO orders SELECT n, ${tenant(customer)}, ${customer},
       CASE WHEN n % 13 < 8 THEN 'paid' WHEN n % 13 < 11 THEN 'shipped' WHEN n % 13 = 11 THEN 'open' ELSE 'refunded' END,
       (n % 9973) * 0.05, n % 7 + 1, ${AGO[engine](`(${ORDERS} - n) * ${Math.floor((DAYS * 86_400) / ORDERS)}`)}
     FROM ${upTo(ORDERS)}`,
    `CREATE TABLE items (id integer PRIMARY KEY, order_id integer NOT NULL, product_id integer NOT NULL,
       qty integer NOT NULL, price decimal(10, 2) NOT NULL, cents integer NOT NULL)`,
    `INSERT INTO items SELECT n, ${whole('n + 1', 2)} + ${ORDERS / 2}, n % 997 + 1, n % 5 + 1, (n % 991) * 0.1, (n % 991) * 10
     FROM ${upTo(ORDERS)}`,
    `CREATE TABLE shipments (id integer PRIMARY KEY, item_id integer NOT NULL, carrier varchar(20) NOT NULL,
       grams integer NOT NULL)`,
    `INSERT INTO shipments SELECT id, id, ${label('Carrier ', 'id % 7')}, id % 900 + 1 FROM items WHERE id % 2 = 1 ORDER BY id`,
    'CREATE TABLE scans (id integer PRIMARY KEY, shipment_id integer NOT NULL, depot varchar(20) NOT NULL)',
    `INSERT INTO scans SELECT id, id, ${label('Depot ', 'id % 23')} FROM shipments WHERE id <= ${ORDERS / 2} ORDER BY id`,
    `CREATE TABLE payments (id integer PRIMARY KEY, order_id integer NOT NULL, customer_id integer NOT NULL,
       cents integer NOT NULL)`,
    `INSERT INTO payments SELECT id, id, customer_id, id % 9973 FROM orders WHERE id > ${ORDERS * 0.7} ORDER BY id`,
    'CREATE TABLE tickets (id integer PRIMARY KEY, order_id integer, customer_id integer, priority integer NOT NULL)',
    `INSERT INTO tickets SELECT id, CASE WHEN id % 7 > 1 THEN id END, CASE WHEN id % 11 > 1 THEN customer_id END, id % 3
     FROM payments ORDER BY id`,
    ...indexes.map((on, at) => `CREATE INDEX shop_${at} ON ${on}`),
    isMysql
      ? 'ANALYZE TABLE products, customers, orders, items, shipments, scans, payments, tickets'
      : engine === 'postgres'
        ? 'VACUUM ANALYZE'
        : 'ANALYZE',
  ];
}
