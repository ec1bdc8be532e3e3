import { recordEvent } from '@sqlmoat/core/calls';
import { openState, type State } from '@sqlmoat/store';
import { closing } from './closing.js';
import { note } from './output/terminal.js';

/** Opens the owner's state, local or shared as the environment says, does some work with it, and closes it. */
export function withState<T>(work: (state: State) => T | Promise<T>): Promise<T> {
  return closing(openState(), work);
}

/**
 * Logs a change that the owner has made, with the names or ids of what it touched. The change stands even if the log
 * cannot be written, since a token must be revocable at such a time too.
 */
export async function recordChange({ audit }: State, operation: string, ...params: string[]): Promise<void> {
  const { status } = await recordEvent(audit, { route: 'cli' }, { operation, params });
  if (status !== 'ok') note('The change was made, but could not be written to the audit log. Run `sqlmoat doctor`.');
}
