import * as z from 'zod/mini';
import type { Config } from '../config/schema.js';
import type { SavedParameter, SavedQuery } from '../config/service.js';
import type { Envelope } from '../envelope.js';
import type { Value } from '../guard/model/value.js';
import { defineTool, type Tool } from './tool.js';

/** A typed tool for each saved query. They run through the same gates as any other SQL. */
export function savedQueries(config: Config): Tool[] {
  return Object.entries(config.queries ?? {}).map(([name, query]) => ({
    ...savedQuery(name, query, config),
    roles: query.roles,
  }));
}

function savedQuery(name: string, { description, source, sql, params = [] }: SavedQuery, config: Config): Tool {
  return defineTool({
    name,
    description: description || `Run the saved query ${name}.`,
    operation: 'query',
    source: source ?? Object.keys(config.sources)[0],
    input: Object.fromEntries(params.map((param) => [param.name, field(param)])),
    run: async (args, { session, signal }) => {
      const values = params.map((param) => args[param.name] ?? param.default ?? null);
      return withoutHint(await session.query(sql, { signal, source, params: values }));
    },
  });
}

/** A hint quotes the SQL, which here is the owner's. The agent did not send it, and cannot change it. */
function withoutHint(answer: Envelope): Envelope {
  if (answer.status !== 'failed') return answer;
  const { hint: _, ...failure } = answer.failure;
  return { ...answer, failure };
}

function field(param: SavedParameter): z.ZodMiniType<Value | undefined> {
  const type = typeOf(param);
  const hints = [param.description, param.type === 'date' && 'YYYY-MM-DD', describeDefault(param)].filter(Boolean);
  const described = hints.length > 0 ? type.check(z.describe(hints.join('; '))) : type;
  return param.default === undefined ? described : z.optional(described);
}

function describeDefault({ default: value }: SavedParameter): string | undefined {
  return value === undefined || value === null ? undefined : `default ${value}`;
}

function typeOf(param: SavedParameter): z.ZodMiniType<Value> {
  switch (param.type) {
    case 'string':
      return param.enum ? z.enum(param.enum) : z.string();
    case 'integer':
      return z.int();
    case 'number':
      return z.number();
    case 'boolean':
      return z.boolean();
    case 'date':
      // Listed as a plain string, since some models reject the `date` format.
      return z
        .string()
        .check(z.refine<string>((text) => z.iso.date().safeParse(text).success, 'Expected a date as YYYY-MM-DD'));
  }
}
