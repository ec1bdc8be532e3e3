import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pull } from '@sqlmoat/context';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mssql } from '@sqlmoat/driver-mssql';
import { mysql } from '@sqlmoat/driver-mysql';
import { oracle } from '@sqlmoat/driver-oracle';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { Folders } from '@sqlmoat/store';
import { expect, onTestFinished, vi } from 'vitest';
import { sandbox } from '../../../packages/cli/test/support.js';

export const PASSPHRASE = 'correct horse battery';
export const CHINOOK = join(
  process.env.SQLMOAT_CORPUS ?? fileURLToPath(new URL('../../../../shared/data', import.meta.url)),
  'chinook',
);
export const NO_CHINOOK = 'The Chinook data is absent. Set SQLMOAT_CORPUS to the folder that holds it.';
export const hasChinook = existsSync(CHINOOK);

/** Every file below a folder, by its relative path. */
export function filesIn(dir: string): Record<string, string> {
  const found = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = found.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(dir, path), readFileSync(path, 'utf8')]));
}

export const headerOf = (text: string) => JSON.parse(text.slice(0, text.indexOf('\n')).replace('-- sqlmoat: ', ''));

/** A sandbox with the source `db`, a registered folder, and the library open on them for one test. */
export async function project(
  source: object,
  { sql = '', drivers = [sqlite, duckdb, postgres, mysql, mssql, oracle] } = {},
) {
  const configOf = (changes: object) => ({
    sources: { db: { url: 'sqlite:app.db', include: ['*'], ...source, ...changes } },
    principals: { acme: { attributes: { tenant_id: 1 } } },
  });
  const box = sandbox(configOf({}));
  if (sql) box.database('app.db', sql);
  mkdirSync(join(box.dir, 'pack'));
  const dir = realpathSync(join(box.dir, 'pack'));
  const folders = new Folders(box.home);
  const folder = folders.add(dir, `${dir}-classified`).id;
  folders.close();
  const moat = await box.moat(drivers);
  onTestFinished(() => moat.close());
  const call = {
    session: moat.ownerSession({ principal: 'acme', credential: 'test' }),
    open: moat.contextSource,
    home: box.home,
  };
  const read = (path: string) => readFileSync(join(dir, path), 'utf8');
  return {
    box,
    moat,
    dir,
    folder,
    call,
    read,
    files: () => filesIn(dir),
    json: (path: string) => JSON.parse(read(path)),
    write: (path: string, content: string | Uint8Array) => box.write(join('pack', path), content),
    edit(path: string, change: (text: string) => string) {
      const [before, after] = [read(path), change(read(path))];
      expect(after).not.toBe(before);
      writeFileSync(join(dir, path), after);
    },
    reconfigure: (changes: object) => moat.reload(box.configure(configOf(changes))),
    /** A pull that must succeed. */
    async pull(options = {}) {
      const answer = await pull(call, { folder, ...options });
      expect(answer).toMatchObject({ status: 'ok' });
      return answer;
    },
    /** Grants the approval that an answer asks for, and gives what the owner was shown. */
    async grant(answer) {
      expect(answer).toMatchObject({ status: 'approval_required' });
      // Checking a passphrase is slow by design, so only the tests of the CLI do it.
      vi.spyOn(box.state.owner, 'verify').mockResolvedValueOnce();
      const granted = await box.state.approvals.grant(answer.approval_id, PASSPHRASE);
      return granted.summary;
    },
  };
}

/** What an answer that stopped for this reason looks like. */
export const stopped = (error: string, message: string | RegExp = '') => ({
  status: 'failed',
  error,
  failure: {
    kind: 'config',
    message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  },
});
