/** The config of the shared service and of saved queries. */
import { isIP } from 'node:net';
import * as z from 'zod/mini';
import {
  amount,
  amountOrZero,
  count,
  list,
  mixed,
  named,
  oneOf,
  prose,
  refined,
  section,
  text,
} from '../guard/model/fields.js';
import { defaultsOf, EDITABLE, type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';
import { nearest, type Problem } from './problems.js';
import type { Config } from './schema.js';
import { isLoopback } from './urls.js';

const BUILT_IN_TOOLS = ['execute_sql', 'search_objects', 'explain_sql', 'list_sources'];
const NAME = /^[A-Za-z][\w-]{0,63}$/;
const NAME_RULE = 'must be a letter followed by at most 63 letters, digits, _ or -';

const secureUrl = refined(text, isSecureUrl, 'must be an https URL, or http on this machine');
const scope = refined(text, (word) => /^[!#-[\]-~]+$/.test(word), 'must be one word, with no quote');
const host = refined(
  text,
  (name) => /^([a-z\d_.-]+|\[[a-f\d:]+\])(:\d+)?$/i.test(name),
  'must be a host name, with no scheme or *',
);

const range = refined(
  text,
  isAddressRange,
  'must be an IP address or a range, such as 10.0.0.0/8, and not every address',
);

/** How `sqlmoat serve` verifies JWTs from the owner's identity provider. */
export interface JwtConfig extends ValuesOf<typeof jwtKeys> {}

// The identity provider's addresses decide which tokens count, so admins cannot edit them.
const jwtKeys = {
  issuer: required(text),
  audience: required(text),
  jwks_url: required(secureUrl),
  /** Where clients reach `/mcp`, behind a proxy. */
  resource: optional('The public URL of /mcp, behind a proxy.', secureUrl),
  /** It may be left out only where the config has one source. */
  sources: optional('The sources that JWT callers may use. Optional where there is only one.', list(text), EDITABLE),
  /** A JWT that lacks any of them is refused. */
  scopes: optional('Scopes that every JWT must carry.', list(scope), EDITABLE),
  /** Such as `{ tenant_id: 'org' }`, which takes the attribute `tenant_id` from the claim `org`. */
  attributes: optional('The claim that gives each attribute, by attribute name.', named(text), EDITABLE),
  /** Such as `realm_access.roles`. A role in it that the config does not declare is ignored. */
  roles: optional("The claim that lists the caller's roles.", text, EDITABLE),
};
const jwt: Field<JwtConfig> = section(jwtKeys);

/** The settings of `sqlmoat serve`. */
export interface ServiceConfig extends ValuesOf<typeof serveKeys> {}

const serveKeys = {
  max_body_bytes: optional('The largest request.', count(67_108_864), { default: 1_048_576, editable: true }),
  requests_per_minute: optional('For each principal.', count(1_000_000_000), { default: 12_000, editable: true }),
  drain_seconds: optional('How long calls may finish after SIGTERM.', amount(86_400), { default: 30, editable: true }),
  allowed_hosts: optional('Names that clients reach the service by, besides localhost.', list(host), {
    default: [],
    editable: true,
  }),
  // These decide what the audit log says of a client, and how hard it may try, so admins cannot edit them.
  trusted_proxies: optional('The proxies whose X-Forwarded-For is believed.', list(range), { default: [] }),
  failed_logins_per_minute: optional("For each client's address, off loopback.", count(1_000_000), { default: 20 }),
  stop_delay_seconds: optional(
    'How long requests are still taken after SIGTERM. The default is 5 off loopback, and otherwise 0.',
    amountOrZero(3600),
  ),
  jwt: optional("Accepts JWTs from the owner's identity provider.", jwt, EDITABLE),
};
const serve: Field<ServiceConfig> = section(serveKeys);

/** The service's settings where the config gives none. */
export const SERVICE_DEFAULTS = defaultsOf(serveKeys);

/** One argument of a saved query. */
export interface SavedParameter extends ValuesOf<typeof parameterKeys> {}

const parameterKeys = {
  name: required(text, EDITABLE),
  type: required(oneOf(['string', 'integer', 'number', 'boolean', 'date']), EDITABLE),
  description: optional('Shown to agents.', prose, EDITABLE),
  enum: optional('The only values of a string.', list(text), EDITABLE),
  /** The value where a caller leaves the argument out. */
  default: optional(
    'Makes the argument optional.',
    mixed(z.union([z.string(), z.number(), z.boolean(), z.null()], 'must be a single value')),
    EDITABLE,
  ),
};
const parameter: Field<SavedParameter> = section(parameterKeys);

/** SQL that agents get as a tool of its own. */
export interface SavedQuery extends ValuesOf<typeof queryKeys> {}

const queryKeys = {
  description: optional('Shown to agents.', prose, EDITABLE),
  /** It may be left out only where the config has one source. */
  source: optional('Optional where there is only one.', text, EDITABLE),
  sql: required(text, EDITABLE),
  roles: optional('Only callers with one of these roles get the tool.', list(text), EDITABLE),
  /** One for each placeholder, in order. */
  params: optional("In the order of the engine's placeholders.", list(parameter), EDITABLE),
};
const query: Field<SavedQuery> = section(queryKeys);

/** What this area adds to the config. */
export const serviceKeys = {
  queries: optional('Saved queries, which agents get as typed tools.', named(query), {
    editable: { table: 'saved_queries', nameColumn: 'name' },
  }),
  service: optional('Settings of `sqlmoat serve`.', serve, EDITABLE),
};

/** What is wrong across the keys of `service` and `queries`. */
export function* serviceConflicts({ sources, service, queries = {} }: Config): Generator<Problem> {
  const names = Object.keys(sources);
  function* unknown(source: string | undefined, ...path: (string | number)[]): Generator<Problem> {
    if (source === undefined || names.length === 0 || names.includes(source)) return;
    yield { path, message: `names no source. The nearest is "${nearest(source, names)}"` };
  }
  if (service?.jwt && !service.jwt.sources && names.length > 1) {
    yield { path: ['service', 'jwt'], message: 'must list its sources, since there are several' };
  }
  for (const [at, source] of (service?.jwt?.sources ?? []).entries()) {
    yield* unknown(source, 'service', 'jwt', 'sources', at);
  }
  for (const [name, { source, params = [] }] of Object.entries(queries)) {
    const path = ['queries', name];
    if (!NAME.test(name)) yield { path, message: NAME_RULE };
    if (BUILT_IN_TOOLS.includes(name)) yield { path, message: 'is the name of a built-in tool' };
    if (!source && names.length > 1) yield { path, message: 'must name its source, since there are several' };
    yield* unknown(source, ...path, 'source');
    for (const [at, param] of params.entries()) {
      const message = parameterProblem(param, params.slice(0, at));
      if (message) yield { path: [...path, 'params', at], message };
    }
  }
}

function parameterProblem(param: SavedParameter, earlier: readonly SavedParameter[]): string | undefined {
  if (!NAME.test(param.name) || param.name in Object.prototype) return `has a bad name: it ${NAME_RULE}`;
  if (earlier.some(({ name }) => name === param.name)) return 'repeats a name';
  if (param.enum && (param.type !== 'string' || param.enum.length === 0)) return 'has an enum, which must list strings';
  const value = param.default;
  const fits = {
    string: typeof value === 'string' && (param.enum?.includes(value) ?? true),
    integer: Number.isSafeInteger(value),
    number: typeof value === 'number',
    boolean: typeof value === 'boolean',
    date: z.iso.date().safeParse(value).success,
  };
  return value === undefined || value === null || fits[param.type]
    ? undefined
    : 'has a default that is not of its type';
}

/** With a range of `/0`, every client would be a proxy and could name its own address. */
function isAddressRange(value: string): boolean {
  const [, address = '', bits = '1'] = /^([\da-f.:]+)(?:\/([1-9]\d{0,2}))?$/i.exec(value) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

function isSecureUrl(value: string): boolean {
  if (!URL.canParse(value)) return false;
  const { protocol, hostname } = new URL(value);
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname.replace(/^\[|\]$/g, '')));
}
