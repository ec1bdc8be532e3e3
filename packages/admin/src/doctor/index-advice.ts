import type { Dialect, Policy, VisibleTable } from '@sqlmoat/core/guard';
import { isConfined, isIntegerKey, isUniqueColumn } from '@sqlmoat/core/guard';

/**
 * The indexes of a filtered table that span all tenants, each with the one that would serve in its place. The planner
 * may not look a caller's constant up in such an index. MySQL then uses it only for equality, and the others by a guess.
 */
export function indexAdvice(policy: Policy, { planner }: Dialect, table: VisibleTable): string[] {
  const traits = policy.filters.get(table)?.traits;
  if (!planner.steering || !traits || traits.columns.size === 0) return [];
  const { indexes = [] } = table.definition;
  const confined = indexes.filter((index) => isConfined(index, traits));
  const losesRanges = planner.steering === 'index hints';
  return indexes.flatMap(({ name, columns }) => {
    const at = columns.findIndex((each) => !(traits.isLookup && traits.columns.has(each ?? '')));
    const column = table.columns.find(({ definition }) => definition.name === columns[at]);
    if (!column || (column.mask && !column.filterable) || isIntegerKey(policy, table, column)) return [];
    const first = column.definition.name;
    // A unique column is there to be looked up by equality, which keeps its index.
    const isUnique = isUniqueColumn(table.definition, first);
    if (isUnique || confined.some((index) => index.columns[traits.columns.size] === first)) return [];
    // Where a guess keeps the index in use, only a plainly better one is worth naming.
    if (!losesRanges && (at > 0 || !traits.isLookup)) return [];
    const loss = losesRanges ? 'cannot serve a range or a pattern' : 'is used without its statistics';
    const better = [...new Set([...traits.columns, ...columns.flatMap((each) => each ?? [])])];
    const cure = traits.isLookup
      ? `An index on (${better.join(', ')}) would serve.`
      : `To serve ${first}, filter the table only by = or IS NULL on columns of its own, and lead the index with those.`;
    return `The index ${name} on ${table.label} spans withheld rows, so it ${loss}. ${cure}`;
  });
}
