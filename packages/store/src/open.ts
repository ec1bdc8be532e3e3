import { ConfigError } from '@sqlmoat/core';
import { stateHome } from './home.js';
import { localState } from './local-state.js';
import { sharedState } from './shared/state.js';
import { StateKey } from './shared/state-key.js';
import type { State } from './state.js';

/** Where the state is. */
export interface StateOptions {
  /** The folder of local state. The default is `SQLMOAT_HOME`, or else the platform's data folder. */
  readonly home?: string;
  /** The PostgreSQL database of shared state. The default is `SQLMOAT_STATE_URL`. If it is empty, the state is local. */
  readonly url?: string;
  /** Encrypts the keys and profiles in that database. The default is `SQLMOAT_STATE_KEY`. */
  readonly key?: string;
}

/** The owner's state. Nothing is read or made until it is used. Throws `ConfigError` for a URL without a fit key. */
export function openState(options: StateOptions = {}): State {
  const { home = stateHome() } = options;
  const shared = sharedSettings(options);
  return shared ? sharedState(shared.url, shared.key, home) : localState(home);
}

/** The state database and its key, if there is one. */
export function sharedSettings(options: StateOptions): { readonly url: string; readonly key: StateKey } | undefined {
  const url = (options.url ?? process.env.SQLMOAT_STATE_URL)?.trim();
  if (!url) return undefined;
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    throw new ConfigError(
      'SQLMOAT_STATE_URL must be a PostgreSQL URL, such as postgres://user:password@host/database.',
    );
  }
  return { url, key: new StateKey(options.key ?? process.env.SQLMOAT_STATE_KEY) };
}
