/** The tools in the shape that agent frameworks take, each bound to one caller. */
import { misconfigured, problemFor, withoutDetail } from '../calls/problem.js';
import type { AgentSession } from '../sessions/agent-session.js';
import type { AgentTools } from './agent-tools.js';
import type { Answer, InputSchema } from './tool.js';

/** What a tool answers: the same value that MCP sends as JSON. For a query, that is the envelope. */
export interface ToolAnswer {
  /** Only the tools that write can answer `approval_required`. */
  readonly status: 'ok' | 'refused' | 'failed' | 'approval_required';
  readonly [field: string]: unknown;
}

/** Options for one call of a tool. */
export interface ExecuteOptions {
  /** Aborting it stops the work on the server. */
  readonly signal?: AbortSignal;
  /** The same, under the AI SDK's name for it. */
  readonly abortSignal?: AbortSignal;
}

/** One of the MCP server's tools, bound to one caller. */
export interface BoundTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: InputSchema;
  /** Takes the model's arguments as they come. It never rejects: bad arguments are a `config` failure. */
  readonly execute: (args?: unknown, options?: ExecuteOptions) => Promise<ToolAnswer>;
}

/** What holds for every call of the bound tools. */
interface Bounds {
  readonly signal?: AbortSignal;
  readonly maxRows?: number;
}

/** The tools that a session's caller gets now. */
export function boundTools(tools: AgentTools, given: AgentSession, { signal, maxRows }: Bounds): BoundTool[] {
  const session = maxRows == null ? given : withRowCap(given, maxRows);
  const call = async (name: string, args: unknown, options?: ExecuteOptions): Promise<Answer> => {
    try {
      // A reload may have changed a saved query, or withdrawn the tool, since it was handed out.
      const tool = tools.offeredTo(session).find((it) => it.name === name);
      if (!tool) return withoutDetail(misconfigured(`There is no longer a tool named ${name}.`));
      const signals = [signal, options?.signal, options?.abortSignal].filter((it) => it != null);
      return await tool.call(args, { session, signal: AbortSignal.any(signals) });
    } catch (error) {
      // A framework would show a thrown error's own text to the model.
      return withoutDetail(problemFor(session.caller, error));
    }
  };
  return tools.offeredTo(session).map((tool) => {
    const { name, description, inputSchema } = tool.listing();
    return {
      name,
      description,
      inputSchema,
      execute: (args, options) => call(name, args, options) as Promise<ToolAnswer>,
    };
  });
}

function withRowCap(session: AgentSession, cap: number): AgentSession {
  return {
    ...session,
    query: (sql, options) => session.query(sql, { ...options, maxRows: Math.min(cap, options?.maxRows ?? cap) }),
    async searchValues(options) {
      // The list is cut afterwards, since it takes the whole sample to tell JSON from text.
      const answer = await session.searchValues(options);
      if (answer.status !== 'ok') return answer;
      const what = answer.keys ? 'keys' : 'values';
      const all = answer[what] ?? [];
      const kept = all.filter((_, index) => index < cap);
      return { ...answer, [what]: kept, truncated: answer.truncated || kept.length < all.length };
    },
  };
}
