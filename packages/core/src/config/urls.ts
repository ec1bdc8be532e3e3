/** What the URL of a database says about its host and its secrets. */

const SECRET_OPTION = /[?&;][^=&;]*(?:pass|pwd|secret|token|key|jwt|credential)[^=&;]*=([^&;]+)/gi;

/** Whether a host name or address stays on this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host);
}

/** A URL's password and secret options, as written. It reads malformed URLs too. */
export function secretsInUrl(url: string): string[] {
  const passwords = [/^[^/]*\/\/[^:/]*:(.+)@/s.exec(url)?.[1], /^[^/]*\/\/[^:/]*:([^/?#]+)@/.exec(url)?.[1]];
  return [...passwords, ...[...url.matchAll(SECRET_OPTION)].map((match) => match[1])].filter(
    (part) => part !== undefined,
  );
}

/** A URL with its password and secret options blanked. */
export function withoutSecrets(url: string): string {
  return secretsInUrl(url).reduce((rest, secret) => rest.replace(`:${secret}@`, '@').replace(`=${secret}`, '='), url);
}
