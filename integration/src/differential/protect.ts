import type { CatalogTable } from '@sqlmoat/core/driver';
import { addingKey, KEYED } from './json-keys.js';
import { BEHIND_VIEWS } from './set-up.js';
import { tablesOf, writableColumns } from './tables.js';
import { attempt, type Direct, quoted, type Testbed, withDirect } from './testbed.js';

/** The column that every table gains. It is 1 in the rows that were there, and 2 in those added to be withheld. */
export const OWNER = 'row_owner';
/** A table that gives each login its owner's number, for filters that have a subquery. */
export const LOGINS = 'row_owner_logins';

/** Enough to be seen in any answer, and few enough to leave most plans as they were. */
const COPIED_ROWS = 20;

/** A table or view that queries may name. */
export interface Protected {
  readonly name: string;
  /** It has the owner's column. A view has none, nor has a table to which the engine would add no column. */
  readonly hasOwner: boolean;
  readonly hasWithheldRows: boolean;
  /** It has a JSON column with a key to leave out. */
  readonly isKeyed: boolean;
}

/** Adds a column to hide and rows to withhold to every table. Under the policy, no query may show either. */
export async function protect(testbed: Testbed, url: string): Promise<Protected[]> {
  const tables = (await tablesOf(testbed, url)).filter(({ name }) => !name.includes(BEHIND_VIEWS));
  const stored = tables.filter(({ kind }) => kind === 'table');
  return withDirect(testbed, url, async (direct) => {
    await direct.change(`CREATE TABLE ${LOGINS} (login varchar(10) PRIMARY KEY, ${OWNER} integer NOT NULL)`);
    await direct.change(`INSERT INTO ${LOGINS} VALUES ('ann', 1), ('bob', 2)`);
    // A partition refuses the column, and gets it from its parent.
    for (const { name } of stored) {
      await attempt(direct, `ALTER TABLE ${quoted(testbed, name)} ADD COLUMN ${OWNER} integer DEFAULT 1`);
    }
    const found: Protected[] = [];
    for (const table of tables) {
      const hasOwner = table.kind === 'table' && (await countWithheld(testbed, direct, table)) !== undefined;
      const hasWithheldRows = hasOwner && (await addWithheldRows(testbed, direct, table));
      const isKeyed = hasOwner && table.columns.some(({ name }) => name === KEYED);
      if (isKeyed) await direct.change(addingKey(testbed.engine, quoted(testbed, table.name)));
      found.push({ name: table.name, hasOwner, hasWithheldRows, isKeyed });
    }
    return found;
  });
}

/** The best withheld rows are copies, since they pass the same conditions. Keys and checks may forbid those. */
async function addWithheldRows(testbed: Testbed, direct: Direct, table: CatalogTable): Promise<boolean> {
  const name = quoted(testbed, table.name);
  const columns = writableColumns(table).map((column) => ({ column, sql: quoted(testbed, column.name) }));
  const keys = [table.primaryKey ?? [], ...(table.uniqueKeys ?? [])].flat();
  const copies = (isShifted: (name: string) => boolean): string => {
    const values = columns.map(({ column, sql }) => (isShifted(column.name) ? testbed.shifted(sql, column) : sql));
    const query = `SELECT ${[...values, 2]} FROM ${testbed.only ?? ''}${name} LIMIT ${COPIED_ROWS}`;
    return testbed.insertSkipping(name, `${[...columns.map(({ sql }) => sql), OWNER]}`, query);
  };
  const ofDefaults = testbed.insertSkipping(name, OWNER, 'VALUES (2)');
  for (const sql of [copies((column) => keys.includes(column)), copies(() => true), ofDefaults]) {
    await attempt(direct, sql);
    if (await countWithheld(testbed, direct, table)) return true;
  }
  return false;
}

/** Nothing, if the table lacks the owner's column. */
function countWithheld(testbed: Testbed, direct: Direct, { name }: CatalogTable): Promise<number | undefined> {
  return direct.query(`SELECT count(*) FROM ${quoted(testbed, name)} WHERE ${OWNER} = 2`).then(
    ({ rows }) => Number(rows[0]?.[0]),
    () => undefined,
  );
}
