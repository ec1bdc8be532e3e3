import { setTimeout } from 'node:timers/promises';
import type { AuditStore } from '@sqlmoat/store';

/** Kubernetes gives a probe one second by default. */
const LOCK_WAIT_MS = 500;
/** A check writes to the disk and needs no token, so requests that come close together share one. */
const GAP_MS = 100;

/** Tells whether calls would get answers, which they do not while the audit log cannot be written. */
export class Readiness {
  readonly #audit: Pick<AuditStore, 'check'> | undefined;
  #checking: Promise<boolean> | undefined;
  #checkedAt = Number.NEGATIVE_INFINITY;

  constructor(audit: Pick<AuditStore, 'check'> | undefined) {
    this.#audit = audit;
  }

  isReady(): Promise<boolean> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = undefined;
      this.#checkedAt = performance.now();
    });
    return this.#checking;
  }

  async #check(): Promise<boolean> {
    await setTimeout(Math.max(0, this.#checkedAt + GAP_MS - performance.now()));
    try {
      await this.#audit?.check(LOCK_WAIT_MS);
      return true;
    } catch {
      // The cause names the owner's files, so it is not for whoever asks.
      return false;
    }
  }
}
