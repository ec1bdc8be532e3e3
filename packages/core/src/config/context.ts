/** The keys of context packs and of the two write scopes. */
import * as z from 'zod/mini';
import { flag, list, oneOf, section, text, tidied } from '../guard/model/fields.js';
import { type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';
import type { Problem } from './problems.js';
import type { Config } from './schema.js';

/** The most rows that a table's sample may hold. */
export const MAX_SAMPLE_ROWS = 20;

/** A context names a folder, so it is spelt alike on every file system. */
export const CONTEXT_NAME = /^(?!(?:unknowns|con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][a-z\d_-]{0,63}$/;

/** What a name that fails `CONTEXT_NAME` should be. */
export const CONTEXT_NAME_RULE =
  'must be up to 64 letters, digits, - and _, and neither "unknowns" nor a device name such as "con"';

const WRITE_SCOPES = ['metadata_context_write', 'routine_write'] as const;
const ROWS = `must be a whole number from 0 to ${MAX_SAMPLE_ROWS}`;

/** A kind of write that the owner can turn on. */
export type WriteScope = (typeof WRITE_SCOPES)[number];

const contextName: Field<string> = tidied((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), {
  kind: 'text',
  schema: z.string('is missing, or is not text').check(z.regex(CONTEXT_NAME, CONTEXT_NAME_RULE)),
});

const sampleSize: Field<number> = tidied(
  (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  { kind: 'number', schema: z.int(ROWS).check(z.minimum(0, ROWS), z.maximum(MAX_SAMPLE_ROWS, ROWS)) },
);

/** Puts the objects that match any of its names, prefixes or schemas in a context. */
export interface ContextRule extends ValuesOf<typeof contextRuleKeys> {}

const contextRuleKeys = {
  context: required(contextName),
  description: optional('Goes in the header of each file that matches.', text),
  tags: optional('Go in the header of each file that matches.', list(text)),
  names: optional('Exact names, as name or schema.name.', list(text)),
  prefixes: optional('What a name starts with.', list(text)),
  schemas: optional('Whole schemas.', list(text)),
};
const rule: Field<ContextRule> = section(contextRuleKeys);

/** How a source's context pack is made. */
export interface ContextConfig extends ValuesOf<typeof packKeys> {}

const packKeys = {
  /** Whether agents get the context tools. */
  mcp: optional('Offers the context tools on MCP.', flag, { default: false }),
  sample_rows: optional("The rows in each table's sample. 0 reads no rows.", sampleSize, { default: MAX_SAMPLE_ROWS }),
  /** Where `DB_METADATA_CONTEXT` is kept. */
  index_schema: optional('The schema of DB_METADATA_CONTEXT. Default public, or dbo on SQL Server.', text),
  rules: optional('Put objects in contexts. Rules that disagree leave an object unresolved.', list(rule)),
};
const pack: Field<ContextConfig> = section(packKeys);

/** The keys that this area adds to a source. None is part of the read policy. */
export const contextSourceKeys = {
  context: optional('Settings of context packs.', pack),
  write_scopes: optional('The writes that are turned on. Default none.', list(oneOf(WRITE_SCOPES))),
  /** The login for writes. It holds a secret, as `url` does. */
  write_url: optional('The connection for writes. Default: url, unless that login must be read-only.', text),
  /** The name that `sqlmoat profile` stored a URL under, in place of `write_url`. */
  write_profile: optional('In place of write_url: the name of a stored connection.', text),
};

/** What is wrong across these keys. */
export function* contextConflicts({ sources }: Config): Generator<Problem> {
  for (const [name, source] of Object.entries(sources)) {
    if (source.write_url !== undefined && source.write_profile !== undefined) {
      yield { path: ['sources', name, 'write_profile'], message: 'cannot be used together with write_url' };
    }
    for (const [index, { names = [], prefixes = [], schemas = [] }] of (source.context?.rules ?? []).entries()) {
      if (names.length + prefixes.length + schemas.length > 0) continue;
      yield { path: ['sources', name, 'context', 'rules', index], message: 'needs names, prefixes or schemas' };
    }
  }
}
