import { hash, randomBytes, timingSafeEqual } from 'node:crypto';

/** Where the console is, under any server. */
export const BASE_PATH = '/console';

const LIFETIME_MS = 60 * 60_000;

/** A login that works once, within an hour. */
export class OneTimeLink {
  /** Ties the login to this process, so that it opens no other console on the same state. */
  readonly scope: string = newSecret();
  readonly #code = newSecret();
  #expiresAt = Date.now() + LIFETIME_MS;

  /** Its path and query. */
  get path(): string {
    return `${BASE_PATH}/login?code=${this.#code}`;
  }

  /** Whether this is the code, and its first use. */
  redeem(code: string): boolean {
    const [given, own] = [hash('sha256', code, 'buffer'), hash('sha256', this.#code, 'buffer')];
    if (!timingSafeEqual(given, own) || Date.now() >= this.#expiresAt) return false;
    this.#expiresAt = 0;
    return true;
  }
}

/** 256 random bits, fit for a URL or a cookie. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}
