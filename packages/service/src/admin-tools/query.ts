import { edited, LAYOUT, screen } from '@sqlmoat/admin/staging';
import type { Tool } from '@sqlmoat/mcp';
import * as z from 'zod';
import { type Admin, adminTool } from './admin-tool.js';

const DEFAULT_LIMIT = 200;
const MAX_LIMIT = 1000;

const TABLES = Object.entries(LAYOUT).map(([name, { columns }]) => `${name}(${columns.map(([it]) => it).join(', ')})`);

/** The `query` tool. */
export function queryTool(admin: Admin): Tool {
  const { stage, database } = admin;
  return adminTool(admin, {
    name: 'query',
    description:
      'Run one SQLite SELECT, WITH, INSERT, UPDATE, DELETE or REPLACE on the staged config. Nothing is live until ' +
      `reload_config. NULL is "not set"; lists and attributes are JSON. Tables: ${TABLES.join('; ')}. ` +
      'query_executions is the audit log, and is read-only.',
    writes: true,
    input: {
      sql: z.string().describe('One statement'),
      limit: z.coerce
        .number()
        .optional()
        .meta({ type: 'integer', description: `Rows to return: ${DEFAULT_LIMIT} by default, ${MAX_LIMIT} at most` }),
    },
    async run({ sql, limit = DEFAULT_LIMIT }, { entry, always, signal }) {
      entry.sql = always.sql = sql;
      const statement = screen(sql);
      const most = Math.min(Math.max(Math.trunc(limit), 1), MAX_LIMIT);
      const draft = await stage.editable();
      const { tables, ...result } = await database.run(statement, most, draft.tables, signal);
      const next = tables && edited(draft, tables);
      if (next) stage.draft = next;
      const { rows, rows_affected, truncated, warning = next?.problem } = result;
      entry.row_count = next ? rows_affected : rows.length;
      const none = truncated ? 'The first row is too large to return.' : 'The statement returned no rows.';
      const message = next ? `${rows_affected} row(s) changed. reload_config makes staged changes live.` : none;
      return { ...result, warning, ...(rows.length === 0 && { message }) };
    },
  });
}
