import type { Identity, JwtConfig } from '@sqlmoat/core';
import { httpError } from './errors.js';
import type { Host } from './host.js';
import { hasScopes, JwtVerifier, jwtIdentity, KeysUnavailable } from './jwt.js';

/** Which kind of token an endpoint takes. Neither kind works in the other's place. */
export type TokenRole = 'agent' | 'admin';

/** A caller that has shown a valid credential. Rate limits go by its principal. */
export type Authenticated = Identity & Required<Pick<Identity, 'principal' | 'credential'>>;

/** Where MCP clients look to learn who issues JWTs. */
export const METADATA_PATH = '/.well-known/oauth-protected-resource';

/** Turns bearer tokens into identities. It keeps no verdict, so revoking one works from the next request on. */
export class Authenticator {
  readonly #host: Host;
  readonly #jwts = new JwtVerifier();
  #complainedAt = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Throws the HTTP error for a request that may not go on. */
  async identify(request: Request, role: TokenRole): Promise<Authenticated> {
    const { config, loaded, settings } = this.#host.live;
    const jwt = role === 'agent' ? settings.jwt : undefined;
    const bearer = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (bearer === undefined) {
      throw httpError(401, 'unauthorized', 'Send a token as `Authorization: Bearer …`.', challenge(request, jwt));
    }
    if (jwt && bearer.includes('.')) return this.#fromJwt(bearer, jwt, request);

    const token = await this.#host.state.tokens.verify(bearer);
    if (!token) throw invalidToken(request, jwt);
    if (token.role !== role) throw httpError(403, 'forbidden', `This endpoint takes ${role} tokens only.`);
    const credential = `token:${token.id}`;
    if (token.principal === null) return { credential, principal: `admin:${token.name}`, grantedSources: [] };
    // Only `--url` has no principals by nature. Removing them from a file must not open every source.
    const open = loaded.path === undefined && config.principals === undefined;
    if (!open && !Object.hasOwn(config.principals ?? {}, token.principal)) {
      throw httpError(403, 'forbidden', "The token's principal is not in the config.");
    }
    return { credential, principal: token.principal };
  }

  async #fromJwt(bearer: string, jwt: JwtConfig, request: Request): Promise<Authenticated> {
    const { config } = this.#host.live;
    const claims = await this.#jwts.verify(bearer, jwt).catch((error: unknown) => {
      if (!(error instanceof KeysUnavailable)) throw error;
      // Anyone can send a JWT, so this must not fill the log.
      if (Date.now() - this.#complainedAt > 60_000) {
        this.#complainedAt = Date.now();
        this.#host.log(`The keys at service.jwt.jwks_url could not be fetched: ${error.message}`);
      }
      throw httpError(503, 'temporarily_unavailable', "The identity provider's keys cannot be fetched.");
    });
    if (!claims) throw invalidToken(request, jwt);
    if (!hasScopes(claims, jwt.scopes)) {
      const headers = challenge(request, jwt, 'insufficient_scope');
      throw httpError(403, 'insufficient_scope', 'The token lacks a required scope.', headers);
    }
    const identity = jwtIdentity(claims, jwt, config);
    return { ...identity, credential: identity.principal };
  }
}

/** The protected-resource metadata of RFC 9728. */
export function resourceMetadata(request: Request, jwt: JwtConfig): object {
  return {
    resource: resourceOf(request, jwt).href,
    authorization_servers: [jwt.issuer],
    bearer_methods_supported: ['header'],
    scopes_supported: jwt.scopes,
  };
}

function invalidToken(request: Request, jwt: JwtConfig | undefined): Error {
  const description = 'The token is unknown, expired or revoked.';
  return httpError(401, 'invalid_token', description, challenge(request, jwt, 'invalid_token'));
}

function challenge(request: Request, jwt: JwtConfig | undefined, error?: string): Record<string, string> {
  const resource = jwt && resourceOf(request, jwt);
  const fields = {
    realm: 'sqlmoat',
    error,
    scope: jwt?.scopes?.join(' '),
    resource_metadata: resource && `${resource.origin}${METADATA_PATH}${resource.pathname.replace(/\/$/, '')}`,
  };
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
  return { 'www-authenticate': `Bearer ${pairs.join(', ')}` };
}

function resourceOf(request: Request, jwt: JwtConfig): URL {
  return new URL(jwt.resource ?? `http://${request.headers.get('host')}/mcp`);
}
