/** Copies the audit log. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '@sqlmoat/core';
import { type Ends, NO_ENDS, type Position, parseHead } from '../audit/chain.js';
import { AuditFile } from '../audit/file.js';
import { BATCH, COLUMNS, type StoredRow } from '../audit/rows.js';
import { stateKey } from '../keys.js';
import { whenUnlocked } from '../locks.js';
import { append, insertRows, type SharedEnds, setEnds } from '../shared/log-end.js';
import type { StateKey } from '../shared/state-key.js';
import type { Table } from '../table.js';
import { entriesOf, inUse, remember } from './ledger.js';
import { makeWay } from './trial.js';

const AREA = 'query_executions';
const ENTRY = 'head';

/** What became of the log. */
export interface LogChanges {
  /** The local rows that were copied. */
  readonly audit_rows: number;
  /** The database's own rows, which now follow the local ones under new numbers. */
  readonly renumbered: number;
}

const UNCHANGED: LogChanges = { audit_rows: 0, renumbered: 0 };

/** Copies the rows that the shared log lacks. The caller holds the lock on its ends. */
export async function copyLog(
  table: Table,
  key: StateKey,
  home: string,
  shared: SharedEnds,
  isTrial: boolean,
): Promise<LogChanges> {
  if (!existsSync(join(home, 'audit.db'))) return UNCHANGED;
  if (!existsSync(join(home, 'audit.key'))) {
    throw new ConfigError(`Nothing was copied, since ${join(home, 'audit.key')} is missing. Restore it from a backup.`);
  }
  const secret = stateKey('audit', home);
  const file = await whenUnlocked(() => new AuditFile(home));
  try {
    // One snapshot, since a service may still be writing.
    file.database.exec('BEGIN');
    const ends = await whenUnlocked(() => file.ends());
    if (!ends) throw new ConfigError(`Nothing was copied. ${NO_ENDS}`);
    if (ends.head_seq === 0) return UNCHANGED;
    const takePlace = async (): Promise<Copied> => {
      await setEnds(table, ends, key.seal('audit', secret));
      return copyWhole(table, file, ends);
    };
    let copied: Copied;
    if (isTrial) copied = await makeWay(table, key, shared, takePlace);
    else if (shared.sealed_key === null) copied = await takePlace();
    else {
      const entry = (await entriesOf(table, AREA)).get(ENTRY);
      if (!entry || !secret.equals(key.unseal('audit', shared.sealed_key))) throw inUse('an audit log that is in use');
      copied = await copyRest(table, key, file, ends, parseHead(entry.local_mark));
    }
    const local_mark = `${copied.last.seq}:${copied.last.hash}`;
    await remember(table, AREA, { id: ENTRY, home, local_mark, shared_mark: '' });
    return { audit_rows: copied.count, renumbered: isTrial ? shared.head_seq : 0 };
  } finally {
    if (file.database.isTransaction) file.database.exec('ROLLBACK');
    file.close();
  }
}

interface Copied {
  readonly count: number;
  /** The newest local row that the shared log now has. */
  readonly last: Position;
}

/** Every row keeps its number and hash. So a head that was kept still verifies, and signs of tampering stay too. */
async function copyWhole(table: Table, file: AuditFile, ends: Ends): Promise<Copied> {
  let [count, last] = [0, { seq: ends.base_seq, hash: ends.base_hash }];
  for (const rows of batches(file, Number.MIN_SAFE_INTEGER)) {
    await insertRows(table, rows);
    [count, last] = [count + rows.length, rows.at(-1) ?? last];
  }
  return { count, last };
}

/**
 * Adds the rows that were written locally after an earlier run. They are signed anew, so they must verify first. If no
 * replica has written meanwhile, they get the numbers and hashes that they had.
 */
async function copyRest(table: Table, key: StateKey, file: AuditFile, ends: Ends, from: Position): Promise<Copied> {
  const [same] = file.select('WHERE seq = ?', from.seq);
  if (ends.head_seq < from.seq || (same && same.hash !== from.hash))
    throw inUse('a later or different copy of this log');
  let { last, problem } = ends.base_seq > from.seq ? file.chain.walk(ends, []) : { last: from, problem: undefined };
  let count = 0;
  for (const rows of batches(file, last.seq)) {
    if (!problem) ({ last, problem } = file.chain.follow(last, rows));
    if (problem) throw new ConfigError(`Nothing was copied, since the local log does not verify. ${problem}`);
    await append(
      table,
      key,
      rows.map((row) => COLUMNS.map((column) => row[column])),
    );
    count += rows.length;
  }
  return { count, last };
}

function* batches(file: AuditFile, start: number): Generator<StoredRow[]> {
  for (let after: number | undefined = start; after !== undefined; ) {
    const rows = file.select('WHERE seq > ? ORDER BY seq LIMIT ?', after, BATCH);
    if (rows.length > 0) yield rows;
    after = rows[BATCH - 1]?.seq;
  }
}
