import { createRequire } from 'node:module';
import type { CallToolResult, Tool as ToolListing } from '@modelcontextprotocol/server';
import { type Answer, isProblem } from '@sqlmoat/core/tools';

/** The version of this package. */
export const VERSION: string = createRequire(import.meta.url)('../package.json').version;

/** The tools that one caller can use, here or on a service. */
export interface Toolbox {
  list(): Promise<ToolListing[]>;
  /** Gives undefined where there is no such tool. */
  call(name: string, args: unknown, call: ToolCall): Promise<CallToolResult | undefined>;
}

/** One `tools/call` request. */
export interface ToolCall {
  readonly id: string | number;
  readonly signal: AbortSignal;
}

/** An answer as MCP carries it: one block of compact JSON. */
export function toolResult(answer: Answer): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(answer) }], ...(isProblem(answer) && { isError: true }) };
}
