import { sourceFor } from '@sqlmoat/admin';
import { CallProblemError } from '@sqlmoat/core/calls';
import * as z from 'zod';
import { name, operation } from './operation.js';
import { outcomeOf } from './try.js';

const names = z.array(z.string());

export const METRICS = {
  /** The metrics that one caller can use, with their definitions, and the names of the others. */
  'metrics.list': operation({ source: name, as: name }, async ({ source, as }, visit) => {
    const session = await visit.as(as);
    const access = sourceFor(session, source);
    const listed = await session.metrics({ source, signal: visit.signal, audit: false });
    if (listed.status !== 'ok') throw new CallProblemError(listed);
    const defined = access.config.metrics ?? {};
    const usable = new Set(listed.metrics.map(({ name }) => name));
    return {
      dialect: await access.dialect(),
      metrics: listed.metrics.map((metric) => {
        const { sql = '', filter } = defined[metric.name] ?? {};
        return { ...metric, definition: visit.discreet(filter ? `${sql} where ${filter}` : sql) };
      }),
      unavailable: Object.keys(defined).filter((name) => !usable.has(name)),
    };
  }),

  'metrics.run': operation(
    { source: name, as: name, metrics: names, groupBy: names, where: z.string() },
    async ({ as, ...query }, visit) => {
      const session = await visit.as(as);
      const options = { source: query.source, signal: visit.signal };
      const started = performance.now();
      const envelope = await session.queryMetrics({ ...query, ...options });
      const sql = envelope.status === 'ok' ? envelope.receipt.sql : undefined;
      return outcomeOf(visit, session, { envelope, sql, started }, options);
    },
  ),
};
