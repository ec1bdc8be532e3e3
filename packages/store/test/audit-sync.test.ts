import { fstatSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createMoat, type Moat } from '@sqlmoat/core';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AuditLog } from '../src/index.js';

/** Each sync that has begun. It ends when the test says so. */
const syncs = vi.hoisted(() => []);
vi.mock('node:fs', async (load) => ({
  ...(await load()),
  fdatasync: (descriptor, end) => void syncs.push({ descriptor, end }),
}));

let home: string;
let log: AuditLog;
let moat: Moat;
let answers: string[];
beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'sqlmoat-sync-'));
  log = new AuditLog(home);
  moat = await createMoat({ config: { sources: { s: { url: 'sqlite:unused' } } }, audit: log });
  answers = [];
  syncs.length = 0;
});
afterEach(async () => {
  await moat.close();
  log.close();
  rmSync(home, { recursive: true });
});

async function call() {
  void moat
    .agentSession()
    .record({ status: 'ok' }, { operation: 'test' })
    .then((answer) => answers.push(answer.refusal?.rule ?? answer.status));
  await setImmediate();
}

async function endSync(at, error = null) {
  syncs[at].end(error);
  await setImmediate();
}

test('an answer waits until the file that holds its row is synced', async () => {
  await call();
  expect([answers, log.list().length]).toEqual([[], 1]);
  const wal = statSync(join(home, 'audit.db-wal'));
  expect(fstatSync(syncs[0].descriptor).ino).toBe(wal.ino);
  expect(wal.size).toBeGreaterThan(0);
  await endSync(0);
  expect(answers).toEqual(['ok']);
});

test('calls that come during a sync are not covered by it, and share the next', async () => {
  for (let n = 0; n < 10; n++) await call();
  expect(syncs.length).toBe(1);
  await endSync(0);
  expect([answers.length, syncs.length]).toEqual([1, 2]);
  await endSync(1);
  expect([answers.length, syncs.length]).toEqual([10, 2]);
});

test('a failed sync withholds that answer and every later one, until the log is opened again', async () => {
  await call();
  await call();
  await endSync(0, Object.assign(new Error('i/o error'), { code: 'EIO' }));
  await call();
  expect(answers).toEqual(Array(3).fill('audit_unavailable'));
  expect(() => log.probe()).toThrow('could not be synced (EIO)');
  log.close();
  await call();
  await endSync(1);
  expect(answers.at(-1)).toBe('ok');
  expect(log.verify()).toMatchObject({ ok: true, rows: 3 });
});
