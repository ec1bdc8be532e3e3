import { type Refusal, refusal } from '../model/refusal.js';
import { attributeSql } from '../policy/attributes.js';
import { type GateInput, listed } from './gate.js';

/** Refuses a read of a filtered table by a caller who lacks a usable value for one of the filter's attributes. */
export function missingAttribute({ resolution, policy, attributes = {}, dialect }: GateInput): Refusal | undefined {
  const blocked = resolution.tables.flatMap(({ table }) => {
    const parts = (table && policy?.filters.get(table)?.parts) ?? [];
    const lacks = parts.some(
      (part) => typeof part !== 'string' && attributeSql(part, attributes, dialect) === undefined,
    );
    return table && lacks ? table.label : [];
  });
  if (blocked.length === 0) return undefined;
  return refusal(
    'missing_attribute',
    `The caller lacks an attribute that these tables need: ${listed(blocked)}.`,
    'Ask the owner to run the query as a principal that has the attribute.',
  );
}
