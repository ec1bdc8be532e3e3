import { once } from 'node:events';
import type { Socket } from 'node:net';
import { ConfigError, readError } from '@sqlmoat/core/driver';
import type { Connection, ConnectionOptions } from 'mysql2';
import type { Config } from './config.js';
import { VALUE_OPTIONS } from './values.js';

/** A mysql2 connection, with the members that its published types leave out. */
export type Client = Connection & {
  readonly stream: Socket;
  readonly packetParser: { maxAllowedPacket: number };
  reset(done: (error: unknown) => void): void;
};

const GOODBYE_MS = 1000;

/** Opens a session. It goes without TLS only where `sslmode` allows that and the server offers none. */
export async function logIn(config: Config, signal: AbortSignal): Promise<Client> {
  try {
    return await attempt(config, signal);
  } catch (error) {
    const { code } = readError(error);
    if (code === 'ER_BAD_DB_ERROR') throw new ConfigError('The database that the connection URL names does not exist.');
    if (code === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') {
      throw new ConfigError('This login needs TLS, or allowPublicKeyRetrieval=true on a network that you trust.');
    }
    if (code !== 'HANDSHAKE_NO_SSL_SUPPORT' || config.tls.mode !== 'prefer') throw error;
    return logIn({ ...config, tls: { ...config.tls, mode: 'disable' } }, signal);
  }
}

/** Says goodbye, so that the server logs no aborted connection, but waits only briefly for it to hang up. */
export function logOut(client: Client): void {
  client.end(() => {});
  client.stream.setTimeout(GOODBYE_MS, () => client.stream.destroy());
}

async function attempt(config: Config, signal: AbortSignal): Promise<Client> {
  const [{ default: mysql2 }, password] = await Promise.all([import('mysql2'), config.password()]);
  signal.throwIfAborted();
  const stream = await config.tunnel?.connect(config.host, config.port, signal);
  const client = mysql2.createConnection({ ...clientOptions(config, password), stream }) as Client;
  // The call in progress gets the same error, and an idle session is checked before its next use.
  client.on('error', () => {});
  // mysql2 tells TLS no host when given an address, and Node would then check the certificate against `localhost`.
  Object.assign(client.stream, { _host: config.host });
  try {
    await once(client, 'connect', { signal });
    return client;
  } catch (error) {
    client.destroy();
    client.stream.destroy();
    throw error;
  }
}

function clientOptions({ tls, ...config }: Config, password: string): ConnectionOptions {
  const { rejectUnauthorized, ca, cert, key } = tls.options;
  const ssl = { rejectUnauthorized, ca, cert, key, verifyIdentity: tls.mode === 'verify-full' };
  return {
    host: config.host,
    port: config.port,
    socketPath: config.socket,
    user: config.user,
    password,
    database: config.database,
    ssl: tls.mode === 'disable' ? undefined : (ssl as ConnectionOptions['ssl']),
    // Cloud IAM tokens travel as clear text, so only to a server that has shown who it is.
    enableCleartextPlugin: tls.mode === 'verify-full',
    allowPublicKeyRetrieval: config.allowPublicKeyRetrieval,
    connectTimeout: config.connectTimeoutMs,
    connectAttributes: { program_name: config.applicationName },
    keepAliveInitialDelay: 10_000,
    // For the driver's own statements. A caller's is always prepared, and the server prepares only one at a time.
    multipleStatements: true,
    flags: ['-LOCAL_FILES'],
    ...VALUE_OPTIONS,
  };
}
