import { closeSync, fdatasync, fdatasyncSync, openSync } from 'node:fs';
import { promisify } from 'node:util';

const syncData = promisify(fdatasync);

/**
 * Puts what was written to one file on the disk, off the main thread, with one sync at a time.
 *
 * A sync covers only what was written before it began. So if rows 2 and 3 are written while the sync for row 1 runs, they
 * wait for it to end, and then share the next one.
 */
export class SharedSync {
  readonly #descriptor: number;
  /** The newest sync, which may be running, waiting or done. */
  #latest: Promise<void> = Promise.resolve();
  #isWaiting = false;

  constructor(path: string) {
    // Windows syncs only a file that is open for writing.
    this.#descriptor = openSync(path, 'r+');
  }

  /**
   * Resolves once all that has been written so far is on the disk. After one failure it always rejects: the system may
   * have dropped the pages that it could not write, and would then report the next sync as a success.
   */
  flush(): Promise<void> {
    if (!this.#isWaiting) {
      this.#isWaiting = true;
      this.#latest = this.#latest.then(() => {
        this.#isWaiting = false;
        return syncData(this.#descriptor);
      });
    }
    return this.#latest;
  }

  /** Syncs on this thread, or throws. */
  flushNow(): void {
    fdatasyncSync(this.#descriptor);
  }

  /** Releases the file, once the syncs that were asked for are done. */
  close(): void {
    const release = (): void => closeSync(this.#descriptor);
    void this.#latest.then(release, release);
  }
}
