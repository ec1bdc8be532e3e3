/** What the names in a filter say about what its author meant. */
import { type CatalogTable, groupedBy } from '@sqlmoat/core/driver';
import type { Policy } from '@sqlmoat/core/guard';
import { nounOf, referentOf, type Standing, standingOf } from '../init/tenant-words.js';
import { attributesOf, tableIn } from './viewers.js';

const COMPARISONS = /(\w+)\W?\s*(?:=|IN\s*\()\s*:(\w+)/gi;

/** The attributes that name a tenant. Where no name says so, those that most filters read, unless they name a user. */
export function tenantAttributes({ filters }: Policy, attributes: ReadonlySet<string>): Set<string> {
  const standing = (attribute: string): Standing => standingOf(referentOf(attribute).noun);
  const named = [...attributes].filter((each) => ['tenant', 'likely'].includes(standing(each)));
  const usual = [...groupedBy([...filters.values()].flatMap(attributesOf), (name) => name)].flatMap(([name, uses]) =>
    uses.length * 2 > filters.size && standing(name) !== 'user' ? name : [],
  );
  return new Set(named.length > 0 ? named : usual);
}

/**
 * Whether a filter compares an attribute with a column that can hold it, as in `recipient_id = :user_id`. What the
 * row's `user_id` or its parents say is then beside the point. A row often names several users, but one tenant.
 */
export function isDeliberate(table: CatalogTable, policy: Policy, attribute: string, ownerColumn?: string): boolean {
  const { noun } = referentOf(attribute);
  const isUser = standingOf(noun) === 'user';
  const targetOf = (column?: string): string | undefined =>
    table.foreignKeys?.find(({ columns }) => columns.join() === column)?.references.name;
  const fits = (thing: string): boolean => ` ${thing}`.endsWith(` ${noun}`) || (isUser && standingOf(thing) === 'user');
  const canHold = (written: string): boolean => {
    const column = table.columns.find(({ name }) => name.toLowerCase() === written.toLowerCase())?.name;
    const target = targetOf(column);
    if (target !== undefined) return target === targetOf(ownerColumn) || fits(nounOf(target));
    if (written.toLowerCase() === 'id' || (column !== undefined && table.primaryKey?.join() === column)) return false;
    const thing = referentOf(written).noun;
    return fits(thing) || (isUser && !policy.catalog.tables.some(({ name }) => nounOf(name) === thing));
  };
  const filter = tableIn(policy, table)?.filter ?? '';
  // A tenant's column in a subquery says nothing of whether that is joined rightly.
  const own = isUser && ownerColumn !== undefined ? filter : filter.replace(/\(\s*SELECT\b.*\)/is, '');
  return [...own.matchAll(COMPARISONS)].some(([, column = '', read]) => read === attribute && canHold(column));
}
