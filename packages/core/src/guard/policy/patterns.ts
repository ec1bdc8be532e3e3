import type { Catalog, TableName } from '../model/catalog.js';
import type { SourceRules } from '../model/rules.js';
import { entryTexts, partMatcher } from './entry-names.js';

/** A source's `include` and `exclude`. They apply to routines as they do to tables. */
export interface Patterns {
  includes(name: TableName): boolean;
  excludes(name: TableName): boolean;
}

/** Compiles the patterns. A bare `include` reaches only the search path, and a bare `exclude` every schema. */
export function patternsOf(
  { include = [], exclude = [] }: SourceRules,
  catalog: Pick<Catalog, 'database' | 'searchPath'>,
): Patterns {
  const own = catalog.database ?? catalog.searchPath[0]?.database;
  const onPath = ({ database = own, schema }: TableName): boolean =>
    catalog.searchPath.some((place) => place.schema === schema && (place.database ?? own) === database);
  const compile = (patterns: readonly string[], anywhere: boolean): ((name: TableName) => boolean) => {
    const tests = patterns.map((pattern) => entryTexts(pattern).map(partMatcher).reverse());
    return (table) =>
      tests.some(([name, schema, database]) => {
        if (!name?.(table.name) || schema?.(table.schema) === false) return false;
        if (database) return database(table.database ?? own);
        return anywhere || onPath(table) || (schema !== undefined && (table.database ?? own) === own);
      });
  };
  return { includes: compile(include, false), excludes: compile(exclude, true) };
}
