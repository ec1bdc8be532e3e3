import { type Refusal, refusal } from '../model/refusal.js';
import type { GateInput } from './gate.js';

/** Refuses a construct whose reads cannot be established. */
export function unscopable({ resolution: { opaque } }: GateInput): Refusal | undefined {
  if (opaque.length === 0) return undefined;
  return refusal(
    'unscopable',
    `${opaque[0]} cannot be checked against the policy.`,
    'Name the tables and columns plainly, selecting only the columns you need in a subquery first.',
  );
}
