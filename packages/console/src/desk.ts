import { TrafficCounter } from '@sqlmoat/admin';
import { parseConfigData } from '@sqlmoat/core/config';
import type { Verification } from '@sqlmoat/store';
import { CheckUps } from './check-ups.js';
import type { ConsoleHost } from './host.js';

/** The config file's text as data, with no variable expanded. */
export interface Written {
  readonly text: string;
  readonly data: unknown;
}

/** What one console keeps between requests. All of it can be worked out again, so replicas need not share it. */
export class Desk {
  readonly host: ConsoleHost;
  readonly traffic: TrafficCounter;
  readonly checkUps: CheckUps = new CheckUps();
  #written: Written | undefined;
  #chain: Promise<Verification & { readonly time: string }> | undefined;
  /** Until then, the last check of the chain will do. */
  #chainStandsUntil = 0;

  constructor(host: ConsoleHost) {
    this.host = host;
    this.traffic = new TrafficCounter(host.state.audit);
  }

  /** The live config as its file has it. Nothing where there is no file. */
  async written(): Promise<Written | undefined> {
    const { text } = this.host.live;
    if (text === undefined) return undefined;
    if (this.#written?.text !== text) this.#written = { text, data: await parseConfigData(text) };
    return this.#written;
  }

  /** The state of the audit log's chain. Unless `again`, checking takes at most a hundredth of the time. */
  chain(again = false): Promise<Verification & { readonly time: string }> {
    const isRunning = this.#chainStandsUntil === Number.POSITIVE_INFINITY;
    if (this.#chain && (isRunning || (!again && Date.now() < this.#chainStandsUntil))) return this.#chain;
    const started = new Date();
    this.#chainStandsUntil = Number.POSITIVE_INFINITY;
    this.#chain = this.host.state.audit.verify().then(
      (found) => {
        this.#chainStandsUntil = Date.now() + 100 * (Date.now() - started.getTime());
        return { ...found, time: started.toISOString() };
      },
      (error: unknown) => {
        this.#chainStandsUntil = 0;
        throw error;
      },
    );
    return this.#chain;
  }
}
