import { RefusalError } from '../guard/model/errors.js';
import { refusal } from '../guard/model/refusal.js';

const MAX_WAITING_PER_CALLER = 512;
const MAX_WAITING = 4096;

/** Says on whose behalf a call waits. */
export interface QueueTicket {
  readonly caller: string;
  /** Others may need the source too, so this caller never takes its last free slot as a second one. */
  readonly shared: boolean;
}

/** One caller's calls: how many run, and those that wait, oldest first. */
interface Lane {
  shared: boolean;
  running: number;
  /** When it was last served, so that equals take turns. */
  served: number;
  readonly waiting: Set<() => void>;
}

/**
 * Bounds the calls that run at once, and shares the slots between callers, so that a busy agent cannot starve a quiet one.
 *
 * Take four slots. Ann sends ten calls: three start and seven wait, because a caller that is already running never takes
 * the last free slot. Bob's one call then starts at once. If Bob sends more, each slot that comes free goes to whichever
 * of the two has fewer calls running, and between equals to the one that was served longer ago.
 */
export class FairQueue {
  readonly #lanes = new Map<string, Lane>();
  #free: number;
  #waiting = 0;
  #clock = 0;

  constructor(slots: number) {
    this.#free = slots;
  }

  /**
   * Takes a slot, which `leave` gives back. Returns nothing if one was free, and otherwise a promise that rejects,
   * holding no slot, if the signal aborts first. Throws a refusal when the queue is full.
   */
  enter({ caller, shared }: QueueTicket, signal: AbortSignal): Promise<void> | undefined {
    signal.throwIfAborted();
    const lane = this.#lanes.get(caller) ?? { shared, running: 0, served: 0, waiting: new Set() };
    lane.shared = shared;
    const now = lane.waiting.size === 0 && this.#mayRun(lane);
    // A caller with nothing waiting always gets a place, so that others cannot fill the queue against it.
    if (lane.waiting.size >= MAX_WAITING_PER_CALLER || (lane.waiting.size > 0 && this.#waiting >= MAX_WAITING)) {
      throw new RefusalError(refusal('resource_limit', 'Too many calls are waiting.', 'Send fewer at once.'));
    }
    this.#lanes.set(caller, lane);
    if (!now) return this.#wait(caller, lane, signal);
    this.#start(lane);
    return undefined;
  }

  leave({ caller }: QueueTicket): void {
    const lane = this.#lanes.get(caller);
    if (!lane) return;
    lane.running--;
    this.#free++;
    this.#forgetIfIdle(caller, lane);
    for (let next = this.#next(); next; next = this.#next()) next.waiting.values().next().value?.();
  }

  #wait(caller: string, lane: Lane, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const dequeue = (): void => {
        lane.waiting.delete(admit);
        this.#waiting--;
        signal.removeEventListener('abort', giveUp);
      };
      const admit = (): void => {
        dequeue();
        this.#start(lane);
        resolve();
      };
      const giveUp = (): void => {
        dequeue();
        this.#forgetIfIdle(caller, lane);
        reject(signal.reason);
      };
      lane.waiting.add(admit);
      this.#waiting++;
      signal.addEventListener('abort', giveUp);
    });
  }

  /** The waiting caller with the fewest calls running. */
  #next(): Lane | undefined {
    let best: Lane | undefined;
    for (const lane of this.#lanes.values()) {
      if (lane.waiting.size === 0 || !this.#mayRun(lane)) continue;
      if (!best || (lane.running - best.running || lane.served - best.served) < 0) best = lane;
    }
    return best;
  }

  #mayRun(lane: Lane): boolean {
    return this.#free > (lane.shared && lane.running > 0 ? 1 : 0);
  }

  #start(lane: Lane): void {
    this.#free--;
    lane.running++;
    lane.served = ++this.#clock;
  }

  #forgetIfIdle(caller: string, lane: Lane): void {
    if (lane.running === 0 && lane.waiting.size === 0) this.#lanes.delete(caller);
  }
}
