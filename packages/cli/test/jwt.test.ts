import { once } from 'node:events';
import { createServer } from 'node:http';
import { discoverOAuthProtectedResourceMetadata } from '@modelcontextprotocol/sdk/client/auth.js';
import { loadConfig } from '@sqlmoat/core';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, expect, it } from 'vitest';
import { sandbox, shopConfig } from './support.js';

const TOTAL = 'SELECT sum(total) FROM orders';
const [keys, strangers] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
const jwks = JSON.stringify({ keys: [{ ...(await exportJWK(keys.publicKey)), kid: 'one' }] });
const provider = createServer((request, response) => {
  response.writeHead(request.url === '/keys' ? 200 : 500).end(jwks);
}).listen(0, '127.0.0.1');
await once(provider, 'listening');
afterAll(() => provider.close());

const issuer = `http://127.0.0.1:${provider.address().port}`;
const jwt = {
  issuer,
  audience: 'sqlmoat',
  jwks_url: `${issuer}/keys`,
  scopes: ['sql:read'],
  attributes: { tenant_id: 'https://example.com/org.id' },
};
const box = sandbox(shopConfig({ service: { jwt } }));
const service = await box.service();

const now = Math.floor(Date.now() / 1000);
const tenant = (id: unknown) => ({ 'https://example.com/org': { id } });
const valid = { iss: issuer, aud: 'sqlmoat', sub: 'acme', exp: now + 3600, scope: 'openid sql:read', ...tenant(2) };
const sign = (claims: object = {}, key = keys.privateKey, alg = 'ES256') =>
  new SignJWT({ ...valid, ...claims }).setProtectedHeader({ alg, kid: 'one' }).sign(key);

it('maps claims to attributes, and never takes the subject for a principal', async () => {
  const answer = await (await service.mcp(await sign())).call('execute_sql', { sql: TOTAL });
  expect(answer.data.rows).toEqual([[400]]);
  expect(box.audit.show(answer.audit_id)).toMatchObject({ principal: 'jwt:acme', attributes: { tenant_id: 2 } });
});

it.each([undefined, null, { a: 1 }, 2 ** 53])('gives no attribute for the claim %j', async (id) => {
  expect((await service.query(await sign(tenant(id)), TOTAL)).json.refusal.rule).toBe('missing_attribute');
});

it('takes a claim as a value, never as SQL', async () => {
  expect((await service.query(await sign(tenant("1' OR '1'='1")), TOTAL)).json.data.rows).toEqual([[null]]);
});

it.each([
  ['another issuer', () => sign({ iss: 'https://other.example' })],
  ['another audience', () => sign({ aud: 'other' })],
  ['an expiry that has passed', () => sign({ exp: now - 60 })],
  ['no expiry', () => sign({ exp: undefined })],
  ['a start in the future', () => sign({ nbf: now + 3000 })],
  ['no subject', () => sign({ sub: undefined })],
  ['another key', () => sign({}, strangers.privateKey)],
  ['the public key as a shared secret', () => sign({}, Buffer.from(jwks), 'HS256')],
  ['no signature', () => new UnsecuredJWT(valid).encode()],
])('rejects a JWT with %s', async (_, token) => {
  expect((await service.query(await token(), TOTAL)).status).toBe(401);
});

it('needs the scopes', async () => {
  const { status, headers } = await service.query(await sign({ scope: 'sql:reader' }), TOTAL);
  expect([status, headers['www-authenticate']]).toEqual([403, expect.stringContaining('scope="sql:read"')]);
  expect((await service.query(await sign({ scope: undefined, scp: ['sql:read'] }), TOTAL)).status).toBe(200);
});

it("logs a JWT's id, and tells a client that its JWT has expired even where failed logins are over the limit", async () => {
  const own = sandbox(shopConfig({ service: { jwt, trusted_proxies: ['127.0.0.1'], failed_logins_per_minute: 1 } }));
  const proxied = await own.service();
  const status = async (token: Promise<string>) => (await proxied.query(await token, 'DELETE FROM orders')).status;
  const forged = (claims = {}) => sign(claims, strangers.privateKey);
  expect([await status(forged()), await status(forged({ exp: now - 60 }))]).toEqual([401, 429]);
  expect([await status(sign({ exp: now - 60 })), await status(sign({ jti: 'abc' }))]).toEqual([401, 200]);
  expect(own.audit.list({ limit: 2 })).toMatchObject([
    { token_id: 'jwt:abc' },
    { error_detail: 'The JWT has expired.' },
  ]);
});

