import { openState, type State } from '@sqlmoat/store';
import { closing } from './closing.js';

/** Opens the owner's state, local or shared as the environment says, does some work with it, and closes it. */
export function withState<T>(work: (state: State) => T | Promise<T>): Promise<T> {
  return closing(openState(), work);
}
