import { describe, expect, test } from 'vitest';
import { type DriverUnderTest, need, rowsOf } from '../subject.js';

const NEVER = new AbortController().signal;

/** Introspection, plans and the login's rights. */
export function discoveryCases(subject: DriverUnderTest): void {
  describe('discovery', () => {
    test('describes the tables', async () => {
      const { request = { searchPath: [], others: [] }, tables } = subject.fixture.catalog;
      const catalog = await subject.open().database.introspect(request, NEVER);
      expect(catalog.searchPath.length).toBeGreaterThan(0);
      expect(tables.length).toBeGreaterThan(0);
      for (const expected of tables) {
        const found = catalog.tables.filter(
          ({ name, schema }) => name === expected.name && schema === (expected.schema ?? schema),
        );
        expect.soft(found, expected.name).toMatchObject([expected]);
      }
    });

    test('a further schema that does not exist is no error', async () => {
      const { searchPath = [], others = [] } = subject.fixture.catalog.request ?? {};
      const { database } = subject.open();
      const usual = await database.introspect({ searchPath, others }, NEVER);
      const missing = { ...usual.searchPath[0], schema: 'no_such_schema' };
      const catalog = await database.introspect({ searchPath, others: [...others, missing] }, NEVER);
      expect(catalog.tables).toEqual(usual.tables);
    });

    test('explains a query without running it', async (context) => {
      need(context, subject.fixture.explain);
      const { slow, parcels, placeholder } = subject.fixture;
      const source = subject.open();
      expect(rowsOf(await source.explain(slow))).not.toEqual([]);
      await subject.expectIdle();
      const plan = await source.explain(`SELECT depot FROM ${parcels} WHERE id = ${placeholder(1)}`, { params: [1] });
      expect(rowsOf(plan)).not.toEqual([]);
      await subject.expectWorking(source);
    });

    test('finds the rights of a login that can write', async (context) => {
      const url = need(context, subject.fixture.writerUrl);
      expect(await subject.open({ url }).database.writeRights(NEVER)).not.toEqual([]);
    });

    test('finds none for a login that can only read', async (context) => {
      const source = subject.open({ url: need(context, subject.fixture.readOnlyUrl) });
      expect(await source.database.writeRights(NEVER)).toEqual([]);
      await subject.expectWorking(source);
    });
  });
}
