import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { trace } from '@opentelemetry/api';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { DatabaseSync } from '@photostructure/sqlite';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { ENDLESS, sandbox, shopConfig, until } from './support.js';

const TOTAL = 'SELECT sum(total) FROM orders';
const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };

const box = sandbox(shopConfig({ service: { allowed_hosts: ['moat.example.com'] } }));
const [acme, globex, admin] = ['acme', 'globex', null].map(box.token);
let service: Awaited<ReturnType<typeof box.service>>;
beforeAll(async () => {
  service = await box.service();
});

it.each([
  ['*/*', 200],
  ['application/json', 200],
  ['text/html', 406],
])('answers an MCP client that accepts %s with %i', async (accept, status) => {
  expect((await service.http('/mcp', { token: acme, body: PING, headers: { accept } })).status).toBe(status);
});

describe('tokens', () => {
  it('maps each to its principal', async () => {
    const [first, second] = await Promise.all([service.query(acme, TOTAL), service.query(globex, TOTAL)]);
    expect([first.json.data.rows, second.json.data.rows]).toEqual([[[60]], [[400]]]);
    expect(box.audit.show(second.json.audit_id)).toMatchObject({ principal: 'globex', route: 'http' });
  });

  it.each(['/mcp', '/mcp/config', '/v1/query'])('are needed on %s', async (path) => {
    const expired = (await box.tokens.create({ name: 'old', principal: 'acme', expiresAt: new Date() })).token;
    for (const token of [undefined, `${acme}0`, expired, 'a.b.c']) {
      const { status, headers } = await service.http(path, { token, body: PING });
      expect([status, headers['www-authenticate']]).toEqual([401, expect.stringMatching(/^Bearer /)]);
    }
  });

  it('work only on the endpoints of their kind', async () => {
    const status = async (token: string, path: string) => (await service.http(path, { token, body: PING })).status;
    expect([await status(admin, '/mcp'), await status(admin, '/v1/query')]).toEqual([403, 403]);
    expect([await status(acme, '/mcp/config'), await status(admin, '/mcp/config')]).toEqual([403, 200]);
  });

  it.each(['nobody', 'constructor'])('do not work for %s, who is no principal', async (name) => {
    expect((await service.query(box.token(name), 'SELECT 1')).status).toBe(403);
  });

  it('stop working once revoked, even in a request that is still arriving', async () => {
    const { token, id } = await box.tokens.create({ name: 'brief', principal: 'acme' });
    const slow = request(`${service.url}/v1/query`, { method: 'POST', headers: { authorization: `Bearer ${token}` } });
    slow.write('{"sql":');
    expect((await service.query(token, 'SELECT 1')).status).toBe(200);
    expect((await box.run(['token', 'revoke', id])).code).toBe(0);
    expect((await service.query(token, 'SELECT 1')).status).toBe(401);
    await new Promise((resolve) => setTimeout(resolve, 300));
    const [response] = await once(slow.end('"SELECT 1"}'), 'response');
    expect(response.resume().statusCode).toBe(401);
  });

  it('see only the sources and saved queries of their principal', async () => {
    const source = { url: 'sqlite:shop.db', include: ['*'] };
    const own = sandbox({
      sources: { open: source, closed: source },
      principals: { acme: { sources: ['open'] } },
      queries: { mine: { source: 'open', sql: 'SELECT 1' }, theirs: { source: 'closed', sql: 'SELECT 2' } },
    });
    const mcp = await (await own.service()).mcp(own.token('acme'));
    expect((await mcp.tools()).slice(5).map(({ name }) => name)).toEqual(['mine']);
    expect(mcp.client.getInstructions()).toContain('dialect: open (sqlite).');
    expect(mcp.client.getInstructions()).not.toContain('closed');
    expect((await mcp.call('list_sources')).sources).toMatchObject([{ name: 'open' }]);
    expect((await mcp.call('execute_sql', { sql: 'SELECT 1', source: 'closed' })).failure.kind).toBe('config');
    await expect(mcp.call('theirs')).rejects.toMatchObject({ code: -32602 });
  });
});

