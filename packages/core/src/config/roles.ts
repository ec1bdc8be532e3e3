/** The config's `roles`, and the checks on every key that names one. */
import { named, prose, section } from '../guard/model/fields.js';
import { EDITABLE, type Field, optional, type ValuesOf } from '../guard/model/keys.js';
import { roleLists } from '../guard/model/roles.js';
import type { ColumnRule, SourceRules } from '../guard/model/rules.js';
import { nearest, type Path, type Problem } from './problems.js';
import type { Config } from './schema.js';

/** A role that callers can hold. What it allows is said by the rules that name it. */
export interface Role extends ValuesOf<typeof roleKeys> {}

const roleKeys = { description: optional('For whoever reads the config.', prose, EDITABLE) };
const role: Field<Role> = section(roleKeys);

/** What this area adds to the config. */
export const rolesKeys = {
  roles: optional('The roles that callers can hold and that rules can name.', named(role), {
    editable: { table: 'roles', nameColumn: 'name' },
  }),
};

/** Finds the roles that are used without being declared, and each `unless_role` that has nothing to lift. */
export function* roleConflicts({ roles = {}, sources, principals = {}, queries = {} }: Config): Generator<Problem> {
  const declared = Object.keys(roles);
  function* undeclared(path: Path, listed: readonly string[] = []): Generator<Problem> {
    for (const [at, name] of listed.entries()) {
      if (declared.includes(name)) continue;
      const cure = declared.length > 0 ? `The nearest is "${nearest(name, declared)}"` : 'Declare it under roles';
      yield { path: [...path, at], message: `names no role. ${cure}` };
    }
  }
  for (const name of declared.filter((each) => each === '' || each !== each.trim())) {
    yield { path: ['roles', name], message: 'must have a name, with no space at either end' };
  }
  for (const [name, principal] of Object.entries(principals)) {
    yield* undeclared(['principals', name, 'roles'], principal.roles);
  }
  for (const [name, query] of Object.entries(queries)) yield* undeclared(['queries', name, 'roles'], query.roles);
  for (const [name, source] of Object.entries(sources)) {
    yield* undeclared(['sources', name, 'roles'], source.roles);
    for (const list of roleLists(source)) yield* undeclared(['sources', name, ...list.path], list.roles);
    for (const { path, message } of idleLifts(source)) yield { path: ['sources', name, ...path], message };
  }
}

/** Whoever writes such an `unless_role` expects it to lift some other rule, which it never does. */
function* idleLifts({ tables = {}, columns }: SourceRules): Generator<Problem> {
  function* ofColumns(path: Path, rules: Readonly<Record<string, ColumnRule>> = {}): Generator<Problem> {
    for (const [name, { unless_role, description: _, filterable: __, ...withholding }] of Object.entries(rules)) {
      for (const [key, { unless_role, hidden, mask }] of Object.entries(withholding.keys ?? {})) {
        if (!unless_role || hidden || mask) continue;
        const message = 'has nothing to lift. To show a key only to these roles, add hidden: true';
        yield { path: [...path, 'columns', name, 'keys', key, 'unless_role'], message };
      }
      if (!unless_role || Object.values(withholding).some(Boolean)) continue;
      const message = 'has nothing to lift. Put it beside the rule that hides or masks the column';
      yield { path: [...path, 'columns', name, 'unless_role'], message };
    }
  }
  yield* ofColumns([], columns);
  for (const [name, table] of Object.entries(tables)) {
    yield* ofColumns(['tables', name], table.columns);
    if (!table.unless_role || table.filter !== undefined) continue;
    const message = 'lifts only a filter beside it, and there is none. Tenancy and each column take their own';
    yield { path: ['tables', name, 'unless_role'], message };
  }
}
