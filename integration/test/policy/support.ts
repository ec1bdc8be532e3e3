import { createMoat } from '@sqlmoat/core';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { trino } from '@sqlmoat/driver-trino';
import { useDatabase } from '../../src/harness.js';

export const ENGINES = ['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'] as const;

/** A moat around a fresh database, with one source for each set of rules. Read the result inside tests only. */
export function useMoat(engine, script, sources) {
  const context = { moat: undefined, admin: undefined };
  useDatabase(engine, async ({ admin, url }) => {
    for (const part of [script].flat()) await admin(part);
    context.admin = admin;
    const entries = Object.entries(sources).map(([name, rules]) => [name, { url, ...rules }]);
    context.moat = await createMoat({
      config: { sources: Object.fromEntries(entries) },
      drivers: [postgres, mysql, sqlite, duckdb, trino],
    });
    return () => context.moat.close();
  });
  return context;
}
