/** The console's rules, over plain HTTP. */
import { existsSync, readFileSync } from 'node:fs';
import { pageOfCalls, TrafficCounter } from '@sqlmoat/admin';
import { yamlDiff } from '@sqlmoat/admin/staging';
import { OneTimeLink } from '@sqlmoat/console';
import { startService } from '@sqlmoat/service';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { OPERATIONS } from '../../console/src/api/index.js';
import { CONFIG, PASSPHRASE, send, shop, signedIn, startConsole } from './console-support.js';
import { sandbox, until } from './support.js';

const services = [];
afterAll(() => Promise.all(services.map((service) => service.close())));

async function serve(box, options = {}) {
  const service = await startService(await box.moat(), { port: 0, state: box.state, ...options });
  services.push(service);
  return service;
}

async function openConsole(box) {
  const link = new OneTimeLink();
  const service = await serve(box, { consoleOnly: { link } });
  return { ...service, ...signedIn(service.url, await send(service.url + link.path)) };
}

const edit = (table, column, set) => ({ source: 'shop', table, column, set });
const UNMASK = [edit('customers', 'email', { mask: null, unless_role: null })];

describe('sqlmoat console --demo', () => {
  const box = sandbox();
  let running: Awaited<ReturnType<typeof startConsole>>;
  let login: Awaited<ReturnType<typeof send>>;
  let owner: ReturnType<typeof signedIn>;
  beforeAll(async () => {
    running = await startConsole(box, ['--demo']);
    await send(running.link, {}, undefined, 'HEAD');
    login = await send(running.link);
    owner = signedIn(running.origin, login);
  });

  it('prints one link, which signs in once', async () => {
    expect(running.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/console\/login\?code=[\w-]{43}\n$/);
    expect(login.headers['set-cookie'][0]).toMatch(/; Path=\/console; HttpOnly; SameSite=Strict$/);
    for (const link of [running.link, `${running.origin}/console/login?code=x`, `${running.origin}/console/login`]) {
      const { status, headers } = await send(link);
      expect([status, headers['set-cookie']]).toEqual([401, undefined]);
    }
    const { rows } = await owner.ask('activity.list', { filter: { route: 'console' } });
    expect(rows.map(({ operation }) => operation)).toEqual([...Array(3).fill('authenticate'), 'console_login']);
  });

  it('needs both halves of a login for every operation', async () => {
    for (const name of Object.keys(OPERATIONS)) {
      for (const lacking of [{ cookie: '' }, { 'x-sqlmoat-proof': '' }, { 'x-sqlmoat-proof': 'other' }]) {
        expect((await owner.post(name, {}, lacking)).status, name).toBe(401);
      }
    }
  });

  it.each([
    { host: 'console.example' },
    { origin: 'http://console.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { origin: '' },
    { 'sec-fetch-site': 'same-site' },
  ])('turns away a request with %o', async (headers) => {
    expect((await owner.post('setup', {}, headers)).status).toBe(403);
  });

  it('sends a strict content policy, and serves only its own files', async () => {
    const { headers, text } = await send(`${running.origin}/console/policy?table=orders`);
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect(headers['content-security-policy']).not.toMatch(/unsafe|http|\*/);
    expect(headers).toMatchObject({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    const script = await send(running.origin + /src="(.+?)"/.exec(text)[1]);
    expect([script.status, script.headers['content-type']]).toEqual([200, expect.stringMatching(/javascript/)]);
    for (const path of ['console/assets/..%2f..%2fpackage.json', 'console/api/setup', 'mcp', 'v1/query', 'metrics']) {
      expect((await send(`${running.origin}/${path}`, owner.headers)).status, path).toBe(404);
    }
  });

  it('names what is wrong with a request', async () => {
    const run = { source: 'shop', as: 'principal:acme', sql: 'SELECT 1' };
    for (const [name, input, status, said] of [
      ['constructor', {}, 404, /no such operation/],
      ['setup', '{', 400, /The body/],
      ['activity.list', { filter: { since: 'soon' } }, 400, /A time must look like/],
      ['activity.call', { id: 'x' }, 400, /no such row/],
      ['policy.table', { source: 'shop', as: 'anyone', table: 'gone' }, 400, /no table gone/],
      ['policy.tables', { source: 'shop', as: 'role:x', search: '' }, 400, /not declared/],
      ['try.run', { ...run, attributes: [1] }, 400, /JSON object/],
      ['change.preview', { edits: [edit('orders', 'gone', { hidden: true })] }, 400, /no column gone/],
      ['change.preview', { edits: [edit('orders', 'status', { mask: 'blur' })] }, 400, /mask/],
      ['change.preview', { edits: [edit('orders', undefined, { filter: 'id = (' })] }, 400, /filter/],
      ['change.preview', { edits: [edit('orders', undefined, { description: '${HOME}' })] }, 400, /environment/],
      ['access.createToken', { name: 'x', principal: 'nobody' }, 400, /no principal named nobody/],
    ]) {
      expect(await owner.post(name, input), name).toMatchObject({ status, text: expect.stringMatching(said) });
    }
    expect((await owner.post('setup', '', { 'content-length': 2 ** 21 })).status).toBe(413);
  });

  it('comes with calls that fill the screens', async () => {
    const { total, outcomes, rules } = await owner.ask('overview.traffic', { range: '7d' });
    expect(total.ok + total.refused + total.failed).toBe(317);
    expect(outcomes.ok.filter(Boolean).length).toBeGreaterThan(3);
    expect(rules.map(({ rule }) => rule).sort()).toEqual([
      'column_scope',
      'read_only',
      'sensitive_column',
      'table_scope',
    ]);
    const { tables, columns } = await owner.ask('overview.refused', { range: '7d' });
    const named = (all) => Object.fromEntries(all.map(({ name, table }) => [name, table ?? null]));
    expect(named(tables)).toEqual({ payroll: 'payroll', invoices: null, users: null });
    expect(named(columns)).toEqual({
      'customers.email': 'customers',
      'customers.password_hash': 'customers',
      'customers.phone': 'customers',
      total: null,
    });
    expect(await owner.ask('activity.chain')).toMatchObject({ ok: true });
  });

  it('carries out the approval that it asks for', async () => {
    const [{ id }] = await owner.ask('access.approvals');
    await owner.ask('access.grant', { id });
    await until(async () => {
      const { columns } = await owner.ask('policy.table', { source: 'shop', as: 'role:support', table: 'customers' });
      expect(columns.find(({ name }) => name === 'phone').access).toBe('open');
    });
  });

  it("signs out, and leaves nothing in the owner's state", async () => {
    const { configFile } = await owner.ask('setup');
    await send(`${running.origin}/console/logout`, owner.headers, {});
    expect((await owner.post('setup')).status).toBe(401);
    running.child.kill('SIGINT');
    expect((await running.done).code).toBe(0);
    expect([existsSync(configFile), await box.state.tokens.list(), box.audit.list()]).toEqual([false, [], []]);
  });
});

describe('under serve', () => {
  const box = shop();
  let url: string;
  let owner: ReturnType<typeof signedIn>;
  const logIn = (passphrase, headers = {}) => send(`${url}/console/login`, { origin: url, ...headers }, { passphrase });
  const lastRow = (operation) => box.audit.list({ operation, limit: 1 })[0];
  beforeAll(async () => {
    box.write('sqlmoat.yaml', `${CONFIG}service: { failed_logins_per_minute: 3, allowed_hosts: [moat.example] }\n`);
    ({ url } = await serve(box));
  });

  it('is off until a passphrase is set', async () => {
    for (const answer of [await send(`${url}/console`), await logIn('')]) {
      expect(answer).toMatchObject({ status: 404, json: { error: 'console_off' } });
    }
    await box.state.owner.set(PASSPHRASE);
    expect((await send(`${url}/console`)).status).toBe(200);
    owner = signedIn(url, await logIn(PASSPHRASE));
    expect(await owner.ask('setup')).toMatchObject({ hasPassphrase: true });
  });

  it("takes no token, and no other console's login", async () => {
    for (const token of [box.token('acme'), box.token(null)]) {
      const cookie = owner.headers.cookie.replace(/=.*/, `=${token}`);
      const headers = { authorization: `Bearer ${token}`, cookie, 'x-sqlmoat-proof': token };
      expect((await owner.post('setup', {}, headers)).status).toBe(401);
    }
    const { headers } = await openConsole(box);
    const cookie = owner.headers.cookie.replace(/=.*/, headers.cookie.replace(/^[^=]*/, ''));
    expect((await owner.post('setup', {}, { ...headers, cookie, origin: url })).status).toBe(401);
    expect((await send(`${url}/v1/query`, owner.headers, { sql: 'SELECT 1' })).status).toBe(401);
  });

  it('works behind a proxy that rewrites Host, for its own pages only', async () => {
    const status = async (origin, site) => (await logIn(PASSPHRASE, { origin, 'sec-fetch-site': site })).status;
    expect(await status('https://moat.example', 'same-origin')).toBe(200);
    expect(await status('https://moat.example', 'cross-site')).toBe(403);
    expect(await status('https://other.example', 'same-origin')).toBe(403);
    expect(await status('http://127.0.0.1:1', 'same-origin')).toBe(403);
  });

  it('is signed in on every replica', async () => {
    const replica = await serve(box);
    const headers = { ...owner.headers, host: new URL(url).host };
    expect((await send(`${replica.url}/console/api/setup`, headers, {})).status).toBe(200);
  });

  it('asks for the passphrase only to widen access, and changes nothing without it', async () => {
    const before = readFileSync(box.configPath, 'utf8');
    const { version } = await owner.ask('change.preview', { edits: UNMASK });
    const request = { caller: 'token:1', operation: 'reload_config', payload: 'p', summary: 's' };
    const { approval_id: id } = await box.state.approvals.require(request);
    const tokens = await box.state.tokens.list();
    for (const [name, input] of [
      ['change.save', { edits: UNMASK, version }],
      ['access.grant', { id }],
      ['access.createToken', { name: 'bot', principal: 'acme' }],
      ['access.createToken', { name: 'bot', principal: null }],
    ]) {
      expect(await owner.post(name, input)).toMatchObject({ status: 403, json: { error: 'needs_passphrase' } });
    }
    expect((await owner.post('access.grant', { id, passphrase: 'a wrong guess' })).status).toBe(401);
    expect(readFileSync(box.configPath, 'utf8')).toBe(before);
    expect(await box.state.tokens.list()).toEqual(tokens);
    expect(await box.state.approvals.list()).toMatchObject([{ status: 'pending' }]);

    await owner.ask('access.deny', { id });
    expect(lastRow('approval_deny')).toMatchObject({ route: 'console', params: [id], client_address: '127.0.0.1' });
    const edits = [edit('notes', 'phone', { hidden: true })];
    await owner.ask('change.save', { edits, version: (await owner.ask('change.preview', { edits })).version });
    expect(lastRow('config_change').sql).toContain('notes.columns.phone.hidden: (not set) -> true');
  });

  it('signs everyone out when the passphrase changes', async () => {
    await box.state.owner.set('another passphrase', PASSPHRASE);
    expect((await owner.post('setup')).status).toBe(401);
    const https = await logIn('another passphrase', { origin: url.replace('http', 'https') });
    expect(https.headers['set-cookie'][0]).toContain('; Secure');
  });

  it('limits and audits wrong passphrases, without recording them', async () => {
    await until(async () => expect((await logIn('a wrong guess')).status).toBe(429));
    expect((await logIn('another passphrase')).status).toBe(429);
    expect(box.audit.list({ operation: 'authenticate', route: 'console' })[0]).toMatchObject({ kind: 'auth' });
    expect(JSON.stringify(box.audit.list({ limit: 1000 }))).not.toMatch(/wrong guess|another passphrase|horse/);
  });
});

describe('changing the config', () => {
  const box = shop();
  let owner: Awaited<ReturnType<typeof openConsole>>;
  const file = () => readFileSync(box.configPath, 'utf8');
  const reset = async (text = CONFIG) => {
    box.write('sqlmoat.yaml', text);
    await owner.reload();
  };
  const versioned = async (edits) => ({ edits, version: (await owner.ask('change.preview', { edits })).version });
  beforeAll(async () => {
    owner = await openConsole(box);
  });

  it('says how each table is confined, or why it is unavailable', async () => {
    const { tables } = await owner.ask('policy.tables', { source: 'shop', as: 'principal:acme', search: '' });
    expect(tables.map(({ name, access, why, masked, hidden }) => [name, access, why, masked, hidden])).toEqual([
      ['customers', 'confined', 'by its column tenant_id', 1, 1],
      ['notes', 'confined', 'by its key order_id → orders', 0, 0],
      ['orders', 'confined', 'by its column tenant_id', 0, 0],
      ['payroll', 'unavailable', 'the policy does not take it in', 0, 0],
    ]);
    const { columns } = await owner.ask('policy.table', { source: 'shop', as: 'anyone', table: 'payroll' });
    expect(columns.map(({ name }) => name)).toEqual(['id', 'salary']);
  });

  it('edits the entry that the file has, however it is spelt, and keeps a BOM and CRLF', async () => {
    const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    await reset(saved(CONFIG));
    await owner.ask('change.save', await versioned([edit('customers', 'email', { mask: 'redact' })]));
    expect(file()).toBe(saved(CONFIG.replace('mask: email', 'mask: redact')));
  });

  it('leaves no empty entry, which would lift a pattern', async () => {
    await reset(CONFIG.replace('    tables:', '    columns: { "*.email": { hidden: true } }\n    tables:'));
    await owner.ask('change.save', await versioned(UNMASK));
    const { columns } = await owner.ask('policy.table', { source: 'shop', as: 'anyone', table: 'customers' });
    expect(columns.find(({ name }) => name === 'email').access).toBe('hidden');
  });

  it('refuses to save over a change, live or not, or to save other edits than were reviewed', async () => {
    await reset();
    const reviewed = await versioned(UNMASK);
    const others = [edit('customers', 'secret', { hidden: false })];
    expect((await owner.post('change.save', { ...reviewed, edits: others })).status).toBe(409);
    for (const text of [`${CONFIG}# A note.\n`, `${CONFIG}broken: [\n`]) {
      await reset(text);
      expect(await owner.post('change.save', reviewed)).toMatchObject({ status: 409, json: { error: 'file_changed' } });
      expect(file()).toBe(text);
    }
    expect((await owner.post('change.preview', { edits: UNMASK })).text).toMatch(/not valid/);
  });

  it('warns of a table that would stay closed, and of rules that would stop the source', async () => {
    await reset();
    const approved = await versioned([edit('payroll', undefined, { review_state: 'approved' })]);
    expect((await owner.ask('change.effects', approved)).unavailable).toEqual([
      expect.stringMatching(/payroll is unav/),
    ]);
    const broken = await versioned([edit('orders', undefined, { filter: 'other.id = 1' })]);
    const { fault, unavailable } = await owner.ask('change.effects', broken);
    expect(fault ?? unavailable.join()).toMatch(/orders/);
  });

  it('grants no approval while there is no passphrase, like the command line', async () => {
    const request = { caller: 'token:1', operation: 'reload_config', payload: 'p', summary: 's' };
    const { approval_id: id } = await box.state.approvals.require(request);
    for (const input of [{ id }, { id, passphrase: '' }, { id, passphrase: PASSPHRASE }]) {
      const refusal = { status: 400, text: expect.stringMatching(/sqlmoat owner init/) };
      expect(await owner.post('access.grant', input)).toMatchObject(refusal);
    }
    expect(await box.state.approvals.require(request)).toMatchObject({ granted: false });
    expect(box.audit.list({ operation: 'approval_grant' })).toEqual([]);
  });

  it('changes nothing that it cannot audit', async () => {
    await reset();
    const reviewed = await versioned(UNMASK);
    const full = vi.spyOn(box.audit, 'write').mockRejectedValue(new Error('The disk is full.'));
    expect((await owner.post('change.save', reviewed)).status).toBe(503);
    expect((await owner.post('access.createToken', { name: 'bot', principal: 'acme' })).status).toBe(503);
    full.mockRestore();
    expect([file(), await box.state.tokens.list()]).toEqual([CONFIG, []]);
  });

  it('gives a cure with each finding', async () => {
    await reset(CONFIG.replace('notes: {}', 'notes: { columns: { gone: {} } }\n      payroll: {}'));
    const findings = await until(async () => {
      const { checkUp } = await owner.ask('overview.health', { source: 'shop' });
      expect(checkUp.isDone).toBe(true);
      return checkUp.findings.filter(({ level }) => level !== 'ok');
    });
    expect(findings).toMatchObject([
      {
        level: 'problem',
        message: expect.stringMatching(/payroll is unavailable/),
        cure: expect.stringMatching(/shared/),
      },
      { level: 'warning', message: expect.stringMatching(/"gone"/), cure: expect.stringMatching(/Correct the name/) },
    ]);
  });

  it('ranks refusals under the present policy, however often they were ranked before', async () => {
    await reset();
    const call = { source: 'shop', principal: 'acme', route: 'http', operation: 'query', duration_ms: 1 };
    const refusal = { ...call, outcome: 'refused', rule: 'column_scope', sql: 'SELECT secret FROM customers' };
    const ranked = async () => (await owner.ask('overview.refused', { range: '1h' })).columns;
    for (const calls of [1, 2]) {
      await box.state.audit.write({ ...refusal, id: `refusal ${calls}`, time: new Date().toISOString() });
      expect(await ranked()).toMatchObject([{ name: 'customers.secret', calls }]);
    }
    await reset(CONFIG.replace('hidden: true', 'hidden: false'));
    expect(await ranked()).toEqual([]);
  });

  it('shows no credential', async () => {
    vi.stubEnv('SHOP_KEY', 'key-from-the-environment');
    await reset(CONFIG.replace('notes: {}', `notes: { filter: "phone <> '\${SHOP_KEY}'" }`));
    const notes = { source: 'shop', table: 'notes' };
    const answers = JSON.stringify([
      await owner.ask('setup'),
      await owner.ask('change.rules', notes),
      await owner.ask('policy.table', { ...notes, as: 'anyone' }),
      await owner.ask('try.run', { source: 'shop', as: 'principal:acme', sql: 'SELECT id FROM notes' }),
      await owner.ask('change.preview', { edits: UNMASK }),
    ]);
    expect(answers.match(/\$\{SHOP_KEY\}/g)).toHaveLength(3);
    expect(answers).not.toMatch(/from-the-environment|shop\.db|old-credential/);
    const json = (tables) => JSON.stringify({ sources: { a: { url: 'postgres://u:pw@h/d', password: 'pw', tables } } });
    expect(yamlDiff(json({}), json({ t: { filter: 'x' } })).at(-1).text).toBe(
      '{"sources":{"a":{"url":…,"password":…,"tables":{"t":{"filter":"x"}}}}}',
    );
    const flow = (rule) => `sources:\n  a: { url: pw, tables: { "t #1": { ${rule} } } } # It was old-pw.\r\n`;
    expect(yamlDiff(flow(''), flow('filter: "a # 1"')).at(-1).text).toBe(
      '  a: { url: …, tables: { "t #1": { filter: "a # 1" } } } # …',
    );
  });
});

it('tries only the first filters of a large source until it is asked', async () => {
  const box = shop();
  const tables = Array.from({ length: 100 }, (_, at) => `CREATE TABLE t${at} (tenant_id integer);`);
  box.database('shop.db', tables.join(''));
  const source = { url: 'sqlite:shop.db', include: ['t*', 'orders'], tenancy: { column: 'tenant_id' } };
  box.write('sqlmoat.yaml', JSON.stringify({ version: 1, sources: { shop: source } }));
  const owner = await openConsole(box);
  const checked = async (again) => {
    await owner.ask('overview.health', { source: 'shop', again });
    return until(async () => {
      const { checkUp } = await owner.ask('overview.health', { source: 'shop' });
      expect(checkUp.isDone).toBe(true);
      const having = (wording) => checkUp.findings.filter(({ message }) => wording.test(message));
      return [having(/^The filter on \w+ runs/).length, having(/^Only the first/)];
    });
  };
  expect(await checked(false)).toMatchObject([
    100,
    [{ message: 'Only the first 100 of 101 filters were tried.', cure: expect.stringMatching(/Check again/) }],
  ]);
  expect(await checked(true)).toEqual([101, []]);
});

it('pages and counts a log that is longer than one statement reads', async () => {
  const { audit } = sandbox().state;
  const time = new Date().toISOString();
  const write = (from, length) =>
    Promise.all(
      Array.from({ length }, (_, at) => {
        const [seq, isRare] = [from + at, (from + at) % 4000 === 1];
        const ending = isRare ? { outcome: 'refused', rule: 'recon' } : { outcome: 'ok' };
        const call = { id: `${seq}`, time, source: 'shop', route: 'http', operation: 'query', sql: '' };
        return audit.write({ ...call, ...ending, duration_ms: seq % 10 === 0 ? 500 : 10 });
      }),
    );
  await write(1, 20_010);
  const page = async (filter) => {
    const { rows, ...rest } = await pageOfCalls(audit, { rule: 'recon', ...filter }, 2);
    return { seqs: rows.map(({ seq }) => seq), ...rest };
  };
  expect(await page({})).toEqual({ seqs: [20_001, 16_001], older: 16_001 });
  expect(await page({ before: 8001 })).toEqual({ seqs: [4001, 1], newer: 8000 });
  expect(await page({ after: 8000 })).toEqual({ seqs: [12_001, 8001], older: 8001, newer: 16_000 });
  expect(await page({ after: 16_000 })).toEqual(await page({}));

  const counter = new TrafficCounter(audit);
  const { total } = await counter.during('24h');
  expect(total).toMatchObject({ ok: 20_004, refused: 6, failed: 0 });
  expect([total.median / 10, total.p95 / 500].map((ratio) => Math.abs(ratio - 1) < 0.1)).toEqual([true, true]);
  await write(20_011, 5);
  expect((await counter.during('24h')).total.ok).toBe(20_009);
  expect((await counter.during('1h', 'other')).total.ok).toBe(0);
});
