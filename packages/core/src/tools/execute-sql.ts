import * as z from 'zod/mini';
import { params, source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

/** Runs a query. `POST /v1/query` is this same tool. */
export const executeSql: Tool = defineTool({
  name: 'execute_sql',
  description:
    "Run one read-only SQL query in the source's dialect. Returns columns and rows, or a refusal that says how to fix " +
    'the query. Rows may be filtered, masked or truncated: see the receipt.',
  operation: 'query',
  input: {
    sql: z.string().check(z.describe('One SELECT; CTEs are fine')),
    source,
    params,
    max_rows: z.optional(z.int().check(z.minimum(1))).check(z.describe('Lowers the row cap')),
  },
  run: ({ sql, source, params, max_rows }, { session, signal }) =>
    session.query(sql, { signal, source: source || undefined, params, maxRows: max_rows }),
});
