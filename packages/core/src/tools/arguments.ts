import * as z from 'zod/mini';
import type { Value } from '../guard/model/value.js';

/** The `source` argument. */
export const source = z.optional(z.string()).check(z.describe('From list_sources; optional with one source'));

/** The `params` argument. It is listed as strings, since a union is not portable, but takes any scalar. */
export const params = z
  .optional(
    z.array(z.custom<Value>(isScalar, 'Expected a string, number, boolean or null').check(z.meta({ type: 'string' }))),
  )
  .check(z.describe("Values for the engine's own placeholders ($1, ?), in order"));

function isScalar(value: unknown): boolean {
  return value === null || typeof value !== 'object';
}
