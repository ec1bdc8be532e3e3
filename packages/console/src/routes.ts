import { FileChanged, withoutValues } from '@sqlmoat/admin/staging';
import { ConfigError } from '@sqlmoat/core';
import { CallProblemError } from '@sqlmoat/core/calls';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import { OPERATIONS } from './api/index.js';
import { type Operation, passphrase } from './api/operation.js';
import { Desk } from './desk.js';
import { turnAway } from './errors.js';
import type { ConsoleHost } from './host.js';
import { BASE_PATH } from './link.js';
import { Login, originOf } from './login.js';
import { contentPolicy, page } from './pages.js';
import { Visit } from './visit.js';

const MAX_BODY_BYTES = 2 ** 20;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': contentPolicy(),
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::|$)/i;
const OFF = 'The console is off until the owner sets a passphrase, with `sqlmoat owner init`.';

/** Everything under `/console`. A GET gives only files that hold no data. All the rest is a POST of JSON. */
export function consoleRoutes(host: ConsoleHost): (request: Request) => Response | Promise<Response> {
  const login = new Login(host);
  const desk = new Desk(host);
  const app = new Hono<{ Variables: { isOwner?: true } }>({ strict: false }).basePath(BASE_PATH);

  app.use(async (c, next) => {
    await next();
    for (const [name, value] of Object.entries(HEADERS)) if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  });
  app.use(async (c, next) => {
    if (!host.link && !(await host.state.owner.isSet())) throw turnAway(404, 'console_off', OFF);
    if (c.req.method === 'POST') checkOrigin(c, !host.link);
    return next();
  });

  app.get('/login', async (c) => {
    // A link checker's HEAD must not use the link up.
    if (c.req.method !== 'GET' || !host.link) return c.redirect(`${BASE_PATH}/`, 303);
    if (host.link.redeem(c.req.query('code') ?? ''))
      return c.redirect(`${BASE_PATH}/#proof=${await login.start(c)}`, 303);
    await host.loginFailed(c.req.raw, 'The link was wrong, used or expired.');
    c.status(401);
    return page(c, '');
  });
  app.post('/login', async (c) => {
    if (host.link) throw turnAway(401, 'needs_link', 'This console opens only by its link.');
    await login.verify(c.req.raw, (await inputOf(c, z.object({ passphrase }))).passphrase);
    return c.json({ proof: await login.start(c) });
  });
  app.post('/logout', async (c) => {
    await login.end(c);
    return c.json({});
  });
  app.post('/api/:name', async (c) => {
    await login.require(c);
    c.set('isOwner', true);
    const name = c.req.param('name');
    if (!Object.hasOwn(OPERATIONS, name)) throw turnAway(404, 'not_found', 'There is no such operation.');
    const operation: Operation<unknown, object> = OPERATIONS[name as keyof typeof OPERATIONS];
    return c.json(await operation.run(await inputOf(c, operation.input), new Visit(desk, login, c.req.raw)));
  });
  app.get('/*', (c) => page(c, c.req.path.slice(BASE_PATH.length + 1)));

  app.notFound(() => turnAway(404, 'not_found', 'There is no such endpoint.').getResponse());
  app.onError((error, c) => answerTo(error, c, host).getResponse());
  return (request) => app.fetch(request);
}

/**
 * The server allows any origin on loopback, but a page on another port is not the console. A proxy may rewrite `Host`. The
 * origin is then one of the service's allowed names, and the browser must vouch that it is the console's own.
 */
function checkOrigin(c: Context, mayBeProxied: boolean): void {
  const origin = originOf(c);
  const site = c.req.header('sec-fetch-site');
  const isDirect = origin === c.req.header('host') && (site ?? 'same-origin') === 'same-origin';
  const isProxied = mayBeProxied && site === 'same-origin' && !LOOPBACK.test(origin ?? '');
  if (origin === undefined || !(isDirect || isProxied)) {
    throw turnAway(403, 'forbidden_origin', 'Only the console itself may ask this.');
  }
}

async function inputOf<T>(c: Context, schema: z.ZodType<T>): Promise<T> {
  // A browser always gives the length, and Node reads no further than that.
  if (!(Number(c.req.header('content-length')) <= MAX_BODY_BYTES)) {
    throw turnAway(413, 'too_large', `The request must give its length, and hold at most ${MAX_BODY_BYTES} bytes.`);
  }
  const parsed = schema.safeParse(await c.req.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'The body'}: ${message}.`);
  throw turnAway(400, 'invalid_request', faults.join(' '));
}

function answerTo(error: Error, c: Context, { live, log }: ConsoleHost): HTTPException {
  if (error instanceof HTTPException) return error;
  if (error instanceof FileChanged) {
    return turnAway(
      409,
      'file_changed',
      'The config file has changed since you reviewed these edits, so nothing was saved.',
    );
  }
  const isOurs = error instanceof ConfigError || error instanceof CallProblemError;
  // What is wrong with the state or the config is not for someone who has yet to sign in.
  if (isOurs && c.get('isOwner')) {
    const problem = error instanceof CallProblemError ? error.problem : undefined;
    const message = !problem
      ? error.message
      : problem.status === 'failed'
        ? problem.failure.message
        : problem.refusal.detail;
    return turnAway(400, 'config', withoutValues(message, live.text ?? ''));
  }
  if (!c.req.raw.signal.aborted) log(`A request to the console failed: ${error.message}`);
  return turnAway(500, 'server_error', "The console could not handle the request. The server's log says why.");
}
