import { hash } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { recordEvent } from '@sqlmoat/core/calls';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { turnAway } from './errors.js';
import type { ConsoleHost } from './host.js';
import { BASE_PATH, newSecret } from './link.js';

/** The route of the console's audit rows. */
export const ROUTE = 'console';

const LIFETIME_SECONDS = 12 * 3600;
const PROOF_HEADER = 'x-sqlmoat-proof';
/** Testing a passphrase takes 64 MB and one of the threads that also sync the audit log, so tests take turns. */
const MOST_WAITING = 8;

/**
 * Who is let in. A login has two halves, and every request must show both. One is an HttpOnly cookie, which no script
 * can read. But a browser sends a cookie to every port of a host, so any local server could collect it. The other half,
 * the proof, is kept by the page and sent as a header, so it never leaves the console's own origin.
 */
export class Login {
  readonly #host: ConsoleHost;
  #turn: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(host: ConsoleHost) {
    this.#host = host;
  }

  /** Starts a login for whoever has just shown the link or the passphrase. Sets the cookie, and gives the proof. */
  async start(c: Context): Promise<string> {
    const { state } = this.#host;
    const who = { route: ROUTE, clientAddress: this.#host.addressOf(c.req.raw) };
    const { status } = await recordEvent(state.audit, who, { operation: 'console_login' });
    if (status !== 'ok')
      throw turnAway(503, 'audit_unavailable', 'The audit log cannot be written. Run `sqlmoat doctor`.');
    const [cookie, proof] = [newSecret(), newSecret()];
    await state.sessions.open(await this.#secret(cookie, proof), new Date(Date.now() + LIFETIME_SECONDS * 1000));
    setCookie(c, cookieName(c), cookie, {
      path: BASE_PATH,
      httpOnly: true,
      sameSite: 'Strict',
      secure: c.req.header('origin')?.startsWith('https:'),
      maxAge: LIFETIME_SECONDS,
    });
    return proof;
  }

  /** Throws the HTTP error unless the request is part of a login. No token counts. */
  async require(c: Context): Promise<void> {
    const secret = await this.#shown(c);
    if (secret !== undefined && (await this.#host.state.sessions.isOpen(secret))) return;
    throw turnAway(401, this.#host.link ? 'needs_link' : 'needs_login', 'You are not signed in.');
  }

  async end(c: Context): Promise<void> {
    const secret = await this.#shown(c);
    if (secret !== undefined) await this.#host.state.sessions.end(secret);
    deleteCookie(c, cookieName(c), { path: BASE_PATH });
  }

  /** Throws the HTTP error unless this is the owner's passphrase. */
  async verify(request: Request, passphrase: string): Promise<void> {
    if (this.#waiting >= MOST_WAITING) throw turnAway(429, 'rate_limited', 'Too many logins at once. Try again.');
    const test = async (): Promise<void> => {
      const wait = this.#host.secondsToWait(request);
      if (wait > 0) throw turnAway(429, 'rate_limited', `Too many wrong passphrases. Try again in ${wait} s.`);
      if (await this.#host.state.owner.matches(passphrase)) return;
      await this.#host.loginFailed(request, 'The passphrase was wrong.');
      throw turnAway(401, 'wrong_passphrase', "That is not the owner's passphrase.");
    };
    this.#waiting++;
    const result = this.#turn.then(test).finally(() => this.#waiting--);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  async #shown(c: Context): Promise<string | undefined> {
    const [cookie, proof] = [getCookie(c, cookieName(c)), c.req.header(PROOF_HEADER)];
    return cookie && proof ? this.#secret(cookie, proof) : undefined;
  }

  /** A login by passphrase is tied to that passphrase, so changing it signs everyone out. */
  async #secret(cookie: string, proof: string): Promise<string> {
    const scope = this.#host.link?.scope ?? (await this.#host.state.owner.version());
    if (scope === undefined) throw new ConfigError('There is no owner passphrase.');
    return JSON.stringify([scope, cookie, proof]);
  }
}

/** The host and port of the page that made a request, as the browser knows them. */
export function originOf(c: Context): string | undefined {
  return /^https?:\/\/(.+)$/.exec(c.req.header('origin') ?? '')?.[1];
}

/** Two consoles on different ports of one host must not overwrite each other's cookie. */
function cookieName(c: Context): string {
  return `sqlmoat_console_${hash('sha256', originOf(c) ?? c.req.header('host') ?? '').slice(0, 8)}`;
}