describe('requests', () => {
  it.each([
    [{ host: 'localhost:1' }, 200],
    [{ host: 'Moat.Example.com', origin: 'https://moat.example.com' }, 200],
    [{ origin: 'http://127.0.0.1:6274' }, 200],
    [{ host: 'evil.example' }, 403],
    [{ host: 'localhost.evil.example' }, 403],
    [{ host: 'evil.example', 'x-forwarded-host': 'localhost' }, 403],
    [{ origin: 'https://evil.example' }, 403],
    [{ origin: 'http://localhost@evil.example' }, 403],
    [{ origin: 'null' }, 403],
  ])('with %j get %i', async (headers, status) => {
    expect((await service.http('/mcp', { token: acme, body: PING, headers })).status).toBe(status);
    expect((await service.http('/metrics', { headers })).status).toBe(status);
  });

  it.each(['/healthz', '/readyz', '/readyz/'])(
    "for %s may name the machine's own address, but no other origin",
    async (path) => {
      const { status, json } = await service.http(path, { headers: { host: '10.1.2.3:8722' } });
      expect([status, json]).toEqual([200, { status: 'ok' }]);
      expect((await service.http(path, { headers: { origin: 'https://evil.example' } })).status).toBe(403);
    },
  );

  it('wait while another process has the audit log locked, and the service is alive but not ready', async () => {
    const own = sandbox(shopConfig());
    const token = own.token('acme');
    const served = await own.serve();
    const other = new DatabaseSync(join(own.home, 'audit.db'));
    other.exec('BEGIN IMMEDIATE');
    const answers = Promise.all([1, 2, 3].map((n) => served.query(token, `DELETE FROM t${n}`)));
    await served.inFlight(3);
    expect((await served.http('/healthz')).status).toBe(200);
    expect(await served.http('/readyz')).toMatchObject({ status: 503, json: { error: 'audit_unavailable' } });
    await served.inFlight(3);
    other.exec('ROLLBACK');
    other.close();
    expect((await answers).map(({ json }) => json.refusal.rule)).toEqual(Array(3).fill('read_only'));
    expect((await served.http('/readyz')).status).toBe(200);
    expect(own.audit.verify()).toMatchObject({ ok: true, rows: 3 });
  });

  it.each([{}, { 'transfer-encoding': 'chunked' }])('are bounded in size, with %j', async (headers) => {
    const body = { sql: `SELECT '${'x'.repeat(1_100_000)}'` };
    for (const path of ['/v1/query', '/mcp']) {
      expect((await service.http(path, { token: acme, body, headers })).status).toBe(413);
    }
  });

  it('get their 413 even from a client that sends it all before it reads', async () => {
    const body = 'x'.repeat(20_000_000);
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1').pause();
    const head = `Host: localhost\r\nAuthorization: Bearer ${acme}\r\nConnection: close\r\nContent-Length: ${body.length}`;
    await promisify(socket.write.bind(socket))(`POST /v1/query HTTP/1.1\r\n${head}\r\n\r\n${body}`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413/);
  });

  it('are limited for each principal, across its tokens and inside batches', async () => {
    const own = sandbox(shopConfig({ service: { requests_per_minute: 3 } }));
    const limited = await own.service();
    const ping = (principal: string, body: object = PING) =>
      limited.http('/mcp', { token: own.token(principal), body });
    const batch = (size: number) => Array.from({ length: size }, (_, id) => ({ ...PING, id }));
    expect([(await ping('acme', batch(2))).status, (await ping('acme')).status]).toEqual([200, 200]);
    const over = await ping('acme');
    expect(over.status).toBe(429);
    expect(Number(over.headers['retry-after'])).toBeGreaterThan(0);
    expect([(await ping('globex')).status, (await ping('globex', batch(9))).status]).toEqual([200, 429]);
  });

  it.each(['{', '[]', '{"query":"SELECT 1"}'])('get 400, an envelope and an audit row for %s', async (body) => {
    const { status, json } = await service.http('/v1/query', { token: acme, body });
    expect([status, json.failure.kind]).toEqual([400, 'config']);
    expect(box.audit.show(json.audit_id)).toMatchObject({ principal: 'acme', route: 'http', outcome: 'failed' });
  });

  it("get a failure's hint", async () => {
    const body = JSON.stringify({ sql: 'SELECT id FROM orders WHERE sum(total) > 1' });
    expect((await service.http('/v1/query', { token: acme, body })).json.failure.hint).toContain('sum(total)');
  });

  it('open no MCP session', async () => {
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } };
    const { headers, json } = await service.http('/mcp', {
      token: acme,
      body: { ...PING, method: 'initialize', params },
    });
    expect([json.result.serverInfo.name, headers['mcp-session-id']]).toEqual(['sqlmoat', undefined]);
    expect((await service.http('/mcp', { token: acme })).status).toBe(405);
    expect((await service.http('/mcp', { token: acme, body: '{' })).json.error.code).toBe(-32700);
  });

  it('may use the 2026 revision of MCP', async () => {
    const client = new Client({ name: 't', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    const requestInit = { headers: { authorization: `Bearer ${globex}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${service.url}/mcp`), { requestInit }));
    const result = await client.callTool({ name: 'execute_sql', arguments: { sql: TOTAL } });
    await client.close();
    expect(JSON.parse(result.content[0].text).data.rows).toEqual([[400]]);
  });
});

