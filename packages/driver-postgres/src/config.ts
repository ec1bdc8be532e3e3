import { userInfo } from 'node:os';
import {
  type BudgetShare,
  ConfigError,
  numberOption,
  parseServerUrl,
  serverBehind,
  type Target,
  TLS_OPTIONS,
  type TlsSettings,
  type Tunnel,
  tlsSettings,
  wordOption,
} from '@sqlmoat/core/driver';

const OPTIONS = [
  ...['host', 'port', 'user', 'password', 'dbname', 'application_name', 'connect_timeout', 'options'],
  ...['channel_binding', 'sslnegotiation', 'gssencmode', 'schema', 'currentschema', 'client_encoding', ...TLS_OPTIONS],
  ...['applicationname', 'sslaccept'],
];

/** Hosted providers put these in their URLs for other clients. None bears on security or on which server answers. */
const IGNORED_OPTIONS = [
  ...['pgbouncer', 'connection_limit', 'pool_timeout', 'statement_cache_size', 'supa', 'workaround', 'uselibpqcompat'],
  ...['keepalives', 'keepalives_idle', 'keepalives_interval', 'keepalives_count', 'tcp_user_timeout'],
  ...['fallback_application_name', 'target_session_attrs', 'sslsni', 'sslcompression'],
  // Prisma's and JDBC's own tuning.
  ...['socket_timeout', 'sockettimeout', 'logintimeout', 'connecttimeout', 'tcpkeepalive', 'preparethreshold'],
  ...['rewritebatchedinserts', 'stringtype', 'defaultrowfetchsize', 'readonly', 'prepared_statement_cache_size'],
];

const CONNECT_SECONDS = 10;

/** Everything about a connection. It all comes from the target, and none from `PG*` variables or `.pgpass`. */
export interface Config {
  /** A name, an address, or the folder of a socket. */
  readonly host: string;
  readonly port: number;
  readonly tunnel: Tunnel | undefined;
  readonly user: string;
  readonly database: string;
  readonly password: () => Promise<string>;
  readonly tls: TlsSettings;
  readonly sslNegotiation: 'postgres' | 'direct';
  readonly channelBinding: 'prefer' | 'require' | 'disable';
  readonly applicationName: string;
  /** libpq's `options`: switches for the server process. */
  readonly options: string | undefined;
  /** How the bytes of a SQL_ASCII database are to be read. */
  readonly clientEncoding: string | undefined;
  /** Stands in for the session's own schema. */
  readonly schema: string | undefined;
  readonly connectTimeoutMs: number;
  readonly budget: BudgetShare;
}

/** Reads a libpq URL. */
export function readConfig(target: Target, defaultPort: number): Config {
  const url = parseServerUrl(target.url, [...OPTIONS, ...IGNORED_OPTIONS]);
  const option = (name: string): string | undefined => url.options.get(name) || undefined;
  const host = option('host') ?? (url.host || 'localhost');
  if (host.includes(',')) throw new ConfigError('The connection URL names several hosts, and only one host is taken.');
  if (target.tunnel && host.startsWith('/'))
    throw new ConfigError('A Unix socket cannot be reached through `ssh`. Give a host and a port.');
  if (url.path.length > 1) throw new ConfigError('The path of the connection URL must be just the database name.');
  const user = option('user') ?? (url.user || userInfo().username);
  const options = new Map(url.options);
  // Prisma's way to ask for a checked certificate.
  if (options.has('sslaccept') && wordOption(url, 'sslaccept', ['strict'])) options.set('sslmode', 'verify-full');
  const settings = tlsSettings({ ...url, host, options }, target.baseDir);
  // As in libpq, a socket never carries TLS.
  const tls: TlsSettings = host.startsWith('/') ? { ...settings, mode: 'disable' } : settings;
  const sslNegotiation = wordOption(url, 'sslnegotiation', ['postgres', 'direct']);
  if (sslNegotiation === 'direct' && (tls.mode === 'disable' || tls.mode === 'prefer')) {
    throw new ConfigError('sslnegotiation=direct needs an sslmode of require or stronger.');
  }
  wordOption(url, 'gssencmode', ['prefer', 'disable']);
  const port = numberOption(url, 'port', 65_535) ?? url.port ?? defaultPort;
  return {
    host,
    port,
    tunnel: target.tunnel,
    user,
    database: option('dbname') ?? url.path[0] ?? user,
    password: target.password ?? (async () => option('password') ?? url.password),
    tls,
    sslNegotiation,
    channelBinding: wordOption(url, 'channel_binding', ['prefer', 'require', 'disable']),
    applicationName: option('application_name') ?? option('applicationname') ?? 'sqlmoat',
    options: option('options'),
    clientEncoding: option('client_encoding'),
    schema: option('schema') ?? option('currentschema'),
    connectTimeoutMs: 1000 * (numberOption(url, 'connect_timeout', 86_400) ?? CONNECT_SECONDS),
    budget: { server: serverBehind(target, `${host}:${port}`), login: user, concurrency: target.limits.concurrency },
  };
}
