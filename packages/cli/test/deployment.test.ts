import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createMoat, loadConfig } from '@sqlmoat/core';
import { RowBudget } from '@sqlmoat/core/calls';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Logins } from '../../service/src/logins.js';
import { clientKey, Network } from '../../service/src/network.js';
import { RateLimiter } from '../../service/src/rate-limit.js';
import { sandbox, shopConfig, until } from './support.js';

const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };
const SCRAPER = 'x'.repeat(32);
/** The service treats it as it does a network's address, yet no other machine can reach it. Only Linux has it. */
const ELSEWHERE = '127.0.0.2';
const linux = process.platform === 'linux';

const exposed = (service: object = {}) =>
  sandbox(shopConfig({ service: { allowed_hosts: [ELSEWHERE, 'moat.example'], stop_delay_seconds: 0, ...service } }));
const from = (address: string) => ({ 'x-forwarded-for': address });

describe('the address to listen on', () => {
  it.each([
    [ELSEWHERE, /service\.allowed_hosts/],
    ['', /IP address/],
    ['moat.example', /IP address/],
    ['127.0.0.1:80', /IP address/],
  ])('may not be %j', async (host, message) => {
    await expect(sandbox(shopConfig()).service({ host })).rejects.toThrow(message);
  });

  it.each([
    ['localhost', false],
    ['[::1]', false],
    ['0:0:0:0:0:0:0:1', false],
    ['0.0.0.0', true],
    ['::', true],
    ['10.1.2.3', true],
  ])('%s is open to other machines: %s', (host, isExposed) => {
    expect(new Network({ settings: { allowed_hosts: ['a'], trusted_proxies: [] } }, host).isExposed).toBe(isExposed);
  });
});

describe("a client's address", () => {
  it.each([
    [[], '10.0.0.1', '192.0.2.7', '10.0.0.1'],
    [[], '::ffff:10.0.0.1', '', '10.0.0.1'],
    [['10.0.0.0/8'], '198.51.100.1', '192.0.2.7', '198.51.100.1'],
    [['10.0.0.0/8'], '::ffff:10.0.0.1', '192.0.2.7', '192.0.2.7'],
    [['10.0.0.0/8'], '10.0.0.1', '203.0.113.9, 192.0.2.7, 10.0.0.2', '192.0.2.7'],
    [['10.0.0.0/8'], '10.0.0.1', '10.0.0.3,10.0.0.2', '10.0.0.3'],
    [['10.0.0.1'], '10.0.0.1', '192.0.2.7:5555', '192.0.2.7'],
    [['fd00::/8'], 'fd00::1', '[2001:DB8:0::1]:5555', '2001:db8::1'],
    [['10.0.0.1'], '10.0.0.1', 'fe80::1%words', 'fe80::1'],
    [['10.0.0.1'], '10.0.0.1', '192.0.2.7, unknown', '10.0.0.1'],
    [['10.0.0.1'], '10.0.0.1', '', '10.0.0.1'],
    [['10.0.0.1'], undefined, '192.0.2.7', undefined],
  ])('trusting %j, from %s, forwarded for %j, is %s', (trusted_proxies, peer, header, client) => {
    const network = new Network({ settings: { trusted_proxies } });
    const request = new Request('http://localhost/', { headers: from(header) });
    network.receive(request, peer);
    expect(network.addressOf(request)).toBe(client);
  });

  it.each(['0.0.0.0/0', '::/0', '10.0.0.0/33', '10.0.0/8', 'proxy', '*', '10.0.0.0/'])(
    'trusts no %s',
    async (range) => {
      await expect(loadConfig(shopConfig({ service: { trusted_proxies: [range] } }))).rejects.toThrow(
        /IP address or a range/,
      );
    },
  );

  it('counts with the rest of its IPv6 network', () => {
    const keys = ['2001:db8::1', '2001:db8:0:0:1:2:3:4', '2001:db8:0:1::1', '::1', '10.0.0.1'].map(clientKey);
    expect(keys).toEqual(['2001:db8:0:0', '2001:db8:0:0', '2001:db8:0:1', '0:0:0:0', '10.0.0.1']);
  });
});

