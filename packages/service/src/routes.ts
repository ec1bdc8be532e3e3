import type { HttpBindings } from '@hono/node-server';
import { AgentTools, executeSql, instructionsFor, rejectCall } from '@sqlmoat/mcp';
import { StateUnavailable } from '@sqlmoat/store';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { adminTools } from './admin-tools/index.js';
import { Admission, callTool, contextOf } from './admission.js';
import { METADATA_PATH, resourceMetadata } from './auth.js';
import { consoleHandler } from './console.js';
import { httpError } from './errors.js';
import type { Host } from './host.js';
import { checkHost, checkOrigin, hasAllowedHost } from './hosts.js';
import { McpEndpoint } from './mcp-endpoint.js';
import { openApiDocument } from './openapi.js';
import { Outage } from './outage.js';
import type { Readiness } from './readiness.js';

/** A load balancer asks for these by the machine's own address, so under any name they say whether the service is up. */
const PROBES = ['/healthz', '/readyz'];

/** What the routes need to know of the service's own state. */
export interface Lifecycle {
  readonly readiness: Readiness;
  /** Once it aborts, `/readyz` fails and connections are not kept open, but requests are still served. */
  readonly leaving: AbortSignal;
  /** Once it aborts, every endpoint answers 503. */
  readonly stopping: AbortSignal;
}

/** Every endpoint of the service. `isScraper` knows a request that may read the metrics without an admin token. */
export function routes(
  host: Host,
  { readiness, leaving, stopping }: Lifecycle,
  isScraper: (request: Request) => boolean,
): Hono<{ Bindings: HttpBindings }> {
  const { live, network, telemetry } = host;
  const admission = new Admission(host);
  const tools = new AgentTools(host.moat);
  const agents = new McpEndpoint(host, (session) => tools.offeredTo(session), instructionsFor);
  const forAdmins = adminTools(host);
  const admins = new McpEndpoint(host, () => forAdmins);
  const forOwner = consoleHandler(host);
  const app = new Hono<{ Bindings: HttpBindings }>({ strict: false });

  app.use(async (c, next) => {
    network.receive(c.req.raw, c.env.incoming.socket.remoteAddress);
    await next();
    // A label for every path that anyone tries would grow without bound.
    const known = app.routes.some(({ path }) => path === c.req.path && !path.includes('*'));
    telemetry.requests.inc({ path: known ? c.req.path : 'other', status: c.res.status });
    c.res.headers.set('cache-control', 'no-store');
    c.res.headers.set('x-content-type-options', 'nosniff');
    if (leaving.aborted) c.res.headers.set('connection', 'close');
  });
  app.use((c, next) => {
    // A scraper too uses the machine's address. A page that rebinds its name has no token to show.
    const isScrape = c.req.path === '/metrics' && network.isExposed;
    if (!isScrape && !PROBES.includes(c.req.path)) checkHost(c.req.raw.headers, live.settings.allowed_hosts);
    checkOrigin(c.req.raw.headers, live.settings.allowed_hosts);
    if (stopping.aborted) throw stoppingError();
    return next();
  });

  app.all('/mcp', async (c) => agents.handle(await admission.admit(c.req.raw, 'agent', 'mcp_http')));
  app.all('/mcp/config', async (c) => admins.handle(await admission.admit(c.req.raw, 'admin', 'admin')));
  app.all('/console/*', (c) => forOwner(c.req.raw));
  app.all('/v1/query', async (c) => {
    if (c.req.method !== 'POST') throw httpError(405, 'method_not_allowed', 'Use POST.', { allow: 'POST' });
    const admitted = await admission.admit(c.req.raw, 'agent', 'http');
    const context = contextOf(host, admitted, c.req.raw.signal);
    const { body } = admitted;
    if (body === undefined)
      return c.json(await rejectCall('The body is not JSON.', { operation: 'query' }, context), 400);
    const answer = await callTool(host, admitted, executeSql, body, context);
    return c.json(answer, executeSql.accepts(body) ? 200 : 400);
  });

  app.get('/healthz', (c) => {
    if (!hasAllowedHost(c.req.raw.headers, live.settings.allowed_hosts)) return c.json({ status: 'ok' });
    return c.json({ status: 'ok', config: live.problem === undefined ? 'current' : 'rejected' });
  });
  app.get('/readyz', async (c) => {
    if (leaving.aborted) throw stoppingError();
    if (await readiness.isReady()) return c.json({ status: 'ok' });
    throw httpError(503, 'audit_unavailable', 'The audit log cannot be written, so no call gets an answer.');
  });
  app.get('/metrics', async (c) => {
    if (network.isExposed && !isScraper(c.req.raw)) await admission.identify(c.req.raw, 'admin', 'metrics');
    return c.body(await telemetry.registry.metrics(), 200, { 'content-type': telemetry.registry.contentType });
  });
  app.get('/openapi.json', (c) => c.json(openApiDocument()));
  app.get(`${METADATA_PATH}/*`, (c) => {
    const { jwt } = live.settings;
    return jwt ? c.json(resourceMetadata(c.req.raw, jwt)) : c.notFound();
  });

  app.notFound(() => httpError(404, 'not_found', 'There is no such endpoint.').getResponse());
  const outage = new Outage(host);
  app.onError((error, c) => {
    if (error instanceof StateUnavailable) return outage.answer(c.req.raw, c.req.path, error);
    if (error instanceof HTTPException) return error.getResponse();
    host.log(`A request failed: ${error.message}`, { level: 'error', event: 'request_failed' });
    return httpError(500, 'server_error', 'The service could not handle the request.').getResponse();
  });
  return app;
}

function stoppingError(): HTTPException {
  return httpError(503, 'stopping', 'The service is stopping.');
}
