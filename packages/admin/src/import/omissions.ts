import type * as z from 'zod/mini';
import { valueAt } from '../staging/data.js';

/** Something in a model file that did not reach the config. */
export interface LeftOut {
  /** Such as `metric` or `relationship`. */
  readonly kind: string;
  readonly name: string;
  /** A sentence. */
  readonly reason: string;
}

/** Thrown for one item whose meaning cannot be kept. The rest of the file is still imported. */
export class CannotImport extends Error {}

/** Throws `CannotImport`. */
export function cannot(reason: string): never {
  throw new CannotImport(reason);
}

/** Collects what is left out. */
export class Omissions {
  readonly #items = new Map<string, LeftOut>();

  get all(): LeftOut[] {
    return [...this.#items.values()];
  }

  /** The first reason for an item is the one that is kept. */
  add(kind: string, name: string, reason: string): void {
    const key = JSON.stringify([kind, name]);
    if (!this.#items.has(key)) this.#items.set(key, { kind, name, reason });
  }

  /** The result of some work on an item, or nothing if that leaves the item out. */
  attempt<T>(kind: string, name: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof CannotImport)) throw error;
      this.add(kind, name, error.message);
      return undefined;
    }
  }

  /** Those of a file's items that have the right shape. */
  wellFormed<T>(kind: string, items: readonly unknown[], shape: z.ZodMiniType<T>): T[] {
    return items.flatMap((item, index) => {
      const name = valueAt(item, ['name']);
      return (
        this.attempt(kind, typeof name === 'string' ? name : `number ${index + 1}`, () => shaped(item, shape)) ?? []
      );
    });
  }
}

/** A piece of a file, checked against its shape. */
export function shaped<T>(item: unknown, shape: z.ZodMiniType<T>): T {
  const result = shape.safeParse(item);
  if (result.success) return result.data;
  const path = result.error.issues[0]?.path.join('.');
  return cannot(path ? `Its ${path} is missing or malformed.` : 'It is malformed.');
}

/** Refuses a section that sets a key from a later version of its format, since that could change what the others mean. */
export function onlyKnownKeys(section: object, known: readonly string[]): void {
  const isSet = (value: unknown): boolean =>
    value != null && value !== false && !(Array.isArray(value) && !value.length);
  const [unknown] = Object.entries(section).find(([key, value]) => !known.includes(key) && isSet(value)) ?? [];
  if (unknown !== undefined) cannot(`It sets ${unknown}, which sqlmoat does not know.`);
}
