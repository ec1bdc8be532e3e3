/** The keys of a source's read policy. They make up its hash. */
import { checked, flag, list, named, oneOf, oneOrMore, prose, section, text, tidied } from './fields.js';
import { faultOfPaths, PATH_MASKS } from './json-paths.js';
import { defaultsOf, EDITABLE, type Field, optional, required, type ValuesOf } from './keys.js';
import { sessionRule } from './session.js';

const MASKS = ['redact', 'email', 'last4', 'year', 'pseudonym'] as const;
const OBJECT_TYPES = ['table', 'view', 'procedure', 'function'] as const;

/** How a column's values are disguised. */
export type Mask = (typeof MASKS)[number];

/** A kind of object that discovery can show. */
export type ObjectType = (typeof OBJECT_TYPES)[number];

/** The owner's rule for one path in a JSON column. */
export interface PathRule extends ValuesOf<typeof pathKeys> {}

const pathKeys = {
  hidden: optional('The path is left out, as if it were not listed.', flag, EDITABLE),
  mask: optional('How its value is disguised.', oneOf(PATH_MASKS), EDITABLE),
  unless_role: optional('Callers with any of these roles see the value as it is.', list(text), EDITABLE),
};
const path: Field<PathRule> = section(pathKeys);

/** The owner's rule for one column. */
export interface ColumnRule extends ValuesOf<typeof columnKeys> {}

const columnKeys = {
  description: optional('Shown to agents.', prose, EDITABLE),
  hidden: optional('The column looks as if it did not exist.', flag, EDITABLE),
  mask: optional('How values are disguised.', oneOf(MASKS), EDITABLE),
  /** Lets callers compare, order by and compute with a masked column, which lets them find its values. */
  filterable: optional('Lets callers compare and order by a masked column, and so find its values.', flag, EDITABLE),
  unless_role: optional('Callers with any of these roles are exempt from this rule.', list(text), EDITABLE),
  keys: optional(
    'For a JSON column: the paths that callers may read, such as contact.email. Other keys are left out.',
    checked(named(path), (paths) => faultOfPaths(Object.keys(paths))),
    EDITABLE,
  ),
};
const column: Field<ColumnRule> = checked<ColumnRule>(section(columnKeys), faultOfColumn);

function faultOfColumn({ keys, mask, filterable }: ColumnRule): string | undefined {
  if (keys && mask) return 'has both keys and a mask. Put the mask on a path under keys';
  return keys && filterable ? 'has both keys and filterable, which is only for a mask on a whole column' : undefined;
}

const { description: _, ...patternKeys } = columnKeys;
const columnPattern: Field<Omit<ColumnRule, 'description'>> = checked<ColumnRule>(section(patternKeys), faultOfColumn);

/** The owner's rule for one table. */
export interface TableRule extends ValuesOf<typeof tableKeys> {}

const tableKeys = {
  description: optional('Shown to agents.', prose, EDITABLE),
  /** Such as `tenant_id = :tenant_id`, where `:tenant_id` is one of the caller's attributes. */
  filter: optional(
    "A SQL condition that every visible row meets. :name is one of the caller's attributes.",
    text,
    EDITABLE,
  ),
  unless_role: optional('Callers with any of these roles are exempt from this filter.', list(text), EDITABLE),
  roles: optional('Only callers with one of these roles have the table in scope.', list(text), EDITABLE),
  other_columns: optional(
    'Columns that are not listed, including future ones.',
    oneOf(['visible', 'hidden']),
    EDITABLE,
  ),
  columns: optional('Rules by column name.', named(column), {
    editable: { table: 'columns', nameColumn: 'column_name' },
  }),
  review_state: optional('Only rejected is out of scope.', oneOf(['approved', 'unreviewed', 'rejected']), EDITABLE),
  shared: optional('Every tenant may read all its rows, so it needs no filter.', flag, EDITABLE),
  trusted: optional('A view or copy of protected data that you vouch for. Only its own rules apply.', flag, EDITABLE),
};
const table: Field<TableRule> = section(tableKeys);

