import type { CatalogTable } from '../model/catalog.js';
import type { ColumnRule, TableRule } from '../model/rules.js';
import { columnsNamed, stricter } from './columns.js';

/** A table with its own entry. */
export type Layer = readonly [table: CatalogTable, rule: TableRule];

/**
 * The rule of a partition or an inheritance child, from its own entry and those of the tables above it, outermost
 * first. It shows no more than any of them: their filters all apply, and a column has the strictest of its rules.
 */
export function inheritedRule(layers: readonly Layer[]): TableRule {
  const rules = layers.map(([, rule]) => rule);
  const columns = new Map<string, ColumnRule>();
  const add = (name: string, rule: ColumnRule): void => void columns.set(name, stricter(columns.get(name), rule));
  for (const [table, rule] of layers) {
    const entries = Object.entries(rule.columns ?? {});
    for (const [name, each] of entries) add(name, each);
    if (rule.other_columns !== 'hidden') continue;
    // Another layer's list must not show what this one leaves out.
    const listed = new Set(entries.flatMap(([name]) => columnsNamed(table, name.trim())));
    for (const column of table.columns) {
      if (!listed.has(column)) add(`"${column.name.replaceAll('"', '""')}"`, { hidden: true });
    }
  }
  const filters = [...new Set(rules.flatMap(({ filter }) => filter ?? []))];
  return {
    // The line break ends any comment at the end of a filter.
    filter: filters.length > 1 ? filters.map((filter) => `(${filter}\n)`).join(' AND ') : filters[0],
    columns: Object.fromEntries(columns),
    other_columns: rules.some((rule) => rule.other_columns === 'hidden') ? 'hidden' : undefined,
    review_state: rules.some((rule) => rule.review_state === 'rejected') ? 'rejected' : undefined,
    // Only the lists that do not admit the caller are left by now, and one is enough to keep it out.
    roles: rules.find((rule) => rule.roles)?.roles,
    // The nearest entry that says either way decides.
    shared: rules.findLast((rule) => rule.shared !== undefined)?.shared,
    trusted: rules.findLast((rule) => rule.trusted !== undefined)?.trusted,
  };
}
