import * as z from 'zod/mini';
import { source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

/** Gives the engine's plan for a query that passes the gates. */
export const explainSql: Tool = defineTool({
  name: 'explain_sql',
  description: "Get the engine's plan for a query without running it.",
  operation: 'explain',
  input: { sql: z.string().check(z.describe('The query, without EXPLAIN')), source },
  run: ({ sql, source }, { session, signal }) => session.explain(sql, { signal, source: source || undefined }),
});
