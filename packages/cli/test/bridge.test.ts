import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, it } from 'vitest';
import { ENDLESS, sandbox, shopConfig } from './support.js';

const box = sandbox(shopConfig());
const service = await box.service();
/** The agent's side: no config, no state, and only a token. */
const agent = sandbox();

const seen: string[] = [];
const other = createServer((request, response) => {
  seen.push(request.url);
  response.writeHead(307, { location: '/elsewhere' }).end();
}).listen(0, '127.0.0.1');
await once(other, 'listening');
const otherUrl = `http://127.0.0.1:${other.address().port}`;
afterAll(() => other.close());

it('relays tools, cancels and revocation, and ignores proxy variables', async () => {
  const { token, id } = await box.tokens.create({ name: 'bridge', principal: 'globex' });
  const proxies = { HTTP_PROXY: otherUrl, http_proxy: otherUrl, ALL_PROXY: otherUrl, NODE_USE_ENV_PROXY: '1' };
  const mcp = await agent.mcp(['--connect', service.url.replace('127.0.0.1', 'localhost')], {
    SQLMOAT_TOKEN: token,
    ...proxies,
  });
  expect(mcp.client.getInstructions()).toContain('shop (sqlite)');
  expect(await mcp.tools()).toEqual(await (await service.mcp(token)).tools());
  expect((await mcp.call('execute_sql', { sql: 'SELECT sum(total) FROM orders' })).data.rows).toEqual([[400]]);
  await expect(mcp.call('no_such_tool')).rejects.toMatchObject({ code: -32602 });

  const cancel = new AbortController();
  const endless = mcp.call('execute_sql', { sql: ENDLESS }, cancel.signal);
  await service.inFlight(1);
  cancel.abort();
  await expect(endless).rejects.toThrow();
  await service.inFlight(0);
  expect(box.audit.list()[0].duration_ms).toBeLessThan(30_000);

  await box.tokens.revoke(id);
  expect((await mcp.call('execute_sql', { sql: 'SELECT 1' })).failure.message).toMatch(/401.*revoked/);
  expect(seen).toEqual([]);
});

it('answers all that was piped in before stdin ended', async () => {
  const greeting = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } };
  const input = [
    { id: 0, method: 'initialize', params: greeting },
    { id: 1, method: 'tools/call', params: { name: 'execute_sql', arguments: { sql: 'SELECT 41 + 1' } } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
  const { stdout } = await agent.run(['mcp', '--connect', service.url], {
    input,
    env: { SQLMOAT_TOKEN: box.token('acme') },
  });
  expect(stdout).toContain('[[42]]');
});

it('follows no redirect, and says when the service is gone', async () => {
  const mcp = await agent.mcp(['--connect', otherUrl], { SQLMOAT_TOKEN: 'token' });
  expect(mcp.client.getInstructions()).toContain('list_sources gives every source');
  expect(seen.splice(0)).toEqual(['/mcp']);
  expect((await mcp.call('list_sources')).failure.message).toContain('redirect');
  expect(seen.splice(0)).toEqual(['/mcp']);
  other.close();
  other.closeAllConnections();
  await expect(mcp.tools()).rejects.toThrow('cannot be reached');
});

// With stdin closed at once, nothing would be sent even if one of these were accepted.
it.each(['http://service.invalid/mcp', 'http://127.0.0.1.invalid', 'http://localhost@service.invalid', 'localhost:1'])(
  'does not accept %s',
  async (url) => {
    const { code, stderr } = await agent.run(['mcp', '--connect', url], { env: { SQLMOAT_TOKEN: 'token' } });
    expect([code, stderr]).toEqual([2, expect.stringContaining('loopback')]);
  },
);

it('needs a token', async () => {
  const { code, stderr } = await agent.run(['mcp', '--connect', service.url]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('SQLMOAT_TOKEN')]);
});
