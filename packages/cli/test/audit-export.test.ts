import { expect, it } from 'vitest';
import { day, range, record } from '../../store/test/state-suite.js';
import { sandbox, until } from './support.js';

const seqs = (stdout) => stdout.match(/.*\n/g)?.map((line) => JSON.parse(line).seq) ?? [];

async function filled(count) {
  const box = sandbox();
  await Promise.all(range(1, count).map((n) => box.audit.write(record(n, { sql: `SELECT\n\u2028${n}` }))));
  return box;
}

it('prints the rows after a number, and says on stderr which are gone', async () => {
  const box = await filled(450);
  await box.audit.trim(day(4));
  const run = (after) => box.run(['audit', 'export', '--after', after]);
  const [rest, pruned, ahead, wrong] = await Promise.all(['40', '1', '451', '1.5'].map(run));
  expect([rest.code, seqs(rest.stdout), rest.stderr]).toEqual([0, range(41, 450), '']);
  const last = JSON.parse(rest.stdout.trim().split('\n').at(-1));
  expect(last).toMatchObject(box.audit.show('id450'));
  expect(`${last.seq}:${last.hash}`).toBe(box.audit.verify().head);
  expect([pruned.code, seqs(pruned.stdout)]).toEqual([0, range(4, 450)]);
  expect(pruned.stderr).toContain('Rows 2 to 3 were pruned');
  expect(ahead).toEqual({ code: 0, stdout: '', stderr: expect.stringContaining('ends at row 450') });
  expect(wrong).toMatchObject({ code: 2, stdout: '' });

  box.database('home/audit.db', 'DELETE FROM query_executions WHERE seq IN (447, 450)');
  const cut = await run('445');
  expect([cut.code, seqs(cut.stdout)]).toEqual([1, [446, 448, 449]]);
  expect(cut.stderr).toMatch(/447 to 447 are missing.*450 to 450 are missing/s);
});

it('follows new rows, and ends quietly once nothing reads them', async () => {
  const box = await filled(2);
  const { child, output, done } = box.start(['audit', 'export', '--after', '1', '--follow']);
  await until(() => expect(seqs(output.stdout)).toEqual([2]));
  await Promise.all([box.audit.write(record(3)), box.state.audit.write(record(4))]);
  await until(() => expect(seqs(output.stdout)).toEqual([2, 3, 4]));
  child.stdout.destroy();
  await box.audit.write(record(5));
  expect(await done).toMatchObject({ code: 0, stderr: '' });
});
