import * as z from 'zod/mini';
import { mixed } from '../guard/model/fields.js';
import type { Field } from '../guard/model/keys.js';
import type { Attribute } from '../guard/model/rules.js';

/** The value of one of a caller's attributes. */
export const attribute: Field<Attribute> = mixed<Attribute>(
  z.union(
    [z.string(), z.number(), z.boolean(), z.array(z.union([z.string(), z.number()]))],
    'must be text, a number, true or false, or a list of texts and numbers',
  ),
);
