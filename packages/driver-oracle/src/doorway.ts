import { once } from 'node:events';
import { createServer as createProxy, type IncomingMessage } from 'node:http';
import { type AddressInfo, createServer, type Server } from 'node:net';
import type { Duplex } from 'node:stream';
import { ConfigError, type Tunnel } from '@sqlmoat/core/driver';

/** A packet's fifth byte is its type. A listener may ask for the greeting again, before it accepts or redirects. */
const [TYPE_AT, REDIRECT, RESEND] = [4, 5, 11];
const REDIRECTED =
  'The Oracle listener redirects to another address, which `ssh` does not follow. Put that address in the URL.';

/** Where the listener is, as the bastion sees it. */
export interface Listener {
  readonly host: string;
  readonly port: number;
  readonly secure: boolean;
}

/**
 * Runs one login through a tunnel. The client takes no socket of ours, so it is given a port on loopback, which is open
 * only for that login. With TLS the port acts as an HTTP proxy, so the client still checks the database's own name.
 */
export async function throughDoorway<T>(
  tunnel: Tunnel,
  { host, port, secure }: Listener,
  signal: AbortSignal,
  logIn: (doorway: number) => Promise<T>,
): Promise<T> {
  // It is opened here, since the client would put its own words in place of the tunnel's.
  const unused = [await tunnel.connect(host, port, signal)];
  let isRedirected = false;
  const pass = async (client: Duplex, greeting: string): Promise<void> => {
    client.on('error', () => {});
    const socket = unused.pop() ?? (await tunnel.connect(host, port, signal).catch(() => undefined));
    if (!socket || client.destroyed) {
      socket?.destroy();
      client.destroy();
      return;
    }
    client.on('close', () => socket.destroy()).write(greeting);
    socket.on('close', () => client.end());
    // Without TLS the client knows of no proxy, and would take its login to the new address outside the tunnel.
    const watch = (packet: Buffer): void => {
      if (packet[TYPE_AT] !== RESEND) socket.off('data', watch);
      if (packet[TYPE_AT] !== REDIRECT) return;
      isRedirected = true;
      client.destroy();
    };
    if (!secure) socket.on('data', watch);
    client.pipe(socket).pipe(client);
  };
  const proxy = ({ url }: IncomingMessage, client: Duplex): void => {
    isRedirected = url !== `${host}:${port}`;
    if (isRedirected) client.destroy();
    else void pass(client, 'HTTP/1.1 200 OK\r\n\r\n');
  };
  const server: Server = secure
    ? createProxy((_, response) => response.destroy()).on('connect', proxy)
    : createServer({ noDelay: true }, (client) => pass(client, ''));
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return await logIn((server.address() as AddressInfo).port);
  } catch (error) {
    throw isRedirected ? new ConfigError(REDIRECTED) : error;
  } finally {
    server.close();
    unused.pop()?.destroy();
  }
}
