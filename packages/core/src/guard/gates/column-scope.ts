import { type Refusal, refusal } from '../model/refusal.js';
import { dotted } from '../sql/nodes.js';
import { type GateInput, listed } from './gate.js';

/** Refuses a column that is hidden or does not exist. The resolver never sees a hidden one, so they cannot differ. */
export function columnScope({ resolution: { missing }, policy }: GateInput): Refusal | undefined {
  if (!policy || missing.length === 0) return undefined;
  return refusal(
    'column_scope',
    `These columns are not available: ${listed(missing.map(dotted))}.`,
    'Use search_objects to see the columns of each table. Write text values in single quotes.',
  );
}
