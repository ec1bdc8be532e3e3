import type { Approvals } from './approvals.js';
import type { AuditStore } from './audit/store.js';
import type { Owner } from './owner.js';
import type { Profiles } from './profiles.js';
import type { Sessions } from './sessions.js';
import type { Staged } from './shared/staged.js';
import type { Tokens } from './tokens.js';

/** The owner's state, wherever it is kept. Each part opens at first use, and rejects with a `ConfigError` if it cannot. */
export interface State {
  /** Whether it is in PostgreSQL, where replicas share it. */
  readonly shared: boolean;
  /** The local folder. Context folders and plans stay there even when the rest is shared. */
  readonly home: string;
  readonly audit: AuditStore;
  readonly tokens: Tokens;
  readonly approvals: Approvals;
  readonly profiles: Profiles;
  readonly owner: Owner;
  readonly sessions: Sessions;
  /** Only where the state is shared. A single service keeps its staged changes in memory. */
  readonly staged?: Staged;
  /** The key for `pseudonym` masks, which is made at first use. It needs no `this`, so pass it to `createMoat` as it is. */
  readonly pseudonymKey: () => Promise<Uint8Array>;
  /** Finishes the writes that have begun, and releases files and connections. */
  close(): Promise<void>;
}
