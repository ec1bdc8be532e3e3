import * as z from 'zod/mini';
import { source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

/** Lists the tables and views in scope, a page at a time. */
export const searchObjects: Tool = defineTool({
  name: 'search_objects',
  description: 'Find the tables and views that you can query, best matches first. Use it before writing SQL.',
  input: {
    pattern: z.optional(z.string()).check(z.describe('Words or names, such as "overdue invoices"; * is a wildcard')),
    source,
    detail: z
      .optional(z.enum(['names', 'columns', 'full']))
      .check(z.describe('full adds enum values, comments and unique keys')),
    cursor: z.optional(z.string()).check(z.describe('next_cursor of the previous page')),
  },
  run: ({ pattern, source, detail, cursor }, { session, signal }) =>
    session.search({ signal, pattern, source: source || undefined, detail, cursor: cursor || undefined }),
});
