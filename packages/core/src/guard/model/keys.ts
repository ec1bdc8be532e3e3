/**
 * A config key is declared once, with `optional` or `required`. Its type, its checks, its default, its JSON Schema and
 * its place in the admin tables all follow from that:
 *
 *     const pageKeys = { size: optional('The rows on a page.', count(100), { default: 20, editable: true }) };
 *     interface Page extends Values<typeof pageKeys> {}   // { readonly size?: number }
 *     defaultsOf(pageKeys);                               // { size: 20 }
 */
import type * as z from 'zod/mini';

/** A kind of value. `fields.ts` makes them. */
export interface Field<T = unknown> {
  /** A `section` has fixed keys, and `named` has entries under names that the owner chooses. */
  readonly kind: 'text' | 'number' | 'flag' | 'list' | 'named' | 'section' | 'mixed';
  readonly schema: z.ZodMiniType<T, unknown>;
  /** The keys of a section. */
  readonly keys?: Keys;
  /** What a list or `named` holds. */
  readonly item?: Field;
}

/** The admin table that has a row for each entry of a list or `named`. */
export interface AdminTable {
  readonly table: string;
  /** The column that holds an entry's name. A list has none. */
  readonly nameColumn?: string;
  /** What the tables of nested entries call that column, if not the same. */
  readonly referenceColumn?: string;
}

/** What a declaration can say beyond the kind of value. */
export interface KeyOptions {
  /** What this section leaves out comes from another section, and not from its keys' defaults. */
  readonly inherits?: boolean;
  /**
   * Lets admins read and change the key through `/mcp/config`, if every key above it says so too. A change still needs
   * the owner's approval, until the admin package has a rule that shows it to be harmless.
   */
  readonly editable?: true | AdminTable | { readonly column: string };
}

/** The declaration of one key. */
export interface ConfigKey<T = unknown> extends KeyOptions {
  readonly field: Field<T>;
  readonly required: boolean;
  /** For editors. The default is added to it. */
  readonly description?: string;
  /** What holds where the key is left out. A loaded config does not gain it, so it is no part of a policy's hash. */
  readonly default?: T;
}

/** A key that must be given. */
export interface RequiredKey<T> extends ConfigKey<T> {
  readonly required: true;
}

/** A key with a default. */
export interface DefaultedKey<T> extends ConfigKey<T> {
  readonly default: T;
}

/** Declarations by the key's name. */
export type Keys = Readonly<Record<string, ConfigKey>>;

type ValueOf<K> = K extends ConfigKey<infer T> ? T : never;

/** What a section with these keys holds. */
export type ValuesOf<K extends Keys> = {
  readonly [N in keyof K as K[N] extends RequiredKey<unknown> ? N : never]: ValueOf<K[N]>;
} & {
  readonly [N in keyof K as K[N] extends RequiredKey<unknown> ? never : N]?: ValueOf<K[N]>;
};

/** The defaults of those keys that have one. */
export type Defaults<K extends Keys> = {
  readonly [N in keyof K as K[N] extends DefaultedKey<unknown> ? N : never]: ValueOf<K[N]>;
};

/** The option that most editable keys need. */
export const EDITABLE: KeyOptions = { editable: true };

/** Declares a key that may be left out. */
export function optional<T>(
  description: string,
  field: Field<T>,
  options: KeyOptions & { readonly default: NoInfer<T> },
): DefaultedKey<T>;
export function optional<T>(description: string, field: Field<T>, options?: KeyOptions): ConfigKey<T>;
export function optional<T>(description: string, field: Field<T>, options?: KeyOptions): ConfigKey<T> {
  return { ...options, field, description, required: false };
}

/** Declares a key that must be given. */
export function required<T>(field: Field<T>, options?: KeyOptions): RequiredKey<T> {
  return { ...options, field, required: true };
}

/** The declared defaults. */
export function defaultsOf<K extends Keys>(keys: K): Defaults<K> {
  const defaulted = Object.entries(keys).filter(([, key]) => key.default !== undefined);
  return Object.fromEntries(defaulted.map(([name, key]) => [name, key.default])) as Defaults<K>;
}

/** The part of a section that these keys declare. */
export function valuesOf<K extends Keys>(keys: K, section: NoInfer<ValuesOf<K>>): ValuesOf<K> {
  return Object.fromEntries(Object.entries(section).filter(([name]) => Object.hasOwn(keys, name))) as ValuesOf<K>;
}
