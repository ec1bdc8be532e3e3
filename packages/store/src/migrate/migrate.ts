import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '@sqlmoat/core';
import { stateHome } from '../home.js';
import { stateKey } from '../keys.js';
import { type StateOptions, sharedSettings } from '../open.js';
import { SharedDatabase } from '../shared/database.js';
import { lockEnds } from '../shared/log-end.js';
import { keepKey } from '../shared/state.js';
import type { StateKey } from '../shared/state-key.js';
import type { Table } from '../table.js';
import { type AreaChanges, copyAreas } from './areas.js';
import { inUse } from './ledger.js';
import { copyLog, type LogChanges } from './log.js';
import { isTrial } from './trial.js';

const FILES = ['audit.db', 'tokens.db', 'approvals.db', 'profiles.db', 'owner.db', 'pseudonym.key'];

/** What a migration did. Each number is how many were copied, changed or removed this time. */
export interface Migrated extends AreaChanges, LogChanges {
  readonly home: string;
}

/**
 * Copies the local state into the state database, all or nothing, and leaves the local files in place. Run again, it
 * carries over only what has changed locally since, and undoes nothing that was done in the database.
 */
export async function migrateState(options: StateOptions = {}): Promise<Migrated> {
  const { home = stateHome() } = options;
  const shared = sharedSettings(options);
  if (!shared) throw new ConfigError('Set SQLMOAT_STATE_URL and SQLMOAT_STATE_KEY to say where the state should go.');
  if (!FILES.some((name) => existsSync(join(home, name)))) {
    throw new ConfigError(`${home} holds no state to copy. SQLMOAT_HOME chooses the folder.`);
  }
  const { url, key } = shared;
  const database = new SharedDatabase(url, key);
  const copy = async (table: Table): Promise<Migrated> => {
    // This keeps out both the log's writers and a second migration.
    const ends = await lockEnds(table);
    const trial = await isTrial(table, ends, home);
    await copyPseudonymKey(table, key, home, trial);
    const areas = await copyAreas(table, key, home);
    return { home, ...(await copyLog(table, key, home, ends, trial)), ...areas };
  };
  return database.transaction(copy, { patient: true }).finally(() => database.close());
}

async function copyPseudonymKey(table: Table, key: StateKey, home: string, replace: boolean): Promise<void> {
  if (!existsSync(join(home, 'pseudonym.key'))) return;
  const local = stateKey('pseudonym', home);
  if (replace) await table.rows("DELETE FROM keys WHERE name = 'pseudonym'");
  if (!local.equals(await keepKey(table, key, 'pseudonym', local))) throw inUse('another key for pseudonyms');
}
