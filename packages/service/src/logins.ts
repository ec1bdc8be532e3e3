import { hash } from 'node:crypto';
import type { Identity, Moat } from '@sqlmoat/core';
import { failed, type Overflow, RowBudget } from '@sqlmoat/core/calls';
import { httpError } from './errors.js';
import type { LiveConfig } from './live-config.js';
import { clientKey, type Network } from './network.js';
import { RateLimiter } from './rate-limit.js';

/** How many clients' failures, and how many good tokens, are remembered. */
const REMEMBERED = 10_000;
/** Anyone can fail to log in, from any number of addresses. This allows 34 rows a minute in the long run. */
const ROWS = { burst: 10, perMinute: 1, maxKeys: 16 };

/** Why a request's credential was turned down. The token and principal are given only where the credential is genuine. */
export interface FailedLogin extends Pick<Identity, 'principal' | 'tokenId'> {
  readonly route: string;
  /** Fixed words for the audit log. Nothing that the client sent belongs here. */
  readonly reason: string;
  /**
   * Whether it counts towards the limit. Sending no token, or an expired JWT, does not: that is how an honest MCP client
   * learns that it must sign in, and it acts only on a 401.
   */
  readonly isGuess?: boolean;
}

/**
 * Records failed logins and limits them for each client.
 *
 * Many clients can share an address, so being over the limit never turns a valid token away. A token has 256 random
 * bits and cannot be guessed at any rate. What the limit protects is the store that tokens are looked up in.
 */
export class Logins {
  readonly #moat: Moat;
  readonly #live: LiveConfig;
  readonly #network: Network;
  readonly #guesses = new RateLimiter(REMEMBERED);
  readonly #rows = new RowBudget<Identity>(ROWS, (identity, overflow) => this.#summarise(identity, overflow));
  /** Hashes of the tokens that were valid when last shown, oldest first. */
  readonly #familiar = new Set<string>();
  #lane: Promise<unknown> = Promise.resolve();

  constructor(moat: Moat, live: LiveConfig, network: Network) {
    this.#moat = moat;
    this.#live = live;
    this.#network = network;
  }

  /** How long until the client is under its limit again. Ask before testing a secret that could be guessed. */
  secondsToWait(request: Request): number {
    return this.#guesses.wait(this.#keyOf(request), 1, this.#live.settings.failed_logins_per_minute);
  }

  /**
   * Runs the check of a bearer token, which rejects if the token is no good. Clients that are over their limit share one
   * lane for tokens that have not worked here before, so that a flood has one look-up under way at a time.
   */
  async check<T>(request: Request, bearer: string, verify: () => Promise<T>): Promise<T> {
    if (!this.#network.isExposed) return verify();
    const digest = hash('sha256', bearer, 'base64');
    const isQuick = this.#familiar.has(digest) || this.secondsToWait(request) === 0;
    try {
      const verified = await (isQuick ? verify() : this.#inLane(request, verify));
      this.#remember(digest);
      return verified;
    } catch (error) {
      this.#familiar.delete(digest);
      throw error;
    }
  }

  /** Audits a failed login. Throws the HTTP error for a guess from a client that is over its limit. */
  async failed(request: Request, { route, reason, isGuess, principal, tokenId }: FailedLogin): Promise<void> {
    const key = this.#keyOf(request);
    const { failed_logins_per_minute: limit } = this.#live.settings;
    // Unlike a token, the console's passphrase could be guessed, and by a program on this machine too.
    const isLimited = this.#network.isExposed || route === 'console';
    const wait = isGuess && isLimited ? this.#guesses.take(key, 1, limit) : 0;
    const client = { route, clientAddress: this.#network.addressOf(request) };
    if (this.#rows.take(key, client)) {
      const session = this.#moat.agentSession({ ...client, principal, tokenId });
      await session.record(failed('auth', reason), { operation: 'authenticate' });
    }
    if (wait === 0) return;
    const description = `Too many logins from this address have failed. Try again in ${wait} s, or send a valid token.`;
    throw httpError(429, 'rate_limited', description, { 'retry-after': String(wait) });
  }

  /** Writes the counts that have no row yet. */
  close(): Promise<void> {
    return this.#rows.close();
  }

  #inLane<T>(request: Request, verify: () => Promise<T>): Promise<T> {
    const result = this.#lane.then(() => {
      if (request.signal.aborted) throw httpError(429, 'rate_limited', 'The client left before its turn.');
      return verify();
    });
    this.#lane = result.catch(() => undefined);
    return result;
  }

  #remember(digest: string): void {
    this.#familiar.delete(digest);
    this.#familiar.add(digest);
    if (this.#familiar.size <= REMEMBERED) return;
    const [oldest = ''] = this.#familiar;
    this.#familiar.delete(oldest);
  }

  async #summarise(client: Identity | undefined, overflow: Overflow): Promise<boolean> {
    const session = this.#moat.agentSession(client ?? { route: 'several' });
    const problem = failed('auth', `${overflow.repeats} more logins failed.`);
    const { audit_id } = await session.record(problem, { ...overflow, operation: 'authenticate_summary' });
    return audit_id !== undefined;
  }

  #keyOf(request: Request): string {
    return clientKey(this.#network.addressOf(request));
  }
}
