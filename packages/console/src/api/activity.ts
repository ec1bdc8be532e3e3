import { pageOfCalls } from '@sqlmoat/admin';
import * as z from 'zod';
import { brief, name, operation } from './operation.js';

const PAGE_SIZE = 50;

const key = z.enum(['text', 'source', 'principal', 'outcome', 'rule', 'route', 'since', 'until']);
const seq = z.int().min(0).optional();

export const ACTIVITY = {
  'activity.list': operation(
    { filter: z.partialRecord(key, name.optional()), before: seq, after: seq },
    async ({ filter: { text, ...filter }, before, after }, { state, signal }) => {
      const page = await pageOfCalls(state.audit, { ...filter, contains: text, before, after }, PAGE_SIZE, signal);
      const rows = page.rows.map((row) => {
        const { seq, id, time, principal, route, operation, outcome, rule, kind, row_count, duration_ms } = row;
        const sql = brief(row.sql);
        return { seq, id, time, principal, route, operation, outcome, rule, kind, row_count, duration_ms, sql };
      });
      return { ...page, rows };
    },
  ),

  'activity.call': operation({ id: name }, ({ id }, visit) => visit.auditRow(id)),

  'activity.chain': operation({ again: z.boolean().optional() }, ({ again }, { desk }) => desk.chain(again)),
};
