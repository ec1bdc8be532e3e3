import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { ConfigError, type Moat } from '@sqlmoat/core';
import { type AuditStore, openState, type State } from '@sqlmoat/store';
import { type ConsoleOptions, consoleAlone } from './console.js';
import type { Host, LogKind } from './host.js';
import { LiveConfig } from './live-config.js';
import { Logins } from './logins.js';
import { metricsTokenTest } from './metrics-token.js';
import { Network } from './network.js';
import { Readiness } from './readiness.js';
import { routes } from './routes.js';
import { Telemetry } from './telemetry.js';

export type { LogKind } from './host.js';

/** How long a load balancer gets, by default, to notice that the service is going. */
const STOP_DELAY_SECONDS = 5;
/** How long cancelled calls get to send their answers, once the drain is over. */
const FAREWELL_MS = 1000;

/** How to start a service. */
export interface ServiceOptions {
  /** 0 picks a free one. */
  readonly port: number;
  /** The IP address to listen on. Any but 127.0.0.1, the default, or ::1 needs `service.allowed_hosts`. */
  readonly host?: string;
  /** A secret that opens `/metrics` alone, where that needs a credential. */
  readonly metricsToken?: string;
  /** Where the tokens and approvals are. Whoever gives it closes it. The default is `openState({ home })`. */
  readonly state?: State;
  /** The folder of local state. The default is `SQLMOAT_HOME`. */
  readonly home?: string;
  /** The log that the moat writes to. `/readyz` fails while it cannot be written. */
  readonly audit?: Pick<AuditStore, 'check'>;
  /** Serves the console and nothing else, as `sqlmoat console` does. */
  readonly consoleOnly?: ConsoleOptions;
  /** Receives what the owner should know, such as why a config was rejected. */
  readonly log?: (line: string, kind?: LogKind) => void;
}

/** A running service. */
export interface Service {
  /** Its origin, such as `http://127.0.0.1:8722`. */
  readonly url: string;
  /** Reads the config file now, without waiting for the change to be noticed. */
  reload(): Promise<void>;
  /**
   * Reports itself not ready for `stop_delay_seconds`, then takes no more requests, lets open ones finish for up to
   * `drain_seconds`, and closes the moat.
   */
  close(): Promise<void>;
}

/** Serves a moat over HTTP, and follows changes to its config file. */
export async function startService(moat: Moat, options: ServiceOptions): Promise<Service> {
  const { port, log = () => {} } = options;
  const state = options.state ?? openState({ home: options.home });
  const { home } = state;
  const telemetry = new Telemetry();
  const live = new LiveConfig(moat, (problem) => {
    telemetry.reloads.inc({ result: problem === undefined ? 'applied' : 'rejected' });
    if (problem === undefined) log('Reloaded the config.', { level: 'info', event: 'config_reloaded' });
    else
      log(`Kept the old config, since the new one is not valid.\n${problem}`, {
        level: 'error',
        event: 'config_rejected',
      });
  });
  const network = new Network(live, options.host);
  const isScraper = metricsTokenTest(options.metricsToken);
  await live.watch();

  const closers: (() => void | Promise<void>)[] = [];
  const logins = new Logins(moat, live, network);
  const host: Host = {
    moat,
    live,
    network,
    logins,
    telemetry,
    state,
    home,
    log,
    onClose: (close) => void closers.push(close),
  };
  const [leaving, stopping] = [new AbortController(), new AbortController()];
  const lifecycle = { readiness: new Readiness(options.audit), leaving: leaving.signal, stopping: stopping.signal };
  const app = options.consoleOnly ? consoleAlone(host, options.consoleOnly) : routes(host, lifecycle, isScraper);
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
    leaving.abort();
    // A load balancer goes on sending requests until it has noticed, and they would meet a closed port.
    const { stop_delay_seconds: delay = network.isLocal ? 0 : STOP_DELAY_SECONDS } = live.settings;
    if (server.listening && delay > 0 && !options.consoleOnly) await setTimeout(delay * 1000);
    stopping.abort();
    server.close();
    await live.close();
    await answered(live.settings.drain_seconds * 1000);
    await logins.close();
    await moat.close();
    await answered(FAREWELL_MS);
    for (const closer of closers) await closer();
    if (!options.state) await state.close();
    server.closeAllConnections();
  };

  await listen(server, port, network.address).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  server.on('error', (error) =>
    log(`A connection could not be accepted: ${error.message}`, { level: 'error', event: 'accept_failed' }),
  );
  const name = network.address.includes(':') ? `[${network.address}]` : network.address;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    reload: () => live.reload(),
    close: () => (closing ??= close()),
  };
}

async function listen(server: Server, port: number, address: string): Promise<void> {
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRNOTAVAIL' || code === 'EAFNOSUPPORT') {
      throw new ConfigError(`This machine does not have the address ${address}. Choose another with --host.`);
    }
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${code})`;
    throw new ConfigError(`Port ${port} ${cause}. Choose another with --port.`);
  }
}
