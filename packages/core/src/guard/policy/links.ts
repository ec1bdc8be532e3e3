import type { Relationship } from '../model/rules.js';
import type { VisibleTable } from '../resolve/visible.js';
import { findEntry } from './entries.js';
import { entryTexts, namedLike } from './entry-names.js';
import type { Link, PolicyProblem } from './policy.js';
import type { TableIndex } from './table-index.js';

/** Binds declared relationships to visible columns. One with an end that callers cannot see is left out. */
export function bindLinks(
  relationships: readonly Relationship[],
  index: TableIndex<VisibleTable>,
  problems: PolicyProblem[],
): Link[] {
  const end = (entry: string): Link['from'] | undefined => {
    const parts = entryTexts(entry);
    const [table] = findEntry(index, parts.slice(0, -1));
    const [column] = namedLike(table?.columns ?? [], ({ definition }) => definition.name, parts.at(-1) ?? '');
    if (table && column) return { table, column };
    problems.push({ severity: 'warning', message: `The relationship end "${entry}" matches no visible column.` });
    return undefined;
  };
  return relationships.flatMap((relationship) => {
    const [from, to] = [end(relationship.from), end(relationship.to)];
    return from && to ? { from, to, cardinality: relationship.cardinality } : [];
  });
}
