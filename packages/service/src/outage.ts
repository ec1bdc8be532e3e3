import { UNAVAILABLE } from '@sqlmoat/core/calls';
import { isRecord, toolResult } from '@sqlmoat/mcp';
import type { StateUnavailable } from '@sqlmoat/store';
import { readBody } from './body.js';
import { httpError } from './errors.js';
import type { Host } from './host.js';

const COMPLAIN_EVERY_MS = 60_000;

/**
 * Answers a request whose token cannot be checked, since the state database is away. A call gets the refusal that it
 * would have got a moment later, from the audit log. It must not get 401, on which a client would discard a good token.
 */
export class Outage {
  readonly #host: Host;
  #complainedAt = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  async answer(request: Request, path: string, cause: StateUnavailable): Promise<Response> {
    if (Date.now() - this.#complainedAt > COMPLAIN_EVERY_MS) {
      this.#complainedAt = Date.now();
      this.#host.log(`Tokens cannot be checked. ${cause.message}`, { level: 'error', event: 'state_unavailable' });
    }
    if (path === '/v1/query') return Response.json(UNAVAILABLE);
    const message = path === '/mcp' && !request.bodyUsed ? await this.#read(request) : undefined;
    if (isRecord(message) && message.method === 'tools/call' && message.id !== undefined) {
      const result = { ...toolResult(UNAVAILABLE), resultType: 'complete' };
      return Response.json({ jsonrpc: '2.0', id: message.id, result });
    }
    const description = 'The state database cannot be reached, so no call gets an answer.';
    return httpError(503, 'audit_unavailable', description, { 'retry-after': '1' }).getResponse();
  }

  #read(request: Request): Promise<unknown> {
    return readBody(request, this.#host.live.settings.max_body_bytes)
      .then(JSON.parse)
      .catch(() => undefined);
  }
}
