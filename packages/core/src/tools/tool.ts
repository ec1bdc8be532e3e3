import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { misconfigured, withoutDetail } from '../calls/problem.js';
import type { AuditEntry } from '../calls/recorder.js';
import type { AgentSession } from '../sessions/agent-session.js';
import { asListed } from './text-arguments.js';

/** What a tool answers. It is sent as compact JSON, and as an error where `status` is not `ok` or `success` is false. */
export type Answer = object;

/** What a tool may use for one call. None of it comes from the tool's arguments. */
export interface ToolContext {
  readonly session: AgentSession;
  /** Aborts when the client cancels the call or goes away. */
  readonly signal: AbortSignal;
  /** The folder of local state, where it is not the usual one. */
  readonly home?: string;
}

/** The JSON Schema of one argument. */
export type ArgumentSchema = {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  items?: ArgumentSchema;
};

/** The JSON Schema of a tool's arguments. */
export type InputSchema = { type: 'object'; properties: Record<string, ArgumentSchema>; required?: string[] };

/** A tool as MCP lists it. */
export type ToolListing = {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: { readOnlyHint: boolean; openWorldHint: boolean };
};

/** One tool, for any caller. */
export interface Tool {
  readonly name: string;
  /** Only callers that may use this source get the tool. */
  readonly source?: string;
  /** Only callers that may use one of these sources get the tool. */
  readonly anySource?: readonly string[];
  /** Only callers with one of these roles get the tool. */
  readonly roles?: readonly string[];
  listing(): ToolListing;
  /** Whether these arguments fit its input schema. */
  accepts(args: unknown): boolean;
  call(args: unknown, context: ToolContext): Promise<Answer>;
}

/** What `defineTool` needs. */
export interface ToolSpec<Shape extends z.core.$ZodShape> extends Pick<Tool, 'name' | 'source'> {
  readonly description: string;
  /** Keep it flat, with one type a field: some models reject every request over a single union. */
  readonly input: Shape;
  /** It changes something. */
  readonly writes?: boolean;
  /** The audit log's name for its calls. With one, a call with bad arguments gets its row too. */
  readonly operation?: string;
  run(args: z.output<z.ZodMiniObject<Shape>>, context: ToolContext): Promise<Answer>;
}

/** Passed to each parse, since zod's global language is the host program's to set. */
const { localeError } = english();

/** Makes a tool that checks its arguments. Nulls count as absent and unknown names are ignored, as clients add both. */
export function defineTool<Shape extends z.core.$ZodShape>(spec: ToolSpec<Shape>): Tool {
  const schema = z.object(spec.input);
  let listed: InputSchema | undefined;
  const meant = ([name, given]: [string, unknown]): [string, unknown][] => {
    listed ??= flatJsonSchema(schema);
    const listing = listed.properties[name];
    const value = isRecord(listing) ? asListed(given, listing) : given;
    return value === null ? [] : [[name, value]];
  };
  const parse = (args: unknown): z.core.util.SafeParseResult<z.output<typeof schema>> => {
    const given = isRecord(args) ? Object.fromEntries(Object.entries(args).flatMap(meant)) : args;
    return schema.safeParse(given ?? {}, {
      error: (issue) => (issue.input === undefined ? 'Missing' : localeError(issue)),
    });
  };
  return {
    name: spec.name,
    source: spec.source,
    listing: () => ({
      name: spec.name,
      description: spec.description,
      inputSchema: flatJsonSchema(schema),
      // A tool reaches only the configured sources, and a client assumes the opposite unless told.
      annotations: { readOnlyHint: !spec.writes, openWorldHint: false },
    }),
    accepts: (args) => parse(args).success,
    async call(args, context) {
      const parsed = parse(args);
      if (parsed.success) return spec.run(parsed.data, context);
      const problems = parsed.error.issues
        .slice(0, 3)
        .map((it) => `${it.path.join('.') || 'arguments'}: ${it.message}`);
      const message = `Bad arguments. ${problems.join('; ')}.`;
      if (!spec.operation) return withoutDetail(misconfigured(message));
      const sql = isRecord(args) && typeof args.sql === 'string' ? args.sql : '';
      return rejectCall(message, { operation: spec.operation, source: spec.source, sql }, context);
    },
  };
}

/** Audits and answers a call that cannot be carried out as it was made. */
export function rejectCall(message: string, entry: AuditEntry, context: ToolContext): Promise<Answer> {
  return context.session.record(misconfigured(message), entry);
}

/** Whether an answer is a refusal or a failure. */
export function isProblem(answer: Answer): boolean {
  return ('status' in answer && answer.status !== 'ok') || ('success' in answer && answer.success === false);
}

/** Whether a JSON value is an object. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function flatJsonSchema(schema: z.ZodMiniObject): InputSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      // The bounds of every safe integer would only cost tokens.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return rest as InputSchema;
}
