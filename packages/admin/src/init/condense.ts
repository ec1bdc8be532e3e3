import type { Catalog } from '@sqlmoat/core/driver';
import { groupedBy } from '@sqlmoat/core/driver';
import { ColumnPatterns } from '@sqlmoat/core/guard';
import { DRAFT_PATTERNS } from './column-patterns.js';
import type { DraftPolicy, DraftTable } from './plan.js';

/** A name that gets the same rule in this many tables, and in all that have it, gets a pattern. */
const RECURRING = 3;

/** Moves the rules that recur into patterns, and drops each table's rule that a pattern already gives. */
export function condense(drafts: readonly DraftTable[], catalog: Catalog): Pick<DraftPolicy, 'patterns' | 'tables'> {
  const standard = new ColumnPatterns({ columns: DRAFT_PATTERNS }, catalog);
  const uses = drafts.flatMap(({ table, columns }) => {
    const patterned = standard.rulesOf(table.definition);
    return table.definition.columns.map((column) => ({
      name: column.name.toLowerCase(),
      rule: patterned.has(column) ? undefined : columns.get(column.name)?.rule,
    }));
  });
  const patterns = { ...DRAFT_PATTERNS };
  for (const [name, group] of groupedBy(uses, (use) => use.name)) {
    const rule = group[0]?.rule;
    if (!rule || !(rule.hidden || rule.mask) || group.length < RECURRING || !/^\w+$/.test(name)) continue;
    if (group.every((use) => use.rule?.hidden === rule.hidden && use.rule?.mask === rule.mask))
      patterns[`*.${name}`] = rule;
  }
  const all = new ColumnPatterns({ columns: patterns }, catalog);
  const tables = drafts.map((draft) => {
    const columns = new Map(draft.columns);
    for (const [{ name }, { hidden, mask }] of all.rulesOf(draft.table.definition)) {
      const own = columns.get(name)?.rule;
      if (hidden ? own?.hidden : own?.mask === mask) columns.delete(name);
    }
    return { ...draft, columns };
  });
  return { patterns, tables };
}
