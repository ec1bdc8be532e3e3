import { randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { Approvals } from '../approvals.js';
import { Owner } from '../owner.js';
import type { ProfileKeys } from '../profile-keys.js';
import { Profiles } from '../profiles.js';
import { Sessions } from '../sessions.js';
import type { State } from '../state.js';
import type { Table } from '../table.js';
import { Tokens } from '../tokens.js';
import { SharedAudit } from './audit.js';
import { SharedDatabase } from './database.js';
import { Staged } from './staged.js';
import type { StateKey } from './state-key.js';

/** A busy token costs two look-ups a second, and a revoked one still fails everywhere well within a second. */
const TOKEN_TRUST_MS = 500;

/** The state in PostgreSQL. */
export function sharedState(url: string, key: StateKey, home: string): State {
  const database = new SharedDatabase(url, key);
  const table = database.table();
  const audit = new SharedAudit(database, key);
  const owner = new Owner(table);
  return {
    shared: true,
    home,
    audit,
    owner,
    sessions: new Sessions(table),
    staged: new Staged(table, key),
    tokens: new Tokens(table, TOKEN_TRUST_MS),
    approvals: new Approvals(table, owner),
    profiles: new Profiles(table, profileKeys(key)),
    pseudonymKey: () => keepKey(table, key, 'pseudonym', randomBytes(32)),
    async close() {
      await audit.settled();
      await database.close();
    },
  };
}

/** Stores a key unless there is one of that name, and gives the one that is kept. Replicas that race get the same. */
export async function keepKey(table: Table, key: StateKey, name: string, offered: Uint8Array): Promise<Buffer> {
  const [kept] = await table.rows<{ sealed: string }>(
    'INSERT INTO keys VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING sealed',
    ...[name, key.seal(name, offered)],
  );
  return key.unseal(name, kept?.sealed ?? '');
}

function profileKeys({ forProfiles }: StateKey): ProfileKeys {
  return {
    defaultPlace: () => 'state',
    async key(place) {
      if (place === 'state') return forProfiles;
      throw new ConfigError('Shared profiles are encrypted under SQLMOAT_STATE_KEY, so no other key can be chosen.');
    },
  };
}
