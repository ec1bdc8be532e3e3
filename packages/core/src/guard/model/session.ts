/** The keys of `session`: what the engine's own row-level security is told about each caller. */
import * as z from 'zod/mini';
import { mixed, named, section, text } from './fields.js';
import { type Field, optional, type ValuesOf } from './keys.js';

/** A setting's value. Entries and lists stand for their JSON. */
export type SettingValue = string | number | boolean | Readonly<Record<string, unknown>> | readonly unknown[];

/** The role and settings of each caller's transactions. */
export interface SessionRule extends ValuesOf<typeof sessionKeys> {}

const settingValue = mixed<SettingValue>(
  z.union(
    [z.string(), z.number(), z.boolean(), z.record(z.string(), z.unknown()), z.array(z.unknown())],
    'must be text, such as ":tenant_id", or entries that become JSON',
  ),
);

const sessionKeys = {
  role: optional('The database role that queries run as.', text),
  settings: optional("Settings by name. :name in a value is one of the caller's attributes.", named(settingValue)),
};

/** The value of a source's `session`. */
export const sessionRule: Field<SessionRule> = section(sessionKeys);

/** A setting's value as the text of a template. */
export function settingText(value: SettingValue): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
