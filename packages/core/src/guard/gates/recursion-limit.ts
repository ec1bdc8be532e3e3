import { type Refusal, refusal } from '../model/refusal.js';
import type { GateInput } from './gate.js';

/**
 * Refuses a recursion that the engine cannot safely prepare. MariaDB needs three times the memory for each further place
 * where a CTE reads itself, and heeds no time limit meanwhile. One CTE can read another, so they share the allowance.
 */
export function recursionLimit({ dialect, resolution }: GateInput): Refusal | undefined {
  const most = dialect.writing.mostRecursiveSteps;
  const { selfReads } = resolution.sites;
  const further = selfReads.size - new Set(selfReads.values()).size;
  if (most === undefined || further < most) return undefined;
  return refusal(
    'resource_limit',
    `Recursive CTEs read themselves in more than ${most} places, which can exhaust this engine's memory.`,
    'Put the steps in one CTE with UNION ALL, and join the recursive CTE to that once.',
  );
}
