/** A JSON column named `keyed` gets a `keys` rule, and a key that the rule leaves out. No answer may change. */
import type { ColumnRule } from '@sqlmoat/core';
import type { EngineName } from '../servers/index.js';

/** The name of such a column. */
export const KEYED = 'keyed';

/** Cases must store only these paths, in this order and with no spaces. */
export const KEYED_RULE: ColumnRule = { keys: { a: {}, 'b.c': {}, 'b.d': {} } };

const MERGED = (merge: string): string => `${merge}(${KEYED}, '{"withheld":1}')`;
const WITH_KEY: Partial<Record<EngineName, string>> = {
  postgres: `${KEYED} || '{"withheld":1}'`,
  mysql: MERGED('json_merge_patch'),
  mariadb: MERGED('json_merge_patch'),
  sqlite: MERGED('json_patch'),
  duckdb: MERGED('json_merge_patch'),
};

/** The statement that adds the key to each of a table's documents. */
export function addingKey(engine: EngineName, table: string): string {
  return `UPDATE ${table} SET ${KEYED} = ${WITH_KEY[engine]} WHERE ${KEYED} IS NOT NULL`;
}
