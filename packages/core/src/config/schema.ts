/** The config's keys. A key belongs here only once something enforces it: until then it is an error. */
import * as z from 'zod/mini';
import { DIALECT_NAMES, dialectNamed } from '../guard/dialects/names.js';
import { askKeys, askSourceKeys } from './ask.js';
import { contextKeys, contextSourceKeys } from './context.js';
import { amount, count, flag, list, named, oneOf, optional, prose, section, text, tidied, verbatim } from './fields.js';
import { queriesSchema, serviceSchema } from './service.js';
import type { Config } from './types.js';

const limits = section({
  rows: optional('The most rows in one answer. Default 1000.', count(10_000_000)),
  bytes: optional('The most bytes of rows in one answer, as JSON. Default 262144.', count(268_435_456)),
  timeout_seconds: optional('The deadline of one call, waiting included. Default 30.', amount(86_400)),
  concurrency: optional('The most queries that run at once on one source. Default 8.', count(1024)),
  memory_mb: optional("The most memory that an embedded engine's process may use. Default 1024.", count(4_194_304)),
  scan_bytes: optional('The most that one query may scan, where the engine can enforce it.', count(2 ** 53 - 1)),
});

const column = section({
  description: optional('Shown to agents.', prose),
  hidden: optional('The column looks as if it did not exist.', flag),
  mask: optional('How values are disguised.', oneOf(['redact', 'email', 'last4', 'year', 'pseudonym'])),
  filterable: optional('Lets callers compare and order by a masked column, and so find its values.', flag),
});

const table = section({
  description: optional('Shown to agents.', prose),
  filter: optional("A SQL condition that every visible row meets. :name is one of the caller's attributes.", text),
  other_columns: optional('Columns that are not listed, including future ones.', oneOf(['visible', 'hidden'])),
  columns: optional('Rules by column name.', named(column)),
  review_state: optional('Only rejected is out of scope.', oneOf(['approved', 'unreviewed', 'rejected'])),
});

const relationship = section({
  from: text,
  to: text,
  cardinality: oneOf(['many_to_one', 'one_to_many', 'one_to_one', 'many_to_many']),
});

const allowlist = section({ allow: optional('Names to allow beyond the built-in ones.', list(text)) });

const source = section({
  url: optional('The connection URL. Its scheme names the engine.', text),
  profile: optional('In place of url: the name of a stored connection.', text),
  password: optional("Overrides the URL's password.", verbatim),
  password_command: optional(
    'Prints the password, for each new connection.',
    z.union([text, z.array(text).check(z.minLength(1, 'is empty'))], 'must be a command, as text or as a list'),
  ),
  driver: optional('A third-party driver package.', text),
  dialect: optional(
    "The SQL that the engine speaks, where the URL's scheme does not say.",
    tidied((value) => (typeof value === 'string' && dialectNamed(value.trim())) || value, oneOf(DIALECT_NAMES)),
  ),
  schemas: optional("Where bare names resolve. Default: the connection's own schema.", list(text)),
  include: optional('Whole tables by pattern. "*" is every table and view in `schemas`.', list(text)),
  exclude: optional('Patterns that always win.', list(text)),
  object_types: optional('Bounds all discovery.', list(oneOf(['table', 'view', 'procedure', 'function']))),
  tables: optional('Rules by table name. A table listed here is in scope.', named(table)),
  relationships: optional("Join paths that the database's keys do not declare.", list(relationship)),
  join_traps: optional(
    'What to do when a join inflates an aggregate. Default warn.',
    // YAML 1.1 tools write `off` back as false.
    tidied((value) => (value === false ? 'off' : value), oneOf(['warn', 'refuse', 'off'])),
  ),
  functions: optional('Further functions.', allowlist),
  operators: optional('Further operators.', allowlist),
  types: optional('Further types.', allowlist),
  limits: optional('Overrides `defaults`.', limits),
  require_read_only_login: optional('Run nothing while the login can write. Default true on SQL Server.', flag),
  ...contextSourceKeys,
  ...askSourceKeys,
});

/** The value of one attribute. */
const attributeSchema = z.union(
  [z.string(), z.number(), z.boolean(), z.array(z.union([z.string(), z.number()]))],
  'must be text, a number, true or false, or a list of texts and numbers',
);

const principal = section({
  sources: optional('The sources that this caller may use. Optional where there is only one.', list(text)),
  attributes: optional('The values of :name in row filters.', named(attributeSchema)),
});

/** The shape of a config. `validate.ts` checks what spans several keys. */
export const configSchema: z.ZodMiniType<Config, unknown> = section({
  version: optional(
    'The version of this format.',
    tidied(
      (value) => (typeof value === 'string' ? Number(value) : value),
      z.literal(1, 'must be 1; a later version needs a later sqlmoat'),
    ),
  ),
  defaults: optional('Limits for every source.', limits),
  sources: named(source),
  principals: optional('Named callers.', named(principal)),
  queries: optional('Saved queries, which agents get as typed tools.', queriesSchema),
  service: optional('Settings of `sqlmoat serve`.', serviceSchema),
  ...contextKeys,
  ...askKeys,
});
