import { Agent } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BigQuery } from '@google-cloud/bigquery';
import { abortable, ConfigError, type ServiceSession } from '@sqlmoat/core/driver';
import type { AuthClient } from 'google-auth-library';
import type { Config, Login } from './config.js';
import { ServiceError, serviceError } from './errors.js';

const SCOPES = ['https://www.googleapis.com/auth/bigquery'];
const RETRY_DELAYS_MS = [100, 400, 1500];
const PASSING_REASONS = new Set(['backendError', 'internalError', 'rateLimitExceeded']);
const PASSING_STATUSES = new Set([429, 500, 502, 503, 504]);
const DROPPED_SOCKET = /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN)$/;

/** One request of the REST API. It is a POST if it has a body, and must be safe to repeat. */
export interface ApiCall {
  /** What follows `projects/`. */
  readonly path: readonly string[];
  /** A custom method, such as `testIamPermissions`. */
  readonly verb?: string;
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly body?: object;
  /** What it names may still be on its way, so "not found" is a passing fault too. */
  readonly awaited?: boolean;
}

/** A client with one set of credentials. BigQuery keeps no session, so nothing carries over between calls. */
export class Connection implements ServiceSession {
  usable = true;
  accepted = 0;
  readonly #client: BigQuery;
  readonly #agent: Agent | undefined;

  private constructor(client: BigQuery, agent: Agent | undefined) {
    this.#client = client;
    this.#agent = agent;
  }

  static async open(config: Config, signal: AbortSignal): Promise<Connection> {
    const authorising = config.login().then((login) => authClient(login, config));
    const [{ BigQuery }, auth] = await abortable(Promise.all([import('@google-cloud/bigquery'), authorising]), signal);
    // With both a project and an auth client given, the SDK never looks around the machine for either.
    const client = new BigQuery({
      projectId: config.billingProject,
      authClient: auth,
      apiEndpoint: config.endpoint.origin.origin,
      userAgent: 'sqlmoat',
      // Its retries would go on after the deadline.
      autoRetry: false,
    });
    const { tls } = config.endpoint;
    return new Connection(client, tls && new Agent({ keepAlive: true, ...tls }));
  }

  /** Makes a request, again if the fault was a passing one. */
  async call<T>(call: ApiCall, signal: AbortSignal): Promise<T> {
    for (let attempt = 0; ; attempt++) {
      signal.throwIfAborted();
      try {
        const answer = await abortable(this.#send(call), signal);
        if (typeof answer !== 'object' || answer === null) throw new Error('The service did not answer with JSON.');
        this.accepted++;
        return answer as T;
      } catch (thrown) {
        signal.throwIfAborted();
        const error = serviceError(thrown);
        const delay = RETRY_DELAYS_MS[attempt];
        if (error.status === 401) this.usable = false;
        if (delay === undefined || !(isPassing(error) || (call.awaited && error.status === 404))) throw error;
        await sleep(delay * (1 + Math.random() / 2), undefined, { signal });
      }
    }
  }

  /** Every item of a paged list. */
  async list<T>(call: ApiCall, field: string, signal: AbortSignal): Promise<T[]> {
    const items: T[] = [];
    let pageToken: string | undefined;
    do {
      const query = { ...call.query, maxResults: 1000, pageToken };
      const page = await this.call<{ nextPageToken?: string } & Record<string, T[]>>({ ...call, query }, signal);
      items.push(...(page[field] ?? []));
      pageToken = page.nextPageToken;
    } while (pageToken);
    return items;
  }

  close(): void {
    this.#agent?.destroy();
  }

  async #send({ path, verb, query = {}, body }: ApiCall): Promise<unknown> {
    const resource = path.map(encodeURIComponent).join('/') + (verb ? `:${verb}` : '');
    const uri = `${this.#client.apiEndpoint}/bigquery/v2/projects/${resource}`;
    const qs = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined));
    // The body goes as text, because the SDK would replace `{{projectId}}` inside the SQL and values of an object.
    const request = body
      ? { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }
      : { method: 'GET' };
    if (this.#agent) {
      // The SDK's own transport takes no TLS settings, but that of its auth client does.
      return (await this.#client.authClient.request({ ...request, url: uri, params: qs, agent: this.#agent })).data;
    }
    return new Promise((resolve, reject) => {
      this.#client.request({ ...request, uri, qs }, (error, answer) => (error ? reject(error) : resolve(answer)));
    });
  }
}

/** Gives undefined for what does not exist or is closed to the login. */
export function unlessHidden<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error): undefined => {
    if (!(error instanceof ServiceError && (error.status === 404 || error.code === 'accessDenied'))) throw error;
  });
}

/** A job that failed can come back as status 500 too, so a reason decides where there is one. */
function isPassing({ code = '', status = 0 }: ServiceError): boolean {
  if (code.startsWith('HTTP')) return PASSING_STATUSES.has(status);
  return PASSING_REASONS.has(code) || DROPPED_SOCKET.test(code);
}

async function authClient(login: Login, { billingProject, customEndpoint }: Config): Promise<AuthClient> {
  const { Compute, GoogleAuth, JWT, OAuth2Client, PassThroughClient } = await import('google-auth-library');
  switch (login.kind) {
    case 'none':
      return new PassThroughClient();
    case 'metadata':
      return new Compute();
    case 'token':
      return new OAuth2Client({ credentials: { access_token: login.token } });
    case 'key': {
      const auth = new GoogleAuth({ credentials: login.key, projectId: billingProject, scopes: SCOPES });
      const client = await auth.getClient().catch(() => {
        throw new ConfigError('The Google credentials lack a field that their type needs.');
      });
      // A private endpoint may be the only way out, so there a service account signs its own tokens.
      if (client instanceof JWT) client.useJWTAccessWithScope = customEndpoint;
      return client;
    }
  }
}
