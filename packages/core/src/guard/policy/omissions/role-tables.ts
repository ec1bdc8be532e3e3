/** What follows from a table being only for roles that the caller lacks. `readers.ts` claims its views. */
import type { CatalogTable } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { Claims } from './claims.js';
import { isAlike, type Original, OriginalIndex, shapeOf } from './likeness.js';
import { claimNestedCopies } from './nested-copies.js';
import type { RuledCatalog } from './ruled-catalog.js';
import type { ViewLineages } from './view-lineage.js';

/** Unrelated tables share such columns as `tenant_id`, so these alone mark no copy. */
const KEY_COLUMN = /(^|_)id$/;

/** Claims the copies of such a table. Nothing of `payroll` may show, so no filter or mask on `payroll_2024` is enough. */
export function* claimRoleCopies(ruled: RuledCatalog, claims: Claims): Steps<void> {
  const { rules, dependencies, label } = ruled;
  const tables = describedTables(ruled.catalog).filter(
    ({ system, ancestors, columns }) => !system && !ancestors && columns.length > 0,
  );
  const originals = tables.filter((table) => rules.of(table).roles).map(asOriginal);
  if (originals.length === 0) return;
  const index = yield* new OriginalIndex().fill(originals);
  const stored = tables.filter((table) => table.kind === 'table' && !rules.of(table).roles);
  for (const table of stored) {
    yield;
    // A table is no copy of a view that reads it.
    const original = [...index.originalsOf(shapeOf(table), isAlike)].find(
      (each) => !dependencies.knownBeneath(each.table).includes(table),
    );
    if (original) {
      const reason = `it looks like a copy of ${label(original.table)}, which needs a role`;
      claims.claimWhole(table, { reason, needsRole: true });
    }
  }
  yield* claimNestedCopies(ruled, stored, originals, claims);
}

/**
 * Claims the tables whose rows such a view passes on, unless the owner has named them. If `payroll` is renamed to
 * `payroll_data` and a view takes its name, `include` would open the table. A report that sums `orders` leaves that open.
 */
export function* claimRoleBases(ruled: RuledCatalog, lineages: ViewLineages, claims: Claims): Steps<void> {
  const { rules, dependencies, label } = ruled;
  const isNamed = (table: CatalogTable): boolean =>
    rules.entries.has(table) && rules.of(table).review_state !== 'rejected';
  const passedOn = (view: CatalogTable): readonly CatalogTable[] => {
    const sources = view.kind === 'table' ? [] : (lineages.of(view)?.rowwise ?? dependencies.listed(view));
    return sources === 'unknown' ? [] : [...sources].filter((source) => !isNamed(source));
  };
  for (const [view] of [...rules.entries].filter(([, rule]) => rule.roles)) {
    const beneath = new Set(passedOn(view));
    // A set's iterator also visits what is added on the way.
    for (const table of beneath) {
      yield;
      const reason = `the view ${label(view)}, which needs a role, shows its rows`;
      claims.claimWhole(table, { reason, beneath: view, needsRole: true });
      for (const source of passedOn(table)) beneath.add(source);
    }
  }
}

function asOriginal(table: CatalogTable): Original {
  const shape = shapeOf(table);
  const telling = [...shape.names].filter((name) => !KEY_COLUMN.test(name));
  return { ...shape, filtered: false, withheld: new Map(telling.map((name) => [name, { rule: { hidden: true } }])) };
}
