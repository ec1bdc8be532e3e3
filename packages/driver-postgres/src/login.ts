import type { Socket } from 'node:net';
import { Writable } from 'node:stream';
import { ConfigError, readError } from '@sqlmoat/core/driver';
import type { Charset } from './charset.js';
import type { Config } from './config.js';
import { Framing } from './framing.js';
import { toServer } from './transcode.js';
import type { Wire, WireClient } from './wire.js';

const NO_TLS = 'The server does not support SSL connections';
const NO_BINDING = 'The URL requires channel binding, which the server did not use.';
const UNFIT_PG =
  'This version of pg lets the driver neither limit the size of rows nor cancel a query. Upgrade sqlmoat.';
const CANCEL_TIMEOUT_MS = 2000;
/** The tunnel may have to be opened again first. */
const TUNNEL_CANCEL_TIMEOUT_MS = 5000;
const NO_DEFAULTS = {
  replication: undefined,
  query_timeout: 0,
  statement_timeout: 0,
  lock_timeout: 0,
  idle_in_transaction_session_timeout: 0,
};

/** Loads the client now, for a caller whose deadline for logging in should not have to cover that. */
export async function loadClient(): Promise<void> {
  await import('pg');
}

/** Opens a session. It goes without TLS only where `sslmode` allows that and the server offers none. */
export async function logIn(config: Config, signal: AbortSignal): Promise<WireClient> {
  try {
    return await attempt(config, signal);
  } catch (error) {
    const { code, message } = readError(error);
    if (code === '3D000') throw new ConfigError('The database that the connection URL names does not exist.');
    if (message !== NO_TLS || config.tls.mode !== 'prefer') throw error;
    return attempt({ ...config, tls: { ...config.tls, mode: 'disable' } }, signal);
  }
}

/** Asks the server to cancel a session's statement. The request needs no login, and poolers pass it on. */
export async function requestCancel(client: WireClient, config: Config): Promise<void> {
  const { default: pg } = await import('pg');
  const stream = await tunnelled(config, AbortSignal.timeout(TUNNEL_CANCEL_TIMEOUT_MS)).catch(() => null);
  if (stream === null) return;
  const options = { stream, ssl: client.ssl && { ...config.tls.options }, sslNegotiation: config.sslNegotiation };
  const wire = new pg.Connection(options as never) as unknown as Wire;
  const send = (): void => wire.cancel(client.processID, client.secretKey);
  await new Promise((resolve) => {
    wire.on('end', resolve).on('error', resolve).on('sslconnect', send);
    wire.on('connect', () => {
      if (!client.ssl) send();
      else if (config.sslNegotiation === 'postgres') wire.requestSsl();
    });
    wire.stream.setTimeout(CANCEL_TIMEOUT_MS, () => resolve(undefined));
    if (config.host.startsWith('/')) wire.connect(`${config.host}/.s.PGSQL.${config.port}`);
    else wire.connect(config.port, config.host);
  });
  wire.stream.destroy();
}

/** Makes a session read text in a charset other than UTF-8, and gives a wire that writes to it in that charset. */
export async function transcodingWire(client: WireClient, charset: Charset): Promise<Wire> {
  const { default: pg } = await import('pg');
  client.framing.charset = charset;
  const stream = new Writable({
    // pg writes one whole message at a time.
    write(message: Buffer, _, done) {
      client.connection.stream.write(toServer(message, charset));
      done();
    },
  });
  return new pg.Connection({ stream } as never) as unknown as Wire;
}

/** A socket through the source's tunnel, if it has one. pg would connect it, so that only reports what is done already. */
async function tunnelled({ tunnel, host, port }: Config, signal: AbortSignal): Promise<Socket | undefined> {
  const socket = await tunnel?.connect(host, port, signal);
  return socket && Object.assign(socket, { connect: () => process.nextTick(() => socket.emit('connect')) });
}

async function attempt(config: Config, signal: AbortSignal): Promise<WireClient> {
  const [{ default: pg }, password] = await Promise.all([import('pg'), config.password()]);
  signal.throwIfAborted();
  const stream = await tunnelled(config, signal);
  const mustBind = config.channelBinding === 'require';
  const binding = { offered: false, done: false };
  const options = {
    stream: stream && (() => stream),
    host: config.host,
    port: config.port,
    user: config.user,
    database: config.database,
    // A function, because pg would replace an empty string with PGPASSWORD.
    password(): string {
      if (mustBind && !binding.offered) throw new ConfigError(NO_BINDING);
      return password;
    },
    ssl: config.tls.mode !== 'disable' && { ...config.tls.options },
    sslnegotiation: config.sslNegotiation,
    enableChannelBinding: config.channelBinding !== 'disable',
    application_name: config.applicationName,
    connectionTimeoutMillis: config.connectTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const client = new pg.Client(options) as unknown as WireClient;
  client.framing = new Framing().attach(client.connection);
  // Where these are empty, pg takes them from the environment, or from the `defaults` that the host program has set.
  Object.assign(client.connectionParameters, { ...NO_DEFAULTS, options: config.options });
  // The call in progress gets the same error, and an idle session is checked before its next use.
  client.on('error', () => {});
  client.connection
    .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      binding.offered = Boolean(client.ssl) && mechanisms.includes('SCRAM-SHA-256-PLUS');
    })
    .on('parameterStatus', ({ parameterName, parameterValue }: Record<string, string>) => {
      if (parameterName === 'server_encoding') client.serverEncoding = parameterValue;
      if (parameterName === 'server_version') client.serverVersion = parameterValue;
    })
    .on('authenticationSASLFinal', () => (binding.done = true));

  const hangUp = (): void => void client.connection.stream.destroy();
  signal.addEventListener('abort', hangUp);
  try {
    await client.connect();
    if (mustBind && !binding.done) throw new ConfigError(NO_BINDING);
    // These rest on parts of pg that it does not promise, so a release that changes them must not pass unnoticed.
    if (!client.framing.isReading || !('processID' in client && 'secretKey' in client)) throw new ConfigError(UNFIT_PG);
    return client;
  } catch (error) {
    hangUp();
    throw error;
  } finally {
    signal.removeEventListener('abort', hangUp);
  }
}
