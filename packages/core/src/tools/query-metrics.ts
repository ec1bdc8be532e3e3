import * as z from 'zod/mini';
import type { Config } from '../config/schema.js';
import { source } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

const names = z.array(z.string());

const queryMetrics: Tool = defineTool({
  name: 'query_metrics',
  description:
    "Work out the owner's agreed metrics, which search_objects finds. Prefer it to your own SQL for any figure that " +
    'has a metric. Returns the groups, then the metrics.',
  operation: 'query_metrics',
  input: {
    metrics: names,
    group_by: z
      .optional(names)
      .check(
        z.describe('table.column of a related table, or time:day, time:week, time:month, time:quarter, time:year'),
      ),
    where: z.optional(z.string()).check(z.describe("One SQL condition, such as time >= '2025-01-01' AND t.c = 'x'")),
    order_by: z.optional(names).check(z.describe('Metrics or groups, such as "revenue desc"')),
    max_rows: z.optional(z.int().check(z.minimum(1))).check(z.describe('Lowers the row cap')),
    source,
  },
  run: ({ metrics, group_by, where, order_by, max_rows, source }, { session, signal }) =>
    session.queryMetrics({
      signal,
      metrics,
      where,
      groupBy: group_by,
      orderBy: order_by,
      maxRows: max_rows,
      source: source || undefined,
    }),
});

/** The `query_metrics` tool, for the callers of any source that has metrics, unless a saved query has that name. */
export function metricTools({ sources, queries }: Config): readonly Tool[] {
  const having = Object.keys(sources).filter((name) => Object.keys(sources[name]?.metrics ?? {}).length > 0);
  return having.length === 0 || queries?.[queryMetrics.name] ? [] : [{ ...queryMetrics, anySource: having }];
}
