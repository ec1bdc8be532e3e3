import type { Catalog, CatalogTable } from '../model/catalog.js';
import type { SourceRules } from '../model/rules.js';
import type { Language } from '../resolve/language.js';
import type { Directory } from '../resolve/resolution.js';
import type { VisibleTable } from '../resolve/visible.js';
import { Allowances } from './allowances.js';
import { InexactAttribute } from './attribute-uses.js';
import { chooseTables } from './choose.js';
import { bindColumns, isProtective } from './columns.js';
import { Dependencies } from './dependencies.js';
import { directoryOf, labelOf } from './directory.js';
import { restricts } from './entries.js';
import { Expectations } from './expectations.js';
import { type CompiledFilter, compileFilter } from './filter.js';
import { bindLinks } from './links.js';
import type { Policy, PolicyProblem } from './policy.js';
import { SearchPath } from './search-path.js';
import { TableIndex } from './table-index.js';

/**
 * Holds a source's rules against what its database has. The result is the database as a caller sees it.
 *
 *     tables:
 *       orders: { filter: org = :org, columns: { cost: { hidden: true } } }
 *
 * Under these rules the policy's directory has one table, `orders`, with no column `cost`. So the resolver finds
 * `SELECT cost FROM orders` as wrong as a query for a column that never existed.
 *
 * A protective rule that no longer fits makes its table unavailable. If `cost` were renamed to `unit_cost`, ignoring
 * the rule would show the column.
 */
export function bind(language: Language, rules: SourceRules, catalog: Catalog): Policy {
  const { dialect } = language;
  const problems: PolicyProblem[] = [];
  const chosen = chooseTables(language, rules, catalog, problems);
  // Among these alone, or a label would tell of a withheld table of the same name.
  const index = new TableIndex(
    chosen.map(({ definition }) => definition),
    (table) => table,
    catalog,
    dialect.naming,
  );
  const filters = new Map<VisibleTable, CompiledFilter>();
  let everything: Directory | undefined;
  const tables = chosen.flatMap(({ definition, rule, protectedSources, computed }) => {
    const { columns, unmatched } = bindColumns(definition, rule, dialect);
    const label = labelOf(definition, index, dialect);
    const table: VisibleTable = {
      label,
      definition,
      description: rule.description,
      columns: columns.map((column) => (computed?.has(column.definition) ? { ...column, computed: true } : column)),
      filter: rule.filter,
      protected: isProtective(rule),
      readsProtected:
        protectedSources === 'unknown'
          ? protectedSources
          : protectedSources?.map((source) => labelOf(source, index, dialect)),
    };
    const unavailable = (fault: string): [] => {
      problems.push({ severity: 'unavailable', message: `The table ${label} is unavailable, because ${fault}.` });
      return [];
    };
    for (const { name, protective } of unmatched) {
      if (protective) return unavailable(`a mask or hidden rule names the missing column "${name}"`);
      problems.push({ severity: 'warning', message: `The column "${name}" of ${label} does not exist.` });
    }
    const isColumnless = dialect.naming.columnlessTables && definition.columns.length === 0;
    const showsNothing = columns.every(({ definition }) => definition.invisible);
    if (table.protected && showsNothing && !isColumnless) return unavailable('none of its columns is visible');
    if (rule.filter === undefined) return table;
    // A filter is the owner's own SQL, so it may read tables and columns that callers cannot.
    everything ??= directoryOf(catalog.tables.map(unrestricted), catalog, dialect);
    let filter: CompiledFilter | undefined;
    try {
      filter = compileFilter(language, table, rule.filter, everything, catalog);
    } catch (error) {
      if (!(error instanceof InexactAttribute)) throw error;
      problems.push({ severity: 'fatal', message: `The filter of ${label} cannot be used, because ${error.message}.` });
      return [];
    }
    if (!filter) return unavailable('its filter names a table or column that is missing or ambiguous');
    // The engine would compare such a column with the operators of another type: citext as plain text, say.
    const closed = catalog.closedSchemas?.find((schema) =>
      [...filter.lookups.types].some((type) => type.replaceAll('"', '').startsWith(`${schema}.`)),
    );
    if (closed) return unavailable(`its filter reads a type of the schema ${closed}, on which the login lacks USAGE`);
    filters.set(table, filter);
    return table;
  });
  const links = bindLinks(
    rules.relationships ?? [],
    new TableIndex(tables, (table) => table.definition, catalog, dialect.naming),
    problems,
  );
  const allowances = new Allowances(rules, catalog, tables);
  // Where something is withheld, a later change to a table or view could expose it, so the catalog is watched.
  const withholds =
    tables.some((table) => table.protected) ||
    Object.values(rules.tables ?? {}).some(restricts) ||
    Boolean(rules.exclude?.length);
  const watch = (): Expectations => {
    const all = new TableIndex(catalog.tables, (table) => table, catalog, dialect.naming);
    return new Expectations(catalog, new Dependencies(language, catalog, all), filters);
  };
  return {
    rules,
    catalog,
    tables,
    links,
    problems,
    directory: directoryOf(tables, catalog, dialect, filters),
    filters,
    allowances,
    searchPath: new SearchPath(catalog, allowances, language.vocabulary, (table) => filters.get(table)?.lookups),
    expectations: withholds ? watch() : undefined,
  };
}

/** A table as the owner's filters see it. */
export function unrestricted(definition: CatalogTable): VisibleTable {
  const columns = definition.columns.map((column) => ({ definition: column, filterable: false }));
  return { label: definition.name, definition, columns, protected: false };
}
