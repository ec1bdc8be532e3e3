import { setMaxListeners } from 'node:events';

/** Stops waiting for `work` when the signal aborts. The work itself goes on, so the caller must stop it. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  // One call can wait on many requests at once, which Node would report as a leak.
  setMaxListeners(0, signal);
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

/** Waits for clean-up whose failure changes nothing, for `ms` at most. Tells whether it succeeded. */
export function succeedsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return abortable(work, AbortSignal.timeout(ms)).then(
    () => true,
    () => false,
  );
}

/** Maps with at most `width` calls under way, and starts no more once one has failed. */
export async function mapConcurrently<T, R>(
  items: readonly T[],
  width: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const queue = [...items.entries()].reverse();
  const drain = async (): Promise<void> => {
    try {
      for (let next = queue.pop(); next; next = queue.pop()) results[next[0]] = await work(next[1]);
    } finally {
      queue.length = 0;
    }
  };
  for (const lane of await Promise.allSettled(Array.from({ length: width }, drain))) {
    if (lane.status === 'rejected') throw lane.reason;
  }
  return results;
}