/** A join path that the database's keys do not declare. Each end is `[schema.]table.column`. */
export interface Relationship extends ValuesOf<typeof relationshipKeys> {}

const relationshipKeys = {
  from: required(text, { editable: { column: 'from_column' } }),
  to: required(text, { editable: { column: 'to_column' } }),
  cardinality: required(oneOf(['many_to_one', 'one_to_many', 'one_to_one', 'many_to_many']), EDITABLE),
};
const relationship: Field<Relationship> = section(relationshipKeys);

/** How a source's rows are divided among tenants. */
export interface TenancyRule extends ValuesOf<typeof tenancyKeys> {}

const tenancyKeys = {
  column: optional(
    'The column that says which tenant a row belongs to, or a list of its names.',
    oneOrMore(text),
    EDITABLE,
  ),
  attribute: optional(
    "The caller's attribute that holds the tenant. Default: the first column's name.",
    text,
    EDITABLE,
  ),
  table: optional('The table that has a row for each tenant. It is confined by its primary key.', text, EDITABLE),
  schema: optional(
    'In place of column and table: the name of each tenant\'s own schema, such as "t_{tenant_id}".',
    text,
  ),
  shared_schemas: optional('With schema: the schemas whose tables every tenant may read.', list(text)),
  unless_role: optional('Roles whose callers see every tenant.', list(text), EDITABLE),
};
const tenancy: Field<TenancyRule> = section(tenancyKeys);

const allowlistKeys = { allow: optional('Names to allow beyond the built-in ones.', list(text), EDITABLE) };
const allowlist: Field<ValuesOf<typeof allowlistKeys>> = section(allowlistKeys);

/** The part of a source's config that says what callers may read. */
export interface SourceRules extends ValuesOf<typeof ruleKeys> {}

/** The declarations of `SourceRules`. */
export const ruleKeys = {
  schemas: optional("Where bare names resolve. Default: the connection's own schema.", list(text), EDITABLE),
  include: optional('Whole tables by pattern. "*" is every table and view in `schemas`.', list(text), EDITABLE),
  exclude: optional('Patterns that always win.', list(text), EDITABLE),
  object_types: optional(
    'The kinds of object that discovery shows and that patterns match.',
    list(oneOf(OBJECT_TYPES)),
    EDITABLE,
  ),
  tenancy: optional("Confines every table to the caller's tenant, and closes those that it cannot.", tenancy, EDITABLE),
  tables: optional('Rules by table name. A table listed here is in scope.', named(table), {
    editable: { table: 'tables', nameColumn: 'table_name' },
  }),
  columns: optional(
    'Rules by pattern, such as "*.password*", for the columns of every table. A table\'s own rule wins.',
    named(columnPattern),
    { editable: { table: 'column_patterns', nameColumn: 'pattern' } },
  ),
  relationships: optional("Join paths that the database's keys do not declare.", list(relationship), {
    editable: { table: 'relationships' },
  }),
  session: optional("PostgreSQL: each caller's role and settings, for its own row-level security.", sessionRule),
  functions: optional('Further functions.', allowlist, EDITABLE),
  operators: optional('Further operators.', allowlist, EDITABLE),
  types: optional('Further types.', allowlist, EDITABLE),
  join_traps: optional(
    'What to do when a join inflates an aggregate.',
    // YAML 1.1 tools write `off` back as false.
    tidied((value) => (value === false ? 'off' : value), oneOf(['warn', 'refuse', 'off'])),
    { default: 'warn', editable: true },
  ),
};

/** The rules that hold where a source sets none. */
export const RULE_DEFAULTS = defaultsOf(ruleKeys);

/** A fact about a caller that row filters use. A list suits `tenant_id IN (:tenants)`. */
export type Attribute = string | number | boolean | readonly (string | number)[];

/** A caller's attributes by name. */
export type Attributes = Readonly<Record<string, Attribute>>;
