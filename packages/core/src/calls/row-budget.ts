const MINUTE_MS = 60_000;

/** How many audit rows one kind of event may write. */
export interface RowLimits {
  /** The rows that one key may write at once. */
  readonly burst: number;
  /** How many of those it gets back each minute. */
  readonly perMinute: number;
  /** How many keys have an allowance of their own at one time. All further keys share one. */
  readonly maxKeys: number;
}

/** Events that got no row of their own, in the audit log's terms: how many, when the first came, and for how long. */
export interface Overflow {
  readonly repeats: number;
  readonly time: string;
  readonly duration_ms: number;
}

/** Writes the row for an overflow, and says whether it could. There is no `who` for the keys that share an allowance. */
type Summarise<Who> = (who: Who | undefined, overflow: Overflow) => Promise<boolean>;

interface Account<Who> {
  rows: number;
  unwritten?: { readonly who: Who | undefined; readonly first: number; last: number; count: number };
}

/**
 * Keeps a flood of cheap events from filling the audit log. Each key may write a few rows. Its further events are
 * counted, and each count becomes one row within a minute.
 */
export class RowBudget<Who> {
  readonly #limits: RowLimits;
  readonly #summarise: Summarise<Who>;
  /** The shared allowance is under `undefined`. */
  readonly #accounts = new Map<string | undefined, Account<Who>>();
  #timer: NodeJS.Timeout | undefined;
  #flushing: Promise<unknown> = Promise.resolve();

  constructor(limits: RowLimits, summarise: Summarise<Who>) {
    this.#limits = limits;
    this.#summarise = summarise;
  }

  /** Whether this event gets a row of its own. If not, it has been counted. */
  take(key: string, who: Who): boolean {
    const hasOwn = this.#accounts.has(key) || this.#accounts.size < this.#limits.maxKeys;
    const name = hasOwn ? key : undefined;
    const account = this.#accounts.get(name) ?? { rows: this.#limits.burst };
    this.#accounts.set(name, account);
    this.#timer ??= setInterval(() => this.#tick(), MINUTE_MS).unref();
    if (account.rows > 0) {
      account.rows--;
      return true;
    }
    const now = Date.now();
    account.unwritten ??= { who: hasOwn ? who : undefined, first: now, last: now, count: 0 };
    account.unwritten.last = now;
    account.unwritten.count++;
    return false;
  }

  /** Writes the counts that are still open. */
  async close(): Promise<void> {
    this.#stop();
    await this.#flush();
  }

  #tick(): void {
    const { burst, perMinute } = this.#limits;
    for (const [key, account] of this.#accounts) {
      account.rows = Math.min(burst, account.rows + perMinute);
      if (account.rows === burst && !account.unwritten) this.#accounts.delete(key);
    }
    if (this.#accounts.size === 0) this.#stop();
    void this.#flush();
  }

  #flush(): Promise<unknown> {
    this.#flushing = this.#flushing.then(() => Promise.all([...this.#accounts.values()].map((it) => this.#settle(it))));
    return this.#flushing;
  }

  /** A count that cannot be written is kept for the next minute. */
  async #settle(account: Account<Who>): Promise<void> {
    const { unwritten } = account;
    if (!unwritten) return;
    const { who, first, last, count } = unwritten;
    account.unwritten = undefined;
    const overflow = { repeats: count, time: new Date(first).toISOString(), duration_ms: last - first };
    if (!(await this.#summarise(who, overflow))) this.#putBack(account, unwritten);
  }

  #putBack(account: Account<Who>, earlier: NonNullable<Account<Who>['unwritten']>): void {
    const { last = earlier.last, count = 0 } = account.unwritten ?? {};
    account.unwritten = { ...earlier, last, count: earlier.count + count };
  }

  #stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
