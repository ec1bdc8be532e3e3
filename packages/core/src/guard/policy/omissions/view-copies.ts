import type { CatalogTable } from '../../model/catalog.js';
import { flatMapSteps, type Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { Claims } from './claims.js';
import { hasSameColumns, type Original, OriginalIndex, type Shape, shapeOf } from './likeness.js';
import type { RuledCatalog } from './ruled-catalog.js';

/**
 * Claims of each copy of a closed view what is claimed of the view, and says whether that is news. Such a copy need
 * not resemble any protected table:
 *
 *     CREATE VIEW contacts AS SELECT name AS called, email AS address FROM customers
 *     CREATE TABLE contacts_bak AS SELECT * FROM contacts
 *
 * A view often has much in common with an open table, so only a name or the very same columns count here.
 */
export function* claimViewCopies(ruled: RuledCatalog, claims: Claims): Steps<boolean> {
  const { rules, dependencies, label } = ruled;
  const tables = describedTables(ruled.catalog).filter(({ system, columns }) => !system && columns.length > 0);
  const views = yield* flatMapSteps(tables, (table): Original | [] => {
    const standing = table.kind === 'table' ? undefined : claims.on(table);
    // Where a view's own tables are not known, they would pass for its copies.
    if (!standing || dependencies.listed(table) === 'unknown') return [];
    const withheld = new Map([...claims.columnsOf(table)].map(([{ name }, claim]) => [name.toLowerCase(), claim]));
    return { ...shapeOf(table), filtered: standing.rows !== undefined, withheld };
  });
  if (views.length === 0) return false;
  const index = yield* new OriginalIndex().fill(views);
  const isJudged = (table: CatalogTable): boolean => rules.protects(table) || claims.on(table) !== undefined;
  /** A table beneath the view accounts for the likeness, if that one is open or the copy is judged by it already. */
  const isExplained = ({ table, names }: Shape, view: CatalogTable): boolean =>
    dependencies.knownBeneath(view).some((source) => {
      const theirs = shapeOf(source).names;
      if (source.kind !== 'table' || ![...names].every((name) => theirs.has(name))) return false;
      return !isJudged(source) || isJudged(table) || rules.of(table).shared === true;
    });
  let isNews = false;
  for (const table of tables) {
    yield;
    if (table.kind !== 'table' || table.ancestors || rules.of(table).trusted) continue;
    const copy = shapeOf(table);
    for (const { table: view, filtered, withheld } of new Set(index.originalsOf(copy, hasSameColumns))) {
      if (isExplained(copy, view)) continue;
      const grounds = { reason: `it looks like a copy of ${label(view)}, which is closed` };
      if (claims.on(view)?.whole) isNews = claims.claimWhole(table, grounds) || isNews;
      if (filtered)
        isNews = claims.claimRows(table, { ...grounds, withinTenant: claims.on(view)?.rows?.withinTenant }) || isNews;
      for (const column of table.columns) {
        const { rule, inferredFrom = view } = withheld.get(column.name.toLowerCase()) ?? {};
        if (rule) isNews = claims.claimColumn(table, column, { rule, inferredFrom }, grounds) || isNews;
      }
    }
  }
  return isNews;
}
