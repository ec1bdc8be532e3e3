import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { AuditLog, pseudonymKey, stateHome } from '../src/index.js';
import { openSqliteFile } from '../src/sqlite-file.js';
import { day, record } from './state-suite.js';

let folder: string;
let home: string;
let log: AuditLog;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'sqlmoat-store-'));
  home = join(folder, 'home');
  log = new AuditLog(home);
});
afterEach(() => {
  log.close();
  rmSync(folder, { recursive: true });
});

const fill = (count) => {
  for (let n = 1; n <= count; n++) log.write(record(n));
};
const edit = (sql) => {
  const database = new DatabaseSync(join(home, 'audit.db'));
  database.exec(sql);
  database.close();
};
const ids = (rows) => [...rows].map(({ id }) => id);

describe('rows', () => {
  test('read back as written', () => {
    const written = record(1, {
      params: ['a\0', 1.5, null, true],
      attributes: { t: [1] },
      receipt: { tables: ['t'] },
      source: '007',
      token_id: '0123',
      roles: ['staff'],
      repeats: 3,
    });
    log.write(written);
    expect(log.show('id1')).toEqual({ seq: 1, ...written });
    expect(log.show('none')).toBeUndefined();
  });

  test('with text that SQLite cannot hold still verify', () => {
    log.write(record(1, { sql: '\ufeffa\0b\ud800😀' }));
    expect(log.show('id1').sql).toBe('\ufeffa\ufffdb\ufffd😀');
    expect(log.verify().ok).toBe(true);
  });

  test('are listed newest first, by any filter', () => {
    fill(4);
    log.write(record(5, { outcome: 'refused', rule: 'recon', principal: 'acme' }));
    expect(ids(log.list({ limit: 2 }))).toEqual(['id5', 'id4']);
    expect(ids(log.list({ outcome: 'refused', rule: 'recon', principal: 'acme' }))).toEqual(['id5']);
    expect(ids(log.scan({ since: '2025-01-02', until: new Date(day(4)) }))).toEqual(['id2', 'id3']);
    expect(() => log.list({ since: '01/02/2025' })).toThrow('A time must look like');
  });

  test('that fail to be written leave the log whole', () => {
    fill(1);
    expect(() => log.write(record(1))).toThrow();
    log.write(record(2));
    expect(log.verify()).toMatchObject({ ok: true, rows: 2 });
  });
});

test('a probe leaves the log as it was', () => {
  fill(2);
  const before = log.verify();
  log.probe();
  expect([log.verify(), ids(log.scan())]).toEqual([before, ['id1', 'id2']]);
});

test.skipIf(process.platform === 'win32')('a log that was removed takes no more rows', async () => {
  fill(1);
  rmSync(home, { recursive: true });
  await vi.waitFor(() => expect(() => log.probe()).toThrow('was removed'), 10_000);
  expect(() => log.write(record(2))).toThrow('was removed');
});

describe('verify', () => {
  test.each([
    ["UPDATE query_executions SET sql = 'SELECT 0' WHERE seq = 3", /Row 3 .* edited/],
    ["UPDATE query_executions SET principal = '' WHERE seq = 5", /Row 5 .* edited/],
    ["UPDATE query_executions SET params = '{' WHERE seq = 1", /Row 1 .* edited/],
    ['DELETE FROM query_executions WHERE seq = 3', /Row 3 was removed/],
    ['DELETE FROM query_executions WHERE seq < 3', /Rows 1 to 2 were removed/],
    ['DELETE FROM query_executions WHERE seq > 3', /Rows 4 to 5 were removed/],
    ['DELETE FROM query_executions', /Rows 1 to 5 were removed/],
    ['DELETE FROM query_executions WHERE seq = 5; UPDATE chain_ends SET head_seq = 4', /end of the log/],
    [
      'UPDATE chain_ends SET base_seq = 1, base_hash = (SELECT hash FROM query_executions WHERE seq = 1); DELETE FROM query_executions WHERE seq = 1',
      /start of the log/,
    ],
  ])('finds %s, also after later writes', (sql, problem) => {
    fill(5);
    edit(sql);
    expect(log.verify()).toMatchObject({ ok: false, problem: expect.stringMatching(problem) });
    log.write(record(6));
    expect(log.verify().ok).toBe(false);
    expect(log.list()[0].id).toBe('id6');
  });

  test('finds a rollback to an earlier copy, given the head', () => {
    fill(2);
    const early = log.verify().head;
    log.close();
    copyFileSync(join(home, 'audit.db'), join(folder, 'audit.db'));
    log.write(record(3));
    const { head, ok } = log.verify(early);
    expect([ok, head]).toEqual([true, expect.stringMatching(/^3:[0-9a-f]{64}$/)]);
    log.close();
    copyFileSync(join(home, 'audit.key'), join(folder, 'audit.key'));
    log = new AuditLog(folder);
    expect(log.verify().rows).toBe(2);
    expect(log.verify(head)).toMatchObject({ ok: false, problem: expect.stringContaining('rolled back') });
  });

  test('needs the key that wrote the log', () => {
    fill(1);
    log.close();
    rmSync(join(home, 'audit.key'));
    expect(log.verify().problem).toContain('audit.key');
  });
});

