/** How often `ask` picks every table that a question needs. No model takes part. */
import { createMoat, type ObjectInfo } from '@sqlmoat/core';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, test } from 'vitest';
import { Schema } from '../../packages/ask/src/schema/schema.js';
import { defogDatabases, NO_DEFOG } from '../src/defog.js';
import { useDatabase } from '../src/harness.js';

const PICKED = 15;
/** Below the size of the whole catalog, so that tables must be picked. */
const SCHEMA_TOKENS = 4000;

const databases = defogDatabases();

if (databases.length === 0) test('table selection on the defog questions', ({ skip }) => skip(NO_DEFOG));

describe.runIf(databases.length > 0)('the defog databases as one catalog', () => {
  const cases: { question: string; needed: string[] }[] = [];
  let catalog: readonly ObjectInfo[];

  useDatabase('postgres', async ({ url, admin }) => {
    const open = (schemas) =>
      createMoat({ config: { sources: { all: { url, schemas, include: ['*'] } } }, drivers: [postgres] });
    // A schema named after its subject would give the ranking a hint.
    const homes = databases.map((_, at) => `zz${String.fromCharCode(97 + at)}`);
    for (const [at, { script, schemas, queries }] of databases.entries()) {
      await admin(script);
      const moat = await open(schemas);
      for (const { question, sql } of queries) {
        const { receipt } = await moat.check(sql);
        cases.push({ question, needed: receipt.tables.map((name) => `${homes[at]}.${name}`) });
      }
      await moat.close();
      const used = schemas.at(-1);
      await admin(
        `ALTER SCHEMA ${used} RENAME TO ${homes[at]}; CREATE SCHEMA IF NOT EXISTS public; SET search_path = public`,
      );
    }
    const moat = await open(homes);
    const { objects } = await moat.ownerSession().describe({});
    await moat.close();
    // Names on the search path come bare, so each is qualified here by the one schema that can have given it.
    const owners = await admin(
      "SELECT table_name, min(table_schema) FROM information_schema.tables WHERE table_schema LIKE 'zz_' GROUP BY 1",
    );
    catalog = renamed(objects, (name) => (name.includes('.') ? name : `${new Map(owners).get(name)}.${name}`));
  });

  /** The share of cases whose tables are all picked, when each is asked as `wording` gives it. */
  function recall(title: string, rename: (name: string) => string, wording = (at: number) => cases[at].question) {
    const tables = renamed(catalog, rename);
    const schema = new Schema('postgres', tables, { schemaTokens: SCHEMA_TOKENS, maxTables: PICKED });
    const hits = cases.filter(({ needed }, at) => {
      const picked = schema.excerpt(wording(at)).tables;
      expect(picked.length).toBeLessThanOrEqual(PICKED);
      expect(tables.map(({ name }) => name)).toEqual(expect.arrayContaining(needed.map(rename)));
      return needed.length > 0 && needed.every((name) => picked.includes(rename(name)));
    }).length;
    const questions = new Set(cases.map(({ question }) => question)).size;
    const percent = ((hits / cases.length) * 100).toFixed(1);
    console.log(`${title}: ${hits} of ${cases.length} (${percent}%); ${questions} questions, ${tables.length} tables`);
    return hits / cases.length;
  }

  test.each([
    ['a schema for each database', (name) => name],
    ['one schema, with a prefix for each database', (name) => name.replace('.', '_')],
  ])('nine gold queries in ten have all their tables picked, with %s', (layout, rename) => {
    expect(recall(layout, rename)).toBeGreaterThanOrEqual(0.9);
  });

  test("few have when asked with another database's question", () => {
    const far = (at: number) => cases[(at + (cases.length >> 1)) % cases.length].question;
    expect(recall('control', (name) => name, far)).toBeLessThan(0.3);
  });
});

function renamed(tables: readonly ObjectInfo[], rename: (name: string) => string): ObjectInfo[] {
  return tables.map((table) => ({
    ...table,
    name: rename(table.name),
    foreign_keys: table.foreign_keys?.map((key) => ({ ...key, references: rename(key.references) })),
  }));
}
