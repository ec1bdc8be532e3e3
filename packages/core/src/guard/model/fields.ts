/**
 * The kinds of value in a config. Each forgives what cannot change its meaning (letter case, stray spaces, a number
 * from an environment variable) and words its own error, which never quotes the value.
 */
import * as z from 'zod/mini';
import type { ConfigKey, Field, Keys, ValuesOf } from './keys.js';

const FLAGS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

/** A field that tidies its input first. */
export function tidied<T>(tidy: (value: unknown) => unknown, field: Field<T>): Field<T> {
  return { ...field, schema: z.pipe(z.transform(tidy), field.schema) };
}

/** A field whose values must also pass a test. */
export function refined<T>(field: Field<T>, test: (value: T) => boolean, message: string): Field<T> {
  return { ...field, schema: field.schema.check(z.refine(test, message)) };
}

/** A field whose values must have no fault. `faultOf` gives the message for one. */
export function checked<T>(field: Field<T>, faultOf: (value: T) => string | undefined): Field<T> {
  const check = z.refine<T>((value) => faultOf(value) === undefined, { error: ({ input }) => faultOf(input as T) });
  return { ...field, schema: field.schema.check(check) };
}

/** A value that can take several forms. None of them may be a section, since its keys would be undeclared. */
export function mixed<T>(schema: z.ZodMiniType<T, unknown>): Field<T> {
  return { kind: 'mixed', schema };
}

/** Text that is kept exactly as written, and may be empty. */
export const verbatim: Field<string> = tidied(asText, { kind: 'text', schema: z.string(expecting('must be text')) });

/** Text that is not blank, without the spaces around it. */
export const text: Field<string> = tidied((value) => (typeof value === 'string' ? value.trim() : asText(value)), {
  kind: 'text',
  schema: z.string(expecting('must be text')).check(z.minLength(1, 'is empty; give it a value or remove it')),
});

/** Free text, where nothing is as good as empty. */
export const prose: Field<string> = tidied((value) => value ?? '', verbatim);

/** True or false. */
export const flag: Field<boolean> = tidied(
  (value) => (typeof value === 'string' ? FLAGS.get(value.trim().toLowerCase()) : undefined) ?? value,
  { kind: 'flag', schema: z.boolean(expecting('must be true or false')) },
);

/** A whole number from 1 to `most`. */
export function count(most: number): Field<number> {
  const message = `must be a whole number from 1 to ${most}`;
  const schema = z.int(expecting(message)).check(z.minimum(1, message), z.maximum(most, message));
  return tidied(asNumber, { kind: 'number', schema });
}

/** A number above 0, up to `most`. */
export function amount(most: number): Field<number> {
  const message = `must be a number above 0 and at most ${most}`;
  const schema = z.number(expecting(message)).check(z.positive(message), z.maximum(most, message));
  return tidied(asNumber, { kind: 'number', schema });
}

/** A number from 0 to `most`. */
export function amountOrZero(most: number): Field<number> {
  const message = `must be a number from 0 to ${most}`;
  const schema = z.number(expecting(message)).check(z.minimum(0, message), z.maximum(most, message));
  return tidied(asNumber, { kind: 'number', schema });
}

/** One of a few words. */
export function oneOf<const T extends string>(words: readonly T[]): Field<T> {
  const schema = z.enum(words, expecting(`must be one of ${words.join(', ')}`));
  return tidied<T>((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), {
    kind: 'text',
    schema,
  });
}

/** A list. A key with nothing under it is an empty one. */
export function list<T>(item: Field<T>): Field<readonly T[]> {
  const schema = z.array(item.schema, expecting('must be a list, such as [a, b]'));
  return tidied((value) => (value === null ? [] : value), { kind: 'list', item, schema });
}

/** A list that is not empty, where one item may also stand alone. */
export function oneOrMore<T>(item: Field<T>): Field<T | readonly T[]> {
  const items = refined(list(item), ({ length }) => length > 0, 'is empty; give it a value or remove it');
  const schema = z.union([item.schema, items.schema], 'must be a name, or a list of names such as [a, b]');
  return mixed(schema);
}

/** Entries under names that the owner chooses. */
export function named<T>(item: Field<T>): Field<Readonly<Record<string, T>>> {
  const schema = z.record(z.string(), item.schema, expecting('must hold `name: value` entries'));
  return tidied(orEmpty, { kind: 'named', item, schema });
}

/** A fixed set of keys. The message of an `unrecognized_keys` issue lists them, separated by spaces. */
export function section<K extends Keys>(keys: K): Field<ValuesOf<K>> {
  const error = (issue: { readonly code?: string }): string =>
    issue.code === 'unrecognized_keys' ? Object.keys(keys).join(' ') : 'must hold `key: value` entries';
  const shape = Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, schemaOf(key)]));
  return tidied(orEmpty, { kind: 'section', keys, schema: z.strictObject(shape, { error }) }) as Field<ValuesOf<K>>;
}

function schemaOf({ field, required }: ConfigKey): z.ZodMiniType {
  return required ? field.schema : z.optional(field.schema);
}

function expecting(message: string): { error: (issue: { readonly input?: unknown }) => string } {
  return {
    error: ({ input }) => {
      if (input === undefined) return 'is missing';
      return input === null ? `is empty; it ${message}` : message;
    },
  };
}

function orEmpty(value: unknown): unknown {
  return value === null ? {} : value;
}

function asText(value: unknown): unknown {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

/** `1.000` and `1,000` stay errors, since they mean different numbers in different countries. */
function asNumber(value: unknown): unknown {
  if (typeof value !== 'string' || /^\s*[1-9]\d{0,2}\.\d{3}\s*$/.test(value)) return value;
  return /^\s*\d[\d_]*(\.\d+)?(e\+?\d+)?\s*$/i.test(value) ? Number(value.replaceAll('_', '')) : value;
}
