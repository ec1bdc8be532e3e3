import type { Snapshot } from '@sqlmoat/core';
import { type CatalogTable, groupedBy } from '@sqlmoat/core/driver';
import { type CompiledFilter, type Dialect, type Policy, quoteName } from '@sqlmoat/core/guard';
import { filterIn } from './viewers.js';

/** A column that says whose a row is, and the filter that would go by it. */
export interface OwnerColumn {
  readonly name: string;
  readonly attribute: string;
  readonly filter: CompiledFilter;
}

const COMPARISON = /^\W*(\w+)\W?\s*(?:=|IN\s*\()\s*:(\w+)\W*$/i;

/** The owner columns of each filtered table, found without trusting that table's own filter. */
export function ownerColumns(
  { guard, policy }: Pick<Snapshot, 'guard' | 'policy'>,
  attributes: ReadonlySet<string>,
  dialect: Dialect,
): Map<CatalogTable, OwnerColumn[]> {
  const found = new Map<CatalogTable, OwnerColumn[]>();
  for (const attribute of [...attributes].filter((name) => /^[A-Za-z_]\w*$/.test(name))) {
    const wanted = columnFor(attribute, policy);
    const holders = [...policy.filters.keys()].flatMap(({ label, definition }) => {
      const name = definition.columns.find((column) => plain(column.name) === wanted)?.name;
      // `organizations.organization_id` names a parent organization.
      const isParent = definition.foreignKeys?.some(
        ({ columns, references }) => columns.join() === name && references.name === definition.name,
      );
      return name === undefined || isParent ? [] : [{ label, definition, name }];
    });
    if (holders.length === 0) continue;
    // The guard compiles it, so that the attribute is compared exactly as in a real filter.
    const entries = holders.map(({ label, name }) => [
      label,
      { filter: `${quoteName(name, dialect)} IN (:${attribute})`, trusted: true },
    ]);
    const bound = guard.bind({ schemas: policy.rules.schemas, tables: Object.fromEntries(entries) }, policy.catalog);
    for (const { definition, name } of holders) {
      const filter = filterIn(bound, definition);
      if (filter) found.set(definition, [...(found.get(definition) ?? []), { name, attribute, filter }]);
    }
  }
  return found;
}

/** The column that is named as an attribute is. Failing that, the one that most filters compare it with. */
function columnFor(attribute: string, { tables }: Policy): string | undefined {
  const own = plain(attribute);
  if (own !== 'id' && tables.some(({ definition }) => definition.columns.some(({ name }) => plain(name) === own)))
    return own;
  const compared = tables.flatMap(({ filter = '', definition }) => {
    const [, column = '', read] = COMPARISON.exec(filter) ?? [];
    return read === attribute && definition.primaryKey?.join() !== column && plain(column) !== 'id'
      ? plain(column)
      : [];
  });
  return [...groupedBy(compared, (name) => name)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll('_', '');
}
