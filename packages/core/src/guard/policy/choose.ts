import type { Catalog, CatalogColumn, CatalogTable, TableName } from '../model/catalog.js';
import type { SourceRules, TableRule } from '../model/rules.js';
import type { Language } from '../resolve/language.js';
import { Dependencies } from './dependencies.js';
import { matchEntries } from './entries.js';
import { patternsOf } from './patterns.js';
import type { PolicyProblem } from './policy.js';
import { TableIndex } from './table-index.js';

/** A table in scope, before its columns and filter are bound. */
export interface Chosen {
  readonly definition: CatalogTable;
  readonly rule: TableRule;
  /** For a table that the owner named: the protected or rejected tables whose rows show through it. */
  readonly protectedSources?: readonly CatalogTable[] | 'unknown';
  /** For a filtered table: the columns that are, or may be, expressions. */
  readonly computed?: ReadonlySet<CatalogColumn>;
}

/** The tables that entries name, and those that patterns match and that show nothing withheld. */
export function chooseTables(
  language: Language,
  rules: SourceRules,
  catalog: Catalog,
  problems: PolicyProblem[],
): Chosen[] {
  const { naming } = language.dialect;
  const index = new TableIndex(catalog.tables, (table) => table, catalog, naming);
  const entries = matchEntries(rules, catalog, index, problems);
  const patterns = patternsOf(rules, catalog);
  const dependencies = new Dependencies(language, catalog, index);
  const restricts = entries.namesakes.size > 0;
  const restricted = (name: TableName): CatalogTable[] =>
    index.like(name).filter((table) => entries.namesakes.has(table));
  const isSystem = (name: TableName): boolean =>
    `${name.schema}.${name.name}` !== naming.dual &&
    (naming.systemSchema.test(name.schema) || index.like(name).some((table) => table.system));
  // System catalogs hold the names and the statistics of what is withheld.
  const isWithheld = (name: TableName): boolean =>
    patterns.excludes(name) || restricted(name).length > 0 || isSystem(name);
  const withholds = restricts || (rules.exclude?.length ?? 0) > 0;
  const exposing = withholds && rules.include?.length ? dependencies.drawingOn(isWithheld) : undefined;
  const protectedSources = (table: CatalogTable): Chosen['protectedSources'] => {
    const names = restricts ? dependencies.of(table) : [];
    const found =
      names === 'unknown' ? names : [...new Set(names.flatMap(restricted))].filter((other) => other !== table);
    return found.length > 0 ? found : undefined;
  };
  return catalog.tables.flatMap((definition): Chosen | [] => {
    const rule = entries.rules.get(definition);
    if (patterns.excludes(definition) || rule?.review_state === 'rejected') return [];
    const computed = rule?.filter === undefined ? undefined : dependencies.computedColumns(definition);
    if (rule) return { definition, rule, protectedSources: protectedSources(definition), computed };
    const kindWanted = rules.object_types?.includes(definition.kind === 'table' ? 'table' : 'view') ?? true;
    const system = definition.system || naming.systemSchema.test(definition.schema);
    const matched = kindWanted && !system && patterns.includes(definition) && !entries.namesakes.has(definition);
    return matched && !exposing?.has(definition) ? { definition, rule: {} } : [];
  });
}
