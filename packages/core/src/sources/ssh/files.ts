/** The files that a login to an SSH server needs. They are read for each login, so they can be replaced at any time. */
import { createPrivateKey } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { ParsedKey } from 'ssh2';
import type { SshHost } from '../../config/ssh.js';
import { skimText } from '../../config/text.js';
import { ConfigError } from '../../guard/model/errors.js';
import { type KnownHost, knownHost } from './known-hosts.js';

/** The `ssh2` package. */
export type Ssh2 = typeof import('ssh2');

/** A server on the way to the database. */
export interface Hop extends SshHost {
  readonly port: number;
  /** Its place in the config. Errors may reach an agent, so they give this in place of its name. */
  readonly label: 'ssh' | 'ssh.jump';
  readonly baseDir: string;
}

/** What the known hosts say of a server. */
export async function readKnownHost(hop: Hop): Promise<KnownHost> {
  const text = await read(hop, 'known_hosts_file', hop.known_hosts_file ?? '~/.ssh/known_hosts');
  return knownHost(text, hop.host, hop.port);
}

/** The decrypted key in a file. */
export async function readPrivateKey({ utils }: Ssh2, hop: Hop, path: string): Promise<ParsedKey> {
  const text = (await read(hop, 'private_key_file', path)).trim();
  const { label, passphrase } = hop;
  const isPkcs8 = /^-----BEGIN (ENCRYPTED )?PRIVATE KEY/.test(text);
  const key = isPkcs8 ? utils.parseKey(fromPkcs8(text, passphrase)) : utils.parseKey(text, passphrase);
  if (!(key instanceof Error) && key.isPrivateKey()) return key;
  if (key instanceof Error && (/passphrase/i.test(key.message) || text.includes('ENCRYPTED'))) {
    throw new ConfigError(
      `The key in ${label}.private_key_file is encrypted, and ${label}.passphrase is missing or wrong.`,
    );
  }
  throw new ConfigError(
    `${label}.private_key_file is not a private key: Ed25519 in OpenSSH's format, or RSA or ECDSA in that or in PEM.`,
  );
}

/** ssh2 reads the older PEM formats, and not the one that OpenSSL now writes. Gives `''` for a key that will not convert. */
function fromPkcs8(pem: string, passphrase = ''): string {
  try {
    const key = createPrivateKey({ key: pem, passphrase });
    return String(key.export({ format: 'pem', type: key.asymmetricKeyType === 'ec' ? 'sec1' : 'pkcs1' }));
  } catch {
    return '';
  }
}

async function read({ label, baseDir }: Hop, key: keyof SshHost, path: string): Promise<string> {
  const bytes = await readFile(resolve(baseDir, path.replace(/^~(?=[\\/])/, homedir))).catch((error) => {
    throw new ConfigError(`The file of ${label}.${key} cannot be read (${error.code}).`);
  });
  // Keys are ASCII, so a stray byte can only be in a comment.
  return skimText(bytes);
}
