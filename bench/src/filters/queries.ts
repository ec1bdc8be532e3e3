/** Ordinary analyst queries, model-written. */
import type { Value } from '@sqlmoat/core';
import type { EngineName, Tenant } from './data.js';
import { DERIVED_TABLES, derivedQuestions, predicateOf } from './derived.js';

/**
 * `[WHERE o]` and `[AND o]` mark where a person would write the tenant's predicate for the table with that alias.
 * They are left out of the text that sqlmoat gets. Lines that are joined to the tenant's orders need none.
 */
export interface Question {
  readonly name: string;
  readonly sql: string;
  readonly params?: readonly Value[];
  /** It is asked under `tenancy`, and not under written filters. */
  readonly derived?: boolean;
}

interface Spelling {
  daysAgo(days: number): string;
  readonly yesterday: string;
  month(time: string): string;
  readonly placeholder: string;
}

const MYSQL: Spelling = {
  daysAgo: (days) => `now() - INTERVAL ${days} DAY`,
  yesterday: 'current_date - INTERVAL 1 DAY',
  month: (time) => `date_format(${time}, '%Y-%m')`,
  placeholder: '?',
};
const POSTGRES: Spelling = {
  daysAgo: (days) => `now() - interval '${days} days'`,
  yesterday: 'current_date - 1',
  month: (time) => `date_trunc('month', ${time})`,
  placeholder: '$1',
};
const SPELLINGS: Readonly<Record<EngineName, Spelling>> = {
  postgres: POSTGRES,
  mysql: MYSQL,
  mariadb: MYSQL,
  sqlite: {
    daysAgo: (days) => `datetime('now', '-${days} days')`,
    yesterday: "date('now', '-1 day')",
    month: (time) => `strftime('%Y-%m', ${time})`,
    placeholder: '?',
  },
  duckdb: POSTGRES,
};

