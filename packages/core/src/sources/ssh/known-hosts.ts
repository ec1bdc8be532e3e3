/** Reads OpenSSH's known_hosts. */
import { createHmac } from 'node:crypto';
import { wildcard } from '../../guard/dialects/vocabulary.js';

/** What a file says of one server. Keys are in base64, as the file has them. */
export interface KnownHost {
  readonly keys: ReadonlySet<string>;
  readonly revoked: ReadonlySet<string>;
  /** The kinds of those keys, such as `ssh-ed25519`. */
  readonly types: ReadonlySet<string>;
  /** The file trusts an authority that signs the server's certificates. */
  readonly hasAuthority: boolean;
}

interface Entry {
  readonly marker: string | undefined;
  readonly names: string;
  readonly type: string;
  readonly key: string;
}

const LINE = /^\s*(?:(@\S+)\s+)?([^\s#@]\S*)\s+(\S+)\s+([A-Za-z\d+/]+=*)(?:\s|$)/;

/** Finds a server as `ssh` does: under `[host]:port` on any port but 22, and failing that under its bare name. */
export function knownHost(text: string, host: string, port: number): KnownHost {
  const entries = text.split(/\r\n?|\n/).flatMap((line): Entry | [] => {
    const [, marker, names, type = '', key = ''] = LINE.exec(line) ?? [];
    return names === undefined ? [] : { marker, names, type, key: Buffer.from(key, 'base64').toString('base64') };
  });
  const about = (name: string): Entry[] => entries.filter(({ names }) => matches(names, name.toLowerCase()));
  const onPort = port === 22 ? [] : about(`[${host}]:${port}`);
  const found = onPort.some(({ marker }) => marker === undefined) ? onPort : [...onPort, ...about(host)];
  const plain = found.filter(({ marker }) => marker === undefined);
  return {
    keys: new Set(plain.map(({ key }) => key)),
    // A stolen key is no safer under another of the server's names.
    revoked: new Set(entries.filter(({ marker }) => marker === '@revoked').map(({ key }) => key)),
    types: new Set(plain.map(({ type }) => type)),
    hasAuthority: found.some(({ marker }) => marker === '@cert-authority'),
  };
}

/** `names` is one hashed name, or a list of patterns such as `*.example.com,!test.example.com`. */
function matches(names: string, name: string): boolean {
  if (names.startsWith('|')) {
    const [, version, salt = '', hash] = names.split('|');
    return version === '1' && createHmac('sha1', Buffer.from(salt, 'base64')).update(name).digest('base64') === hash;
  }
  const fits = (pattern: string): boolean =>
    new RegExp(`^${pattern.split('?').map(wildcard).join('.')}$`, 'i').test(name);
  const patterns = names.split(',');
  return patterns.some(fits) && !patterns.some((pattern) => pattern.startsWith('!') && fits(pattern.slice(1)));
}
