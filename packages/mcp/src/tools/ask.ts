import type { AgentSession, Config } from '@sqlmoat/core';
import type { CallProblem } from '@sqlmoat/core/calls';
import * as z from 'zod';
import { source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

type AskPackage = typeof import('@sqlmoat/ask');

const NOT_INSTALLED = 'The package for ask is not installed, or did not load. Run: npm install @sqlmoat/ask';
const MISSING: CallProblem = { status: 'failed', failure: { kind: 'driver_missing', message: NOT_INSTALLED } };

/** The model, its address and whether it sees rows come from the config alone. */
const askTool: Tool = defineTool({
  name: 'ask',
  description:
    'Answer a question about the data in plain language. A model writes read-only SQL, which passes the same checks ' +
    'as execute_sql. Returns the answer, the SQL and the rows. Slower than execute_sql.',
  operation: 'ask',
  input: { question: z.string().describe('What to find out'), source },
  async run({ question, source }, { session, signal }) {
    const loaded = await load(session);
    if (!loaded) return session.record(MISSING, { operation: 'ask', source, question });
    return loaded.ask(session, question, { signal, source: source || undefined });
  },
});

/** The `ask` tool, where the config names a model. */
export function askTools(config: Config): readonly Tool[] {
  return config.ask?.model === undefined ? [] : [askTool];
}

function load(session: AgentSession): Promise<AskPackage | undefined> {
  return import('@sqlmoat/ask')
    .catch(() => session.importOptional('@sqlmoat/ask') as Promise<AskPackage | undefined>)
    .catch(() => undefined);
}
