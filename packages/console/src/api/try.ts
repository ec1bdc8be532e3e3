import { sourceFor } from '@sqlmoat/admin';
import {
  type Attributes,
  ConfigError,
  type Envelope,
  type OwnerSession,
  type SessionQueryOptions,
  type Value,
} from '@sqlmoat/core';
import { loadDialect, spelt } from '@sqlmoat/core/guard';
import * as z from 'zod';
import type { Visit } from '../visit.js';
import { name, operation } from './operation.js';

/** The session checks these, as it does for any caller. */
const given = { params: z.unknown().optional(), attributes: z.unknown().optional() };

export const TRY = {
  /** The names to complete, spelt as a query needs them. */
  'try.schema': operation({ source: name, as: name }, async ({ source, as }, visit) => {
    const { dialect, policy } = await sourceFor(await visit.as(as), source).snapshot();
    const facts = await loadDialect(dialect);
    const tables = policy.tables.map(({ label, columns }) => ({
      name: label,
      columns: columns.map(({ definition }) => spelt(definition.name, facts)),
    }));
    return { dialect, tables };
  }),

  'try.run': operation({ source: name, as: name, sql: z.string(), ...given }, async (input, visit) => {
    const { source, as, sql } = input;
    const attributes = z.record(z.string(), z.unknown()).optional().safeParse(input.attributes);
    if (!attributes.success) throw new ConfigError('Attributes must be a JSON object, such as {"tenant_id": 7}.');
    const session = await visit.as(as, attributes.data as Attributes | undefined);
    const options = { source, params: input.params as Value[] | undefined, signal: visit.signal };
    const started = performance.now();
    const envelope = await session.query(sql, options);
    return outcomeOf(visit, session, { envelope, sql, started }, options);
  }),
};

/** An answer as the pages show it, beside the SQL that the database got. */
export async function outcomeOf(
  visit: Visit,
  session: OwnerSession,
  { envelope, sql = '', started }: { readonly envelope: Envelope; readonly sql?: string; readonly started: number },
  options: SessionQueryOptions,
): Promise<{ caller: string; envelope: Envelope; durationMs: number; sql: string; rewritten?: string }> {
  const durationMs = performance.now() - started;
  const preview = envelope.status === 'refused' || sql === '' ? undefined : await session.preview('run', sql, options);
  const roles = session.roles();
  return {
    caller: session.caller.principal ?? (roles.length > 0 ? `the role ${roles.join(', ')}` : 'a caller with no role'),
    envelope,
    durationMs,
    sql,
    rewritten: preview?.status === 'ok' ? visit.discreet(preview.sql) : undefined,
  };
}
