/**
 * The config's keys, put together from each area's. A key belongs here only once something enforces it: until then it
 * is an error. `validate.ts` checks what spans several keys.
 */
import * as z from 'zod/mini';
import { DIALECT_NAMES, dialectNamed } from '../guard/dialects/names.js';
import {
  amount,
  count,
  flag,
  list,
  mixed,
  named,
  oneOf,
  section,
  text,
  tidied,
  verbatim,
} from '../guard/model/fields.js';
import {
  type Defaults,
  defaultsOf,
  EDITABLE,
  type Field,
  optional,
  required,
  type ValuesOf,
} from '../guard/model/keys.js';
import { ruleKeys } from '../guard/model/rules.js';
import { askKeys, askSourceKeys } from './ask.js';
import { attribute } from './attribute.js';
import { contextSourceKeys } from './context.js';
import { metricSourceKeys } from './metrics.js';
import { rolesKeys } from './roles.js';
import { serviceKeys } from './service.js';
import { sshConfig } from './ssh.js';
import { testKeys } from './tests.js';

/** Bounds on one call, and on the calls that run at once. */
export type Limits = ValuesOf<typeof limitKeys> & Defaults<typeof limitKeys>;

const limitKeys = {
  rows: optional('The most rows in one answer.', count(10_000_000), { default: 1000, editable: true }),
  bytes: optional('The most bytes of rows in one answer, as JSON.', count(268_435_456), {
    default: 262_144,
    editable: true,
  }),
  timeout_seconds: optional('The deadline of one call, waiting included.', amount(86_400), {
    default: 30,
    editable: true,
  }),
  concurrency: optional('The most queries that run at once on one source.', count(1024), {
    default: 8,
    editable: true,
  }),
  /** In megabytes, for each process of an embedded engine. */
  memory_mb: optional("The most memory that an embedded engine's process may use.", count(4_194_304), {
    default: 1024,
    editable: true,
  }),
  /** For each query, on engines that can enforce it. */
  scan_bytes: optional(
    'The most that one query may scan, where the engine can enforce it.',
    count(2 ** 53 - 1),
    EDITABLE,
  ),
};
const limits: Field<Partial<Limits>> = section(limitKeys);

/** The limits that hold where the config sets none. */
export const DEFAULT_LIMITS: Limits = defaultsOf(limitKeys);

/** The keys that say how a source is reached. A change to one opens new connections. */
export const connectionKeys = {
  url: optional('The connection URL. Its scheme names the engine.', text),
  /** The name that `sqlmoat profile` stored a URL under, in place of `url`. */
  profile: optional('In place of url: the name of a stored connection.', text),
  /** It wins over a password in `url`. */
  password: optional("Overrides the URL's password.", verbatim),
  /** Text goes to the shell; a list is a program and its arguments. */
  password_command: optional(
    'Prints the password, for each new connection.',
    mixed<string | readonly string[]>(
      z.union(
        [text.schema, z.array(text.schema).check(z.minLength(1, 'is empty'))],
        'must be a command, as text or as a list',
      ),
    ),
  ),
  /** Relative to the config's folder. No query can name a file, in these folders or elsewhere. */
  files: optional("DuckDB: the folders that the database's own views may read.", list(text)),
  ssh: optional('The bastion through which the database is reached.', sshConfig),
  /** The name of a third-party package. */
  driver: optional('A third-party driver package.', text),
  /** Needed only where the URL's scheme names no engine. */
  dialect: optional(
    "The SQL that the engine speaks, where the URL's scheme does not say.",
    tidied((value) => (typeof value === 'string' && dialectNamed(value.trim())) || value, oneOf(DIALECT_NAMES)),
  ),
};

/** One database: how to reach it, and what callers may read in it. */
export interface SourceConfig extends ValuesOf<typeof sourceKeys> {}

const sourceKeys = {
  ...connectionKeys,
  ...ruleKeys,
  roles: optional('Only callers with one of these roles may use the source.', list(text), EDITABLE),
  /** No query runs until the login is shown to hold no write or admin right. The default is true on SQL Server. */
  require_read_only_login: optional(
    'Run nothing while the login can write. Default true on SQL Server.',
    flag,
    EDITABLE,
  ),
  limits: optional('Overrides `defaults`.', limits, { ...EDITABLE, inherits: true }),
  ...contextSourceKeys,
  ...askSourceKeys,
  ...metricSourceKeys,
};
const source: Field<SourceConfig> = section(sourceKeys);

/** A named caller. */
export interface Principal extends ValuesOf<typeof principalKeys> {}

const principalKeys = {
  /** It may be left out only where the config has one source. */
  sources: optional('The sources that this caller may use. Optional where there is only one.', list(text), EDITABLE),
  attributes: optional('The values of :name in row filters.', named(attribute), EDITABLE),
  roles: optional('The roles that this caller holds.', list(text), EDITABLE),
};
const principal: Field<Principal> = section(principalKeys);

/** The contents of `sqlmoat.yaml`. */
export interface Config extends ValuesOf<typeof configKeys> {}

/** The declarations of `Config`, and through them of every key. */
export const configKeys = {
  version: optional(
    'The version of this format.',
    tidied(
      (value) => (typeof value === 'string' ? Number(value) : value),
      mixed(z.literal(1, 'must be 1; a later version needs a later sqlmoat')),
    ),
  ),
  defaults: optional('Limits for every source.', limits, EDITABLE),
  ...rolesKeys,
  sources: required(named(source), { editable: { table: 'sources', nameColumn: 'name', referenceColumn: 'source' } }),
  principals: optional('Named callers.', named(principal), { editable: { table: 'principals', nameColumn: 'name' } }),
  ...serviceKeys,
  ...askKeys,
  ...testKeys,
};

/** Checks the shape of a config. */
export const configSchema: z.ZodMiniType<Config, unknown> = section(configKeys).schema;
