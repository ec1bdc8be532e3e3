import { ask } from '@sqlmoat/ask';
import { createMoat } from '@sqlmoat/core';
import { postgres } from '@sqlmoat/driver-postgres';
import { expect, onTestFinished, test } from 'vitest';
import { fakeServer } from '../../packages/ask/test/fake-model.js';
import { useDatabase } from '../src/harness.js';

const db = useDatabase('postgres', (db) =>
  db.admin(`
    CREATE TYPE binding AS ENUM ('paper', 'cloth');
    CREATE TYPE grade AS ENUM ('withheld_grade');
    CREATE TABLE vault (id int PRIMARY KEY);
    CREATE TABLE "Books" (
      id int PRIMARY KEY, tenant int, "Title" text, binding binding, grade grade, cost_price int, vault_id int REFERENCES vault);
    COMMENT ON COLUMN "Books"."Title" IS 'As on the cover';
    COMMENT ON COLUMN "Books".cost_price IS 'withheld comment';
    INSERT INTO "Books" VALUES (1, 1, 'Atlas of Moats', 'cloth', 'withheld_grade', 73519), (2, 2, 'withheld row', NULL, NULL, 0);`),
);

test('ask repairs a query on PostgreSQL, and the provider learns nothing withheld', async () => {
  const columns = { grade: { mask: 'redact' }, cost_price: { hidden: true } };
  const source = { url: db.url, tables: { '"Books"': { filter: 'tenant = :tenant', columns } } };
  const moat = await createMoat({ config: { sources: { shop: source } }, drivers: [postgres] });
  onTestFinished(() => moat.close());
  const written = [
    'SELECT "Title"::int FROM "Books"',
    'SELECT "Title" FROM "Books" WHERE id = $1',
    'SELECT * FROM "Books"',
  ];
  const model = await fakeServer({ generate: written.map((sql) => ({ sql })) });

  const reply = await ask(moat, 'Which books are there?', { ...model.options, attributes: { tenant: 1 } });

  expect(reply).toMatchObject({
    status: 'ok',
    data: { rows: [[1, 1, 'Atlas of Moats', 'cloth', '[redacted]', null]] },
  });
  const last = model.prompts('generate')[2];
  for (const part of [
    'PostgreSQL',
    'TABLE "Books"',
    '"Title" text -- As on the cover',
    "IN ('paper', 'cloth')",
    'syntax: invalid_value',
  ]) {
    expect(last).toContain(part);
  }
  expect(last).not.toContain('Atlas');
  expect(model.sent()).not.toMatch(/withheld|cost_price|73519|\bvault\b|:tenant/);
});