describe('cancelling', () => {
  const call = { ...PING, id: 7, method: 'tools/call', params: { name: 'execute_sql', arguments: { sql: ENDLESS } } };
  const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 7 } };

  it("stops a caller's own call, and never another's", async () => {
    const running = service.http('/mcp', { token: acme, body: call });
    await service.inFlight(1);
    expect((await service.http('/mcp', { token: globex, body: cancel })).status).toBe(202);
    await service.query(globex, 'SELECT 1');
    await service.inFlight(1);
    await service.http('/mcp', { token: acme, body: cancel });
    expect(JSON.parse((await running).json.result.content[0].text).refusal.detail).toMatch(/cancel/i);
  });

  it.each([
    ['/mcp', call],
    ['/v1/query', { sql: ENDLESS }],
  ])('follows a disconnect on %s', async (path, body) => {
    const leave = new AbortController();
    const running = service.http(path, { token: acme, body, signal: leave.signal });
    await service.inFlight(1);
    leave.abort();
    await expect(running).rejects.toThrow();
    await service.inFlight(0);
    expect(box.audit.list()[0]).toMatchObject({ sql: ENDLESS, outcome: 'refused' });
    expect(box.audit.list()[0].duration_ms).toBeLessThan(30_000);
  });
});

describe('for the operator', () => {
  it('has metrics that name no caller, source or path that someone tried', async () => {
    await service.query(acme, 'SELECT * FROM payroll');
    await service.http('/hunter2');
    const { text } = await service.http('/metrics');
    expect(text).toContain('sqlmoat_calls_total{route="http",outcome="refused",cause="table_scope"} 1');
    expect(text).toContain('sqlmoat_http_requests_total{path="other",status="404"} 1');
    expect(text).not.toMatch(/acme|shop|payroll|hunter2/);
  });

  it('makes a span for each call, without its SQL', async () => {
    const exporter = new InMemorySpanExporter();
    trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
    const { json } = await service.query(acme, TOTAL);
    trace.disable();
    expect(exporter.getFinishedSpans().map(({ attributes }) => attributes)).toEqual([
      {
        'sqlmoat.route': 'http',
        'sqlmoat.tool': 'execute_sql',
        'sqlmoat.principal': 'acme',
        'sqlmoat.outcome': 'ok',
        'sqlmoat.audit_id': json.audit_id,
      },
    ]);
  });

  it('answers as its OpenAPI document says', async () => {
    const ajv = new Ajv2020({ strict: false }).addSchema((await service.http('/openapi.json')).json, 'api');
    const fits = (name: string, value: unknown) => ajv.validate(`api#/components/schemas/${name}`, value);
    for (const sql of ['SELECT * FROM customers', 'DROP TABLE orders', "SELECT json('{')"]) {
      expect(fits('Envelope', (await service.query(acme, sql)).json), sql).toBe(true);
    }
    expect(fits('Error', (await service.query('wrong', TOTAL)).json)).toBe(true);
    expect(fits('Query', { sql: 'SELECT ?, ?', params: [1, null] })).toBe(true);
    expect([fits('Query', {}), fits('Envelope', { status: 'ok' })]).toEqual([false, false]);
  });
});

describe('a config change', () => {
  it('goes live by itself, and a bad one keeps the old policy and says why', async () => {
    const own = sandbox(shopConfig());
    const live = await own.service();
    const token = own.token('acme');
    const total = async () => (await live.query(token, TOTAL)).json.data?.rows;
    const health = async () => (await live.http('/healthz')).json;
    expect(await total()).toEqual([[60]]);

    const moved = shopConfig({ principals: { acme: { attributes: { tenant_id: 2 } } } });
    own.configure({ ...moved, servise: {} });
    await until(() => expect(live.log.join()).toMatch(/Kept the old config.*servise.*"service"/s));
    expect([await total(), await health()]).toEqual([[[60]], { status: 'ok', config: 'rejected' }]);

    own.configure(moved);
    await until(async () => expect(await total()).toEqual([[400]]));
    expect(await health()).toEqual({ status: 'ok', config: 'current' });

    own.configure({ ...moved, principals: undefined });
    await live.reload();
    expect((await live.query(token, 'SELECT 1')).status).toBe(403);
  });
});

describe('sqlmoat serve', () => {
  it('listens on 127.0.0.1, and drains on SIGTERM', async () => {
    const own = sandbox(shopConfig({ defaults: { timeout_seconds: 3 } }));
    const served = await own.serve();
    expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const busy = await own.json(['serve', '--port', new URL(served.url).port]);
    expect([busy.code, busy.value.failure.message]).toEqual([2, expect.stringContaining('already in use')]);

    const running = served.query(own.token('acme'), ENDLESS);
    await served.inFlight(1);
    served.child.kill('SIGTERM');
    await until(() => expect(served.http('/healthz')).rejects.toThrow());
    // It ran to its own deadline, and was not cancelled.
    expect((await running).json.refusal.detail).not.toMatch(/cancel/i);
    expect((await served.done).code).toBe(0);
  });

  it('cancels what outlasts the drain, and still answers it', async () => {
    const own = sandbox(shopConfig({ service: { drain_seconds: 0.1 } }));
    const live = await own.service();
    const running = live.query(own.token('acme'), ENDLESS);
    await live.inFlight(1);
    await live.close();
    const { json } = await running;
    expect(json.refusal.detail).toMatch(/cancel/i);
    expect(own.audit.show(json.audit_id)).toBeDefined();
  });
});
