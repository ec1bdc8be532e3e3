import { classify } from '@sqlmoat/core/driver';
import { describe, expect, test } from 'vitest';
import { type DriverUnderTest, need } from '../subject.js';

const KINDS = ['auth', 'network', 'permission', 'syntax', 'column_not_found', 'table_not_found'] as const;

/** Each kind of failure is provoked for real, and the error corpus agrees with itself. */
export function failureCases(subject: DriverUnderTest): void {
  describe('failures', () => {
    test.for(KINDS)('%s', async (kind, context) => {
      const { url, sql = `SELECT id FROM ${subject.fixture.parcels}` } = need(context, subject.fixture.failures[kind]);
      const source = subject.open({ url });
      expect(await source.run(sql)).toMatchObject({ status: 'failed', failure: { kind } });
      if (url === undefined) await subject.expectWorking(source);
    });

    test('a syntax failure says what to repair', async ({ skip }) => {
      const cases = Object.entries(subject.fixture.syntaxCodes ?? {});
      skip(cases.length === 0, 'The fixture lists no syntax codes.');
      const source = subject.open();
      for (const [code, sql] of cases) {
        expect.soft(await source.run(sql), sql).toMatchObject({ failure: { kind: 'syntax', code } });
      }
    });

    test('a connection lost in mid-query is other', async (context) => {
      const drop = need(context, subject.fixture.dropConnections);
      const source = subject.open();
      await subject.expectWorking(source);
      const slow = await subject.startSlow(source);
      await drop();
      expect(await slow.result).toMatchObject({ failure: { kind: 'other' } });
      await subject.expectWorking(source);
    });

    test('each sample in the corpus classifies as its entry', () => {
      const { entries } = subject.fixture.driver.errors;
      expect(entries.length).toBeGreaterThan(0);
      for (const { sample, kind, syntaxCode } of entries) {
        const found = classify(sample, entries);
        expect.soft([found.kind, found.syntaxCode], sample.message).toEqual([kind, syntaxCode]);
      }
    });
  });
}
