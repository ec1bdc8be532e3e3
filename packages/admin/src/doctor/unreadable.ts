import { type Policy, patternsOf } from '@sqlmoat/core/guard';

const MOST_NAMED = 10;

/** A sentence for each table that cannot be read, with the cause. Agents are not shown these tables. */
export function unreadableTables({ rules, catalog, tables }: Policy): string[] {
  const { excludes } = patternsOf(rules, catalog);
  const faults = catalog.tables.flatMap((table) =>
    table.fault && !excludes(table) ? `${table.schema}.${table.name} cannot be read, because it ${table.fault}.` : [],
  );
  const denied = tables
    .filter(({ definition: { columns } }) => columns.length > 0 && columns.every(({ unreadable }) => unreadable))
    .map(({ label }) => label);
  const named = denied.slice(0, MOST_NAMED).join(', ') + (denied.length > MOST_NAMED ? ' and more' : '');
  return denied.length > 0
    ? [
        ...faults,
        `The ${rules.session?.role ? 'role under `session`' : 'login'} has no grant to read ${named}, so agents are not shown them.`,
      ]
    : faults;
}
