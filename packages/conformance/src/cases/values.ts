import { afterEach, describe, expect, test, vi } from 'vitest';
import { type DriverUnderTest, need, rowsOf } from '../subject.js';

const AWKWARD_TEXT = ["x' OR '1'='1", "\\' OR 1=1 -- ", '"; DROP TABLE parcels; --', '? $1 :1 @p1', 'naïve 倉庫 📦'];

/** Values arrive exactly, and parameters are data. */
export function valueCases(subject: DriverUnderTest): void {
  describe('values', () => {
    afterEach(() => void vi.unstubAllEnvs());

    test.for(['Asia/Tokyo', 'America/St_Johns'])('are exact under TZ=%s', async (zone) => {
      vi.stubEnv('TZ', zone);
      const source = subject.open();
      expect(subject.fixture.values.length).toBeGreaterThan(0);
      for (const { sql, row } of subject.fixture.values) expect.soft(rowsOf(await source.run(sql)), sql).toEqual([row]);
    });

    test('an empty result has its columns', async () => {
      const result = await subject.open().run(`SELECT id, depot FROM ${subject.fixture.parcels} WHERE id < 0`);
      const column = (name: RegExp): unknown => ({
        name: expect.stringMatching(name),
        type: expect.stringMatching(/\D/),
      });
      expect(result).toMatchObject({ data: { columns: [column(/^id$/i), column(/^depot$/i)], rows: [] } });
    });

    test('columns with one name stay apart', async (context) => {
      expect(rowsOf(await subject.open().run(need(context, subject.fixture.duplicateNames)))).toEqual([[1, 2]]);
    });

    test('parameters are bound in order', async () => {
      const { parcels, placeholder } = subject.fixture;
      const sql = `SELECT id FROM ${parcels} WHERE id > ${placeholder(1)} AND id < ${placeholder(2)} ORDER BY id`;
      const source = subject.open();
      expect(rowsOf(await source.run(sql, { params: [3, 6] }))).toEqual([[4], [5]]);
      expect(rowsOf(await source.run(sql, { params: [null, 6] }))).toEqual([]);
    });

    test('a text parameter is never read as SQL, and comes back unchanged', async () => {
      const { parcels, placeholder } = subject.fixture;
      const source = subject.open();
      for (const text of AWKWARD_TEXT) {
        const options = { params: [text] };
        const none = await source.run(`SELECT id FROM ${parcels} WHERE depot = ${placeholder(1)}`, options);
        expect(rowsOf(none), text).toEqual([]);
        const echo = await source.run(`SELECT ${placeholder(1)} AS echo FROM ${parcels} WHERE id = 1`, options);
        expect(rowsOf(echo)).toEqual([[text]]);
      }
    });
  });
}
