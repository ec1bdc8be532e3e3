import { checkedSql } from '../calls/arguments.js';
import { problemOf, withoutDetail } from '../calls/problem.js';
import type { CheckEnvelope } from '../envelope.js';
import { DIALECT_NAMES, dialectNamed } from '../guard/dialects/names.js';
import { loadGuard } from '../guard/load.js';
import { ConfigError } from '../guard/model/errors.js';

/** Options for a check with no database. */
export interface CheckOptions {
  /** A dialect's name or alias. */
  readonly dialect: string;
  /** The only tables that the query may read. Without it, any table passes. */
  readonly tables?: readonly string[];
}

/** Runs every gate that needs no policy. It needs no database and no driver, and never rejects. */
export async function checkSql(sql: string, options: CheckOptions): Promise<CheckEnvelope> {
  try {
    const dialect = dialectNamed(String(options?.dialect).trim());
    if (!dialect) throw new ConfigError(`The dialect must be one of ${DIALECT_NAMES.join(', ')}.`);
    const { tables } = options;
    if (tables !== undefined && !(Array.isArray(tables) && tables.every((table) => typeof table === 'string'))) {
      throw new ConfigError('tables must be a list of names.');
    }
    const verdict = (await loadGuard(dialect)).check(checkedSql(sql), tables);
    if (verdict.refusal) return { status: 'refused', refusal: verdict.refusal };
    return { status: 'ok', receipt: verdict.accepted.length > 0 ? { tables: verdict.accepted } : {} };
  } catch (error) {
    return withoutDetail(problemOf(error));
  }
}
