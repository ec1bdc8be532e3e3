/**
 * A database that has only been tried out, as with `doctor` or `token create`, already has a log and perhaps a key for
 * pseudonyms. No agent depends on either, so they give way to the local ones, and the log's rows move to the new end.
 */
import { ConfigError } from '@sqlmoat/core';
import { BATCH, COLUMNS, type StoredRow } from '../audit/rows.js';
import { append, chainOf, type SharedEnds } from '../shared/log-end.js';
import type { StateKey } from '../shared/state-key.js';
import type { Table } from '../table.js';

/** Whether the log has rows, all of them from the owner's own commands or from logins that failed. */
export async function isTrial(table: Table, ends: SharedEnds, home: string): Promise<boolean> {
  if (ends.head_seq === 0 || ends.base_seq > 0) return false;
  const signsOfUse = await table.rows(
    `SELECT FROM query_executions
     WHERE route NOT IN ('cli', 'doctor', 'test') AND operation NOT IN ('authenticate', 'authenticate_summary')
     UNION ALL SELECT FROM migrated WHERE home <> ? OR area = 'query_executions' LIMIT 1`,
    home,
  );
  return signsOfUse.length === 0;
}

/** Empties the log, lets `fill` put another in its place, and adds the old rows after that. Gives what `fill` gave. */
export async function makeWay<T>(table: Table, key: StateKey, ends: SharedEnds, fill: () => Promise<T>): Promise<T> {
  await table.rows(
    'CREATE TEMPORARY TABLE set_aside (LIKE query_executions INCLUDING INDEXES) ON COMMIT DROP; ' +
      'WITH old AS (DELETE FROM query_executions RETURNING *) INSERT INTO set_aside SELECT * FROM old',
  );
  const filled = await fill();
  // They are signed anew, which must not hide that they were tampered with.
  const chain = chainOf(ends, key);
  if (!chain) throw unverified('The key that signs it was removed.');
  let { last, problem } = chain.walk(ends, []);
  for (let after = Number.MIN_SAFE_INTEGER; !problem; after = last.seq) {
    const rows = await table.rows<StoredRow>(
      'SELECT * FROM set_aside WHERE seq > ? ORDER BY seq LIMIT ?',
      after,
      BATCH,
    );
    if (rows.length === 0) break;
    ({ last, problem } = chain.follow(last, rows));
    await append(
      table,
      key,
      rows.map((row) => COLUMNS.map((column) => row[column])),
    );
  }
  problem ??= chain.endProblem(ends, last);
  if (problem) throw unverified(problem);
  return filled;
}

function unverified(problem: string): ConfigError {
  return new ConfigError(`Nothing was copied, since the state database's own log does not verify. ${problem}`);
}
