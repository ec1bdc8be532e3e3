import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandbox, shopConfig } from './support.js';

const PASSPHRASE = 'a long passphrase';
const stateOf = (home: string) => readdirSync(home).map((name) => readFileSync(join(home, name), 'latin1'));

describe('token', () => {
  const box = sandbox(shopConfig());

  it('prints only the token, and keeps only its hash', async () => {
    const { stdout, stderr } = await box.run(['token', 'create', 'acme', '--expires', '2h']);
    expect([stdout, stderr]).toEqual([expect.stringMatching(/^\S+\n$/), '']);
    const token = stdout.trim();
    const { expires_at, created_at } = await box.tokens.verify(token);
    expect((Date.parse(expires_at) - Date.parse(created_at)) / 3_600_000).toBeCloseTo(2, 1);
    const listed = await box.json(['token', 'list']);
    expect(listed.value).toMatchObject([{ name: 'acme', principal: 'acme', role: 'agent', expired: false }]);
    expect([listed.stdout, ...stateOf(box.home)].join()).not.toContain(token.slice(-20));
  });

  it('is logged when it is made and when it is revoked', async () => {
    const [{ id }] = await box.tokens.list();
    expect((await box.run(['token', 'revoke', id])).code).toBe(0);
    expect([...box.audit.scan()]).toMatchObject([
      { route: 'cli', operation: 'token_create', params: [id, 'acme', 'agent', 'acme'] },
      { route: 'cli', operation: 'token_revoke', params: [id] },
    ]);
  });

  it('says when a name matches nothing', async () => {
    const results = await Promise.all([box.run(['token', 'create', 'acne']), box.run(['token', 'revoke', 'acne'])]);
    expect(results).toMatchObject([
      { code: 2, stdout: '' },
      { code: 2, stdout: '' },
    ]);
  });
});

describe("the owner's passphrase", () => {
  const box = sandbox(shopConfig());
  const withStdin = (args: string[], input: string) => box.run([...args, '--passphrase-stdin'], { input });

  it('once set, guards admin tokens, --no-safety and itself', async () => {
    expect((await withStdin(['owner', 'init'], `${PASSPHRASE}\r\n`)).code).toBe(0);
    const admin = ['token', 'create', 'operator', '--admin'];
    const unsafe = ['query', '--no-safety', '--format', 'csv'];
    const denied = await Promise.all([
      box.run(admin),
      withStdin(admin, 'a wrong one'),
      box.run([...unsafe, 'SELECT 1']),
      withStdin(['owner', 'init'], 'a new passphrase\n'),
    ]);
    for (const result of denied) {
      expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining("owner's passphrase") });
    }
    const [token, query] = await Promise.all([
      withStdin(admin, PASSPHRASE),
      withStdin(unsafe, `${PASSPHRASE}\nSELECT salary\nFROM payroll`),
    ]);
    expect((await box.tokens.verify(token.stdout.trim()))?.role).toBe('admin');
    expect(query.stdout).toBe('salary\n50000\n');
    expect(box.audit.list({ operation: 'query_no_safety' })).toMatchObject([{ outcome: 'ok' }, { outcome: 'failed' }]);
    expect(stateOf(box.home).join()).not.toContain(PASSPHRASE);
  });

  it('grants an approval after showing it, and no token does', async () => {
    const own = sandbox();
    const { owner, approvals } = own.state;
    await owner.set(PASSPHRASE);
    const request = {
      caller: 'token:1',
      operation: 'widen',
      payload: 'x',
      summary: 'Allow payroll\u001b[2K\nand more',
    };
    const { approval_id } = await approvals.require(request);
    const grant = (input: string) => own.run(['approvals', 'grant', approval_id, '--passphrase-stdin'], { input });

    expect((await grant(own.token(null))).code).toBe(2);
    expect((await own.json(['approvals', 'list'])).value).toMatchObject([{ id: approval_id, status: 'pending' }]);
    const { code, stderr } = await grant(PASSPHRASE);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/widen.*│ Allow payroll\\u001b\[2K\n {2}│ and more/s)]);
    expect((await approvals.require(request)).granted).toBe(true);
  });
});

describe('profile', () => {
  it('serves a source from any folder, and tells agents nothing when it cannot', async () => {
    const box = sandbox();
    const elsewhere = sandbox({ sources: { shop: { profile: 'main', include: ['*'] } } });
    rmSync(join(elsewhere.dir, 'shop.db'));
    expect((await box.run(['profile', 'add', 'main', '--url-stdin'], { input: 'sqlite:shop.db\n' })).code).toBe(0);
    const env = { SQLMOAT_HOME: box.home };
    const [listed, tested, answer] = await Promise.all([
      box.json(['profile', 'list']),
      box.json(['profile', 'test', 'main']),
      elsewhere.json(['query', 'SELECT count(*) FROM orders'], { env }),
    ]);
    expect(listed.value).toMatchObject([{ name: 'main', dialect: 'sqlite', readable: true }]);
    expect([tested.code, answer.value.data.rows]).toEqual([0, [[4]]]);
    expect([listed.stdout, ...stateOf(box.home)].join()).not.toContain('shop.db');

    expect((await box.run(['profile', 'remove', 'main'])).code).toBe(0);
    const mcp = await elsewhere.mcp([], env);
    expect((await mcp.call('list_sources')).sources).toEqual([{ name: 'shop', ready: false }]);
    expect((await mcp.call('execute_sql', { sql: 'SELECT 1' })).failure.message).not.toMatch(/main|profile/);
  });

  it('never repeats a URL that was given in the wrong place', async () => {
    const box = sandbox();
    const url = 'postgres://user:hunter2@localhost/db';
    const results = await Promise.all([
      box.run(['profile', 'add', url, '--url-stdin'], { input: url }),
      box.run(['profile', 'add', 'main', url]),
      box.run(['profile', 'add', 'main', '--url-stdin'], { input: 'user:hunter2@localhost' }),
    ]);
    for (const { code, stderr } of results) expect([code, stderr]).toEqual([2, expect.not.stringContaining('hunter2')]);
  });
});
