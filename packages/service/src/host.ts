import type { Moat } from '@sqlmoat/core';
import type { State } from '@sqlmoat/store';
import type { LiveConfig } from './live-config.js';
import type { Logins } from './logins.js';
import type { Network } from './network.js';
import type { Telemetry } from './telemetry.js';

/** What kind of thing a line of the log tells of, for a program that reads it. */
export interface LogKind {
  readonly level: 'info' | 'warn' | 'error';
  readonly event: string;
}

/** What the parts of one running service share. */
export interface Host {
  readonly moat: Moat;
  readonly live: LiveConfig;
  readonly network: Network;
  readonly logins: Logins;
  readonly telemetry: Telemetry;
  /** Tokens, approvals, the audit log and the rest of the owner's state. */
  readonly state: State;
  /** The folder for what stays on this machine. */
  readonly home: string;
  /** Tells the owner something. Agents never see it. */
  log(line: string, kind?: LogKind): void;
  /** Registers something to close once the last call has finished. */
  onClose(close: () => void | Promise<void>): void;
}
