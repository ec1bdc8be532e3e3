import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { ConfigError, type Moat } from '@sqlmoat/core';
import { type AuditStore, openState, type State } from '@sqlmoat/store';
import type { Host } from './host.js';
import { LiveConfig } from './live-config.js';
import { Readiness } from './readiness.js';
import { routes } from './routes.js';
import { Telemetry } from './telemetry.js';

const ADDRESS = '127.0.0.1';
/** How long cancelled calls get to send their answers, once the drain is over. */
const FAREWELL_MS = 1000;

/** How to start a service. */
export interface ServiceOptions {
  /** 0 picks a free one. */
  readonly port: number;
  /** Where the tokens and approvals are. Whoever gives it closes it. The default is `openState({ home })`. */
  readonly state?: State;
  /** The folder of local state. The default is `SQLMOAT_HOME`. */
  readonly home?: string;
  /** The log that the moat writes to. `/readyz` fails while it cannot be written. */
  readonly audit?: Pick<AuditStore, 'check'>;
  /** Receives what the owner should know, such as why a config was rejected. */
  readonly log?: (line: string) => void;
}

/** A running service. */
export interface Service {
  /** Its origin, such as `http://127.0.0.1:8722`. */
  readonly url: string;
  /** Reads the config file now, without waiting for the change to be noticed. */
  reload(): Promise<void>;
  /** Takes no more requests, lets open ones finish for up to `drain_seconds`, and closes the moat. */
  close(): Promise<void>;
}

/** Serves a moat over HTTP on loopback, and follows changes to its config file. */
export async function startService(moat: Moat, options: ServiceOptions): Promise<Service> {
  const { port, log = () => {} } = options;
  const state = options.state ?? openState({ home: options.home });
  const { home } = state;
  const telemetry = new Telemetry();
  const live = new LiveConfig(moat, (problem) => {
    telemetry.reloads.inc({ result: problem === undefined ? 'applied' : 'rejected' });
    log(
      problem === undefined
        ? 'Reloaded the config.'
        : `Kept the old config, since the new one is not valid.\n${problem}`,
    );
  });
  await live.watch();

  const closers: (() => void | Promise<void>)[] = [];
  const host: Host = { moat, live, telemetry, state, home, log, onClose: (close) => void closers.push(close) };
  const stopping = new AbortController();
  const app = routes(host, new Readiness(options.audit), stopping.signal);
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const open = new Set<ServerResponse>();
  const server = createServer({ requestTimeout: 30_000, keepAliveTimeout: 65_000 }, (request, response) => {
    // A subscription's stream never ends by itself, so a drain must not wait for it.
    if (request.headers['mcp-method'] !== 'subscriptions/listen') open.add(response);
    response.once('close', () => open.delete(response));
    void listener(request, response);
  });

  const answered = (ms: number): Promise<unknown> =>
    Promise.race([
      Promise.allSettled([...open].map((response) => once(response, 'close'))),
      setTimeout(ms, undefined, { ref: false }),
    ]);
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    stopping.abort();
    server.close();
    await live.close();
    await answered(live.settings.drain_seconds * 1000);
    await moat.close();
    await answered(FAREWELL_MS);
    for (const closer of closers) await closer();
    if (!options.state) await state.close();
    server.closeAllConnections();
  };

  await listen(server, port).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  server.on('error', (error) => log(`A connection could not be accepted: ${error.message}`));
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}`,
    reload: () => live.reload(),
    close: () => (closing ??= close()),
  };
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, ADDRESS), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${code})`;
    throw new ConfigError(`Port ${port} ${cause}. Choose another with --port.`);
  }
}
