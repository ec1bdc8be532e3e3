/** The entry of a thread in the child process. It keeps watch while the engine blocks the main thread. */
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { LAST_WORDS, type Setup } from './protocol.js';

const POLL_MS = 10;

/** `deadline[0]` is the time at which the running call must end, or 0 between calls. */
const { setup, deadline } = workerData as { setup: Setup; deadline: BigInt64Array };
const pause = new Int32Array(new SharedArrayBuffer(4));

function orphaned(): boolean {
  if (process.platform !== 'win32') return process.ppid !== setup.parentPid;
  // Windows gives an orphan no new parent.
  try {
    return !process.kill(setup.parentPid, 0);
  } catch {
    return true;
  }
}

function die(lastWords: string): void {
  try {
    writeSync(2, lastWords);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

for (;;) {
  Atomics.wait(deadline, 0, 0n);
  Atomics.wait(pause, 0, 0, POLL_MS);
  const end = Atomics.load(deadline, 0);
  if (end === 0n) continue;
  if (orphaned()) die('');
  if (process.memoryUsage.rss() > setup.memoryBytes) die(LAST_WORDS.memory);
  if (Date.now() > end) die(LAST_WORDS.time);
}
