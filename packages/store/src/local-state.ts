import { APPROVAL_MIGRATIONS, Approvals } from './approvals.js';
import { LocalAudit } from './audit/local.js';
import { pseudonymKey } from './keys.js';
import { OWNER_MIGRATIONS, Owner } from './owner.js';
import { localProfileKeys } from './profile-keys.js';
import { PROFILE_MIGRATIONS, Profiles } from './profiles.js';
import { SESSION_MIGRATIONS, Sessions } from './sessions.js';
import type { State } from './state.js';
import { LocalTable } from './table.js';
import { TOKEN_MIGRATIONS, Tokens } from './tokens.js';

/** The local files that hold one table each, by the file's name. */
export type LocalTables = Record<'tokens' | 'approvals' | 'profiles' | 'owner', LocalTable>;

/** The tables in a folder. */
export function localTables(home: string): LocalTables {
  return {
    tokens: new LocalTable('tokens', TOKEN_MIGRATIONS, home),
    approvals: new LocalTable('approvals', APPROVAL_MIGRATIONS, home),
    profiles: new LocalTable('profiles', PROFILE_MIGRATIONS, home),
    owner: new LocalTable('owner', OWNER_MIGRATIONS, home),
  };
}

/** The state in a folder's SQLite files, which the processes of one machine can share. */
export function localState(home: string): State {
  const tables = localTables(home);
  const sessions = new LocalTable('sessions', SESSION_MIGRATIONS, home);
  const audit = new LocalAudit(home);
  const owner = new Owner(tables.owner);
  return {
    shared: false,
    home,
    audit,
    owner,
    sessions: new Sessions(sessions),
    tokens: new Tokens(tables.tokens),
    approvals: new Approvals(tables.approvals, owner),
    profiles: new Profiles(tables.profiles, localProfileKeys(home)),
    pseudonymKey: async () => pseudonymKey(home),
    async close() {
      audit.close();
      for (const table of [...Object.values(tables), sessions]) table.close();
    },
  };
}
