/** Two tenants ask the same question through one route, and each gets its own rows. */
import { withShop } from '../shop.js';
import { chatRoute } from './chat-route.js';
import { mockModel } from './mock-model.js';

/** Stands in for your login system. */
const TENANTS = new Map([
  ['Bearer acme', 1],
  ['Bearer globex', 2],
]);

await withShop(async (moat) => {
  const route = chatRoute({
    moat,
    model: mockModel({ sql: 'SELECT email, total FROM orders ORDER BY id' }),
    tenantOf: async ({ headers }) => TENANTS.get(headers.get('authorization') ?? ''),
  });
  for (const authorization of TENANTS.keys()) {
    const body = JSON.stringify({ message: 'What are my orders?' });
    const response = await route(
      new Request('http://localhost/chat', { method: 'POST', headers: { authorization }, body }),
    );
    const { text } = (await response.json()) as { text: string };
    console.log(text);
  }
});
