/** Mounts the owner's console, in the service or by itself. */
import type { HttpBindings } from '@hono/node-server';
import type { ConsoleHost } from '@sqlmoat/console';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { httpError } from './errors.js';
import type { Host } from './host.js';
import { checkHost } from './hosts.js';

/** What sets `sqlmoat console` apart. */
export type ConsoleOptions = Pick<ConsoleHost, 'link' | 'isDemo'>;

type Handler = (request: Request) => Response | Promise<Response>;

/** Answers the requests under `/console`. Its code loads at the first of them. */
export function consoleHandler(host: Host, options: ConsoleOptions = {}): Handler {
  const { moat, state, live, network, logins } = host;
  let loading: Promise<Handler> | undefined;
  const load = async (): Promise<Handler> =>
    (await import('@sqlmoat/console')).consoleRoutes({
      ...options,
      moat,
      state,
      live,
      addressOf: (request) => network.addressOf(request),
      secondsToWait: (request) => logins.secondsToWait(request),
      loginFailed: (request, reason) => logins.failed(request, { route: 'console', reason, isGuess: true }),
      log: (line) => host.log(line, { level: 'error', event: 'request_failed' }),
    });
  return async (request) => {
    loading ??= load();
    return (await loading)(request);
  };
}

/** The console and no other endpoint. It goes only by the names of loopback, whatever the config allows the service. */
export function consoleAlone(host: Host, options: ConsoleOptions): Hono<{ Bindings: HttpBindings }> {
  const handle = consoleHandler(host, options);
  const app = new Hono<{ Bindings: HttpBindings }>({ strict: false });
  app.use((c, next) => {
    host.network.receive(c.req.raw, c.env.incoming.socket.remoteAddress);
    checkHost(c.req.raw.headers);
    return next();
  });
  app.get('/', (c) => c.redirect('/console/'));
  app.all('/console/*', (c) => handle(c.req.raw));
  app.notFound(() =>
    httpError(404, 'not_found', 'This is only the console. Agents need `sqlmoat serve`.').getResponse(),
  );
  app.onError((error) => {
    if (error instanceof HTTPException) return error.getResponse();
    host.log(`A request failed: ${error.message}`, { level: 'error', event: 'request_failed' });
    return httpError(500, 'server_error', 'The console could not handle the request.').getResponse();
  });
  return app;
}