it('leaves stored tokens working, and /mcp/config closed', async () => {
  expect((await service.query(box.token('acme'), TOTAL)).json.data.rows).toEqual([[60]]);
  expect((await service.http('/mcp/config', { token: await sign(), body: {} })).status).toBe(401);
});

it('takes roles from a claim, and sources from the roles', async () => {
  const { shop } = shopConfig().sources;
  const orders = { filter: 'tenant_id = :tenant_id', unless_role: ['staff'] };
  const sources = {
    analyst: { ...shop, roles: ['analyst', 'staff'], tables: { ...shop.tables, orders } },
    support: { ...shop, roles: ['support'] },
  };
  const settings = { jwt: { ...jwt, sources: ['analyst', 'support'], roles: 'realm_access.roles' } };
  const withRoles = await sandbox({
    roles: { analyst: {}, support: {}, staff: {} },
    sources,
    service: settings,
  }).service();
  const total = async (roles: unknown, source?: string) => {
    const token = await sign({ realm_access: { roles }, roles: ['staff', 'support'] });
    const { json } = await withRoles.http('/v1/query', { token, body: { sql: TOTAL, source } });
    return json.data?.rows[0][0] ?? json.failure.message;
  };
  expect([await total(['offline_access', 7, 'analyst']), await total('staff')]).toEqual([400, 460]);
  expect(await total(['analyst'], 'support')).toBe('No source named "support" is available to this caller.');
  expect(await total(['analyst', 'support'], 'support')).toBe(400);
  for (const claim of [undefined, [], 'Staff', 'not staff', { staff: true }, [['staff']], ['constructor']]) {
    expect(await total(claim), JSON.stringify(claim)).toBe('No source is available to this caller.');
  }
  const { client } = await withRoles.mcp(await sign({ realm_access: { roles: ['analyst'] } }));
  expect(client.getInstructions()).toContain('dialect: analyst (sqlite).');
});

it('publishes the metadata that MCP clients look for', async () => {
  const { headers } = await service.http('/mcp', { body: {} });
  const advertised = /resource_metadata="([^"]+)"/.exec(headers['www-authenticate'])[1];
  const metadata = await discoverOAuthProtectedResourceMetadata(`${service.url}/mcp`);
  expect(metadata).toMatchObject({ resource: `${service.url}/mcp`, authorization_servers: [issuer] });
  expect((await service.http(new URL(advertised).pathname)).json).toEqual(metadata);
  expect((await service.http('/.well-known/oauth-protected-resource')).json).toEqual(metadata);
});

it('lets nobody in while the keys cannot be fetched', async () => {
  const cutOff = await sandbox(shopConfig({ service: { jwt: { ...jwt, jwks_url: `${issuer}/broken` } } })).service();
  expect((await cutOff.query(await sign(), TOTAL)).status).toBe(503);
  expect(cutOff.log.join()).toContain('jwks_url');
});

it.each([
  [{ service: { jwt: { ...jwt, jwks_url: 'http://example.com/keys' } } }, 'https'],
  [{ service: { jwt: { ...jwt, audience: undefined } } }, 'audience'],
  [{ service: { jwt: { ...jwt, sources: ['shpo'] } } }, '"shop"'],
  [{ service: { allowed_hosts: ['*'] } }, 'host name'],
  [{ queries: { execute_sql: { sql: 'SELECT 1' } } }, 'built-in'],
  [{ queries: { 'a b': { sql: 'SELECT 1' } } }, 'letter'],
  [{ queries: { q: { sql: 'SELECT ?', params: [{ name: 'n', type: 'integer', default: 'x' }] } } }, 'default'],
])('rejects the config %j', async (extra, cause) => {
  await expect(loadConfig(shopConfig(extra))).rejects.toThrow(cause);
});
