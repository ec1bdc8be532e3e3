import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { type CallToolResult, ProtocolError, type Tool as ToolListing } from '@modelcontextprotocol/server';
import { ConfigError } from '@sqlmoat/core';
import { misconfigured, refusal, withoutDetail } from '@sqlmoat/core/calls';
import { instructionsFor } from './instructions.js';
import { serveToolbox } from './stdio-server.js';
import { claimStdout } from './stdout.js';
import { toolResult, VERSION } from './toolbox.js';

/** How long a client's greeting waits for the service's own instructions. */
const GREETING_MS = 2000;
const GREETING = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'sqlmoat', version: VERSION } };

/** The service to bridge to. */
export interface BridgeOptions {
  /** A loopback URL. With no path, `/mcp`. */
  readonly url: string;
  readonly token: string;
  /** Stops the bridge. */
  readonly signal?: AbortSignal;
}

interface Reply<T> {
  readonly result?: T;
  readonly error?: string | { readonly code: number; readonly message: string };
  readonly error_description?: string;
}

/** The service turned a request away for its size or rate, which the agent can do something about. */
class OverLimit extends ConfigError {}

/**
 * Offers a service's tools on stdio, until the client goes. The token never leaves this machine: only loopback is
 * accepted, no name is looked up, and `node:http` with an agent of our own knows neither proxies nor redirects.
 */
export async function serveBridge({ url, token, signal }: BridgeOptions): Promise<void> {
  const target = loopbackUrl(url);
  if (!/^[!-~]+$/.test(token)) throw new ConfigError('The token has a space or a character that no token has.');
  const agent = new Agent({ keepAlive: true, timeout: 4000 });
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };

  /** Aborting drops the connection, which is how the service learns of a cancel. */
  async function send<T>(method: string, params: object, signal?: AbortSignal): Promise<T> {
    let response: IncomingMessage;
    let body: string;
    try {
      const outgoing = request(target, { method: 'POST', agent, headers, signal }).on('error', () => {});
      // Bridges that share a token must not share request ids, or one's cancel could stop another's call.
      outgoing.end(JSON.stringify({ jsonrpc: '2.0', id: crypto.randomUUID(), method, params }));
      [response] = await once(outgoing, 'response');
      body = await text(response);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new ConfigError(`The sqlmoat service at ${target.host} cannot be reached (${code}).`);
    }
    return resultOf<T>(response.statusCode ?? 0, body);
  }

  /** The bridge starts even if the service is down. Its instructions then name no source. */
  async function instructions(): Promise<string> {
    const greeted = send<{ instructions?: unknown }>('initialize', GREETING, AbortSignal.timeout(GREETING_MS));
    const given = (await greeted.catch(() => undefined))?.instructions;
    return typeof given === 'string' ? given : instructionsFor();
  }

  await serveToolbox(
    {
      list: async () => (await send<{ tools: ToolListing[] }>('tools/list', {})).tools,
      call: (name, args, call) =>
        send<CallToolResult>('tools/call', { name, arguments: args }, call.signal).catch((error: unknown) => {
          if (error instanceof OverLimit) {
            const remediation = 'Send shorter requests, or fewer of them.';
            return toolResult({ status: 'refused', refusal: refusal('resource_limit', error.message, remediation) });
          }
          if (error instanceof ConfigError) return toolResult(withoutDetail(misconfigured(error.message)));
          throw error;
        }),
    },
    instructions,
    claimStdout(),
    signal,
  );
  agent.destroy();
}

function resultOf<T>(status: number, body: string): T {
  if (status >= 300 && status < 400)
    throw new ConfigError('The service answered with a redirect, which is not followed.');
  let reply: Reply<T> | null = null;
  try {
    reply = JSON.parse(body);
  } catch {
    // Something else is listening there.
  }
  if (status === 200 && reply?.result) return reply.result;
  if (reply?.error && typeof reply.error === 'object') throw new ProtocolError(reply.error.code, reply.error.message);
  throw new (status === 413 || status === 429 ? OverLimit : ConfigError)(
    `The service answered ${status}. ${reply?.error_description ?? 'It does not look like sqlmoat.'}`,
  );
}

function loopbackUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' || !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new ConfigError('The service must be an http URL on a loopback address, such as http://127.0.0.1:8722.');
  }
  if (url.username || url.password || url.search) {
    throw new ConfigError('The service URL takes no login or query. Put the token in SQLMOAT_TOKEN.');
  }
  if (url.hostname === 'localhost') url.hostname = '127.0.0.1';
  url.pathname = url.pathname.replace(/\/$/, '') || '/mcp';
  return url;
}
