import type { Moat } from '@sqlmoat/core';
import type { State } from '@sqlmoat/store';
import type { OneTimeLink } from './link.js';

/** What the console needs of the server that it runs in. That server has checked the `Host` header. */
export interface ConsoleHost {
  readonly moat: Moat;
  readonly state: State;
  readonly live: {
    /** The text that the live config came from, if it has a file. */
    readonly text: string | undefined;
    /** Why the file's present contents are not live. */
    readonly problem: string | undefined;
    /** Makes the file live, if it has changed and is valid. */
    reload(): Promise<void>;
    /** Runs `change` with no other change under way. `swap` makes a text live, or throws. */
    exclusively<T>(change: (swap: (text: string) => Promise<void>) => Promise<T>): Promise<T>;
  };
  /** With a link, that is the only way in. Without one, the passphrase is. */
  readonly link?: OneTimeLink;
  readonly isDemo?: boolean;
  addressOf(request: Request): string | undefined;
  /** How long a client must wait before its next guess at the passphrase. */
  secondsToWait(request: Request): number;
  /** Audits a wrong passphrase or link, and counts it against the client. */
  loginFailed(request: Request, reason: string): Promise<void>;
  /** Tells the owner of a fault in the console itself. */
  log(line: string): void;
}
