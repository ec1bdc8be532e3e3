import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { Claims } from './claims.js';
import { isAlike, type Original, OriginalIndex, shapeOf } from './likeness.js';
import { claimNestedCopies } from './nested-copies.js';
import type { RuledCatalog } from './ruled-catalog.js';

/**
 * Claims the copies of each table that is only for roles which the caller lacks. Nothing of `payroll` may show, so no
 * filter or mask on `payroll_2024` is enough. The views of such a table are claimed with all other readers.
 */
export function* claimRoleCopies(ruled: RuledCatalog, claims: Claims): Steps<void> {
  const { rules, dependencies, label } = ruled;
  const tables = describedTables(ruled.catalog).filter(({ system, ancestors }) => !system && !ancestors);
  const originals = tables
    .filter((table) => rules.of(table).roles && table.columns.length > 0)
    .map((table): Original => {
      const shape = shapeOf(table);
      const withheld = new Map([...shape.names].map((name) => [name, { rule: { hidden: true } }]));
      return { ...shape, filtered: false, withheld };
    });
  if (originals.length === 0) return;
  const index = yield* new OriginalIndex().fill(originals);
  const stored = tables.filter((table) => table.kind === 'table' && table.columns.length > 0 && !rules.of(table).roles);
  for (const table of stored) {
    yield;
    // A table is no copy of a view that reads it.
    const original = [...index.originalsOf(shapeOf(table), isAlike)].find(
      (each) => !dependencies.knownBeneath(each.table).includes(table),
    );
    if (original) {
      claims.claimWhole(table, { reason: `it looks like a copy of ${label(original.table)}, which needs a role` });
    }
  }
  yield* claimNestedCopies(ruled, stored, originals, claims);
}
