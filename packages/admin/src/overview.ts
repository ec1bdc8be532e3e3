import type { SourceAccess, SourceRules } from '@sqlmoat/core';
import type { Catalog, CatalogOverview } from '@sqlmoat/core/driver';

const MOST_SCHEMAS_NAMED = 20;

/** What a source's whole database has. Nothing if its driver does not say, since that only costs the owner a hint. */
export async function overviewOf(source: SourceAccess, rules?: SourceRules): Promise<CatalogOverview | undefined> {
  return (await catalogWithOverview(source, rules))?.overview;
}

async function catalogWithOverview(source: SourceAccess, rules?: SourceRules): Promise<Catalog | undefined> {
  const request = { ...(await source.catalogRequest(rules)), overview: true };
  return source.use((database, signal) => database.introspect(request, signal)).catch(() => undefined);
}

/** For the owner of a source whose schemas have no table: which schemas have some, and then `advice` on how to choose one. */
export async function whereTablesAre(source: SourceAccess, advice: string): Promise<string> {
  const { overview, tables = [] } = (await catalogWithOverview(source)) ?? {};
  // A schema in which the engine keeps only tables of its own is of no use to the owner.
  const isBare = (name: string): boolean => {
    const inside = tables.filter(({ schema }) => schema === name);
    return inside.length > 0 && inside.every(({ system }) => system);
  };
  const schemas = overview?.schemas?.filter((name) => !isBare(name));
  if (!schemas) return `The tables may be in another schema. ${advice}`;
  if (schemas.length === 0)
    return 'The login sees no table in any schema. Check the database in the URL, and the grants.';
  const more = schemas.length - MOST_SCHEMAS_NAMED;
  return `These schemas have tables: ${schemas.slice(0, MOST_SCHEMAS_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}. ${advice}`;
}
