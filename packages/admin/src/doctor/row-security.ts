import type { Policy, VisibleTable } from '@sqlmoat/core/guard';

const MOST_NAMED = 10;

/** Sentences about the tables on which the database's own row-level security and the config disagree. */
export function rowSecurityAdvice({ rules, tables }: Policy): string[] {
  const secured = tables.filter(({ definition }) => definition.rowSecurity === 'applies');
  if (!rules.session) {
    const advice = `Row-level security applies to ${named(secured)}, but the database is not told who is calling, so callers may get no rows, or all the same ones. Set \`session\`.`;
    return secured.length > 0 ? [advice] : [];
  }
  const open = tables.filter(({ definition, filter, shared }) => !definition.rowSecurity && !filter && !shared);
  const advice = `No row-level security applies to ${named(open)}, so \`session\` does not confine them. Enable it, give them a \`filter\`, or set \`shared: true\`.`;
  // Under `tenancy`, a table that nothing confines is not in scope.
  return open.length > 0 && !rules.tenancy ? [advice] : [];
}

function named(tables: readonly VisibleTable[]): string {
  const labels = tables.slice(0, MOST_NAMED).map(({ label }) => label);
  return labels.join(', ') + (tables.length > MOST_NAMED ? ' and more' : '');
}