/** The queries, as one tenant would ask them of one engine. */
export function questions(engine: EngineName, tenant: Tenant): Question[] {
  const { customer, order } = tenant;
  const { daysAgo, yesterday, month, placeholder } = SPELLINGS[engine];
  const day = (daysBack: number): string => new Date(Date.now() - daysBack * 86_400_000).toISOString().slice(0, 10);
  const week = `o.created_at > ${daysAgo(7)}`;
  const sqls: Record<string, string | [string, Value]> = {
    'Order by key': `SELECT * FROM orders o WHERE o.id = ${order} [AND o]`,
    'Order by parameter': [`SELECT o.total / o.quantity FROM orders o WHERE o.id = ${placeholder} [AND o]`, order],
    'Last seven days': `SELECT count(*), sum(o.total) FROM orders o WHERE ${week} [AND o]`,
    'Since yesterday': `SELECT count(*) FROM orders o WHERE o.created_at >= ${yesterday} [AND o]`,
    'Since a parameter': [`SELECT count(*) FROM orders o WHERE o.created_at >= ${placeholder} [AND o]`, day(5)],
    'Between two dates': `SELECT o.status, count(*) FROM orders o WHERE o.created_at BETWEEN '${day(60)}' AND '${day(50)}' [AND o] GROUP BY o.status`,
    'Latest paid orders':
      "SELECT o.id, o.total FROM orders o WHERE lower(o.status) = 'paid' [AND o] ORDER BY o.created_at DESC LIMIT 10",
    'Latest by a ratio':
      'SELECT o.id FROM orders o WHERE o.total / o.quantity > 50 [AND o] ORDER BY o.created_at DESC LIMIT 10',
    'Latest with names':
      'SELECT o.id, upper(c.name) FROM orders o JOIN customers c ON c.id = o.customer_id [WHERE o] [AND c] ORDER BY o.created_at DESC LIMIT 20',
    'A date from a CTE': `WITH p AS (SELECT ${daysAgo(7)} AS since) SELECT count(*) FROM orders o, p WHERE o.created_at > p.since [AND o]`,
    'Either of two keys': `SELECT o.id FROM orders o WHERE (o.id = ${order} OR (o.customer_id = ${customer} AND o.status = 'paid')) [AND o]`,
    'A key from a subquery': `SELECT o.id FROM orders o WHERE o.customer_id = (SELECT c.id FROM customers c WHERE c.name = 'Customer ${customer}' [AND c]) [AND o]`,
    'The newest order':
      'SELECT o.id FROM orders o WHERE o.created_at = (SELECT max(p.created_at) FROM orders p [WHERE p]) [AND o]',
    'Latest order date': 'SELECT max(o.created_at) FROM orders o [WHERE o]',
    'A week before the latest': `SELECT count(*) FROM orders o WHERE o.id > (SELECT max(p.id) FROM orders p WHERE p.created_at > ${daysAgo(30)} [AND p]) - 5000 [AND o]`,
    "One customer's year": `SELECT count(*), sum(o.total) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.id = ${customer} AND o.created_at > ${daysAgo(365)} [AND c] [AND o]`,
    'A customer by name': `SELECT o.id, o.total * 1.2 FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.name = 'Customer ${customer}' [AND c] [AND o]`,
    'Names by prefix': `SELECT c.id, c.name FROM customers c WHERE c.name LIKE 'Customer 199%' [AND c]`,
    "One order's lines": `SELECT i.qty * i.price FROM items i WHERE i.order_id = ${order} [AND i]`,
    'Lines by a ratio': `SELECT p.name, i.qty * i.cents FROM items i JOIN products p ON p.id = i.product_id WHERE i.order_id = ${order} AND i.cents / i.qty >= 0 [AND i]`,
    "One customer's lines": `SELECT p.category, sum(i.qty * i.cents) FROM orders o JOIN items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE o.customer_id = ${customer} [AND o] GROUP BY p.category`,
    "One product's sales": 'SELECT sum(i.qty * i.price) FROM items i WHERE i.product_id = 17 [AND i]',
    'Top products this week': `SELECT p.name, sum(i.qty * i.price) AS revenue FROM orders o JOIN items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE ${week} [AND o] GROUP BY p.name ORDER BY revenue DESC, p.name LIMIT 10`,
    'A sum for 20 customers': `SELECT c.id, (SELECT sum(o.total) FROM orders o WHERE o.customer_id = c.id [AND o]) FROM customers c [WHERE c] ORDER BY c.name LIMIT 20`,
    'A sum for 500 customers': `SELECT c.id, (SELECT sum(o.total / o.quantity) FROM orders o WHERE o.customer_id = c.id [AND o]) > 0 FROM customers c [WHERE c] ORDER BY c.name LIMIT 500`,
    'Customers with a recent order': `SELECT count(*) FROM customers c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.created_at > ${daysAgo(2)} [AND o]) [AND c]`,
    'Customers without a refund': `SELECT c.id FROM customers c WHERE c.id BETWEEN 1000 AND 2000 AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND lower(o.status) = 'refunded' [AND o]) [AND c]`,
    'Customers in a subquery': `SELECT c.country, count(*) FROM customers c WHERE c.id IN (SELECT o.customer_id FROM orders o WHERE ${week} [AND o]) AND c.country IS NOT NULL [AND c] GROUP BY c.country`,
    'Popular products':
      'SELECT count(*) FROM products p WHERE p.id IN (SELECT i.product_id FROM items i WHERE i.id < 20000 [AND i] GROUP BY i.product_id HAVING count(*) > 3)',
    'An outer join': `SELECT c.id, count(o.id), coalesce(sum(o.total), 0) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.created_at > ${daysAgo(90)} [AND o] WHERE c.id BETWEEN 1900 AND 2100 [AND c] GROUP BY c.id`,
    'Through a CTE': `WITH recent AS (SELECT * FROM orders o WHERE ${week} [AND o]) SELECT c.country, sum(r.total) FROM recent r JOIN customers c ON c.id = r.customer_id WHERE r.total / r.quantity > 10 [AND c] GROUP BY c.country`,
    'A key above a subquery': `SELECT x.id, x.each_one FROM (SELECT o.id, o.customer_id, o.total / o.quantity AS each_one FROM orders o [WHERE o]) x WHERE x.customer_id = ${customer} AND x.each_one > 1`,
    'Totals in a CTE': `WITH totals AS (SELECT o.customer_id, sum(o.total * o.quantity) AS spent FROM orders o WHERE o.created_at > ${daysAgo(14)} [AND o] GROUP BY o.customer_id) SELECT c.name, t.spent FROM totals t JOIN customers c ON c.id = t.customer_id [WHERE c] ORDER BY t.spent DESC, c.name LIMIT 10`,
    'A running total': `SELECT o.id, sum(o.total) OVER (ORDER BY o.created_at) FROM orders o WHERE o.customer_id = ${customer} [AND o]`,
    "Each customer's latest": `SELECT count(*) FROM (SELECT row_number() OVER (PARTITION BY o.customer_id ORDER BY o.created_at DESC) AS n FROM orders o WHERE o.created_at > ${daysAgo(14)} [AND o]) x WHERE x.n = 1`,
    'Revenue by month': `SELECT ${month('o.created_at')} AS m, sum(o.total) FROM orders o WHERE o.created_at > ${daysAgo(180)} [AND o] GROUP BY 1 ORDER BY 1`,
    'Orders by status': 'SELECT o.status, count(*), round(avg(o.total), 2) FROM orders o [WHERE o] GROUP BY o.status',
    'Paid revenue by country': `SELECT c.country, sum(o.total) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.status = 'paid' AND o.created_at > ${daysAgo(365)} [AND o] [AND c] GROUP BY c.country`,
    'All revenue by category':
      'SELECT p.category, sum(i.qty * i.cents) FROM items i JOIN products p ON p.id = i.product_id [WHERE i] GROUP BY p.category',
    'Two periods': `SELECT 'week' AS period, count(*) FROM orders o WHERE ${week} [AND o] UNION ALL SELECT 'day', count(*) FROM orders o WHERE o.created_at > ${daysAgo(1)} [AND o]`,
  };
  const written = Object.entries(sqls).map(([name, it]) =>
    typeof it === 'string' ? { name, sql: it } : { name, sql: it[0], params: [it[1]] },
  );
  const derived = Object.entries(derivedQuestions(tenant));
  return [...written, ...derived.map(([name, sql]) => ({ name: `Derived: ${name}`, sql, derived: true }))];
}

/** A question with the tenant's predicates written in by hand. */
export function byHand(sql: string, { id }: Tenant): string {
  const tables: Readonly<Record<string, string>> = { i: 'items', ...DERIVED_TABLES };
  return sql.replace(
    /\[(WHERE|AND) (\w)(!?)\]/g,
    (_, word: string, alias: string, looksUp: string) =>
      `${word} ${predicateOf(tables[alias] ?? '', alias, String(id), looksUp === '!')}`,
  );
}

/** A question as an agent would send it. */
export function asAsked(sql: string): string {
  return sql.replace(/ \[(WHERE|AND) \w!?\]/g, '');
}
