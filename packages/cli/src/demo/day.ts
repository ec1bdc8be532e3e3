/** A day in the life of the demo shop. Every call really runs. Only the times in the audit log are made up. */
import type { Moat } from '@sqlmoat/core';
import type { State } from '@sqlmoat/store';

const HOUR_MS = 3_600_000;
/** The calls of each hour, from 23 hours ago until now. */
const CALLS_BY_HOUR = [14, 17, 15, 11, 8, 6, 4, 3, 3, 4, 6, 9, 13, 18, 22, 20, 16, 14, 19, 24, 21, 17, 15, 18];

const AGENTS = [
  { name: 'acme-assistant', principal: 'acme', route: 'mcp_http' },
  { name: 'globex-reports', principal: 'globex', route: 'http' },
  { name: 'support-desk', principal: 'ana', route: 'mcp_http' },
];

/** Each query after how often it is asked. */
const QUERIES: readonly (readonly [weight: number, sql: string])[] = [
  [12, 'SELECT status, count(*) AS orders FROM orders GROUP BY status'],
  [
    10,
    `SELECT p.category, sum(i.quantity * p.price) AS revenue
FROM order_items i JOIN products p ON p.id = i.product_id
GROUP BY p.category ORDER BY revenue DESC`,
  ],
  [9, 'SELECT name, email, phone, city FROM customers ORDER BY id LIMIT 10'],
  [9, "SELECT strftime('%Y-%m', ordered_on) AS month, count(*) AS orders FROM orders GROUP BY month ORDER BY month"],
  [8, "SELECT id, ordered_on FROM orders WHERE status = 'shipped' ORDER BY ordered_on LIMIT 20"],
  [8, 'SELECT name, price FROM products ORDER BY price DESC'],
  [
    8,
    `SELECT c.city, count(*) AS orders
FROM orders o JOIN customers c ON c.id = o.customer_id
GROUP BY c.city ORDER BY orders DESC`,
  ],
  [4, 'SELECT sum(o.shipping) AS shipping FROM orders o JOIN order_items i ON i.order_id = o.id'],
  [4, 'SELECT employee, salary FROM payroll ORDER BY salary DESC'],
  [2, 'SELECT count(*) FROM invoices'],
  [1, 'SELECT * FROM users LIMIT 5'],
  [3, "SELECT id, name FROM customers WHERE email = 'user4@example.com'"],
  [2, 'SELECT name, password_hash FROM customers'],
  [1, "SELECT name FROM customers WHERE phone LIKE '+1-202%'"],
  [1, 'SELECT sum(total) FROM orders'],
  [2, "UPDATE orders SET status = 'shipped' WHERE id = 12"],
  [2, 'SELECT status, count(*) FROM orders WHERE count(*) > 3 GROUP BY status'],
];

/** Gives each agent a token, and makes its calls. `setClock` is told the time to record for each. */
export async function playDay(moat: Moat, state: State, setClock: (time: string) => void): Promise<void> {
  const sessions = [];
  for (const { name, principal, route } of AGENTS) {
    const { id } = await state.tokens.create({ name, principal, expiresAt: new Date(Date.now() + 30 * 24 * HOUR_MS) });
    sessions.push(moat.agentSession({ principal, route, tokenId: id }));
  }
  // The first call would otherwise wait for the database to open, and stand out in the chart.
  await moat.ownerSession().source().snapshot();
  const deck = QUERIES.flatMap(([weight, sql]) => Array<string>(weight).fill(sql));
  const now = Date.now();
  let turn = 0;
  for (const [hour, calls] of CALLS_BY_HOUR.entries()) {
    const start = (Math.floor(now / HOUR_MS) - CALLS_BY_HOUR.length + 1 + hour) * HOUR_MS;
    const length = Math.min(HOUR_MS, now - start);
    for (let call = 0; call < calls; call++, turn++) {
      setClock(new Date(start + (length * (call + ((turn * 0.618) % 1))) / calls).toISOString());
      // A step that shares no factor with the deck's length deals every card in turn.
      await sessions[(turn % 5) % sessions.length]?.query(deck[(turn * 37) % deck.length] ?? '');
    }
  }
}
