import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { openState, type State } from '../src/index.js';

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
const PASSPHRASE = 'caf\u00e9 au lait';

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

describe('tokens', () => {
  it('expire', async () => {
    const tokens = open().tokens;
    const { token } = await tokens.create({ name: 'a', principal: 'a', expiresAt: new Date(Date.now() + 60_000) });
    expect(await tokens.verify(token)).toMatchObject({ principal: 'a', role: 'agent' });
    vi.setSystemTime(Date.now() + 60_000);
    expect(await tokens.verify(token)).toBeUndefined();
  });

  it('are revoked by id or all at once by name, for every process', async () => {
    const [tokens, server] = [open().tokens, open().tokens];
    const made = await Promise.all(['a', 'a', 'a', 'b'].map((name) => tokens.create({ name, principal: name })));
    const alive = () => Promise.all(made.map(async ({ token }) => (await server.verify(token)) !== undefined));
    await tokens.revoke(made[0].id);
    expect(await alive()).toEqual([false, true, true, true]);
    expect(await tokens.revoke('a')).toHaveLength(2);
    expect(await alive()).toEqual([false, false, false, true]);
  });
});

describe('the passphrase', () => {
  it('is changed only with the current one, however its accents were typed', async () => {
    const owner = open().owner;
    await expect(owner.verify('')).rejects.toThrow('owner init');
    await expect(owner.set('short')).rejects.toThrow('at least 8');
    await owner.set(PASSPHRASE);
    await expect(owner.set('another passphrase')).rejects.toThrow('not the owner');
    await owner.set('another passphrase', PASSPHRASE.normalize('NFD'));
    await expect(owner.verify(PASSPHRASE)).rejects.toThrow('not the owner');
    expect(onDisk().join()).not.toContain('another');
  });

  it('is set by only one of two that race', async () => {
    const results = await Promise.allSettled([open().owner.set('the first one'), open().owner.set('the second one')]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });
});

describe('approvals', () => {
  const request = { caller: 'token:1', operation: 'apply', payload: 'plan \ud800', summary: 'Apply the plan' };
  async function granted() {
    await open().owner.set(PASSPHRASE);
    const approvals = open().approvals;
    const { approval_id } = await approvals.require(request);
    expect(await approvals.require(request)).toMatchObject({ granted: false, approval_id });
    await approvals.grant(approval_id, PASSPHRASE);
    return { approvals, approval_id };
  }

  it('are bound to the caller, operation and payload, and used once', async () => {
    const { approvals, approval_id } = await granted();
    for (const change of [{ caller: 'token:2' }, { operation: 'drop' }, { payload: 'plan \ud801' }]) {
      expect((await approvals.require({ ...request, ...change })).granted).toBe(false);
    }
    expect(await approvals.require(request)).toMatchObject({ granted: true, approval_id });
    expect(await approvals.require(request)).toMatchObject({
      granted: false,
      approval_id: expect.not.stringMatching(approval_id),
    });
  });

  it('last five minutes', async () => {
    const { approvals, approval_id } = await granted();
    const { requested_at } = await approvals.get(approval_id);
    vi.setSystemTime(Date.parse(requested_at) + 299_999);
    expect(await approvals.list()).toHaveLength(1);
    vi.setSystemTime(Date.parse(requested_at) + 300_000);
    await expect(approvals.grant(approval_id, PASSPHRASE)).rejects.toThrow('no such approval');
    expect((await approvals.require(request)).granted).toBe(false);
  });

  it('go to one of several processes that race', async () => {
    await granted();
    const script = `
      import { openState } from '${new URL('../dist/index.js', import.meta.url)}';
      console.log((await openState({ home: process.argv[1] }).approvals.require(${JSON.stringify(request)})).granted ? 'yes' : 'no');`;
    const retry = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, home]);
    const results = await Promise.all([retry(), retry(), retry()]);
    expect(results.map(({ stdout }) => stdout.trim()).sort()).toEqual(['no', 'no', 'yes']);
  });

  it('cannot be granted while there is no passphrase', async () => {
    const approvals = open().approvals;
    await expect(approvals.grant((await approvals.require(request)).approval_id, '')).rejects.toThrow('owner init');
  });

  it("cannot be piled up by one caller against another's", async () => {
    const approvals = open().approvals;
    for (let at = 0; at < 100; at++) await approvals.require({ ...request, payload: `${at}` });
    await expect(approvals.require(request)).rejects.toThrow('Too many');
    expect((await approvals.require({ ...request, caller: 'token:2' })).granted).toBe(false);
  });
});

describe('profiles', () => {
  it('are encrypted, in owner-only files, and replaced only on request', async () => {
    const profiles = open().profiles;
    await profiles.add('shop', URL_TEXT);
    await expect(profiles.add('shop', 'sqlite:other')).rejects.toThrow('already');
    expect(await open().profiles.url('shop')).toBe(URL_TEXT);
    expect(onDisk().join()).not.toMatch(/hunter2|example|reader/);
    for (const name of readdirSync(home)) expect(statSync(join(home, name)).mode & 0o077, name).toBe(0);
    await profiles.add('shop', 'sqlite:other', { replace: true });
    expect(await profiles.url('shop')).toBe('sqlite:other');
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