describe.runIf(linux)('off loopback', () => {
  const box = exposed({ failed_logins_per_minute: 3 });
  const [acme, admin] = ['acme', null].map(box.token);
  let service: Awaited<ReturnType<typeof box.service>>;
  beforeAll(async () => {
    service = await box.service({ host: ELSEWHERE, metricsToken: `${SCRAPER}\n` });
  });

  it("answers probes and scrapers under the pod's address, and nothing else", async () => {
    const status = async (path: string, token?: string) =>
      (await service.http(path, { token, headers: { host: '10.1.2.3:8722' } })).status;
    expect([await status('/healthz'), await status('/readyz'), await status('/metrics', SCRAPER)]).toEqual([
      200, 200, 200,
    ]);
    expect([await status('/openapi.json'), await status('/mcp', acme)]).toEqual([403, 403]);
  });

  it.each(['/metrics', '/metrics/', '/%6detrics'])('keeps %s for admins and the scraper', async (path) => {
    const status = async (token?: string) =>
      (await service.http(path, { token, headers: { host: 'localhost' } })).status;
    expect(await Promise.all([undefined, acme, admin, SCRAPER].map(status))).toEqual([401, 403, 200, 200]);
  });

  it("opens nothing else to the scraper's token, which must be long", async () => {
    for (const path of ['/mcp', '/mcp/config', '/v1/query']) {
      expect((await service.http(path, { token: SCRAPER, body: PING, localAddress: '127.0.0.3' })).status).toBe(401);
    }
    await expect(box.service({ metricsToken: 'short' })).rejects.toThrow(/32 or more/);
  });

  it('limits failed logins, and still lets in a good client at the same address', async () => {
    const send = (token: string | undefined, at = 0, localAddress = '127.0.0.4') =>
      service.http('/mcp', { token, body: PING, localAddress, headers: from(`192.0.2.${at}`) });
    const answers = [];
    for (let at = 0; at < 5; at++) answers.push(await send(`wrong${at}`, at));
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 429, 429]);
    expect(Number(answers[4].headers['retry-after'])).toBeGreaterThan(0);

    expect((await send(box.token('globex'))).status).toBe(200);
    expect(await send(undefined)).toMatchObject({
      status: 401,
      headers: { 'www-authenticate': expect.stringMatching(/^Bearer/) },
    });
    expect((await send('wrong', 0, '127.0.0.5')).status).toBe(401);
  });
});

describe('failed logins', () => {
  it('are limited for each client of a trusted proxy, which also closes the metrics', async () => {
    const service = await exposed({ trusted_proxies: ['127.0.0.1'], failed_logins_per_minute: 1 }).service();
    const status = async (client: string) =>
      (await service.http('/mcp', { token: 'wrong', headers: from(client) })).status;
    expect([await status('192.0.2.1'), await status('192.0.2.9, 192.0.2.1'), await status('192.0.2.2')]).toEqual([
      401, 429, 401,
    ]);
    expect((await service.http('/metrics')).status).toBe(401);
  });

  it('have one look-up under way once over the limit, and a token that has worked does not wait', async () => {
    const network = { isExposed: true, addressOf: () => '192.0.2.1' };
    const moat = { agentSession: () => ({ record: async () => ({}) }) };
    const logins = new Logins(moat, { settings: { failed_logins_per_minute: 1 } }, network);
    const request = new Request('http://localhost/');
    await logins.check(request, 'good', async () => 'in');
    await logins.failed(request, { route: 'http', reason: 'Wrong.', isGuess: true });

    const lookUps: (() => void)[] = [];
    const slow = () => new Promise((_, reject) => lookUps.push(() => reject(new Error('Wrong.'))));
    const flood = Promise.allSettled(['a', 'b'].map((token) => logins.check(request, token, slow)));
    const newcomer = logins.check(request, 'new', async () => 'in');
    expect(await logins.check(request, 'good', async () => 'in')).toBe('in');
    for (const count of [1, 2]) {
      await until(() => expect(lookUps).toHaveLength(count));
      lookUps[count - 1]();
    }
    await flood;
    expect(await newcomer).toBe('in');
    await logins.close();
  });

  it('are remembered for only so many clients', () => {
    const limiter = new RateLimiter(2);
    for (const client of ['a', 'b', 'c']) limiter.take(client, 1, 1, 0);
    expect(['a', 'b', 'c'].map((client) => limiter.wait(client, 1, 1, 0))).toEqual([0, 60, 60]);
  });
});

