import { setTimeout } from 'node:timers/promises';
import { type AuditStore, StateUnavailable } from '@sqlmoat/store';
import type { Command } from 'commander';
import { catchSignals } from '../interrupt.js';
import { integer } from '../options.js';
import { flush, jsonLine, note, print, stdoutClosed } from '../output/terminal.js';
import { withState } from '../state.js';

const POLL_MS = 250;
/** The classes of SQLSTATE for a wrong login, database or grant. At the start, they are a mistake and not an outage. */
const MISTAKES = /^(28|3D|42)/;

/** `sqlmoat audit export`. Stdout has only rows, and whatever else there is to say goes to stderr. */
export function define(command: Command): void {
  command
    .description('Print rows as JSON Lines, oldest first, each with its seq')
    .option('--after <seq>', 'only rows after this one: the last seq that you have', integer(0), 0)
    .option('--follow', 'go on printing new rows until stopped')
    .action(async ({ after, follow }: { after: number; follow?: boolean }) => {
      const interruption = catchSignals();
      const signal = AbortSignal.any([interruption.signal, stdoutClosed]);
      await withState(async ({ audit }) => {
        const exporter = new Exporter(audit, after, signal);
        await (follow ? exporter.follow() : exporter.catchUp());
      });
      // A signal is the usual way to end `--follow`.
      if (interruption.exitCode && !follow) process.exitCode = interruption.exitCode;
    });
}

class Exporter {
  readonly #audit: AuditStore;
  readonly #signal: AbortSignal;
  /** The last row that the reader has, or has been told is gone. */
  #last: number;
  #isAhead = false;

  constructor(audit: AuditStore, after: number, signal: AbortSignal) {
    this.#audit = audit;
    this.#last = after;
    this.#signal = signal;
  }

  /** Prints up to the row that is the newest now, so it ends however fast others write. */
  async catchUp(): Promise<void> {
    const { head } = await this.#audit.span();
    if (head < this.#last && !this.#isAhead) {
      note(
        `The log ends at row ${head}, before row ${this.#last}. It may have been replaced, or restored from a backup.`,
      );
    }
    this.#isAhead = head < this.#last;
    if (head <= this.#last) return;
    for await (const row of this.#audit.export({ after: this.#last, before: head + 1 })) {
      if (this.#signal.aborted) return;
      await this.#skipTo(row.seq - 1);
      print(jsonLine(row));
      this.#last = row.seq;
      // A slow reader must not fill memory.
      if (process.stdout.writableNeedDrain) await flush();
    }
    await this.#skipTo(head);
  }

  /** Prints new rows until stopped, and waits out an outage of the state database. */
  async follow(): Promise<void> {
    for (let [isDown, hasRead] = [false, false]; !this.#signal.aborted; await setTimeout(POLL_MS)) {
      try {
        await this.catchUp();
        [isDown, hasRead] = [false, true];
      } catch (error) {
        if (!(error instanceof StateUnavailable) || (!hasRead && MISTAKES.test(error.code ?? ''))) throw error;
        if (!isDown) note(`${error.message} The export will go on after row ${this.#last}.`);
        isDown = true;
      }
    }
  }

  /** Says why the rows up to `seq` are not coming, if there are any. */
  async #skipTo(seq: number): Promise<void> {
    if (seq <= this.#last) return;
    const pruned = Math.min(seq, (await this.#audit.span()).pruned);
    if (pruned > this.#last) note(`Rows ${this.#last + 1} to ${pruned} were pruned, and are not in this export.`);
    if (pruned < seq) {
      note(
        `Rows ${Math.max(pruned, this.#last) + 1} to ${seq} are missing, and were not pruned. Run \`sqlmoat audit verify\`.`,
      );
      process.exitCode = 1;
    }
    this.#last = seq;
  }
}
