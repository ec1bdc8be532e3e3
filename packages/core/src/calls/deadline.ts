import type { Refused } from '../envelope.js';
import { refusal } from '../guard/model/refusal.js';
import { type CallProblem, CallProblemError, failed, refused } from './problem.js';

/** How long a driver may take to stop its work once told to. */
const GRACE_MS = 5_000;

const CANCEL = refusal('resource_limit', 'The call was cancelled.', 'Send it again if it is still needed.');
const CANCELLED = refused(CANCEL);
const TOO_SLOW = 'Narrow the query with a filter, or try again later.';

/** Whether a refusal comes from a deadline or a cancel, and so is no verdict on the query. */
export function isStop({ refusal }: Refused): boolean {
  return refusal === CANCEL || refusal.remediation === TOO_SLOW;
}

/** The time that one call has left, joined with its caller's signal. Call `end` when the call is over. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #timer: NodeJS.Timeout;
  readonly #outer: AbortSignal | undefined;
  readonly #graceMs: number;
  #onStop: (() => void) | undefined;
  #stopped: CallProblem | undefined;

  constructor(
    readonly seconds: number,
    outer?: AbortSignal,
    graceMs: number = GRACE_MS,
  ) {
    this.#outer = outer;
    this.#graceMs = graceMs;
    if (outer?.aborted) this.cancel();
    else outer?.addEventListener('abort', this.cancel);
    this.#timer = setTimeout(() => {
      const detail = `The call did not finish within the limit of ${seconds} s.`;
      this.#stop(refused(refusal('resource_limit', detail, TOO_SLOW)));
    }, seconds * 1000);
  }

  /** Aborts when the time is up or the call is cancelled. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Why the call was stopped, if it was. */
  get stopped(): CallProblem | undefined {
    return this.#stopped;
  }

  /** Stops the call now. */
  readonly cancel = (): void => this.#stop(CANCELLED);

  /** Waits for work that others share, and walks away from it when the call is stopped. */
  wait<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#onStop = () => reject(new CallProblemError(this.#stopped ?? CANCELLED));
      if (this.#stopped) this.#onStop();
      work.then(resolve, reject);
    });
  }

  /**
   * Runs a driver's work, which has the grace period to end once the call is stopped. Whatever it then yields is
   * dropped, since some engines answer a cancelled query with a partial result.
   */
  run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw new CallProblemError(this.#stopped);
      let grace: NodeJS.Timeout | undefined;
      const settle = (finish: () => void): void => {
        clearTimeout(grace);
        this.#onStop = undefined;
        if (this.#stopped) reject(new CallProblemError(this.#stopped));
        else finish();
      };
      this.#onStop = () => {
        const hung = failed('timeout', `The driver was still busy ${this.#graceMs} ms after its cancel.`);
        grace = setTimeout(() => reject(new CallProblemError(hung)), this.#graceMs);
      };
      work(this.signal).then(
        (value) => settle(() => resolve(value)),
        (error: unknown) => settle(() => reject(error)),
      );
    });
  }

  /** Starts the clock again, so that loading our own modules is not charged to the first query. */
  restart(): void {
    this.#timer.refresh();
  }

  /** Releases the timer and the caller's signal. */
  end(): void {
    clearTimeout(this.#timer);
    this.#outer?.removeEventListener('abort', this.cancel);
  }

  #stop(why: CallProblem): void {
    if (this.#stopped) return;
    this.#stopped = why;
    this.#onStop?.();
    this.#controller.abort();
  }
}
