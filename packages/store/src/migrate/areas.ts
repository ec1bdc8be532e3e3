/** Copies tokens, approvals, profiles and the passphrase. Where both sides have changed a row, the shared one stays. */

import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '@sqlmoat/core';
import { type LocalTables, localTables } from '../local-state.js';
import { localProfileKeys } from '../profile-keys.js';
import { Profiles, sealProfile } from '../profiles.js';
import type { StateKey } from '../shared/state-key.js';
import type { Cell, Table } from '../table.js';
import { entriesOf, remember } from './ledger.js';

type Row = Readonly<Record<string, Cell>>;

/** How many rows of each area were copied, changed or removed. */
export interface AreaChanges extends Record<'tokens' | 'approvals' | 'profiles' | 'passphrase', number> {
  /** What was not copied because the database has its own, such as `profiles: shop`. */
  readonly kept: readonly string[];
}

/** The first column names a row. */
const AREAS = [
  ['tokens', 'tokens', 'id, hash, name, role, principal, created_at, expires_at'],
  ['approvals', 'approvals', 'id, caller, operation, payload_hash, summary, status, requested_at, expires_at'],
  ['profiles', 'profiles', 'name, key, created_at, sealed'],
  ['passphrase', 'owner', 'id, n, r, p, salt, hash'],
] as const satisfies readonly (readonly [table: keyof AreaChanges, file: keyof LocalTables, columns: string])[];

/** The mark of a row that is not there. */
const ABSENT = '';

/** Carries over what has changed in a home's files since they were last copied. */
export async function copyAreas(shared: Table, key: StateKey, home: string): Promise<AreaChanges> {
  const files = localTables(home);
  const profiles = new Profiles(files.profiles, localProfileKeys(home));
  const changes = { tokens: 0, approvals: 0, profiles: 0, passphrase: 0, kept: [] as string[] };
  try {
    for (const [area, file, columns] of AREAS) {
      if (!existsSync(join(home, `${file}.db`))) continue;
      const [idColumn = ''] = columns.split(',');
      const byId = (rows: Row[]): Map<string, Row> => new Map(rows.map((row) => [String(row[idColumn]), row]));
      const here = byId(await files[file].rows(`SELECT ${columns} FROM ${area} ORDER BY rowid`));
      const there = byId(await shared.rows(`SELECT ${columns} FROM ${area} FOR UPDATE`));
      const entries = await entriesOf(shared, area);
      const copiedFromHere = [...entries.values()].filter((entry) => entry.home === home).map(({ id }) => id);
      for (const id of new Set([...copiedFromHere, ...here.keys()])) {
        const [row, entry] = [here.get(id), entries.get(id)];
        if (markOf(row) === entry?.local_mark) continue;
        if (markOf(there.get(id)) !== (entry?.shared_mark ?? ABSENT)) {
          if (row) changes.kept.push(area === 'passphrase' ? area : `${area}: ${id}`);
          continue;
        }
        await shared.rows(`DELETE FROM ${area} WHERE ${idColumn} = ?`, id);
        const copy = row && area === 'profiles' ? await resealed(row, profiles, key) : row;
        const stored = copy && (await insert(shared, area, columns, copy));
        await remember(shared, area, { id, home, local_mark: markOf(row), shared_mark: markOf(stored) });
        changes[area]++;
      }
    }
    return changes;
  } finally {
    for (const file of Object.values(files)) file.close();
  }
}

async function insert(shared: Table, area: string, columns: string, row: Row): Promise<Row | undefined> {
  const values = Object.values(row);
  const sql = `INSERT INTO ${area} (${columns}) VALUES (${values.map(() => '?')}) ON CONFLICT DO NOTHING RETURNING ${columns}`;
  return (await shared.rows<Row>(sql, ...values))[0];
}

/** A profile under the state key, since other replicas have neither this machine's key file nor its keychain. */
async function resealed(row: Row, profiles: Profiles, key: StateKey): Promise<Row> {
  const name = String(row.name);
  const url = await profiles.url(name).catch(({ message }: Error) => {
    throw new ConfigError(`Nothing was copied, since the profile ${name} cannot be read. ${message}`);
  });
  return { ...row, key: 'state', sealed: sealProfile(name, url, key.forProfiles) };
}

function markOf(row: Row | undefined): string {
  return row ? hash('sha256', JSON.stringify(Object.values(row))) : ABSENT;
}
