import type { AgentSession } from '@sqlmoat/core';
import type { Answer, Tool, ToolContext } from '@sqlmoat/mcp';
import type { State } from '@sqlmoat/store';
import { type Authenticated, Authenticator, type TokenRole } from './auth.js';
import { readBody } from './body.js';
import { httpError } from './errors.js';
import type { Host } from './host.js';
import { RateLimiter } from './rate-limit.js';

/** A body that takes longer than this to arrive has its credential checked again. */
const RECHECK_MS = 250;

/** A request that has passed authentication and the limits. */
export interface Admitted {
  readonly request: Request;
  readonly identity: Authenticated;
  readonly session: AgentSession;
  /** Undefined where it is not JSON. */
  readonly body: unknown;
}

/** The checks between a request's arrival and its call. */
export class Admission {
  readonly #host: Host;
  readonly #authenticator: Authenticator;
  readonly #limiter = new RateLimiter();

  constructor(host: Host) {
    this.#host = host;
    this.#authenticator = new Authenticator(host);
  }

  /** Checks the credential alone, for a request that has no body. Throws the HTTP error if it may not go on. */
  identify(request: Request, role: TokenRole, route: string): Promise<Authenticated> {
    return this.#authenticator.identify(request, role, route);
  }

  /**
   * Throws the HTTP error for a request that may not go on. Nobody's body is read before their token is checked. `route`
   * is what the audit log records.
   */
  async admit(request: Request, role: TokenRole, route: string): Promise<Admitted> {
    const { live, moat } = this.#host;
    const { config, settings } = live;
    let identity = await this.identify(request, role, route);
    this.#spend(identity, 1);
    const started = performance.now();
    const text = await readBody(request, settings.max_body_bytes);
    if (live.config !== config || performance.now() - started > RECHECK_MS) {
      identity = await this.identify(request, role, route);
    }
    const body = parseJson(text);
    // Each message of a JSON-RPC batch is a request.
    if (Array.isArray(body) && body.length > 1) this.#spend(identity, body.length - 1);
    return { request, identity, session: moat.agentSession(identity), body };
  }

  #spend({ principal }: Authenticated, requests: number): void {
    const { requests_per_minute: limit } = this.#host.live.settings;
    const wait = this.#limiter.take(principal, requests, limit);
    if (wait === 0) return;
    const description = `The limit is ${limit} requests a minute. Try again in ${wait} s.`;
    throw httpError(429, 'rate_limited', description, { 'retry-after': String(wait) });
  }
}

/** The context that an admitted request's calls run in. */
export function contextOf(
  host: Host,
  { session }: Admitted,
  signal: AbortSignal,
): ToolContext & Pick<State, 'approvals'> {
  const { home, approvals } = host.state;
  return { session, signal, home, approvals };
}

/** Calls a tool for an admitted request, with its metrics and span. */
export function callTool(
  host: Host,
  admitted: Admitted,
  tool: Tool,
  args: unknown,
  context: ToolContext,
): Promise<Answer> {
  const { identity, request } = admitted;
  const { route } = context.session.caller;
  const labels = { route, tool: tool.name, principal: identity.principal, headers: request.headers };
  return host.telemetry.observe(labels, () => tool.call(args, context));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
