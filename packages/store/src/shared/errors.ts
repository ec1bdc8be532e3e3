import { ConfigError } from '@sqlmoat/core';
import { readError } from '@sqlmoat/core/driver';

/** The state database cannot be used just now. Trying again later may work. */
export class StateUnavailable extends ConfigError {
  /** PostgreSQL's SQLSTATE, or the system's code. */
  readonly code: string | undefined;

  /** It keeps only the cause's words, since a client's error can carry the statement's values. */
  constructor(cause: unknown) {
    const { code, message } = readError(cause);
    super(`The state database in SQLMOAT_STATE_URL cannot be used (${message || code}).`);
    this.code = code;
  }
}
