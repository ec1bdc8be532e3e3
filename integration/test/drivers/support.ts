import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Driver } from '@sqlmoat/core/driver';
import { openUngated } from '@sqlmoat/core/testing';
import { onTestFinished } from 'vitest';
import { changeUrl } from '../../src/harness.js';

type Target = Parameters<typeof openUngated>[1];

/** Opens a driver with no gates, for the length of one test. */
export function open(driver: Driver, url: string, target: Omit<Target, 'url'> = {}) {
  const source = openUngated(driver, { url, ...target });
  onTestFinished(() => source.close());
  return {
    ...source,
    async rows(...call: Parameters<typeof source.run>) {
      const result = await source.run(...call);
      if (result.status !== 'ok') throw new Error(JSON.stringify(result));
      return result.data.rows;
    },
    rights: () => source.database.writeRights(new AbortController().signal),
  };
}

/** Listens on loopback for the length of one test. `cut` resets the connections made so far. */
export async function listen(accept: (socket: Socket) => void) {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    accept(socket);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.resetAndDestroy();
  };
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: (server.address() as AddressInfo).port, cut };
}

/** Passes connections on to a test server, and counts what goes by. */
export async function relay(url: string) {
  const seen = { writes: 0, bytesToClient: 0 };
  const { hostname, port } = new URL(url);
  const listener = await listen((client) => {
    const server = connect({ host: hostname, port: Number(port), noDelay: true }).on('error', () => {});
    client.on('data', () => seen.writes++).on('close', () => server.destroy());
    server.on('data', (chunk) => (seen.bytesToClient += chunk.length));
    client.pipe(server).pipe(client);
  });
  return { url: changeUrl(url, { port: listener.port }), seen, cut: listener.cut };
}
