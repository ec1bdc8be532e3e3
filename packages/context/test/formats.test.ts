import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Folders, Plans } from '@sqlmoat/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Approvals } from '../../store/src/approvals.js';
import { applyFilePlan, applyIndexPlan, applyRoutines, classify, pull, syncIndex } from '../src/index.js';
import { sampleSource } from './sample-source.js';

// The samples were written by the first release and are never made again: every later one must open them.
const sample = (name: string) => new URL(`./samples/v1/${name}`, import.meta.url);
const { made_at, folder, plans, files } = JSON.parse(readFileSync(sample('pack.json'), 'utf8'));

async function restored() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'sqlmoat-v1-')));
  const dir = join(home, 'pack');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  for (const name of ['folders', 'plans']) copyFileSync(sample(`${name}.sqlite`), join(home, `${name}.db`));
  const folders = new Folders(home);
  expect(folders.list()).toMatchObject([{ id: folder, path: '/shop/pack' }]);
  folders.database.prepare('UPDATE folders SET path = ?').run(dir);
  folders.close();
  vi.spyOn(Date, 'now').mockReturnValue(Date.parse(made_at));
  vi.spyOn(Approvals.prototype, 'require').mockResolvedValue({ granted: true });
  onTestFinished(() => {
    vi.restoreAllMocks();
    rmSync(home, { recursive: true });
  });
  return { home, dir, read: (path: string) => readFileSync(join(dir, path), 'utf8'), ...(await sampleSource(home)) };
}

test('a pack of version 1 is pulled over, with its edit, resolution and proposal', async () => {
  const { call, read } = await restored();
  const { objects } = await classify(call, { folder });
  expect(objects.find(({ id }) => id === 'table:public.notes').suggestions).toEqual([
    { context: 'billing', reason: 'agent' },
  ]);
  expect(await pull(call, { folder })).toMatchObject({
    edited_kept: ['unknowns/public/functions/fee.sql'],
    edited_overwritten: [],
    removed: 2,
  });
  expect(read('ops/public/tables/misc.sql')).toContain('"description":"Odds and ends"');
});

test('plans and a retained catalog of version 1 are used', async () => {
  const { call, state, read } = await restored();
  expect(await applyIndexPlan(call, { plan: plans.index })).toMatchObject({ inserted: 1 });
  expect(await applyFilePlan(call, { plan: plans.files, inPlace: true })).toMatchObject({ moved: 2 });
  expect(await applyRoutines(call, { plan: plans.routine })).toMatchObject({
    deployed: ['function:public.fee(integer)'],
  });
  expect(state).toMatchObject({
    sql: expect.stringContaining('n * 3'),
    writes: [{ object_name: 'invoices', context: 'billing' }],
  });
  expect(read('INDEX.md')).toContain('(ops/public/tables/misc.sql)');
  expect(await syncIndex(call, { folder, actorId: 7, mode: 'owner', deactivateMissing: true })).toMatchObject({
    applied: true,
  });
});

test('a stored plan cannot be changed', async () => {
  const store = new Plans((await restored()).home);
  expect(() => store.database.exec("UPDATE plans SET body = '{}'")).toThrow('cannot be changed');
  store.database.exec("DROP TRIGGER plans_are_immutable; UPDATE plans SET body = replace(body, '* 3', '* 4')");
  expect(() => store.find('routine', plans.routine)).toThrow('damaged');
  store.close();
});

test('a pack of a later version is left alone', async () => {
  const { call, dir, read } = await restored();
  const later = read('manifest.json').replace('"version": 1', '"version": 2');
  writeFileSync(join(dir, 'manifest.json'), later);
  expect(await pull(call, { folder, overwrite: true })).toMatchObject({
    error: 'bad_pack',
    failure: { message: expect.stringContaining('Upgrade') },
  });
  expect(read('manifest.json')).toBe(later);
});
