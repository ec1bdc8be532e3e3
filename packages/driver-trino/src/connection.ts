import type { Agent, IncomingMessage } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { EngineFault, readError } from '@sqlmoat/core/driver';
import type { Config } from './config.js';

/** One request to the coordinator. */
export interface HttpCall {
  readonly method: 'POST' | 'GET' | 'DELETE';
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
}

const BUSY = new Set([429, 502, 503, 504]);
const MAX_RETRIES = 5;
/** What OpenSSL says when a server answers its hello in plain HTTP. */
const NOT_TLS = /wrong.version.number|packet.length.too.long/i;

/**
 * A kept-alive socket to the coordinator, with one set of credentials. Every call can safely be repeated: a posted
 * query does not start until its first page is fetched, and the server keeps the last page.
 */
export class Connection {
  /** False once the server has rejected the credentials, so that the next connection fetches fresh ones. */
  usable = true;
  /** How many calls have succeeded. */
  accepted = 0;
  readonly #config: Config;
  readonly #login: Readonly<Record<string, string>>;
  #secure: boolean;
  #agent: Agent | undefined;

  constructor(config: Config, login: Readonly<Record<string, string>>) {
    this.#config = config;
    this.#login = login;
    this.#secure = config.tls.mode !== 'disable';
  }

  /** Resolves once a successful response has begun. Redirects are not followed. */
  async send(call: HttpCall, signal: AbortSignal): Promise<IncomingMessage> {
    for (let attempt = 0; ; attempt++) {
      const response = await this.#request(call, signal);
      const status = response.statusCode ?? 0;
      if (status === 200 || status === 204) {
        this.accepted++;
        return response;
      }
      if (status === 401) this.usable = false;
      const text = await firstChunk(response);
      if (!BUSY.has(status) || attempt === MAX_RETRIES) throw new EngineFault(`HTTP_${status}`, text);
      await delay(Number(response.headers['retry-after']) * 1000 || 50 * 2 ** attempt, undefined, { signal });
    }
  }

  close(): void {
    this.#agent?.destroy();
    this.#agent = undefined;
  }

  async #request(call: HttpCall, signal: AbortSignal): Promise<IncomingMessage> {
    const { host, port, tls } = this.#config;
    const client = await (this.#secure ? import('node:https') : import('node:http'));
    this.#agent ??= new client.Agent({ keepAlive: true, ...(this.#secure ? tls.options : {}) });
    signal.throwIfAborted();
    const headers = { ...this.#login, ...call.headers, 'User-Agent': 'sqlmoat' };
    const request = client.request({ host, port, agent: this.#agent, method: call.method, path: call.path, headers });
    const abort = (): void => void request.destroy(signal.reason);
    signal.addEventListener('abort', abort);
    request.once('close', () => signal.removeEventListener('abort', abort));
    try {
      return await new Promise((resolve, reject) => {
        // With a string for a body, Node would write the headers as UTF-8 too.
        request
          .on('response', resolve)
          .on('error', reject)
          .end(Buffer.from(call.body ?? ''));
      });
    } catch (error) {
      const { code, message } = readError(error);
      if (this.#secure && tls.mode === 'prefer' && NOT_TLS.test(message)) {
        this.close();
        this.#secure = false;
      } else if (!(request.reusedSocket && (code === 'ECONNRESET' || code === 'EPIPE'))) throw error;
      return this.#request(call, signal);
    }
  }
}

async function firstChunk(response: IncomingMessage): Promise<string> {
  for await (const chunk of response) return String(chunk).slice(0, 500);
  return response.statusMessage ?? '';
}