describe('prune', () => {
  test('keeps the chain verifiable, down to no rows', () => {
    fill(500);
    const { head } = log.verify();
    expect(log.prune(day(451))).toBe(450);
    expect(log.verify(head)).toEqual({ ok: true, rows: 50, head });
    expect(log.prune(day(999))).toBe(50);
    log.write(record(501));
    expect(log.verify(head)).toMatchObject({ ok: true, rows: 1 });
  });

  test('does not remove a row that was made to look old', () => {
    fill(3);
    edit(`UPDATE query_executions SET time = '${day(0)}'`);
    expect(() => log.prune(day(1))).toThrow('does not verify');
    expect(log.list()).toHaveLength(3);
  });
});

describe('trim', () => {
  const size = () => statSync(join(home, 'audit.db')).size;
  const fillLarge = (count, length = 2000) => {
    for (let n = 1; n <= count; n++) log.write(record(n, { sql: 'x'.repeat(length) }));
    log.close();
  };
  /** Makes the file as the first release did, without a map of its pages. */
  const asReleased = () => edit('PRAGMA auto_vacuum = NONE; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');

  test('lets a writer in between its steps, and gives the space back', async () => {
    fillLarge(3000);
    const before = size();
    const writer = new AuditLog(home);
    const oldestSeen = new Set();
    let [written, pruning] = [0, undefined];
    const done = log.trim(day(2901)).then((result) => (pruning = result));
    while (!pruning) {
      void writer.write(record(4000 + written++));
      // It never had to wait.
      expect(writer.list({ limit: 1 })[0].seq).toBe(3000 + written);
      oldestSeen.add(writer.scan().next().value.seq);
      await Promise.race([done, setTimeout(1)]);
    }
    expect(oldestSeen.size).toBeGreaterThanOrEqual(5);
    expect(pruning).toEqual({ removed: 2900, freed_bytes: expect.any(Number), unused_bytes: 0 });
    expect([size() < before / 10, pruning.freed_bytes > before * 0.9]).toEqual([true, true]);
    expect(writer.verify()).toMatchObject({ ok: true, rows: 100 + written });
    writer.close();
  });

  test('rebuilds a log of the first release so that it shrinks: unasked if little is left, or else on request', async () => {
    fillLarge(400, 100_000);
    asReleased();
    const before = size();
    const { head } = log.verify();
    expect((await log.trim(day(21))).unused_bytes).toBeGreaterThan(1_900_000);
    expect(size()).toBe(before);
    expect(await log.trim(day(21), { compact: true })).toMatchObject({ removed: 0, unused_bytes: 0 });
    expect(size()).toBeLessThan(before - 1_900_000);
    await log.trim(day(31));
    expect(size()).toBeLessThan(before - 2_800_000);
    log.close();
    asReleased();
    await log.trim(day(391));
    expect(size()).toBeLessThan(before / 20);
    expect(log.verify(head)).toEqual({ ok: true, rows: 10, head });
  });

  test('leaves no copy of a rebuilt log in the side file, once a reader that kept it there has gone', async () => {
    fillLarge(150, 100_000);
    asReleased();
    const sideFile = () => statSync(join(home, 'audit.db-wal')).size;
    const reader = new DatabaseSync(join(home, 'audit.db'));
    reader.exec('BEGIN; SELECT * FROM chain_ends');
    await log.trim(day(2));
    expect(sideFile()).toBeGreaterThan(14_000_000);
    reader.exec('COMMIT');
    reader.close();
    for (const n of [151, 152]) await log.write(record(n));
    expect(sideFile()).toBeLessThan(9_000_000);
    expect(log.verify()).toMatchObject({ ok: true, rows: 151 });
  });

  test('may run twice at once', async () => {
    fill(1500);
    const other = new AuditLog(home);
    const [one, two] = await Promise.all([log.trim(day(1401)), other.trim(day(1401))]);
    other.close();
    expect([one.removed + two.removed, log.verify().rows, log.verify().ok]).toEqual([1400, 100, true]);
  });

  test('says when a row with a later date keeps old ones, but not for calls that merely overlapped', async () => {
    const time = '2999-01-01T00:00:00.000Z';
    const justBefore = new Date(Date.parse(day(2)) - 5000).toISOString();
    for (const each of [
      record(1),
      record(2),
      record(3, { time: justBefore }),
      record(4, { time }),
      record(5),
      record(6),
    ])
      log.write(each);
    expect((await log.trim(day(2))).stopped_at).toBeUndefined();
    expect(await log.trim(day(6))).toMatchObject({ removed: 2, stopped_at: { seq: 4, id: 'id4', time, old_rows: 1 } });
  });
});

