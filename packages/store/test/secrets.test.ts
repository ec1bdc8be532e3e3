import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { openState, type State } from '../src/index.js';
import { PASSPHRASE, REQUEST, stateSuite } from './state-suite.js';

// A fake server, so that tests never touch a developer's real keychain.
const keychain = vi.hoisted(() => ({ secret: null as string | null, locked: false }));
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: class {
    getPassword = async () => (keychain.locked ? Promise.reject(new Error('locked')) : keychain.secret);
    setPassword = async (secret: string) => {
      keychain.secret = secret;
    };
  },
}));

const URL_TEXT = 'postgres://reader:hunter2@db.example.com/shop';

let home: string;
let opened: State[];
const open = () => {
  opened.push(openState({ home }));
  return opened.at(-1);
};
const onDisk = () => readdirSync(home).map((name) => readFileSync(join(home, name), 'latin1'));

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'sqlmoat-store-'));
  opened = [];
  vi.stubEnv('SQLMOAT_PROFILE_KEY', '');
});
afterEach(async () => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  for (const state of opened) await state.close();
  rmSync(home, { recursive: true });
});

stateSuite({
  open,
  dump: () => onDisk().join(),
  revocationMs: 0,
  tamper(sql) {
    const file = new DatabaseSync(join(home, 'audit.db'));
    file.exec(sql);
    file.close();
  },
});

it('an approval goes to one of several processes that race', async () => {
  const { owner, approvals } = open();
  await owner.set(PASSPHRASE);
  await approvals.grant((await approvals.require(REQUEST)).approval_id, PASSPHRASE);
  const script = `
    import { openState } from '${new URL('../dist/index.js', import.meta.url)}';
    const { granted } = await openState({ home: process.argv[1] }).approvals.require(${JSON.stringify(REQUEST)});
    console.log(granted ? 'yes' : 'no');`;
  const retry = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, home]);
  const results = await Promise.all([retry(), retry(), retry()]);
  expect(results.map(({ stdout }) => stdout.trim()).sort()).toEqual(['no', 'no', 'yes']);
});

describe('local profiles', () => {
  it('are in owner-only files', async () => {
    await open().profiles.add('shop', URL_TEXT);
    for (const name of readdirSync(home)) expect(statSync(join(home, name)).mode & 0o077, name).toBe(0);
  });

  it.each([
    "(SELECT sealed FROM profiles WHERE name = 'other')",
    "substr(sealed, 1, 20) || iif(substr(sealed, 21, 1) = 'A', 'B', 'A') || substr(sealed, 22)",
    "''",
  ])('are not read once changed to %s', async (sealed) => {
    const profiles = open().profiles;
    await profiles.add('shop', URL_TEXT);
    await profiles.add('other', 'sqlite:other');
    const file = new DatabaseSync(join(home, 'profiles.db'));
    file.exec(`UPDATE profiles SET sealed = ${sealed} WHERE name = 'shop'`);
    file.close();
    await expect(profiles.url('shop')).rejects.toThrow('cannot be decrypted');
  });

  it('say when the key file is exposed or missing, and make no new one', async () => {
    const profiles = open().profiles;
    const path = join(home, 'profiles.key');
    await profiles.add('shop', URL_TEXT);
    chmodSync(path, 0o644);
    await expect(profiles.url('shop')).rejects.toThrow('chmod 600');
    rmSync(path);
    await expect(profiles.url('shop')).rejects.toThrow('missing');
    expect(existsSync(path)).toBe(false);
  });

  it('take their key from the environment', async () => {
    const profiles = open().profiles;
    vi.stubEnv('SQLMOAT_PROFILE_KEY', 'a'.repeat(32));
    await profiles.add('shop', URL_TEXT);
    expect([await profiles.url('shop'), existsSync(join(home, 'profiles.key'))]).toEqual([URL_TEXT, false]);
    vi.stubEnv('SQLMOAT_PROFILE_KEY', 'b'.repeat(32));
    await expect(profiles.url('shop')).rejects.toThrow('cannot be decrypted');
    vi.stubEnv('SQLMOAT_PROFILE_KEY', 'guessable');
    await expect(profiles.add('weak', URL_TEXT)).rejects.toThrow('at least 32');
  });

  it('take their key from the keychain, and never fall back from it', async () => {
    const profiles = open().profiles;
    await profiles.add('shop', URL_TEXT, { key: 'keychain' });
    await profiles.add('other', 'sqlite:other', { key: 'keychain' });
    expect(await profiles.url('shop')).toBe(URL_TEXT);
    expect(onDisk().join()).not.toContain(keychain.secret);
    keychain.locked = true;
    await expect(profiles.add('third', URL_TEXT, { key: 'keychain' })).rejects.toThrow('keychain');
    expect(await profiles.list()).toHaveLength(2);
  });
});
