import type { Attribute, Config, Identity, JwtConfig } from '@sqlmoat/core';
import { isRecord } from '@sqlmoat/mcp';
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';

/** Public-key algorithms only: a published key must never serve as a shared secret. */
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];
const CLOCK_TOLERANCE_SECONDS = 5;

/** The provider's keys could not be had, so no JWT can be judged either way. */
export class KeysUnavailable extends Error {}

/** Verifies JWTs against the provider's published keys, which it caches. */
export class JwtVerifier {
  #keys: { readonly url: string; readonly get: JWTVerifyGetKey } | undefined;

  /** The claims of a valid JWT that names its subject and expires, or `expired` for a genuine one that has lapsed. Throws `KeysUnavailable`. */
  async verify(
    token: string,
    { issuer, audience, jwks_url: url }: JwtConfig,
  ): Promise<JWTPayload | 'expired' | undefined> {
    if (this.#keys?.url !== url) this.#keys = { url, get: remoteKeys(url) };
    try {
      const { payload } = await jwtVerify(token, this.#keys.get, {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      return typeof payload.sub === 'string' && payload.sub !== '' ? payload : undefined;
    } catch (error) {
      if (error instanceof KeysUnavailable) throw error;
      return error instanceof errors.JWTExpired ? 'expired' : undefined;
    }
  }
}

/** The caller that verified claims stand for. A claim that is absent or no usable value gives no attribute or role. */
export function jwtIdentity(
  claims: JWTPayload,
  jwt: JwtConfig,
  config: Config,
): Identity & { readonly principal: string } {
  const attributes = Object.entries(jwt.attributes ?? {}).flatMap(([name, path]) => {
    const value = claimAt(claims, path);
    return isAttribute(value) ? [[name, value] as const] : [];
  });
  return {
    principal: `jwt:${claims.sub}`,
    tokenId: typeof claims.jti === 'string' ? `jwt:${claims.jti}` : undefined,
    grantedSources: jwt.sources ?? Object.keys(config.sources),
    attributes: Object.fromEntries(attributes),
    roles: jwt.roles === undefined ? [] : declaredRoles(claimAt(claims, jwt.roles), config),
  };
}

/** A claim lists roles, or is one. Providers add roles of their own, which mean nothing here. */
function declaredRoles(claim: unknown, { roles = {} }: Config): string[] {
  const claimed: unknown[] = [claim].flat();
  return Object.keys(roles).filter((role) => claimed.includes(role));
}

/** Whether the claims grant every scope. Providers write them in `scope` or `scp`, as text or as a list. */
export function hasScopes(claims: JWTPayload, required: readonly string[] = []): boolean {
  const granted = [claims.scope, claims.scp].flat().flatMap((it) => (typeof it === 'string' ? it.split(' ') : []));
  return required.every((scope) => granted.includes(scope));
}

function remoteKeys(url: string): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url));
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      throw new KeysUnavailable(error instanceof Error ? error.message : 'unknown error');
    });
}

/** A claim's name may itself hold dots, as URLs do, so the whole name is tried before it is read as a path. */
function claimAt(claims: unknown, path: string): unknown {
  if (!isRecord(claims)) return undefined;
  if (Object.hasOwn(claims, path)) return claims[path];
  const key = Object.keys(claims).find((name) => path.startsWith(`${name}.`));
  return key === undefined ? undefined : claimAt(claims[key], path.slice(key.length + 1));
}

function isAttribute(value: unknown): value is Attribute {
  // A larger number has been rounded by now, perhaps to another tenant's id.
  const exact = (it: unknown): boolean =>
    typeof it === 'string' || (typeof it === 'number' && Math.abs(it) <= Number.MAX_SAFE_INTEGER);
  return Array.isArray(value) ? value.every(exact) : exact(value) || typeof value === 'boolean';
}
