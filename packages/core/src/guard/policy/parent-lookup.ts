/**
 * SQLite tests `IN (SELECT …)` by first listing all of the subquery's rows. Where a query needs only a few rows of a
 * table, it is far cheaper to look up each one's parent:
 *
 *     order_id IN (SELECT id FROM orders WHERE …)
 *     EXISTS (WITH moat__in (v) AS (SELECT id FROM orders WHERE …) SELECT 1 FROM moat__in WHERE moat__t0.order_id = moat__in.v)
 */

import { conjunctsOf } from '../appraise/layout.js';
import type { CatalogColumn } from '../model/catalog.js';
import { RESERVED_PREFIX } from '../model/reserved.js';
import { isUniqueColumn } from '../model/table-keys.js';
import type { Language } from '../resolve/language.js';
import { OWN_ALIAS } from '../resolve/names.js';
import type { Ref } from '../resolve/resolution.js';
import { Survey } from '../resolve/survey.js';
import { familyOf } from '../resolve/value-types.js';
import { type Edit, insert } from '../sql/edits.js';
import { quoteName } from '../sql/quote.js';
import { lastStartingBy } from '../sql/spans.js';
import { onlySelect } from '../sql/walk.js';
import type { FilterAnalysis } from './filter.js';

const PARENTS = `${RESERVED_PREFIX}in`;

/** The changes that make a filter look its parent up, and the stored column that names that parent. */
export interface ParentLookup {
  readonly column: string;
  readonly edits: readonly Edit[];
}

/** Nothing unless the engine lists subqueries, and one of the filter's conditions finds a parent by a unique column. */
export function parentLookup(
  { dialect, vocabulary }: Language,
  { parsed, resolution }: FilterAnalysis,
): ParentLookup | undefined {
  const where = onlySelect(parsed.tree.query)?.where;
  if (!dialect.planner.listsSubqueries || !where) return undefined;
  const survey = new Survey({ parsed, resolution, vocabulary });
  for (const test of conjunctsOf(where)) {
    const [rows, whole] = [survey.membershipOf(test), parsed.tree.spanOf(test)];
    const child = test.kind === 'comparison' ? survey.columnOf(test.left)?.field.column?.definition : undefined;
    const select = rows?.query.limits.length === 0 ? onlySelect(rows.query) : undefined;
    const [item] = select && !survey.blockOf(select)?.reduces ? select.items : [];
    const parent = item?.kind === 'item' ? survey.columnOf(item.expr) : undefined;
    if (!rows || !whole || !child || !parent || !isFoundByIndex(parent, child)) continue;
    // A CTE takes no second pair of brackets.
    if (survey.tokens[lastStartingBy(survey.tokens, rows.span.start) + 1]?.key === '(') continue;
    const column = child.name;
    const match = `${OWN_ALIAS}.${quoteName(column, dialect)} = ${PARENTS}.v`;
    const edits = [
      { start: whole.start, end: rows.span.start, text: `EXISTS (WITH ${PARENTS} (v) AS ` },
      insert(whole.end, ` SELECT 1 FROM ${PARENTS} WHERE ${match})`),
    ];
    return { column, edits };
  }
  return undefined;
}

/** Whether a parent's column is unique, and its index can serve a comparison with the child's. If not, each lookup is a scan. */
function isFoundByIndex({ relation, field }: Ref, child: CatalogColumn): boolean {
  const [table, parent] = [relation.use?.table?.definition, field.column?.definition];
  if (!table || !parent || parent.collation?.toLowerCase() !== child.collation?.toLowerCase()) return false;
  const [ours, theirs] = [child, parent].map(({ type }) => familyOf(type.toLowerCase()) ?? type.toLowerCase());
  return ours === theirs && isUniqueColumn(table, parent.name);
}
