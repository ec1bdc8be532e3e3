import type { Survey } from '../resolve/survey.js';
import { type Edit, wrapExpr } from '../sql/edits.js';
import type { SelectItem } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import type { Rewriting } from './index.js';
import type { Relations } from './relations.js';

/**
 * A subquery that yields no row stands for a row of nulls. MySQL's `<=>` compares with whatever the subquery read last
 * instead, so the answer depends on the plan, which a secure subquery changes:
 *
 *     ('k', NULL) <=> (SELECT 'k', y FROM t WHERE x = 0)
 *
 * It gets a UNION right, so the subquery gains a second branch that has no rows.
 */
export function rowSubqueryEdits(rewriting: Rewriting, relations: Relations, survey: Survey): Edit[] {
  const { parsed, resolution, dialect } = rewriting;
  if (!dialect.writing.comparesStaleRows || !resolution.tables.some((use) => relations.isReplaced(use))) return [];
  const widthOf = (item: SelectItem): number =>
    item.kind === 'item' ? 1 : (resolution.sites.stars.get(item)?.length ?? Number.NaN);
  return survey.places.flatMap(({ expr, parent }) => {
    const isNullSafe = parent?.expr.kind === 'comparison' && parent.expr.operator === 'is not distinct from';
    const select = isNullSafe && expr.kind === 'subquery' ? onlySelect(expr.query) : undefined;
    const width = select?.items.reduce((sum, item) => sum + widthOf(item), 0) ?? 0;
    if (!(width > 1)) return [];
    const nulls = Array.from({ length: width }, () => 'NULL').join(', ');
    return wrapExpr(parsed, expr, (sql) => `(${sql} UNION ALL SELECT ${nulls} FROM DUAL WHERE FALSE)`);
  });
}
