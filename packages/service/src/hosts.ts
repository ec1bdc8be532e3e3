import { httpError } from './errors.js';

const LOCAL = ['127.0.0.1', 'localhost', '[::1]'];

/** Rejects a request made under another name or by another site's page, as in DNS rebinding. */
export function checkHostAndOrigin(headers: Headers, allowedHosts: readonly string[] = []): void {
  const allowed = (host: string | undefined): boolean => {
    const given = host?.toLowerCase() ?? '';
    const names = [given, given.replace(/:\d+$/, '')];
    return [...LOCAL, ...allowedHosts].some((name) => names.includes(name.toLowerCase()));
  };
  if (!allowed(headers.get('host') ?? undefined)) {
    throw httpError(403, 'forbidden_host', 'The Host header is not in service.allowed_hosts.');
  }
  const origin = headers.get('origin');
  if (origin !== null && !allowed(/^https?:\/\/(.*)$/i.exec(origin)?.[1])) {
    throw httpError(403, 'forbidden_origin', 'The Origin header is not in service.allowed_hosts.');
  }
}
