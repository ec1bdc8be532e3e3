import {
  createMcpHandler,
  isJsonContentType,
  isLegacyRequest,
  type McpHttpHandler,
  PARSE_ERROR,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { AgentSession } from '@sqlmoat/core';
import { createServer, isRecord, type Tool, type Toolbox, type ToolCall, toolResult } from '@sqlmoat/mcp';
import { type Admitted, callTool, contextOf } from './admission.js';
import type { Authenticated } from './auth.js';
import type { Host } from './host.js';

/** The requests whose answers carry the instructions, before and since the 2026 revision. */
const GREETINGS: readonly unknown[] = ['initialize', 'server/discover'];

/** Stateless Streamable HTTP for one set of tools, in every protocol revision that the SDK speaks. */
export class McpEndpoint {
  readonly #host: Host;
  readonly #toolsOf: (session: AgentSession) => readonly Tool[];
  readonly #instructionsOf: ((session: AgentSession) => string) | undefined;
  readonly #modern: McpHttpHandler;
  readonly #admitted = new WeakMap<Request, Admitted>();
  /** The calls in flight, by credential and request id. */
  readonly #open = new Map<string, Set<AbortController>>();

  constructor(
    host: Host,
    toolsOf: (session: AgentSession) => readonly Tool[],
    instructionsOf?: (session: AgentSession) => string,
  ) {
    this.#host = host;
    this.#toolsOf = toolsOf;
    this.#instructionsOf = instructionsOf;
    this.#modern = createMcpHandler(
      ({ requestInfo }) => {
        const admitted = requestInfo && this.#admitted.get(requestInfo);
        if (!admitted) throw new Error('The request was not admitted.');
        return this.#server(admitted);
      },
      { legacy: 'reject' },
    );
    host.onClose(() => this.#modern.close());
  }

  async handle(admitted: Admitted): Promise<Response> {
    const { request, identity, body: parsedBody } = admitted;
    if (request.method !== 'POST')
      return rpcError(405, -32000, 'This server is stateless: use POST.', { allow: 'POST' });
    if (!isJsonContentType(request.headers.get('content-type'))) return rpcError(415, -32000, 'Send application/json.');
    if (parsedBody === undefined) return rpcError(400, PARSE_ERROR, 'The body is not JSON.');
    for (const message of [parsedBody].flat()) this.#cancel(identity, message);

    if (!(await isLegacyRequest(request, parsedBody))) {
      this.#admitted.set(request, admitted);
      return this.#modern.fetch(request, { parsedBody });
    }
    // The SDK's own fallback would stream. One JSON body is cheaper, and is done when this resolves.
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    const server = this.#server(admitted);
    await server.connect(transport);
    try {
      return await transport.handleRequest(acceptingBoth(request), { parsedBody });
    } finally {
      await server.close();
    }
  }

  #server(admitted: Admitted): Server {
    const greets = [admitted.body].flat().some((message) => isRecord(message) && GREETINGS.includes(message.method));
    return createServer(this.#toolbox(admitted), greets ? this.#instructionsOf?.(admitted.session) : undefined);
  }

  #toolbox(admitted: Admitted): Toolbox {
    const tools = this.#toolsOf(admitted.session);
    return {
      list: async () => tools.map((tool) => tool.listing()),
      call: async (name, args, call) => {
        const tool = tools.find((it) => it.name === name);
        if (!tool) return undefined;
        const answer = await this.#cancellable(admitted, call, (signal) =>
          callTool(this.#host, admitted, tool, args, contextOf(this.#host, admitted, signal)),
        );
        return toolResult(answer);
      },
    };
  }

  /** Runs a call that stops when its client disconnects, or sends a cancel in a later request. */
  async #cancellable<T>(admitted: Admitted, call: ToolCall, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const key = keyOf(admitted.identity, call.id);
    const controller = new AbortController();
    const alike = this.#open.get(key) ?? new Set();
    this.#open.set(key, alike.add(controller));
    const { signal: gone } = admitted.request;
    if (gone.aborted) controller.abort();
    gone.addEventListener('abort', () => controller.abort());
    try {
      return await work(controller.signal);
    } finally {
      alike.delete(controller);
      if (alike.size === 0) this.#open.delete(key);
    }
  }

  #cancel(identity: Authenticated, message: unknown): void {
    if (!isRecord(message) || message.method !== 'notifications/cancelled' || !isRecord(message.params)) return;
    const [only, another] = this.#open.get(keyOf(identity, message.params.requestId)) ?? [];
    // Clients that share a token may use the same id, and then it cannot be told whose call is meant.
    if (!another) only?.abort();
  }
}

/** The SDK turns away a client that does not name both types, as curl does not. The answer is always JSON. */
function acceptingBoth(request: Request): Request {
  const accept = request.headers.get('accept') ?? '*/*';
  const named = accept.includes('application/json') && accept.includes('text/event-stream');
  if (named || !/application\/(?:json|\*)|\*\/\*/i.test(accept)) return request;
  const headers = new Headers(request.headers);
  headers.set('accept', 'application/json, text/event-stream');
  return new Request(request.url, { method: request.method, headers });
}

function keyOf(identity: Authenticated, requestId: unknown): string {
  return JSON.stringify([identity.credential, requestId]);
}

function rpcError(status: number, code: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers });
}
