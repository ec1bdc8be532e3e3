/** Removes old rows beside running replicas. Rows are verified and deleted first, and writers wait only for the commit. */
import { ConfigError } from '@sqlmoat/core';
import { NO_ENDS } from '../audit/chain.js';
import { BATCH_ROWS, isOutOfOrder, oldRows, type Pruning, unverified } from '../audit/prune.js';
import type { StoredRow } from '../audit/rows.js';
import type { Table } from '../table.js';
import type { SharedDatabase } from './database.js';
import { chainOf, type SharedEnds } from './log-end.js';
import type { StateKey } from './state-key.js';

/** Removes the oldest rows up to the first from `cutoff` on. PostgreSQL's own vacuum makes their space free for new ones. */
export async function pruneShared(database: SharedDatabase, key: StateKey, cutoff: string): Promise<Pruning> {
  const reader = database.table({ patient: true });
  const readEnds = async (): Promise<SharedEnds | undefined> =>
    (await reader.rows<SharedEnds>('SELECT * FROM chain_ends'))[0];
  let removed = 0;
  for (;;) {
    const ends = await readEnds();
    if (!ends) throw new ConfigError(NO_ENDS);
    const chain = chainOf(ends, key);
    if (!chain) break;
    const oldest = await reader.rows<StoredRow>('SELECT * FROM query_executions ORDER BY seq LIMIT ?', BATCH_ROWS);
    const { last, problem } = chain.walk(ends, oldRows(oldest, cutoff));
    // Another pruner got there first, so what was read is out of date.
    if (problem && (await readEnds())?.base_seq !== ends.base_seq) continue;
    if (problem) throw unverified(problem);
    if (last.seq === ends.base_seq) break;
    removed += await database.transaction(async (table) => {
      const sql = 'DELETE FROM query_executions WHERE seq > ? AND seq <= ? RETURNING seq';
      const { length } = await table.rows(sql, ends.base_seq, last.seq);
      await table.rows(
        'UPDATE chain_ends SET base_seq = ?, base_hash = ?, base_seal = ? WHERE base_seq < ?',
        ...[last.seq, last.hash, chain.seal(last), last.seq],
      );
      return length;
    });
  }
  const stopped_at = await obstacle(reader, cutoff);
  return { removed, freed_bytes: 0, unused_bytes: 0, ...(stopped_at && { stopped_at }) };
}

/** The oldest row that is left, if it keeps rows that are dated well before it from being removed. */
async function obstacle(reader: Table, cutoff: string): Promise<Pruning['stopped_at']> {
  const [found] = await reader.rows<NonNullable<Pruning['stopped_at']> & { readonly earliest: string | null }>(
    `SELECT * FROM (SELECT seq, id, time FROM query_executions ORDER BY seq LIMIT 1) AS first,
       (SELECT count(*) AS old_rows, min(time) AS earliest FROM query_executions WHERE time < ?) AS older`,
    cutoff,
  );
  if (!found?.earliest) return undefined;
  const { earliest, ...stop } = found;
  return isOutOfOrder(stop.time, earliest) ? stop : undefined;
}
