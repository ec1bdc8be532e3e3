/** What a caller's roles do to a source's rules. */
import type { ColumnRule, SourceRules, TableRule } from './rules.js';

/** A list of roles in a source's rules, with the keys that lead to it. */
export interface RoleList {
  readonly path: readonly string[];
  readonly roles: readonly string[];
}

/** Every `roles` and `unless_role` in a source's rules. */
export function* roleLists(rules: SourceRules): Generator<RoleList> {
  function* unless(path: readonly string[], rule: Liftable | undefined): Generator<RoleList> {
    if (rule?.unless_role) yield { path: [...path, 'unless_role'], roles: rule.unless_role };
  }
  function* ofColumn(path: readonly string[], rule: ColumnRule): Generator<RoleList> {
    yield* unless(path, rule);
    for (const [key, each] of Object.entries(rule.keys ?? {})) yield* unless([...path, 'keys', key], each);
  }
  yield* unless(['tenancy'], rules.tenancy);
  for (const [pattern, rule] of Object.entries(rules.columns ?? {})) yield* ofColumn(['columns', pattern], rule);
  for (const [name, table] of Object.entries(rules.tables ?? {})) {
    if (table.roles) yield { path: ['tables', name, 'roles'], roles: table.roles };
    yield* unless(['tables', name], table);
    for (const [column, rule] of Object.entries(table.columns ?? {})) {
      yield* ofColumn(['tables', name, 'columns', column], rule);
    }
  }
}

/** The roles that make a difference under these rules, in order of name. */
export function rolesNamed(rules: SourceRules): string[] {
  return [...new Set([...roleLists(rules)].flatMap(({ roles }) => roles))].sort();
}

/** Whether a caller has any of the roles that a rule lists. */
export function holdsAny(held: readonly string[], listed: readonly string[] | undefined): boolean {
  return listed?.some((role) => held.includes(role)) ?? false;
}

/**
 * The rules without `roles` on the tables that these roles may read. So a table that still has `roles` is out of
 * scope, and rules that never passed through here are those of a caller with no role.
 */
export function admitting(rules: SourceRules, held: readonly string[]): SourceRules {
  const admits = (table: TableRule): boolean => holdsAny(held, table.roles);
  if (!Object.values(rules.tables ?? {}).some(admits)) return rules;
  return { ...rules, tables: mapValues(rules.tables, (table) => (admits(table) ? without(table, 'roles') : table)) };
}

/**
 * The rules without those that these roles lift. If they lift none, it is the same object.
 *
 *     email: { mask: email, unless_role: [support] }      as written
 *     email: { unless_role: [support] }                   for support
 *
 * The column's entry stays, so it still takes the place of the patterns, and is still listed under `other_columns`.
 */
export function lifting(rules: SourceRules, held: readonly string[]): SourceRules {
  if (![...roleLists(rules)].some(({ path, roles }) => path.at(-1) === 'unless_role' && holdsAny(held, roles))) {
    return rules;
  }
  const lifts = (rule: Liftable): boolean => holdsAny(held, rule.unless_role);
  const withPaths = (rule: ColumnRule): ColumnRule =>
    rule.keys ? { ...rule, keys: mapValues(rule.keys, (path) => (lifts(path) ? {} : path)) } : rule;
  const column = (rule: ColumnRule): ColumnRule =>
    lifts(rule) ? { description: rule.description, unless_role: rule.unless_role } : withPaths(rule);
  const table = (rule: TableRule): TableRule => ({
    ...(lifts(rule) ? without(rule, 'filter') : rule),
    columns: mapValues(rule.columns, column),
  });
  return {
    ...rules,
    tenancy: rules.tenancy && lifts(rules.tenancy) ? undefined : rules.tenancy,
    tables: mapValues(rules.tables, table),
    columns: mapValues(
      Object.fromEntries(Object.entries(rules.columns ?? {}).filter(([, rule]) => !lifts(rule))),
      withPaths,
    ),
  };
}

interface Liftable {
  readonly unless_role?: readonly string[];
}

function mapValues<T>(named: Readonly<Record<string, T>> | undefined, change: (value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(named ?? {}).map(([name, value]) => [name, change(value)]));
}

function without<T extends object, K extends keyof T>(section: T, key: K): Omit<T, K> {
  const { [key]: _, ...rest } = section;
  return rest;
}
