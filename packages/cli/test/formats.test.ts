import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadConfig } from '@sqlmoat/core';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { sandbox } from './support.js';

afterEach(() => vi.useRealTimers().unstubAllEnvs());

describe.each(['v1'])('the %s samples', (version) => {
  const folder = fileURLToPath(new URL(`samples/${version}`, import.meta.url));
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const copy = () => {
    const box = sandbox();
    cpSync(folder, box.dir, { recursive: true });
    // Git keeps no file modes.
    chmodSync(join(box.home, 'profiles.key'), 0o600);
    return box;
  };

  test('config reads the same, with the same policy hash and pseudonyms', async () => {
    const box = copy();
    expect((await loadConfig(box.configPath, { env: {} })).config).toMatchObject(expected.config);
    const answer = await (await box.moat()).query('SELECT * FROM customers WHERE id = 1', { principal: 'acme' });
    expect({ rows: answer.data.rows, receipt: answer.receipt }).toMatchObject(expected.answer);
  });

  test('audit log, which has been pruned, reads back, verifies and takes new rows', async () => {
    const box = copy();
    expect([...box.audit.scan()]).toMatchObject(expected.audit);
    await (await box.moat()).query('SELECT 1', { principal: 'acme' });
    expect(box.audit.verify(expected.head)).toMatchObject({ ok: true, rows: expected.audit.length + 1 });
  });

  test('audit log takes the columns of version 2, and shows them forged on an old row or emptied on a new one', async () => {
    const box = copy();
    const { audit } = box.state;
    const caller = { principal: 'acme', tokenId: 'a1', clientAddress: '192.0.2.7' };
    const { audit_id } = await (await box.moat()).agentSession(caller).query('SELECT 1');
    expect(await audit.show(audit_id)).toMatchObject({ token_id: 'a1', client_address: '192.0.2.7' });
    expect(await audit.verify(expected.head)).toMatchObject({ ok: true, rows: expected.audit.length + 1 });
    const { pruned, head } = await audit.span();
    for (const [change, seq] of [
      ['token_id = NULL, client_address = NULL', head],
      ["token_id = 'a1'", pruned + 1],
    ]) {
      box.database('home/audit.db', `UPDATE query_executions SET ${change} WHERE seq = ${seq}`);
      expect((await audit.verify()).problem).toContain(`Row ${seq} `);
    }
  });

  test('tokens keep their roles and expiry', async () => {
    const { tokens } = copy();
    expect(
      await Promise.all(Object.values<string>(expected.tokens).map((token) => tokens.verify(token))),
    ).toMatchObject([{ role: 'agent', principal: 'acme' }, { role: 'admin', name: 'operator' }, undefined]);
  });

  test('profiles decrypt with a key file and with a variable', async () => {
    vi.stubEnv('SQLMOAT_PROFILE_KEY', expected.profileKey);
    const { profiles } = copy().state;
    expect([await profiles.url('shop'), await profiles.url('by-variable')]).toEqual([expected.url, expected.url]);
  });

  test("owner's passphrase still verifies, and no other does", async () => {
    const { owner } = copy().state;
    await owner.verify(expected.passphrase);
    await expect(owner.verify('another passphrase')).rejects.toThrow('not the owner');
  });

  test('granted approval is used once', async () => {
    const { request, requested_at } = expected.approval;
    vi.setSystemTime(requested_at);
    const { approvals } = copy().state;
    expect([await approvals.require(request), await approvals.require(request)]).toMatchObject([
      { granted: true },
      { granted: false },
    ]);
  });
});
