/** The config of `sqlmoat test`. Nothing else reads it, and admins can neither see nor change it. */
import * as z from 'zod/mini';
import { amount, list, mixed, named, oneOf, section, text } from '../guard/model/fields.js';
import { defaultsOf, type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';
import { RULES, type Rule } from '../guard/model/refusal.js';
import type { Value } from '../guard/model/value.js';
import { attribute } from './attribute.js';
import type { Problem } from './problems.js';
import type { Config } from './schema.js';

const cell = mixed<Value>(
  z.union([z.string(), z.number(), z.boolean(), z.null()], 'must be text, a number, true, false or null'),
);

/** A query, and what must come of it. */
export interface PolicyTest extends ValuesOf<typeof caseKeys> {}

const caseKeys = {
  name: optional('What the report calls it. Default: its query.', text),
  as: optional('The principal that runs it.', text),
  attributes: optional('Further attributes, as a JWT or a host program would give.', named(attribute)),
  roles: optional('Further roles, likewise.', list(text)),
  source: optional('Needed where the caller has several sources.', text),
  sql: required(text),
  rows: optional('The whole answer. Order counts only if the query ends with ORDER BY.', list(list(cell))),
  expect: optional(
    'ok, or the rule that must refuse it. Default: ok.',
    oneOf(['ok', ...(Object.keys(RULES) as Rule[])]),
  ),
};
const policyTest: Field<PolicyTest> = section(caseKeys);

/** Settings of the check that principals share no rows. */
export interface IsolationConfig extends ValuesOf<typeof isolationKeys> {}

const isolationKeys = {
  seconds: optional('The most time for each source. One query gets a tenth of it.', amount(86_400), { default: 60 }),
  ignore_attributes: optional('Attributes in which two principals may differ and still share rows.', list(text)),
};
const isolation: Field<IsolationConfig> = section(isolationKeys);

/** The settings that hold where `isolation` gives none. */
export const ISOLATION_DEFAULTS = defaultsOf(isolationKeys);

/** What this area adds to the config. */
export const testKeys = {
  tests: optional('Queries that `sqlmoat test` runs, and what must come of them.', list(policyTest)),
  isolation: optional("Settings of `sqlmoat test`'s check that principals share no rows.", isolation),
};

/**
 * What is wrong within a test. One that names a missing principal only fails when it runs: otherwise a test could keep
 * an admin from removing a principal, or a service from starting.
 */
export function* testConflicts({ tests = [] }: Config): Generator<Problem> {
  for (const [at, { rows, expect = 'ok' }] of tests.entries()) {
    if (rows && expect !== 'ok')
      yield { path: ['tests', at, 'rows'], message: 'cannot be expected of a refused query' };
  }
}
