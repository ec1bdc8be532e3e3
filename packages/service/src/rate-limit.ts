const MINUTE_MS = 60_000;

/** A token bucket for each caller. It holds a minute's allowance and refills evenly. */
export class RateLimiter {
  /** When each bucket will be full again, least recently used first. */
  readonly #fullAt = new Map<string, number>();

  /** Spends `cost` requests and gives 0, or spends nothing and gives the seconds to wait. */
  take(key: string, cost: number, perMinute: number, now: number = performance.now()): number {
    for (const [idle, fullAt] of this.#fullAt) {
      if (fullAt > now) break;
      this.#fullAt.delete(idle);
    }
    const fullAt = Math.max(this.#fullAt.get(key) ?? now, now) + (cost * MINUTE_MS) / perMinute;
    // The millisecond forgives rounding, so that a burst of exactly the allowance fits.
    const over = fullAt - now - MINUTE_MS;
    if (over > 1) return Math.ceil(over / 1000);
    this.#fullAt.delete(key);
    this.#fullAt.set(key, fullAt);
    return 0;
  }
}
