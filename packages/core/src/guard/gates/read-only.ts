import { type Refusal, refusal } from '../model/refusal.js';
import { cureForCall } from '../sql/cures.js';
import { type GateInput, listed } from './gate.js';

/** Refuses functions that sleep, have side effects, or reach files, the network or dynamic SQL. */
export function readOnly({ resolution, vocabulary }: GateInput): Refusal | undefined {
  const called = [...resolution.functions.map(({ name }) => name), ...resolution.possibleCalls.map((name) => [name])];
  const unsafe = called.filter((name) => vocabulary.isUnsafe(name)).map((name) => name.join('.'));
  if (unsafe.length === 0) return undefined;
  const cures = new Set(unsafe.map(cureForCall));
  return refusal('read_only', `These functions do more than read the tables: ${listed(unsafe)}.`, [...cures].join(' '));
}
