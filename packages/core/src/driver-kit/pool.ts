/** What a pool needs of a connection. */
export interface Pooled {
  /** False once the connection has dropped or must not be used again. */
  readonly usable: boolean;
  close(): unknown;
}

/** How a pool makes its connections. */
export interface PoolOptions<C> {
  connect(signal: AbortSignal): Promise<C>;
  /** An idle connection is ended after this long. The default is a minute. */
  readonly idleMs?: number;
}

const IDLE_MS = 60_000;

/** Reuses connections. It has no size or queue of its own, because core bounds the calls that run at once. */
export class Pool<C extends Pooled> {
  readonly #options: PoolOptions<C>;
  readonly #idle: { readonly connection: C; readonly timer: NodeJS.Timeout }[] = [];
  #closed = false;

  constructor(options: PoolOptions<C>) {
    this.#options = options;
  }

  /** Lends a connection to `work`, which is told whether it has served before and so may have dropped unnoticed. */
  async use<T>(signal: AbortSignal, work: (connection: C, reused: boolean) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const idle = this.#take();
    const connection = idle ?? (await this.#options.connect(signal));
    try {
      signal.throwIfAborted();
      return await work(connection, idle !== undefined);
    } finally {
      this.#release(connection);
    }
  }

  /** Ends the idle connections now, and the lent ones as they come back. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(
      this.#idle.splice(0).map(({ connection, timer }) => {
        clearTimeout(timer);
        return this.#destroy(connection);
      }),
    );
  }

  #take(): C | undefined {
    for (let entry = this.#idle.pop(); entry; entry = this.#idle.pop()) {
      clearTimeout(entry.timer);
      if (entry.connection.usable) return entry.connection;
      void this.#destroy(entry.connection);
    }
    return undefined;
  }

  #release(connection: C): void {
    if (this.#closed || !connection.usable) {
      void this.#destroy(connection);
      return;
    }
    const timer = setTimeout(() => {
      this.#idle.splice(this.#idle.indexOf(entry), 1);
      void this.#destroy(connection);
    }, this.#options.idleMs ?? IDLE_MS).unref();
    const entry = { connection, timer };
    this.#idle.push(entry);
  }

  async #destroy(connection: C): Promise<void> {
    try {
      await connection.close();
    } catch {
      // A connection that fails to close is already gone.
    }
  }
}
