import { createPrivateKey } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  type BudgetShare,
  ConfigError,
  isLoopback,
  parseServerUrl,
  type ServerUrl,
  serverBehind,
  type Target,
  TLS_OPTIONS,
  type TlsSettings,
  type Tunnel,
  tlsSettings,
  wordOption,
} from '@sqlmoat/core/driver';
import type { ConnectionAttributes } from 'oracledb';
import type { Listener } from './doorway.js';

/** Where the server is, and how to log in. */
export interface Config {
  readonly budget: BudgetShare;
  readonly listener: Listener;
  readonly tunnel: Tunnel | undefined;
  /** The client's options for one new connection. `doorway` is the port on loopback that leads through the tunnel. */
  options(doorway?: number): Promise<ConnectionAttributes>;
}

const OPTIONS = [...TLS_OPTIONS, 'sid', 'wallet', 'walletpassword', 'auth', 'private_key_file'];

/** Nothing that could end a clause of the connect descriptor. */
const PLAIN_NAME = /^[\w.:$#-]+$/;

/** Reads `oracle://user:password@host:port/service`, or `?sid=NAME` in place of the service. */
export function readConfig(target: Target): Config {
  const url = parseServerUrl(target.url, OPTIONS);
  const sid = url.options.get('sid');
  const [name, ...extra] = sid === undefined ? url.path : [sid, ...url.path];
  if (!PLAIN_NAME.test(url.host)) throw new ConfigError('The Oracle URL names no valid host.');
  if (name === undefined || extra.length > 0 || !PLAIN_NAME.test(name)) {
    throw new ConfigError('The Oracle URL needs either /service or ?sid=NAME.');
  }
  const tls = tlsSettings(url, target.baseDir);
  // A listener serves TLS on a port of its own, so there is nothing to fall back from.
  if (tls.mode === 'prefer' && !isLoopback(url.host)) {
    throw new ConfigError('Oracle cannot negotiate TLS. Set sslmode to disable, verify-ca or verify-full.');
  }
  const secure = tls.mode !== 'disable' && tls.mode !== 'prefer';
  const listener = { host: url.host, port: url.port ?? (secure ? 2484 : 1521), secure };
  const address = `(PROTOCOL=${secure ? 'TCPS' : 'TCP'})(HOST=${url.host})(PORT=${listener.port})`;
  const through = (doorway: number): string => (secure ? address : `(PROTOCOL=TCP)(HOST=127.0.0.1)(PORT=${doorway})`);
  const service = `(${sid === undefined ? 'SERVICE_NAME' : 'SID'}=${name})`;
  const wallet = walletOf(url, tls, target.baseDir);
  const login = loginFor(url, secure, target.baseDir);
  const options = async (doorway?: number): Promise<ConnectionAttributes> => ({
    ...(await login((await target.password?.()) ?? url.password)),
    connectString: `(DESCRIPTION=(ADDRESS=${doorway === undefined ? address : through(doorway)})(CONNECT_DATA=${service}))`,
    ...(secure && doorway !== undefined && { httpsProxy: '127.0.0.1', httpsProxyPort: doorway }),
    sslServerDNMatch: tls.mode === 'verify-full',
    program: 'sqlmoat',
    connectTimeout: 20,
    // A cached statement would keep its columns across a change of schema.
    stmtCacheSize: 0,
    ...wallet,
  });
  return {
    options,
    listener,
    tunnel: target.tunnel,
    budget: { server: serverBehind(target, address), login: url.user, concurrency: target.limits.concurrency },
  };
}

/** A password, an OAuth token, or a token of Oracle Cloud's IAM with the key that it was issued for. */
function loginFor(url: ServerUrl, secure: boolean, baseDir: string): (secret: string) => Promise<ConnectionAttributes> {
  const keyFile = url.options.get('private_key_file');
  if (wordOption(url, 'auth', ['password', 'token']) === 'password') {
    if (url.user === '') throw new ConfigError('The Oracle URL names no user. For a token, add auth=token.');
    if (keyFile !== undefined) throw new ConfigError('private_key_file needs auth=token.');
    return async (password) => ({ user: url.user, password });
  }
  if (url.user !== '') throw new ConfigError('A token says who the user is, so with auth=token the URL names none.');
  if (!secure) throw new ConfigError('A token needs TLS. Set sslmode to verify-ca or verify-full.');
  return async (secret) => {
    const token = secret.trim();
    // The client's own complaint would quote a part of it.
    if (!isJwt(token)) throw new ConfigError('The Oracle token is not a JSON Web Token.');
    const accessToken = keyFile === undefined ? token : { token, privateKey: await readKey(resolve(baseDir, keyFile)) };
    return { externalAuth: true, accessToken: () => accessToken };
  };
}

function isJwt(token: string): boolean {
  try {
    return 'exp' in JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString('ascii'));
  } catch {
    return false;
  }
}

/** It is read for each connection, since the key is renewed with the token. */
async function readKey(path: string): Promise<string> {
  try {
    return String(createPrivateKey(await readFile(path)).export({ format: 'pem', type: 'pkcs8' }));
  } catch {
    throw new ConfigError('The file that private_key_file names cannot be read as an unencrypted PEM key.');
  }
}

/** The client takes trusted roots only in one PEM text with a certificate and key of its own. */
function walletOf({ options }: ServerUrl, tls: TlsSettings, baseDir: string): ConnectionAttributes {
  const { ca, cert, key } = tls.options;
  const walletPassword = options.get('walletpassword');
  const folder = options.get('wallet');
  const files = Boolean(ca ?? cert ?? key);
  if ((folder !== undefined || files) && tls.mode === 'prefer') {
    throw new ConfigError('A wallet needs TLS. Set sslmode to verify-ca or verify-full.');
  }
  if (folder !== undefined) {
    if (files) throw new ConfigError('Give either a wallet or certificate files, not both.');
    return { walletLocation: resolve(baseDir, folder), walletPassword };
  }
  if (!files) return {};
  if (cert && key) return { walletContent: [cert, key, ca ?? ''].join('\n'), walletPassword };
  throw new ConfigError(
    'On Oracle, sslrootcert needs sslcert and sslkey too. To trust a private CA alone, set NODE_EXTRA_CA_CERTS.',
  );
}
