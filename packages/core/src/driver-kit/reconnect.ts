import type { EngineError } from './driver.js';
import type { Pool, Pooled } from './pool.js';

class StaleConnection extends Error {}

/**
 * What to throw when a connection drops during a call. If the statement had `started`, the failure is `other`, since
 * the server could be reached. If not, `useLive` tries another connection.
 */
export function connectionLost({ code, message }: EngineError, started: boolean): Error {
  if (!started) return Object.assign(new StaleConnection(message), { code });
  return Object.assign(new Error(`Lost in mid-query (${code ?? 'no code'}): ${message}`), { code: 'CONNECTION_LOST' });
}

/** Like `pool.use`, but passes over connections that turn out to have dropped while they were idle. */
export async function useLive<C extends Pooled, T>(
  pool: Pool<C>,
  signal: AbortSignal,
  work: (connection: C) => Promise<T>,
): Promise<T> {
  for (;;) {
    let wasIdle = false;
    try {
      return await pool.use(signal, (connection, reused) => {
        wasIdle = reused;
        return work(connection);
      });
    } catch (error) {
      if (!wasIdle || !(error instanceof StaleConnection)) throw error;
    }
  }
}

/** A login at a service that speaks HTTP. Unlike a socket, it gives no sign of having expired until it is used. */
export interface ServiceSession extends Pooled {
  /** How many statements the service has accepted. */
  readonly accepted: number;
}

/** Lends a session to `work`, and starts again on another if an idle one turns out to have expired. */
export async function useLiveSession<S extends ServiceSession, T>(
  pool: Pool<S>,
  signal: AbortSignal,
  work: (session: S) => Promise<T>,
): Promise<T> {
  for (;;) {
    const outcome = await pool.use(signal, async (session, reused) => {
      const before = session.accepted;
      try {
        return { value: await work(session) };
      } catch (error) {
        if (reused && !session.usable && session.accepted === before) return undefined;
        throw error;
      }
    });
    if (outcome) return outcome.value;
  }
}
