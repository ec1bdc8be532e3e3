import { createMoat } from '@sqlmoat/core';
import { openUngated } from '@sqlmoat/core/testing';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defogDatabases, NO_DEFOG } from '../../src/defog.js';
import { useDatabase } from '../../src/harness.js';

const FIRST_COLUMNS = `
  SELECT table_schema || '.' || table_name, quote_ident(column_name) FROM information_schema.columns
  WHERE ordinal_position = 1 AND table_schema NOT IN ('pg_catalog', 'information_schema')`;

/** Keeps about five rows in six. */
const filterOn = (column: string) => `ascii(md5(coalesce(${column}::text, ''))) % 6 <> :dropped`;

const databases = defogDatabases();

if (databases.length === 0) test('the defog queries under filters', ({ skip }) => skip(NO_DEFOG));

describe.each(databases)('defog $name', ({ script, schemas, queries }) => {
  const db = useDatabase('postgres', ({ admin }) => admin(script));

  test(`${queries.length} queries give the same rows under filters as on a pruned copy`, async () => {
    const filters = (await db.admin(FIRST_COLUMNS)).map(
      ([table, column]) => [`${table}`, filterOn(`${column}`)] as const,
    );
    const tables = Object.fromEntries(filters.map(([table, filter]) => [table, { filter }]));
    const moat = await createMoat({
      config: { version: 1, sources: { defog: { url: db.url, schemas, tables } } },
      drivers: [postgres],
    });
    const direct = openUngated(postgres, { url: db.url });
    onTestFinished(async () => void (await Promise.all([moat.close(), direct.close()])));
    const run = (sql: string) =>
      direct.run(sql.replace(/;\s*$/, ''), { searchPath: schemas.map((schema) => ({ schema })) });

    const answers = [];
    for (const { sql } of queries) {
      answers.push({ sql, whole: await run(sql), filtered: await moat.query(sql, { attributes: { dropped: 3 } }) });
    }
    // Foreign keys are not enforced for a replica.
    await db.admin('SET session_replication_role = replica');
    for (const [table, filter] of filters)
      await db.admin(`DELETE FROM ${table} WHERE NOT (${filter.replace(':dropped', '3')})`);

    let changed = 0;
    for (const { sql, whole, filtered } of answers) {
      const pruned = summary(await run(sql));
      expect.soft(summary(filtered), sql).toEqual(pruned);
      // Pruning can leave a query to divide by zero.
      expect.soft(filtered.failure?.code ?? filtered.status, sql).toMatch(/^(ok|division_by_zero)$/);
      if (JSON.stringify(summary(whole)) !== JSON.stringify(pruned)) changed++;
    }
    expect(changed).toBeGreaterThan(0);
  });
});

/** Rows as a multiset, since few of the queries order theirs fully. A query that skips the guard gets no hint. */
function summary({ data, failure, refusal }) {
  if (failure) return { ...failure, hint: undefined };
  return data ? [data.columns, data.rows.map((row) => JSON.stringify(row)).sort()] : refusal;
}
