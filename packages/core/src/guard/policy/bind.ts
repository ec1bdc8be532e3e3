import type { Catalog, CatalogTable } from '../model/catalog.js';
import type { SourceRules } from '../model/rules.js';
import { flatMapSteps, type Steps } from '../model/steps.js';
import type { Language } from '../resolve/language.js';
import type { VisibleTable } from '../resolve/visible.js';
import { Allowances } from './allowances.js';
import { InexactAttribute } from './attribute-uses.js';
import { chooseForRoles } from './choose-for-roles.js';
import { confinementOf, unavailableFor } from './confinement.js';
import { directoryOf, labelOf } from './directory.js';
import { restricts } from './entries.js';
import { Expectations } from './expectations.js';
import { type CompiledFilter, compileFilter, type ReadFilter } from './filter.js';
import { outerName, unresolvedName } from './filter-names.js';
import { withinGrants } from './grants.js';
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
export function* bind(
  language: Language,
  rules: SourceRules,
  catalog: Catalog,
  roles: readonly string[] = [],
): Steps<Policy> {
  const { dialect } = language;
  const problems: PolicyProblem[] = [];
  const choice = yield* chooseForRoles(language, rules, catalog, roles, problems);
  // Among these alone, or a label would tell of a withheld table of the same name.
  const index = new TableIndex(choice.tables, (table) => table, catalog, dialect.naming);
  const filters = new Map<VisibleTable, CompiledFilter>();
  const compiled = new Map<ReadFilter, CompiledFilter>();
  const confinements = new Map(
    choice.closed.map(({ definition, reason, cure }) => [definition, unavailableFor(reason, cure)]),
  );
  const ownersLabel = (table: CatalogTable): string => labelOf(table, choice.described, dialect);
  const tables = yield* flatMapSteps(choice.tables, (definition): VisibleTable | [] => {
    const rule = choice.rules.of(definition);
    const { columns, unmatched, unbuilt } = choice.rules.columnsOf(definition);
    const computed = rule.filter === undefined ? undefined : choice.dependencies.computedColumns(definition);
    const label = labelOf(definition, index, dialect);
    const table = withinGrants({
      label,
      definition,
      description: rule.description,
      columns: columns.map((column) => (computed?.has(column.definition) ? { ...column, computed: true } : column)),
      filter: rule.filter,
      shared: rule.shared,
      protected: choice.rules.protects(definition),
      readsProtected: choice.readingProtected.has(definition) || undefined,
    });
    confinements.set(definition, confinementOf(definition, choice.rules, ownersLabel));
    const fatal = (fault: string): [] => {
      confinements.set(definition, unavailableFor(fault));
      problems.push({ severity: 'fatal', message: `The filter of ${label} cannot be used, because ${fault}.` });
      return [];
    };
    const unavailable = (fault: string): [] => {
      confinements.set(definition, unavailableFor(fault));
      problems.push({ severity: 'unavailable', message: `The table ${label} is unavailable, because ${fault}.` });
      return [];
    };
    for (const { name, protective } of unmatched) {
      if (protective) return unavailable(`a mask or hidden rule names the missing column "${name}"`);
      problems.push({ severity: 'warning', message: `The column "${name}" of ${label} does not exist.` });
    }
    for (const { name, reason } of unbuilt)
      problems.push({
        severity: 'warning',
        message: `The column "${name}" of ${label} is redacted, because ${reason}.`,
      });
    const isColumnless = dialect.naming.columnlessTables && definition.columns.length === 0;
    const showsNothing = columns.every(({ definition }) => definition.invisible);
    if (table.protected && showsNothing && !isColumnless) return unavailable('none of its columns is visible');
    const read = choice.rules.filterOf(definition);
    if (!read) return table;
    let filter = compiled.get(read);
    if (!filter) {
      const unresolved = unresolvedName(language, read.written);
      if (unresolved) return unavailable(unresolved);
      const outer = outerName(language, read.written, definition);
      if (outer) return fatal(outer);
      try {
        filter = compileFilter(language, read, catalog);
      } catch (error) {
        if (!(error instanceof InexactAttribute)) throw error;
        return fatal(error.message);
      }
      compiled.set(read, filter);
    }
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
    choice.described,
    problems,
  );
  yield;
  const allowances = new Allowances(rules, catalog, tables);
  // Where something is withheld, a later change to a table or view could expose it, so the catalog is watched.
  const withholds =
    tables.some((table) => table.protected) ||
    choice.rules.unlifted.patterns.withhold ||
    choice.rules.unlifted.tenancy !== undefined ||
    Object.values(rules.tables ?? {}).some(restricts) ||
    rules.session !== undefined ||
    rules.tenancy?.schema !== undefined ||
    Boolean(rules.exclude?.length);
  yield;
  return {
    rules,
    roles,
    catalog,
    tables,
    links,
    problems,
    closed: choice.closed,
    confinements,
    doubts: choice.doubts,
    directory: directoryOf(tables, catalog, dialect, filters),
    filters,
    ruleOf: (table) => choice.rules.of(table),
    allowances,
    searchPath: new SearchPath(catalog, allowances, language.vocabulary, (table) => filters.get(table)?.lookups),
    expectations: withholds ? new Expectations(catalog, choice.dependencies, filters, choice.referencedBy) : undefined,
  };
}
