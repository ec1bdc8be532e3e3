import { userInfo } from 'node:os';
import type { OwnerSession, SessionOptions } from '@sqlmoat/core';
import { type AuditSink, ConfigError, createMoat, type LoadedConfig, type Moat } from '@sqlmoat/core';
import { OwnerError } from '@sqlmoat/core/calls';
import { type AuditStore, type Profiles, type State, StateUnavailable } from '@sqlmoat/store';
import { closing } from './closing.js';
import { configFor } from './config.js';
import { importDriver } from './drivers.js';
import { catchSignals } from './interrupt.js';
import type { DatabaseOptions } from './options.js';
import { stdoutClosed } from './output/terminal.js';
import { withState } from './state.js';

/** What a command that needs a database works with. Whoever is at the command line is the owner. */
export interface CommandSession {
  /** It looks through the eyes of the principal that `--as` names. */
  readonly owner: OwnerSession;
  readonly contextSource: Moat['contextSource'];
  readonly audit: AuditStore;
  readonly state: State;
  /** Spread these into every call. The signal aborts on Ctrl-C, or once nothing reads stdout. */
  readonly call: SessionOptions & { readonly signal: AbortSignal };
}

/** Opens a moat with the owner's audit log and the installed drivers, does some work with it, and closes it. */
export function withMoat<T>(
  config: LoadedConfig,
  work: (moat: Moat, state: State) => Promise<T>,
  sinkOf: (audit: AuditStore) => AuditSink = (audit) => audit,
): Promise<T> {
  return withState(async (state) => {
    if (state.shared) await state.audit.check().catch(unlessUnavailable);
    const profiles = (name: string): Promise<string> => profileUrl(state.profiles, name);
    const services = { importDriver, audit: sinkOf(state.audit), profiles, pseudonymKey: state.pseudonymKey };
    return closing(await createMoat({ config, ...services }), (moat) => work(moat, state));
  });
}

/** Runs a command that needs a database. Ctrl-C cancels its calls, and it then exits as interrupted. */
export async function withSession<T>(
  options: DatabaseOptions,
  work: (session: CommandSession) => Promise<T>,
): Promise<T> {
  const config = await configFor(options);
  const interruption = catchSignals();
  const signal = AbortSignal.any([interruption.signal, stdoutClosed]);
  const call = { source: options.source, signal };
  const identity = { principal: principalFor(options, config), route: 'cli', credential: `cli:${userName()}` };
  const result = await withMoat(config, (moat, state) =>
    work({ owner: moat.ownerSession(identity), contextSource: moat.contextSource, audit: state.audit, state, call }),
  );
  if (interruption.exitCode) process.exitCode = interruption.exitCode;
  return result;
}

/** A wrong key or URL stops the command, with its cause. An outage may pass, so that is left for each call to report. */
function unlessUnavailable(error: unknown): void {
  if (!(error instanceof StateUnavailable)) throw error;
}

/** Why a profile cannot be read names the owner's files, so agents are not told. */
export function profileUrl(profiles: Profiles, name: string): Promise<string> {
  return profiles.url(name).catch((error: unknown) => {
    throw error instanceof ConfigError ? new OwnerError(error.message) : error;
  });
}

/** The principal of `--as`. The demo's rows are filtered by tenant, so there it is the first one by default. */
export function principalFor(options: DatabaseOptions, { config }: LoadedConfig): string | undefined {
  return options.as ?? (options.demo ? Object.keys(config.principals ?? {})[0] : undefined);
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return String(process.getuid?.() ?? '');
  }
}
