import { isLoopback } from '../config/urls.js';
import { ConfigError } from '../guard/model/errors.js';
import { type TlsSettings, tlsSettings } from './tls.js';
import type { ServerUrl } from './url.js';

/** Where a service that speaks HTTP answers. */
export interface Endpoint {
  /** Scheme, host and port. */
  readonly origin: URL;
  /** For an `https.Agent`. Absent for plain HTTP, and where Node's own verification is all that is asked for. */
  readonly tls?: TlsSettings['options'];
}

/**
 * The URL's `endpoint` option, or else `usualHost` (a name, with a port if need be). Plain HTTP needs
 * `sslmode=disable`, or an `http://` endpoint on loopback. No mode falls back to it.
 */
export function serviceEndpoint(url: ServerUrl, usualHost: string, baseDir: string): Endpoint {
  const written = url.options.get('endpoint') ?? usualHost;
  const scheme = /^(\w+):\/\//.exec(written)?.[1]?.toLowerCase();
  const host = hostOf(scheme === undefined ? `https://${written}` : written);
  const { mode, options } = tlsSettings({ ...url, host }, baseDir);
  if (scheme === 'http' && mode !== 'disable' && !(mode === 'prefer' && isLoopback(host))) {
    throw new ConfigError('An http:// endpoint sends the login in the clear. Use https://, or add sslmode=disable.');
  }
  const origin = new URL(scheme === undefined ? `${mode === 'disable' ? 'http' : 'https'}://${written}` : written);
  const usual = mode === 'verify-full' && [options.ca, options.cert, options.key].every((file) => file === undefined);
  if (origin.protocol === 'http:' || usual) return { origin };
  if (mode === 'disable') throw new ConfigError('An https:// endpoint cannot be used with sslmode=disable.');
  return { origin, tls: options };
}

function hostOf(address: string): string {
  const parsed = URL.canParse(address) ? new URL(address) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.href !== `${parsed.origin}/`) {
    throw new ConfigError("The service's address must be a host name or https://host:port, with no login or path.");
  }
  return parsed.hostname.replace(/^\[|\]$/g, '');
}
