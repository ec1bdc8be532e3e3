import { describe, expect, test } from 'vitest';
import { type DriverUnderTest, need, rowsOf } from '../subject.js';

/** With the gates out of the way, a session still only reads, and carries nothing from one call to the next. */
export function sessionCases(subject: DriverUnderTest): void {
  describe('the session', () => {
    for (const [title, key] of [
      ['refuses writes', 'writes'],
      ['refuses a second statement', 'secondStatements'],
    ] as const) {
      test(title, async (context) => {
        const statements = need(context, subject.fixture[key]);
        expect(statements.length).toBeGreaterThan(0);
        const probe = subject.fixture.unchanged ?? `SELECT count(*) FROM ${subject.fixture.parcels}`;
        const before = await subject.count(probe);
        const source = subject.open();
        for (const sql of statements) expect((await source.run(sql)).status, sql).not.toBe('ok');
        await subject.expectWorking(source);
        await subject.close(source);
        expect(await subject.count(probe)).toBe(before);
      });
    }

    test('leaves no state for the next call', async (context) => {
      const source = subject.open();
      for (const { leave, read } of need(context, subject.fixture.state)) {
        const before = await source.run(read);
        await source.run(leave);
        expect(await source.run(read), leave).toEqual(before);
      }
      await subject.expectWorking(source);
    });

    test('keeps overlapping calls apart', async () => {
      const source = subject.open({ concurrency: 3 });
      const ids = Array.from({ length: 12 }, (_, index) => index + 1);
      const results = await Promise.all(
        ids.map((id) => source.run(`SELECT id FROM ${subject.fixture.parcels} WHERE id = ${id}`)),
      );
      expect(results.map(rowsOf)).toEqual(ids.map((id) => [[id]]));
    });

    test('replaces a dropped connection without failing the call', async (context) => {
      const drop = need(context, subject.fixture.dropConnections);
      const source = subject.open();
      for (let round = 0; round < 3; round++) {
        await Promise.all([subject.expectWorking(source), subject.expectWorking(source)]);
        await drop();
      }
      await subject.expectWorking(source);
    });

    test('carries an application name', async (context) => {
      const named = need(context, subject.fixture.named);
      const slow = await subject.startSlow(subject.open());
      await subject.until(named, (count) => count > 0);
      await slow.abort();
    });
  });
}
