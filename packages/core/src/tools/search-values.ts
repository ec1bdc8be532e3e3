import * as z from 'zod/mini';
import type { Config } from '../config/schema.js';
import { source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

const searchValues: Tool = defineTool({
  name: 'search_values',
  description: "List a column's distinct values, or a JSON column's keys, to spell a filter. Gives at most 50.",
  operation: 'search_values',
  input: {
    table: z.string(),
    column: z.string(),
    pattern: z
      .optional(z.string())
      .check(z.describe('Text to find, in any case. With the wildcard %, it must match the whole value; _ is literal')),
    source,
  },
  run: ({ table, column, pattern, source }, { session, signal }) =>
    session.searchValues({ signal, table, column, pattern, source: source || undefined }),
});

/** The `search_values` tool, unless the owner has given that name to a saved query. */
export function valueTools({ queries }: Config): readonly Tool[] {
  return queries?.[searchValues.name] ? [] : [searchValues];
}