describe('the audit log', () => {
  it('names the token and the client of queries, discovery and failed logins', async () => {
    const box = exposed({ trusted_proxies: ['127.0.0.1'] });
    const [token, stranger] = [box.token('acme'), box.token('nobody')];
    const service = await box.service();
    const send = (path: string, token?: string, body?: object) =>
      service.http(path, { token, body: body ?? PING, headers: from('203.0.113.9, 192.0.2.7') });
    const call = (name: string, args: object) =>
      send('/mcp', token, { ...PING, method: 'tools/call', params: { name, arguments: args } });
    await send('/v1/query', token, { sql: 'SELECT 1' });
    await call('search_objects', { pattern: 'orders' });
    await call('list_sources', {});
    await send('/mcp/config', token);
    await send('/mcp', stranger);
    await send('/v1/query', 'hunter2');
    await send('/mcp');

    const [{ id }, { id: strangersId }] = await box.state.tokens.list();
    const rows = box.audit.list().reverse();
    const failure = { operation: 'authenticate', outcome: 'failed', kind: 'auth' };
    expect(rows).toMatchObject([
      { operation: 'query', route: 'http', token_id: id },
      { operation: 'search_objects', route: 'mcp_http', principal: 'acme', token_id: id, params: ['orders'] },
      { operation: 'list_sources', row_count: 1, token_id: id },
      { ...failure, route: 'admin', principal: 'acme', token_id: id },
      { ...failure, principal: 'nobody', token_id: strangersId },
      { ...failure, route: 'http', principal: null, token_id: null },
      { ...failure, error_detail: 'No bearer token was sent.' },
    ]);
    expect(new Set(rows.map((row) => row.client_address))).toEqual(new Set(['192.0.2.7']));
    expect(JSON.stringify(rows)).not.toMatch(new RegExp(`hunter2|${token}`));
  });

  it('counts every event of a flood in a few rows', async () => {
    const box = exposed({ trusted_proxies: ['127.0.0.1'] });
    const service = await box.service();
    const knock = (at: number) => service.http('/mcp', { token: 'wrong', headers: from(`192.0.2.${at}`) });
    await Promise.all(Array.from({ length: 30 }, () => knock(1)));
    for (let at = 2; at <= 40; at++) await knock(at);
    await service.close();
    expect(box.audit.list({ operation: 'authenticate' })).toHaveLength(10 + 15 + 10);
    expect(box.audit.list({ operation: 'authenticate_summary' }).reverse()).toMatchObject([
      { client_address: '192.0.2.1', repeats: 20 },
      { client_address: null, route: 'several', repeats: 14 },
    ]);

    const moat = await box.moat();
    await Promise.all(Array.from({ length: 250 }, () => moat.search({ principal: 'acme' })));
    await moat.search({ principal: 'globex' });
    await moat.close();
    expect(box.audit.list({ operation: 'search_objects', limit: 500 })).toHaveLength(101);
    expect(box.audit.list({ operation: 'discovery_summary' })).toMatchObject([{ principal: 'acme', repeats: 150 }]);
  });

  it('must be written for a search to be answered, however many are made', async () => {
    const audit = { write: () => Promise.reject(new Error('Full.')) };
    const moat = await createMoat({ config: shopConfig(), audit });
    onTestFinished(() => moat.close());
    for (let calls = 0; calls < 110; calls++) {
      expect((await moat.search({ principal: 'acme' })).refusal.rule).toBe('audit_unavailable');
    }
  });

  it('gets a count each minute, keeps one that it could not write, and gives rows back', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const counts: number[] = [];
    const budget = new RowBudget(
      { burst: 2, perMinute: 1, maxKeys: 1 },
      async (_, { repeats }) => counts.push(repeats) > 1,
    );
    const take = (events: number) => Array.from({ length: events }, () => budget.take('a', 'a'));
    expect(take(5)).toEqual([true, true, false, false, false]);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(take(2)).toEqual([true, false]);
    await vi.advanceTimersByTimeAsync(180_000);
    expect([counts, vi.getTimerCount()]).toEqual([[3, 4], 0]);
  });
});

it('greets a client of the 2026 revision with the instructions', async () => {
  const box = sandbox(shopConfig());
  const client = new Client({ name: 't', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const requestInit = { headers: { authorization: `Bearer ${box.token('acme')}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${(await box.service()).url}/mcp`), { requestInit }));
  expect(client.getInstructions()).toContain('shop (sqlite)');
  await client.close();
});

it.runIf(linux)('goes on serving after SIGTERM while it reports not ready, and logs JSON Lines', async () => {
  const box = exposed({ stop_delay_seconds: 3 });
  const token = box.token('acme');
  const served = await box.serve(['--host', ELSEWHERE], { env: { SQLMOAT_METRICS_TOKEN: SCRAPER } });
  expect(served.url).toMatch(/^http:\/\/127\.0\.0\.2:\d+$/);
  expect((await served.http('/metrics', { token: SCRAPER })).status).toBe(200);
  await served.query(token, 'SELECT 1');
  box.write('sqlmoat.yaml', 'sources: [\n');
  await until(() => expect(served.output.stderr).toContain('config_rejected'));

  served.child.kill('SIGTERM');
  await until(async () => expect((await served.http('/readyz')).json.error).toBe('stopping'));
  const [health, answer] = await Promise.all([
    served.http('/healthz', { headers: { connection: 'keep-alive' } }),
    served.query(token, 'SELECT 1'),
  ]);
  expect([health.status, health.headers.connection, answer.json.data.rows]).toEqual([200, 'close', [[1]]]);

  const { code, stderr } = await served.done;
  const lines = stderr.trimEnd().split('\n');
  const line = (level: string, event: string) => ({
    time: expect.stringMatching(/Z$/),
    level,
    event,
    message: expect.any(String),
  });
  expect(lines.map((it) => JSON.parse(it))).toEqual([
    line('info', 'listening'),
    line('error', 'config_rejected'),
    line('info', 'stopping'),
  ]);
  expect(code).toBe(0);
});
