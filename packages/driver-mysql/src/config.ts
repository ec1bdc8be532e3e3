import {
  type BudgetShare,
  ConfigError,
  isLoopback,
  numberOption,
  parseServerUrl,
  type ServerUrl,
  serverBehind,
  type Target,
  TLS_OPTIONS,
  type TlsSettings,
  type Tunnel,
  tlsSettings,
} from '@sqlmoat/core/driver';

/** The names that MySQL's own tools, mysql2, PyMySQL and JDBC give to our options. */
const ALIASES: Readonly<Record<string, string>> = {
  'ssl-mode': 'sslmode',
  ssl_mode: 'sslmode',
  'ssl-ca': 'sslrootcert',
  'ssl-cert': 'sslcert',
  'ssl-key': 'sslkey',
  ssl_ca: 'sslrootcert',
  ssl_cert: 'sslcert',
  ssl_key: 'sslkey',
  usessl: 'ssl',
  socketpath: 'socket',
  unix_socket: 'socket',
};

const SSL_MODES: Readonly<Record<string, string>> = {
  disabled: 'disable',
  preferred: 'prefer',
  required: 'require',
  verify_ca: 'verify-ca',
  verify_identity: 'verify-full',
};

const OPTIONS = [
  'user',
  'password',
  'socket',
  'application_name',
  'connect_timeout',
  'allowpublickeyretrieval',
  'sslaccept',
];

/** These tune other clients. The character set is always utf8mb4, and the driver reads times in its own way. */
const IGNORED_OPTIONS = [
  ...['charset', 'reconnect', 'connection_limit', 'pool_timeout', 'socket_timeout', 'use_unicode', 'parsetime', 'loc'],
  ...[
    'useunicode',
    'characterencoding',
    'servertimezone',
    'connectiontimezone',
    'uselegacydatetimecode',
    'autoreconnect',
  ],
  ...['zerodatetimebehavior', 'rewritebatchedstatements', 'cacheprepstmts', 'connecttimeout', 'sockettimeout'],
];

const CONNECT_SECONDS = 10;

/** Everything about a connection. */
export interface Config {
  readonly host: string;
  readonly port: number;
  readonly tunnel: Tunnel | undefined;
  /** Replaces the host and port. */
  readonly socket: string | undefined;
  readonly user: string;
  readonly database: string | undefined;
  readonly password: () => Promise<string>;
  readonly tls: TlsSettings;
  /** Whether a login without TLS may trust the RSA key that the server offers. */
  readonly allowPublicKeyRetrieval: boolean;
  readonly applicationName: string;
  readonly connectTimeoutMs: number;
  readonly budget: BudgetShare;
}

/** Reads a `mysql:` or `mariadb:` URL. */
export function readConfig(target: Target): Config {
  const known = [...OPTIONS, ...TLS_OPTIONS, ...Object.keys(ALIASES), ...IGNORED_OPTIONS];
  const url = inOurWords(parseServerUrl(target.url, known));
  if (!url.user) throw new ConfigError('The connection URL must name a user.');
  if (url.path.length > 1) throw new ConfigError('The path of the connection URL must be just the database name.');
  const socket = url.options.get('socket') || (url.host.startsWith('/') ? url.host : undefined);
  if (target.tunnel && socket !== undefined)
    throw new ConfigError('A Unix socket cannot be reached through `ssh`. Give a host and a port.');
  const host = socket === undefined && url.host ? url.host : 'localhost';
  const tls = tlsSettings({ ...url, host }, target.baseDir);
  const retrieval = url.options.get('allowpublickeyretrieval') ?? String(isLoopback(host));
  if (!/^(true|false)$/.test(retrieval)) throw new ConfigError('allowPublicKeyRetrieval must be true or false.');
  const port = url.port ?? 3306;
  return {
    host,
    port,
    tunnel: target.tunnel,
    socket,
    user: url.user,
    database: url.path[0],
    password: target.password ?? (async () => url.password),
    tls: socket !== undefined && tls.mode === 'prefer' ? { ...tls, mode: 'disable' } : tls,
    allowPublicKeyRetrieval: retrieval === 'true',
    applicationName: url.options.get('application_name') || 'sqlmoat',
    connectTimeoutMs: 1000 * (numberOption(url, 'connect_timeout', 86_400) ?? CONNECT_SECONDS),
    budget: {
      server: socket ?? serverBehind(target, `${host}:${port}`),
      login: url.user,
      concurrency: target.limits.concurrency,
    },
  };
}

function inOurWords(url: ServerUrl): ServerUrl {
  const options = new Map([...url.options].map(([name, value]) => [ALIASES[name] ?? name, value]));
  if (options.size < url.options.size) throw new ConfigError('The connection URL gives one option under two names.');
  const accept = options.get('sslaccept');
  if (accept !== undefined && (accept !== 'strict' || options.has('sslmode'))) {
    throw new ConfigError('sslaccept can only be strict. For anything else, use sslmode in its place.');
  }
  const mode = accept === undefined ? options.get('sslmode')?.toLowerCase() : 'verify-full';
  if (mode !== undefined) options.set('sslmode', Object.hasOwn(SSL_MODES, mode) ? String(SSL_MODES[mode]) : mode);
  // JDBC gives the login as options.
  return { ...url, options, user: options.get('user') ?? url.user, password: options.get('password') ?? url.password };
}
