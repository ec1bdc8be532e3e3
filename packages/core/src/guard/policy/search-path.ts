import type { Vocabulary } from '../dialects/vocabulary.js';
import type { Catalog, CatalogRoutine, SchemaName } from '../model/catalog.js';
import { asciiLower } from '../resolve/names.js';
import type { Resolution } from '../resolve/resolution.js';
import type { VisibleTable } from '../resolve/visible.js';
import type { Allowances } from './allowances.js';

/** For each of these PostgreSQL has its own comparisons, which always win over a user's. */
const EXACTLY_COMPARED = /^(smallint|integer|bigint|text|uuid|boolean|date)$/;
/** This one is compared as text, unless a user's operator takes it as it is. */
const VARCHAR = 'character varying';

/** What a query or a filter leaves to the search path. */
export interface Lookups {
  /** The functions and operators that it names without a schema. */
  readonly bare: ReadonlySet<string>;
  /** The types of the columns that it reads, without their lengths. Enums are left out. */
  readonly types: ReadonlySet<string>;
  /** It does more than compare columns and constants. */
  readonly computes: boolean;
  /** It casts to a type that is not built in. */
  readonly customCast: boolean;
  /** It may run a function that is not built in, whose body looks up names of its own. */
  readonly customCode: boolean;
}

/** The schemas that are searched for functions, operators and types. */
export function routinePath({ searchPath, extensionSchemas = [] }: Catalog): readonly SchemaName[] {
  return extensionSchemas.length > 0 ? [...searchPath, ...extensionSchemas.map((schema) => ({ schema }))] : searchPath;
}

/** Sums up what a resolved text leaves to the search path. */
export function lookupsOf(resolution: Resolution, vocabulary: Vocabulary): Lookups {
  const { functions, operators, comparisons, types, tables } = resolution;
  const names = [...functions.map(({ name }) => name), ...operators];
  const columns = tables.flatMap(({ table, whole, columns }) => (whole ? (table?.columns ?? []) : [...columns]));
  const typed = columns.map(({ definition }) => definition).filter(({ enumValues }) => !enumValues);
  return {
    bare: new Set([...names.flatMap((name) => (name.length === 1 ? name : [])), ...comparisons]),
    types: new Set(
      typed.flatMap(({ type, baseType }) => [type, baseType ?? type].map((name) => name.replace(/\(.*\)/, ''))),
    ),
    computes: names.length > 0 || types.length > 0,
    customCast: types.some((name) => !vocabulary.isType(name.map(({ text }) => asciiLower(text)))),
    customCode:
      functions.some(({ name, inFrom }) => !vocabulary.isPure(name, inFrom)) ||
      tables.some(({ table }) => table?.definition.drawsOn === 'unknown'),
  };
}

/**
 * Keeps a caller from reaching a user's function or operator through a built-in's name, on PostgreSQL, without changing
 * what anything else means.
 *
 * Queries run under one search path, which has the extensions' schemas: without `public`, a citext column there would
 * be compared as plain text. A call such as `round(x)` that a user has overloaded becomes `pg_catalog.round(x)`. An
 * operator has no such spelling in `IN`, `BETWEEN` or `USING`, so the schema of its overload is left off the path.
 * That is done only if neither the query nor its filters could tell. Otherwise the query is refused.
 */
export class SearchPath {
  readonly whole: readonly SchemaName[];
  readonly #routines: readonly CatalogRoutine[];
  /** The users' routines that have a built-in's name, and that the owner has not allowed. */
  readonly #overloads: readonly CatalogRoutine[];

