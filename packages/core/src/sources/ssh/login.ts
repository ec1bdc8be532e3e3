import { createHash } from 'node:crypto';
import { userInfo } from 'node:os';
import type { Duplex } from 'node:stream';
import type { AnyAuthMethod, Client, ServerHostKeyAlgorithm } from 'ssh2';
import { CallProblemError, messageOf } from '../../calls/problem.js';
import { ConfigError } from '../../guard/model/errors.js';
import { type Hop, readKnownHost, readPrivateKey, type Ssh2 } from './files.js';
import type { KnownHost } from './known-hosts.js';

const LOGIN_MS = 15_000;
/** It keeps a firewall from forgetting an idle tunnel, and three unanswered ones end it. */
const KEEPALIVE_MS = 10_000;

/** The signatures that each kind of host key can make, best first. */
const ALGORITHMS: Readonly<Record<string, readonly ServerHostKeyAlgorithm[]>> = {
  'ssh-ed25519': ['ssh-ed25519'],
  'ecdsa-sha2-nistp256': ['ecdsa-sha2-nistp256'],
  'ecdsa-sha2-nistp384': ['ecdsa-sha2-nistp384'],
  'ecdsa-sha2-nistp521': ['ecdsa-sha2-nistp521'],
  'ssh-rsa': ['rsa-sha2-512', 'rsa-sha2-256'],
};

/** Logs in to a server, over the stream that `dial` opens. Nothing is sent to one whose key is not known. */
export async function logIn(ssh2: Ssh2, hop: Hop, dial: () => Promise<Duplex>): Promise<Client> {
  const username = hop.user ?? userInfo().username;
  const [known, method] = await Promise.all([readKnownHost(hop), authMethod(ssh2, hop, username)]);
  // A server has several keys. It must be asked for one of those that the file has.
  const serverHostKey = Object.entries(ALGORITHMS).flatMap(([type, names]) => (known.types.has(type) ? names : []));
  if (serverHostKey.length === 0) {
    const authority = known.hasAuthority ? ' A @cert-authority line is not enough.' : '';
    throw new ConfigError(
      `The known hosts have no host key for ${hop.label}.host on its port.${authority} Add its key.`,
    );
  }
  const sock = await dial();
  const client = new ssh2.Client();
  return new Promise((resolve, reject) => {
    let distrust: ConfigError | undefined;
    const fail = (error: Error): void => {
      reject(distrust ?? loginFault(hop, error));
      sock.destroy();
    };
    client.on('error', fail).on('close', () => fail(new Error('The connection closed.')));
    client.on('ready', () => resolve(client));
    client.connect({
      sock,
      username,
      authHandler: [method],
      algorithms: { serverHostKey },
      hostVerifier(key: Buffer) {
        distrust = hostKeyFault(hop, known, key);
        return distrust === undefined;
      },
      readyTimeout: LOGIN_MS,
      keepaliveInterval: KEEPALIVE_MS,
    });
  });
}

/** A failure of the tunnel, in fixed words. What the client said goes to the audit log. */
export function tunnelFault(kind: 'network' | 'auth', message: string, cause: unknown): CallProblemError {
  return new CallProblemError({ status: 'failed', failure: { kind, message }, detail: messageOf(cause) });
}

async function authMethod(ssh2: Ssh2, hop: Hop, username: string): Promise<AnyAuthMethod> {
  const { private_key_file: path, label } = hop;
  if (path !== undefined) return { type: 'publickey', username, key: await readPrivateKey(ssh2, hop, path) };
  const agent = process.env.SSH_AUTH_SOCK;
  if (!agent) throw new ConfigError(`${label} needs a private_key_file, or an SSH agent in SSH_AUTH_SOCK.`);
  return { type: 'agent', username, agent };
}

function hostKeyFault({ label }: Hop, { keys, revoked }: KnownHost, key: Buffer): ConfigError | undefined {
  const text = key.toString('base64');
  if (keys.has(text) && !revoked.has(text)) return undefined;
  const fingerprint = `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
  const fault = revoked.has(text)
    ? 'is marked as revoked in the known hosts.'
    : 'is not the one in the known hosts. Either it was replaced, or someone is posing as the server.';
  return new ConfigError(`The host key of ${label}.host, ${fingerprint}, ${fault}`);
}

function loginFault({ label }: Hop, error: Error & { readonly level?: string }): Error {
  if (error.level === 'agent') return tunnelFault('auth', 'The SSH agent could not be used.', error);
  if (error.level === 'client-authentication') {
    return tunnelFault('auth', `The SSH server at ${label}.host rejected the user or the key.`, error);
  }
  if (/no matching host key/i.test(error.message)) {
    return new ConfigError(`${label}.host has no host key of a kind that the known hosts have for it.`);
  }
  return tunnelFault('network', `The SSH server at ${label}.host could not be reached.`, error);
}
