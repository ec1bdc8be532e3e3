import { flatMapSteps, type Steps } from '../../model/steps.js';
import { isProtective, withholds } from '../columns.js';
import { describedTables } from '../dependencies.js';
import type { Claims, Grounds } from './claims.js';
import { isAlike, isExtract, type Original, OriginalIndex, shapeOf } from './likeness.js';
import { claimNestedCopies } from './nested-copies.js';
import type { RuledCatalog } from './ruled-catalog.js';
import { narrowsTenancy } from './within-tenant.js';

/** Claims of each copy what is protected or claimed in its original. */
export function* claimCopies(ruled: RuledCatalog, claims: Claims): Steps<void> {
  const { catalog, rules, label } = ruled;
  const tables = describedTables(catalog).filter(({ system, columns }) => !system && columns.length > 0);
  const originals = yield* flatMapSteps(tables, (table): Original | [] => {
    // A view stands in for its tables only where the owner has said what to protect in it.
    if (table.ancestors || (table.kind !== 'table' && !isProtective(rules.of(table)))) return [];
    const filtered = rules.of(table).filter !== undefined || claims.on(table)?.rows !== undefined;
    const withinTenant = narrowsTenancy(table, ruled) || claims.on(table)?.rows?.withinTenant === true;
    const withheld = new Map([...claims.columnsOf(table)].map(([{ name }, claim]) => [name.toLowerCase(), claim]));
    // An old copy still has a column that the original has since dropped or renamed.
    for (const name of rules.lost(table)) withheld.set(name.toLowerCase(), { rule: { hidden: true } });
    return filtered || withheld.size > 0 ? { ...shapeOf(table), filtered, withinTenant, withheld } : [];
  });
  if (originals.length === 0) return;
  const guarded = new Set(originals.flatMap(({ withheld }) => [...withheld.keys()]));
  // What a view or a partition shows is known, and needs no guess.
  const stored = tables.filter((table) => table.kind === 'table' && !table.ancestors && !rules.of(table).trusted);
  const candidates = yield* flatMapSteps(stored, (table) => {
    const own = rules.withheld(table);
    const open = table.columns.filter((column) => guarded.has(column.name.toLowerCase()) && !own.has(column));
    return { table, open };
  });
  // A large catalog has many tables that look alike. So each is compared only with those that could add a claim.
  const exposed = new Set(candidates.flatMap(({ open }) => open.map(({ name }) => name.toLowerCase())));
  const forColumns = yield* new OriginalIndex().fill(
    originals.filter((it) => [...it.withheld.keys()].some((name) => exposed.has(name))),
  );
  const forRows: { withinTenant: boolean; index: OriginalIndex }[] = [];
  for (const withinTenant of [true, false]) {
    const alike = originals.filter((original) => original.filtered && original.withinTenant === withinTenant);
    if (alike.length === 0 || !stored.some((table) => claims.lacksFilter(table, { withinTenant }))) continue;
    forRows.push({ withinTenant, index: yield* new OriginalIndex().fill(alike) });
  }
  const groundsOf = ({ table }: Original): Grounds => ({ reason: `it looks like a copy of ${label(table)}` });
  for (const { table, open } of candidates) {
    yield;
    const { columns = {} } = rules.unlifted.of(table);
    // The owner has been through the columns of a table that has rules for some, so a likeness is not enough.
    // Those rules say nothing of its rows, which still need a filter if it has all the marks of an extract.
    const isReviewed = Object.values(columns).some(withholds);
    for (const { withinTenant, index } of forRows) {
      if (!claims.lacksFilter(table, { withinTenant })) continue;
      const [original] = index.originalsOf(shapeOf(table), isReviewed ? isExtract : isAlike);
      if (original) claims.claimRows(table, { ...groundsOf(original), withinTenant });
    }
    const unclaimed = new Set(open);
    const likeness = isReviewed ? undefined : isAlike;
    for (const original of open.length > 0 ? forColumns.originalsOf(shapeOf(table), likeness) : []) {
      for (const column of unclaimed) {
        const { rule, inferredFrom = original.table } = original.withheld.get(column.name.toLowerCase()) ?? {};
        if (!rule || inferredFrom === table) continue;
        claims.claimColumn(table, column, { rule, inferredFrom }, groundsOf(original));
        unclaimed.delete(column);
      }
      if (unclaimed.size === 0) break;
    }
  }
  yield* claimNestedCopies(ruled, stored, originals, claims);
}