describe('while another process holds the write lock', () => {
  let other: InstanceType<typeof DatabaseSync>;
  beforeEach(() => {
    fill(1);
    other = new DatabaseSync(join(home, 'audit.db'));
    other.exec('BEGIN IMMEDIATE');
  });
  afterEach(() => {
    vi.useRealTimers();
    other.close();
  });

  test('rows wait without blocking, also in a log that is not open yet, and keep their order', async () => {
    log.close();
    const written = Array.from({ length: 250 }, (_, n) => log.write(record(n + 2)));
    const duplicate = expect(log.write(record(1))).rejects.toThrow('UNIQUE');
    await expect(log.check(0)).rejects.toThrow('locked');
    expect(log.list()).toHaveLength(1);
    other.exec('ROLLBACK');
    await Promise.all([...written, duplicate, log.write(record(252)), log.check()]);
    expect(ids(log.scan())).toEqual(Array.from({ length: 252 }, (_, n) => `id${n + 1}`));
    expect(log.verify().ok).toBe(true);
  });

  test('a row is given up after ten seconds, and is not written later', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const refused = expect(log.write(record(2))).rejects.toThrow('database is locked');
    vi.advanceTimersByTime(10_100);
    await refused;
    other.exec('ROLLBACK');
    await log.write(record(3));
    expect(ids(log.scan())).toEqual(['id1', 'id3']);
  });

  test('closing writes the rows that were waiting', () => {
    log.write(record(2));
    other.exec('ROLLBACK');
    log.close();
    expect(ids(log.scan())).toEqual(['id1', 'id2']);
  });
});

describe('several processes', () => {
  const writer = (name, count) => {
    const code = `
      import { writeSync } from 'node:fs';
      import { AuditLog } from ${JSON.stringify(new URL('../dist/index.js', import.meta.url))};
      const log = new AuditLog();
      for (let n = 0; n < ${count}; n++) {
        log.write({ ...${JSON.stringify(record(1))}, id: '${name}' + n });
        writeSync(1, '${name}' + n + ' ');
      }`;
    return spawn(process.execPath, ['--input-type=module', '-e', code], {
      env: { ...process.env, SQLMOAT_HOME: home },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
  };

  test('share a log that none of them has made yet', async () => {
    const exits = await Promise.all([...'abcd'].map((name) => once(writer(name, 200), 'exit')));
    expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0]);
    expect(log.verify()).toMatchObject({ ok: true, rows: 800 });
  });

  test('lose no acknowledged row to a kill, and can be verified while writing', async () => {
    const child = writer('k', 5000);
    const closed = once(child, 'close');
    let acknowledged = '';
    child.stdout.on('data', (chunk) => {
      acknowledged += chunk;
    });
    await once(child.stdout, 'data');
    expect(log.verify().ok).toBe(true);
    child.kill('SIGKILL');
    await closed;
    const stored = new Set(ids(log.scan()));
    expect(
      acknowledged
        .trim()
        .split(' ')
        .filter((id) => !stored.has(id)),
    ).toEqual([]);
    expect(log.verify().ok).toBe(true);
  });
});

describe('local state', () => {
  test.skipIf(process.platform === 'win32')('is for the owner alone', () => {
    fill(1);
    pseudonymKey(home);
    const mode = (path) => statSync(path).mode & 0o777;
    expect(mode(home)).toBe(0o700);
    expect(new Set(readdirSync(home).map((name) => mode(join(home, name))))).toEqual(new Set([0o600]));
  });

  test('keeps one key for each installation, and never replaces a damaged one', () => {
    expect(pseudonymKey(home)).toEqual(pseudonymKey(home));
    expect(pseudonymKey(home)).not.toEqual(pseudonymKey(join(folder, 'other')));
    writeFileSync(join(home, 'pseudonym.key'), '');
    expect(() => pseudonymKey(home)).toThrow('damaged');
  });

  test('is migrated whole or not at all, and a later version is refused', () => {
    const steps = ['CREATE TABLE a (x)', 'CREATE TABLE b (x)'];
    openSqliteFile('area', steps.slice(0, 1), home).close();
    expect(() => openSqliteFile('area', [...steps, 'not sql'], home)).toThrow('cannot be used');
    openSqliteFile('area', steps, home).close();
    expect(() => openSqliteFile('area', steps.slice(0, 1), home)).toThrow(/format 2.*Upgrade/);
  });

  test('that cannot be used says so, and works once it can', () => {
    writeFileSync(home, '');
    expect(() => log.probe()).toThrow('SQLMOAT_HOME');
    rmSync(home);
    expect(() => log.probe()).not.toThrow();
  });

  test("lives in SQLMOAT_HOME or the platform's data folder", () => {
    expect(stateHome({ SQLMOAT_HOME: home })).toBe(home);
    expect(stateHome({ XDG_DATA_HOME: folder }, 'linux')).toBe(join(folder, 'sqlmoat'));
    expect(stateHome({ LOCALAPPDATA: folder }, 'win32')).toBe(join(folder, 'sqlmoat'));
    expect(stateHome({}, 'darwin')).toContain('Application Support');
  });
});
