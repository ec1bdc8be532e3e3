/** What can be wrong with the names in a row filter. The findings name tables and columns, and never quote a value. */
import type { TableName } from '../model/catalog.js';
import { isUnknown } from '../resolve/index.js';
import type { Language } from '../resolve/language.js';
import type { Relation, TableUse } from '../resolve/resolution.js';
import { Survey } from '../resolve/survey.js';
import { dotted } from '../sql/nodes.js';
import { quoteName } from '../sql/quote.js';
import type { FromItem, Select } from '../sql/tree.js';
import { spelt } from './directory.js';
import type { FilterAnalysis } from './filter.js';

/** The first name that is missing or ambiguous, in words that continue "…, because". */
export function unresolvedName({ dialect }: Language, { resolution }: FilterAnalysis): string | undefined {
  const isUnreadable = (use: TableUse): boolean =>
    isUnknown(use) || (use.table?.columns.length === 0 && !dialect.naming.columnlessTables);
  const table = resolution.tables.find(isUnreadable);
  if (table) return `its filter reads the table ${dotted(table.node.name)}, which is missing or cannot be read`;
  const [missing] = resolution.missing;
  if (missing) {
    const written = missing.at(-1)?.text ?? '';
    const stored = resolution.tables
      .flatMap((use) => use.table?.definition.columns ?? [])
      .find(({ name }) => name.toLowerCase() === written.toLowerCase() && spelt(name, dialect) !== name);
    const hint = stored ? `. Write it in quotes, as ${quoteName(stored.name, dialect)}` : '';
    return `its filter names the missing column ${dotted(missing)}${hint}`;
  }
  // A name at one place in the text that counts as a reference to two tables could mean either.
  const seen = new Set<number>();
  for (const [position, { name }] of resolution.tables.flatMap(({ references }) => [...references])) {
    if (seen.has(position)) return `its filter names the column ${dotted(name)}, which several of its tables have`;
    seen.add(position);
  }
  return undefined;
}

/**
 * A bare name in a subquery that is a column of a table further out, in words that continue "…, because". SQL allows
 * it, and it is how a typo or a renamed column opens every row. If `orders` has no `order_id`, this is always true:
 *
 *     order_id IN (SELECT order_id FROM orders WHERE tenant_id = :tenant_id)
 */
export function outerName(
  { dialect, vocabulary }: Language,
  analysis: FilterAnalysis,
  table: TableName,
): string | undefined {
  const survey = new Survey({ ...analysis, vocabulary });
  const owners = new Map<Relation, Select>(
    survey.selects.flatMap((select) =>
      (survey.blockOf(select)?.relations ?? []).map((each) => [each, select] as const),
    ),
  );
  for (const place of survey.selects.length > 1 ? survey.places : []) {
    const { expr } = place;
    const [meaning] = (expr.kind === 'column' && analysis.resolution.sites.meanings.get(expr)) || [];
    if (meaning?.kind !== 'column' || meaning.qualifier > 0) continue;
    const { relation, field } = meaning.ref;
    const around = survey.outwards(place).map(({ select }) => select);
    const passed = around.slice(0, Math.max(around.indexOf(owners.get(relation)), 0));
    // In `(SELECT 1 FROM unnest(owners))`, no table was there for the name to belong to.
    if (!passed.some((select) => select?.from.some(hasTable))) continue;
    const isOwn = relation === analysis.resolution.tables[0]?.relation;
    const [outer, column] = [isOwn ? table.name : (relation.name ?? ''), field.name ?? ''].map((name) =>
      spelt(name, dialect),
    );
    return (
      `no table in its subquery has the column ${column}, so the name means that of the outer table ${outer}. ` +
      `Write ${outer}.${column} if you mean that, or else name a column of the subquery's own table`
    );
  }
  return undefined;
}

function hasTable(item: FromItem): boolean {
  return item.kind === 'join' ? hasTable(item.left) || hasTable(item.right) : item.kind !== 'function';
}
