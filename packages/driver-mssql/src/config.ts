import { isIP } from 'node:net';
import {
  type BudgetShare,
  ConfigError,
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
import type { config as ClientOptions } from 'mssql';

/** Where the server is, and how to log in. */
export interface Config {
  readonly host: string;
  readonly port: number;
  readonly tunnel: Tunnel | undefined;
  readonly tls: TlsSettings;
  readonly budget: BudgetShare;
  /** TDS 8: TLS comes before anything else, and the client itself verifies the certificate. */
  readonly strict: boolean;
  /** The client's options for one new connection. */
  options(): Promise<ClientOptions>;
}

const OPTIONS = [...TLS_OPTIONS, 'auth', 'domain', 'instance', 'applicationintent', 'encrypt'];

/** Reads `sqlserver://user:password@host:port/database`. */
export function readConfig(target: Target): Config {
  const url = parseServerUrl(target.url, OPTIONS);
  if (url.host === '') throw new ConfigError('The SQL Server URL names no host.');
  if (url.path.length > 1) throw new ConfigError('The path of a SQL Server URL is /database. Use ?instance=NAME.');
  const instanceName = url.options.get('instance');
  if (instanceName && url.port) throw new ConfigError('Give a port or an instance, not both.');
  if (instanceName && target.tunnel) {
    throw new ConfigError('An instance is looked up over UDP, which `ssh` does not carry. Give its port.');
  }
  const port = url.port ?? 1433;
  const intent = wordOption(url, 'applicationintent', ['readwrite', 'readonly']);
  const login = loginFor(url);
  const strict = isStrict(url);
  const tls = tlsSettings(url, target.baseDir);
  const { ca, cert, key } = tls.options;
  return {
    host: url.host,
    port,
    tunnel: target.tunnel,
    tls,
    budget: {
      server: serverBehind(target, `${url.host}:${instanceName ?? port}`),
      login: url.user,
      concurrency: target.limits.concurrency,
    },
    strict,
    options: async () => ({
      server: url.host,
      port,
      database: url.path[0],
      authentication: login((await target.password?.()) ?? url.password),
      // Core owns the deadline, and SQL Server ends a query whose client has gone.
      requestTimeout: 0,
      validateConnection: false,
      pool: { min: 1, max: 1 },
      options: {
        appName: 'sqlmoat',
        instanceName,
        readOnlyIntent: intent === 'readonly',
        cancelTimeout: 3000,
        encrypt: strict ? 'strict' : tls.mode !== 'disable',
        // The certificate is judged in tls.ts, since the client has no way to check a chain without the host name.
        trustServerCertificate: !strict,
        serverName: isIP(url.host) && !strict ? 'sqlserver.invalid' : undefined,
        cryptoCredentialsDetails: { ca, cert, key },
        useUTC: true,
        // The guard reads "x" as a name, and filters compare by the standard's rules.
        enableQuotedIdentifier: true,
        enableAnsiNull: true,
        enableAnsiWarnings: true,
        enableConcatNullYieldsNull: true,
        language: 'us_english',
        dateFormat: 'mdy',
      },
    }),
  };
}

function isStrict({ options }: ServerUrl): boolean {
  const word = options.get('encrypt')?.toLowerCase();
  if (word === undefined) return false;
  if (word !== 'strict') throw new ConfigError('encrypt can only be strict. Choose other kinds of TLS with sslmode.');
  const mode = options.get('sslmode') ?? options.get('ssl') ?? 'verify-full';
  if (/^(verify-full|true)$/i.test(mode)) return true;
  throw new ConfigError('encrypt=strict always verifies the certificate, so sslmode can only be verify-full.');
}

function loginFor(url: ServerUrl): (secret: string) => ClientOptions['authentication'] {
  const { user, options } = url;
  const auth = wordOption(url, 'auth', ['password', 'token']);
  if (auth === 'token') return (token) => ({ type: 'azure-active-directory-access-token', options: { token } });
  if (user === '') throw new ConfigError('The SQL Server URL names no user.');
  const domain = options.get('domain');
  return (password) =>
    domain
      ? { type: 'ntlm', options: { userName: user, password, domain } }
      : { type: 'default', options: { userName: user, password } };
}
