/** An agent runs the same query for two tenants, and each gets its own rows. */
import { withShop } from '../shop.js';
import { answer } from './agent.js';
import { mockModel } from './mock-model.js';

// LangChain sends traces to LangSmith if the shell has turned that on. This example sends nothing anywhere.
for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

await withShop(async (moat) => {
  for (const tenant of [1, 2]) {
    const model = mockModel({ sql: 'SELECT email, total FROM orders ORDER BY id' });
    console.log(await answer(moat, model, tenant, 'What are my orders?'));
  }
});
