const MINUTE_MS = 60_000;

/** A token bucket for each caller. It holds a minute's allowance and refills evenly. */
export class RateLimiter {
  /** When each bucket will be full again, least recently used first. */
  readonly #fullAt = new Map<string, number>();
  readonly #maxKeys: number;

  /** Past `maxKeys` callers, the least recent one is forgotten. */
  constructor(maxKeys: number = Number.POSITIVE_INFINITY) {
    this.#maxKeys = maxKeys;
  }

  /** Spends `cost` requests and gives 0, or spends nothing and gives the seconds to wait. */
  take(key: string, cost: number, perMinute: number, now: number = performance.now()): number {
    const wait = this.wait(key, cost, perMinute, now);
    if (wait > 0) return wait;
    const spent = this.#fullAfter(key, cost, perMinute, now);
    this.#fullAt.delete(key);
    for (const [idle, fullAt] of this.#fullAt) {
      if (fullAt > now && this.#fullAt.size < this.#maxKeys) break;
      this.#fullAt.delete(idle);
    }
    this.#fullAt.set(key, spent);
    return 0;
  }

  /** What `take` would give, with nothing spent. */
  wait(key: string, cost: number, perMinute: number, now: number = performance.now()): number {
    const over = this.#fullAfter(key, cost, perMinute, now) - now - MINUTE_MS;
    // The millisecond forgives rounding, so that a burst of exactly the allowance fits.
    return over > 1 ? Math.ceil(over / 1000) : 0;
  }

  #fullAfter(key: string, cost: number, perMinute: number, now: number): number {
    return Math.max(this.#fullAt.get(key) ?? now, now) + (cost * MINUTE_MS) / perMinute;
  }
}
