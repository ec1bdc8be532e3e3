import { BlockList, isIP, SocketAddress } from 'node:net';
import { ConfigError } from '@sqlmoat/core';
import type { LiveConfig } from './live-config.js';

const LOCAL = ['127.0.0.1', '::1'];

/** Where the service listens, and who is at the other end of each request. */
export class Network {
  /** The address to listen on. */
  readonly address: string;
  readonly #live: Pick<LiveConfig, 'settings'>;
  readonly #clients = new WeakMap<Request, string | undefined>();
  #proxies: { readonly ranges: readonly string[]; readonly list: BlockList } | undefined;

  /** Throws a `ConfigError` for an address that the service may not listen on. */
  constructor(live: Pick<LiveConfig, 'settings'>, wanted: string = '127.0.0.1') {
    const address = wanted === 'localhost' ? '127.0.0.1' : canonical(wanted.replace(/^\[(.*)\]$/, '$1'));
    if (address === undefined) throw new ConfigError('--host takes an IP address, such as 127.0.0.1, 0.0.0.0 or ::.');
    this.address = address;
    this.#live = live;
    if (!this.isLocal && live.settings.allowed_hosts.length === 0) {
      throw new ConfigError(
        `To listen on ${address}, list the names that clients use under service.allowed_hosts in the config file.`,
      );
    }
  }

  /** Whether it listens on the address that `localhost` stands for. */
  get isLocal(): boolean {
    return LOCAL.includes(this.address);
  }

  /** Whether requests may come from other machines, directly or through a proxy. */
  get isExposed(): boolean {
    return !this.isLocal || this.#live.settings.trusted_proxies.length > 0;
  }

  /**
   * Works out a request's client, as it arrives from `peer`. Each proxy adds its own peer to the end of
   * `X-Forwarded-For`, and the client can write whatever it likes before that. So the header is read from the end, and
   * only for as long as each entry was added by a trusted proxy.
   */
  receive(request: Request, peer: string | undefined): void {
    let client = canonical(peer ?? '');
    const hops = request.headers.get('x-forwarded-for')?.split(',') ?? [];
    while (client !== undefined && hops.length > 0 && this.#isProxy(client)) {
      const before = canonical(withoutPort(hops.pop()?.trim() ?? ''));
      if (before === undefined) break;
      client = before;
    }
    this.#clients.set(request, client);
  }

  /** The address of a request's client. There is none if the connection had closed by the time it arrived. */
  addressOf(request: Request): string | undefined {
    return this.#clients.get(request);
  }

  #isProxy(address: string): boolean {
    const ranges = this.#live.settings.trusted_proxies;
    if (this.#proxies?.ranges !== ranges) this.#proxies = { ranges, list: listOf(ranges) };
    return this.#proxies.list.check(address, familyOf(address));
  }
}

/** What limits count as one client. With IPv6 that is a /64, since one machine can use any address in it. */
export function clientKey(address: string | undefined): string {
  if (!address?.includes(':')) return address ?? '';
  const [head = [], tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups.slice(0, 4).join(':');
}

/** The one spelling of an address. A listener on `::` sees IPv4 clients as `::ffff:10.0.0.1`. */
function canonical(text: string): string | undefined {
  const version = isIP(text);
  if (version !== 6) return version === 4 ? text : undefined;
  const { address } = new SocketAddress({ address: text.replace(/%.*/, ''), family: 'ipv6' });
  return address.replace(/^::ffff:(?=\d+\.)/, '');
}

/** Some load balancers write `10.0.0.1:5555` or `[2001:db8::1]:5555`. */
function withoutPort(hop: string): string {
  return hop.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}

function listOf(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', bits] = range.split('/');
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
