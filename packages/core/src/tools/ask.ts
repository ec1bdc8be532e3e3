import * as z from 'zod/mini';
import type { Config } from '../config/schema.js';
import { source } from './arguments.js';
import { missingPackage, type ToolHost } from './host.js';
import { defineTool, type Tool } from './tool.js';

/** The model, its address and whether it sees rows come from the config alone. */
const askTool = (host: ToolHost): Tool =>
  defineTool({
    name: 'ask',
    description:
      'Answer a question about the data in plain language. A model writes read-only SQL, which passes the same checks ' +
      'as execute_sql. Returns the answer, the SQL and the rows. Slower than execute_sql.',
    operation: 'ask',
    input: { question: z.string().check(z.describe('What to find out')), source },
    async run({ question, source }, { session, signal }) {
      const loaded = await host.loadAsk(session).catch(() => undefined);
      if (!loaded) return session.record(missingPackage('@sqlmoat/ask', host), { operation: 'ask', source, question });
      return loaded.ask(session, question, { signal, source: source || undefined });
    },
  });

/** The `ask` tool, where the config names a model. */
export function askTools(config: Config, host: ToolHost): readonly Tool[] {
  return config.ask?.model === undefined ? [] : [askTool(host)];
}
