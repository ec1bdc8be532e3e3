import { connect, type Socket } from 'node:net';
import type { Client, ClientChannel } from 'ssh2';
import type { Hop, Ssh2 } from './files.js';
import { logIn, tunnelFault } from './login.js';

/** A session with no connection is ended after this long, or its keep-alives would keep the process from exiting. */
const IDLE_MS = 5_000;

/** A login at the bastion, through the jump host if there is one. It carries any number of connections. */
export class SshSession {
  /** Settles when the logins are done. */
  readonly ready: Promise<Client>;
  #socket: Socket | undefined;
  #users = 0;
  #idle: NodeJS.Timeout | undefined;
  #isRetired = false;
  #isOver = false;

  constructor(ssh2: Promise<Ssh2>, hops: readonly [Hop, ...Hop[]]) {
    this.ready = this.#open(ssh2, hops);
    this.ready.then(
      () => this.#endIfUnused(),
      () => this.close(),
    );
  }

  /** Whether a new connection may use it. */
  get usable(): boolean {
    return !this.#isRetired && !this.#isOver;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Has the bastion connect to a port. */
  async forward(host: string, port: number): Promise<ClientChannel> {
    this.#users++;
    clearTimeout(this.#idle);
    const leave = (): void => {
      this.#users--;
      this.#endIfUnused();
    };
    try {
      return (await forward(await this.ready, host, port)).once('close', leave);
    } catch (error) {
      leave();
      throw error;
    }
  }

  /** Takes no more connections, and ends with the last of those that it has. */
  retire(): void {
    this.#isRetired = true;
    this.#endIfUnused();
  }

  /** Ends it, and every connection through it. */
  close(): void {
    this.#isOver = true;
    clearTimeout(this.#idle);
    this.#socket?.destroy();
  }

  #endIfUnused(): void {
    if (this.#users > 0) return;
    clearTimeout(this.#idle);
    if (this.usable) this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    else this.close();
  }

  async #open(loading: Promise<Ssh2>, [first, ...rest]: readonly [Hop, ...Hop[]]): Promise<Client> {
    const ssh2 = await loading;
    const watch = (client: Client): Client => client.on('error', () => this.close()).on('close', () => this.close());
    let client = watch(
      await logIn(ssh2, first, async () => {
        if (this.#isOver) throw new Error('The tunnel has been closed.');
        // The connections through it keep the process alive, as they would without it.
        this.#socket = connect({ host: first.host, port: first.port, noDelay: true }).unref();
        return this.#socket;
      }),
    );
    for (const hop of rest) {
      const through = client;
      const dial = (): Promise<ClientChannel> =>
        forward(through, hop.host, hop.port).catch((error) => {
          throw tunnelFault('network', 'The jump host could not reach ssh.host, or may not forward to it.', error);
        });
      client = watch(await logIn(ssh2, hop, dial));
    }
    return client;
  }
}

function forward(client: Client, host: string, port: number): Promise<ClientChannel> {
  return new Promise((resolve, reject) => {
    client.forwardOut('127.0.0.1', 0, host, port, (error, channel) => (error ? reject(error) : resolve(channel)));
  });
}
