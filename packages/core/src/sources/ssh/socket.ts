import { on, once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';

/**
 * A real socket whose other end is a stream, since database clients use more of a socket than a stream has. The port
 * that joins the two takes no connection but this one, and is closed again at once. So the tunnel is no way in for the
 * machine's other users, as that of `ssh -L` is.
 */
export async function socketOver(channel: Duplex): Promise<Socket> {
  const server = createServer({ noDelay: true }).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const arrivals = on(server, 'connection') as AsyncIterable<[Socket]>;
    const near = connect({ host: '127.0.0.1', port: (server.address() as AddressInfo).port, noDelay: true });
    await once(near, 'connect');
    for await (const [far] of arrivals) {
      if (far.remoteAddress === near.localAddress && far.remotePort === near.localPort) {
        join(far, channel);
        break;
      }
      far.destroy();
    }
    // The client that is given the socket hears of a fault by its closing, too.
    return near.on('error', () => {});
  } finally {
    server.close();
  }
}

function join(far: Socket, channel: Duplex): void {
  // A channel closes only once all that it holds has been read.
  far.on('error', () => {}).on('close', () => channel.destroy().resume());
  channel.on('error', () => far.destroy()).on('close', () => far.destroySoon());
  far.unref().pipe(channel).pipe(far);
}
