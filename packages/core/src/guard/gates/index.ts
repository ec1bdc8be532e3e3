import type { Refusal } from '../model/refusal.js';
import { columnScope } from './column-scope.js';
import { functionScope } from './function-scope.js';
import type { Gate, GateInput } from './gate.js';
import { joinTraps } from './join-traps.js';
import { missingAttribute } from './missing-attribute.js';
import { readOnly } from './read-only.js';
import { recon } from './recon.js';
import { recursionLimit } from './recursion-limit.js';
import { sensitiveColumn } from './sensitive-column.js';
import { tableScope } from './table-scope.js';
import { unscopable } from './unscopable.js';

export type { GateInput };

/**
 * The gates in order. Reading the text comes before them all, and has already refused what is too large
 * (`resource_limit`), what is not one query (`read_only`) and what does not parse (`unparseable`).
 */
export const GATES: readonly Gate[] = [
  recursionLimit,
  readOnly,
  recon,
  unscopable,
  tableScope,
  columnScope,
  functionScope,
  joinTraps,
  sensitiveColumn,
  missingAttribute,
];

/** The first refusal wins, so that a query's rule is stable. */
export function firstRefusal(gates: readonly Gate[], input: GateInput): Refusal | undefined {
  for (const gate of gates) {
    const refused = gate(input);
    if (refused) return refused;
  }
  return undefined;
}
