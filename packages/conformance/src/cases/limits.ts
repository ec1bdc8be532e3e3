import { describe, expect, test } from 'vitest';
import { type DriverUnderTest, need, rowsOf } from '../subject.js';

const LIMIT = { status: 'refused', refusal: { rule: 'resource_limit' } };

/** Deadlines, cancellation and caps end the work on the server, and the next call still works. */
export function limitCases(subject: DriverUnderTest): void {
  describe('limits', () => {
    test('the deadline stops the work', async () => {
      const source = subject.open({ timeout_seconds: 2 });
      expect(await source.run(subject.fixture.slow)).toMatchObject(LIMIT);
      await subject.expectIdle();
    });

    test('a signal stops the work', async () => {
      const source = subject.open();
      const slow = await subject.startSlow(source);
      expect(await slow.abort()).toMatchObject(LIMIT);
      await subject.expectIdle();
      await subject.expectWorking(source);
    });

    test('a signal stops the work however early it comes, and never hits the next call', async () => {
      const source = subject.open();
      for (const delay of [0, 1, 3, 10, 30]) {
        await subject.expectWorking(source);
        const result = await source.run(subject.fixture.slow, { signal: AbortSignal.timeout(delay) });
        expect(result).toMatchObject(LIMIT);
      }
      await subject.expectWorking(source);
      await subject.expectIdle();
    });

    test('the row cap holds without reading the whole result', async () => {
      const source = subject.open({ rows: 25 });
      const result = await source.run(subject.fixture.endless);
      expect(rowsOf(result)).toHaveLength(25);
      expect(result).toMatchObject({ data: { truncated: true } });
      await subject.expectIdle();
      await subject.expectWorking(source);
    });

    test('a result is truncated only if rows were left out', async () => {
      const sql = `SELECT id FROM ${subject.fixture.parcels} ORDER BY id DESC`;
      expect(await subject.open({ rows: 20 }).run(sql)).toMatchObject({ data: { truncated: false } });
      expect(await subject.open({ rows: 2 }).run(sql)).toMatchObject({ data: { rows: [[20], [19]], truncated: true } });
    });

    test('the byte cap holds without reading the whole result', async () => {
      const source = subject.open({ rows: 1_000_000_000, bytes: 4096 });
      const result = await source.run(subject.fixture.endless);
      expect(result).toMatchObject({ data: { truncated: true } });
      expect(JSON.stringify(rowsOf(result)).length).toBeLessThan(2 * 4096);
      await subject.expectIdle();
      await subject.expectWorking(source);
    });

    test('a huge cell is refused', async (context) => {
      const source = subject.open();
      expect(await source.run(need(context, subject.fixture.hugeCell))).toMatchObject(LIMIT);
      await subject.expectWorking(source);
    });
  });
}
