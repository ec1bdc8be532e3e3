import type { CatalogTable } from '@sqlmoat/core/driver';
import { openUngated } from '@sqlmoat/core/testing';
import type { Testbed } from './testbed.js';

/** The tables and views of a database. */
export async function tablesOf({ driver }: Testbed, url: string): Promise<readonly CatalogTable[]> {
  const database = openUngated(driver, { url, limits: { timeout_seconds: 300 } });
  const { tables } = await database.introspect().finally(() => database.close());
  return tables.filter(({ system }) => !system);
}

/** The columns that an INSERT may give values to. */
export function writableColumns({ columns }: CatalogTable): CatalogTable['columns'] {
  return columns.filter(({ generated }) => generated === undefined);
}
