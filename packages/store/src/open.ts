import { stateHome } from './home.js';
import { localState } from './local-state.js';
import type { State } from './state.js';

/** Where the state is. */
export interface StateOptions {
  /** The default is `SQLMOAT_HOME`, or else the platform's data folder. */
  readonly home?: string;
}

/** The owner's state. Nothing is read or made until it is used. */
export function openState({ home = stateHome() }: StateOptions = {}): State {
  return localState(home);
}
