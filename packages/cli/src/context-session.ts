import type { ContextCall, Outcome } from '@sqlmoat/context';
import type { Command } from 'commander';
import { type DatabaseOptions, type Format, withDatabase } from './options.js';
import { reportProblem } from './output/report.js';
import { jsonLine, note, print } from './output/terminal.js';
import { withSession } from './session.js';

type Library = typeof import('@sqlmoat/context');

/** The options of a command that works in a registered folder. */
export interface FolderOptions {
  readonly folder: string;
}

/** Adds `--folder`, and the options of a command that needs a source. */
export function withFolder(command: Command): Command {
  return withDatabase(command).requiredOption('--folder <id>', 'the ID that `sqlmoat folder add` printed');
}

/** Gathers an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Runs one operation and prints its outcome. `show` words a success, unless JSON is asked for. */
export function perform<T extends object>(
  command: Command,
  work: (library: Library, call: ContextCall) => Promise<Outcome<T>>,
  show: (answer: T, format: Format) => void | Promise<void>,
): Promise<void> {
  const options = command.optsWithGlobals<DatabaseOptions>();
  const { format } = options;
  return withSession(options, async ({ owner, contextSource, call }) => {
    const library = await import('@sqlmoat/context');
    const outcome = await work(library, { ...call, session: owner, open: contextSource });
    if (outcome.status === 'failed' || outcome.status === 'refused') return reportProblem(outcome, format);
    if (outcome.status === 'approval_required') process.exitCode = 1;
    if (format === 'json') print(jsonLine(outcome));
    else if (outcome.status === 'approval_required') note(outcome.message);
    else await show(outcome, format);
  });
}
