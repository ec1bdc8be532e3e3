/** Adding rows to the shared log. Writers take turns by locking the one row of `chain_ends` until they commit. */
import { randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { Chain, type Ends, NO_ENDS } from '../audit/chain.js';
import { COLUMNS, type StoredRow } from '../audit/rows.js';
import type { Cell, Table } from '../table.js';
import type { StateKey } from './state-key.js';

/** The row of `chain_ends`. The log's key is made with its first row, so that until then a local log can take its place. */
export interface SharedEnds extends Ends {
  readonly sealed_key: string | null;
}

/** The rows travel as one JSON value, whatever their number. */
const INSERT = 'INSERT INTO query_executions SELECT * FROM json_populate_recordset(NULL::query_executions, ?)';

/** Waits for the turn to change the log, which lasts until the transaction ends. */
export async function lockEnds(table: Table): Promise<SharedEnds> {
  const [ends] = await table.rows<SharedEnds>('SELECT * FROM chain_ends FOR UPDATE');
  if (!ends) throw new ConfigError(NO_ENDS);
  return ends;
}

/** The chain of a log that has a key. */
export function chainOf(ends: Pick<SharedEnds, 'sealed_key'> | undefined, key: StateKey): Chain | undefined {
  return ends?.sealed_key ? new Chain(key.unseal('audit', ends.sealed_key)) : undefined;
}

/** Adds records, each as its cells, to the end of the chain. */
export async function append(table: Table, key: StateKey, records: readonly (readonly Cell[])[]): Promise<void> {
  const ends = await lockEnds(table);
  const chain = chainOf(ends, key);
  if (!chain) {
    if (ends.head_seq > 0) throw new ConfigError('The key that signs the log was removed.');
    const secret = randomBytes(32);
    await setEnds(table, new Chain(secret).start(), key.seal('audit', secret));
    return append(table, key, records);
  }
  let { head_seq: seq, head_link: link } = ends;
  const rows = records.map((cells) => {
    const hash = chain.rowHash(link, ++seq, cells);
    link = chain.link({ seq, hash });
    return { seq, hash, ...Object.fromEntries(COLUMNS.map((column, at) => [column, cells[at]])) };
  });
  const sql = `WITH added AS (${INSERT}) UPDATE chain_ends SET head_seq = ?, head_link = ?`;
  await table.rows(sql, JSON.stringify(rows), seq, link);
}

/** Stores rows as they are, with their numbers and hashes. */
export async function insertRows(table: Table, rows: readonly StoredRow[]): Promise<void> {
  await table.rows(INSERT, JSON.stringify(rows));
}

/** Gives a log its ends and its key. */
export async function setEnds(table: Table, ends: Ends, sealedKey: string): Promise<void> {
  await table.rows(
    'UPDATE chain_ends SET base_seq = ?, base_hash = ?, base_seal = ?, head_seq = ?, head_link = ?, sealed_key = ?',
    ...[ends.base_seq, ends.base_hash, ends.base_seal, ends.head_seq, ends.head_link, sealedKey],
  );
}