  constructor(
    catalog: Catalog,
    private readonly allowances: Allowances,
    private readonly vocabulary: Vocabulary,
    private readonly ofFilter: (table: VisibleTable) => Lookups | undefined,
  ) {
    this.whole = routinePath(catalog);
    this.#routines = catalog.routines ?? [];
    this.#overloads = this.#routines.filter(
      (routine) => !routine.extension && this.#isBuiltIn(routine) && allowances.isForbiddenRoutine(routine.name),
    );
  }

  /** The overloaded functions that a query calls by a bare name, and that mean the same with `pg_catalog.` before it. */
  toQualify(resolution: Resolution): ReadonlySet<string> {
    const called = this.#calledIn(resolution, 'function').filter(({ schema }) => schema !== 'pg_catalog');
    // citext has a max() of its own, which the qualified name would miss.
    const isExtended = ({ name }: CatalogRoutine): boolean =>
      this.#routines.some((other) => other.extension && other.name === name) &&
      mayUseExtensions(lookupsOf(resolution, this.vocabulary));
    return new Set(called.filter((routine) => !isExtended(routine)).map(({ name }) => name));
  }

  /** The path for a query, or else the name by which it could reach a user's code. */
  choose(resolution: Resolution): readonly SchemaName[] | string {
    if (this.#overloads.length === 0) return this.whole;
    const [call] = this.#calledIn(resolution, 'function');
    const operators = this.#calledIn(resolution, 'operator');
    if (call || !operators[0]) return call?.name ?? this.whole;
    const dropped = new Set(operators.map(({ schema }) => schema));
    const lost = this.#routines.filter(({ schema }) => dropped.has(schema));
    const filters = resolution.tables.flatMap(({ table }) => (table && this.ofFilter(table)) ?? []);
    const couldTell =
      dropped.has('pg_catalog') ||
      this.#queryNeeds(lookupsOf(resolution, this.vocabulary), lost) ||
      filters.some((filter) => filterNeeds(filter, lost));
    return couldTell ? operators[0].name : this.whole.filter(({ schema }) => !dropped.has(schema));
  }

  #calledIn({ functions, operators, comparisons }: Resolution, kind: CatalogRoutine['kind']): CatalogRoutine[] {
    if (this.#overloads.length === 0) return [];
    const names =
      kind === 'function'
        ? functions.map(({ name }) => name)
        : [...operators, ...[...comparisons].map((symbol) => [symbol])];
    // One that was put in pg_catalog itself answers to the qualified name too.
    const reaches = (name: readonly string[], routine: CatalogRoutine): boolean =>
      name.at(-1) === routine.name &&
      (name.length === 1 || (routine.schema === 'pg_catalog' && name[0] === 'pg_catalog'));
    return this.#overloads.filter((routine) => routine.kind === kind && names.some((name) => reaches(name, routine)));
  }

  #queryNeeds(query: Lookups, lost: readonly CatalogRoutine[]): boolean {
    if (query.customCast) return true;
    if (lost.some(({ extension }) => extension) && mayUseExtensions(query)) return true;
    const isAllowed = ({ kind, name }: CatalogRoutine): boolean => this.allowances.allows(`${kind}s`, [name]);
    return lost.some((routine) => query.bare.has(routine.name) && isAllowed(routine));
  }

  #isBuiltIn({ kind, name }: CatalogRoutine): boolean {
    return kind === 'function' ? this.vocabulary.isPure([name], false) : this.vocabulary.isOperator([name]);
  }
}

/** The catalog writes every type that is not built in with its schema. */
function mayUseExtensions({ types, customCast, customCode }: Lookups): boolean {
  return customCast || customCode || [...types].some((type) => type.includes('.'));
}

/** A filter is the owner's own text, so it keeps even the overloads that a caller may not use. */
function filterNeeds(filter: Lookups, lost: readonly CatalogRoutine[]): boolean {
  if (filter.customCast || filter.customCode) return true;
  const named = lost.filter(({ name }) => filter.bare.has(name));
  if (named.length === 0) return false;
  const isSafe = (type: string): boolean =>
    EXACTLY_COMPARED.test(type) || (type === VARCHAR && !named.some(({ operands }) => operands?.includes(VARCHAR)));
  return filter.computes || ![...filter.types].every(isSafe);
}
