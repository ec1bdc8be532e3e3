import type { Moat } from '@sqlmoat/core';
import type { State } from '@sqlmoat/store';
import type { LiveConfig } from './live-config.js';
import type { Telemetry } from './telemetry.js';

/** What the parts of one running service share. */
export interface Host {
  readonly moat: Moat;
  readonly live: LiveConfig;
  readonly telemetry: Telemetry;
  /** Tokens, approvals, the audit log and the rest of the owner's state. */
  readonly state: State;
  /** The folder for what stays on this machine. */
  readonly home: string;
  /** Tells the owner something. Agents never see it. */
  log(line: string): void;
  /** Registers something to close once the last call has finished. */
  onClose(close: () => void | Promise<void>): void;
}
