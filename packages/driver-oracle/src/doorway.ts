import { once } from 'node:events';
import { createServer as createProxy } from 'node:http';
import { type AddressInfo, createServer, type Server } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Tunnel } from '@sqlmoat/core/driver';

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
    client.pipe(socket).pipe(client);
  };
  const server: Server = secure
    ? createProxy((_, response) => response.destroy()).on('connect', ({ url }, client) =>
        url === `${host}:${port}` ? pass(client, 'HTTP/1.1 200 OK\r\n\r\n') : client.destroy(),
      )
    : createServer({ noDelay: true }, (client) => pass(client, ''));
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return await logIn((server.address() as AddressInfo).port);
  } finally {
    server.close();
    unused.pop()?.destroy();
  }
}
