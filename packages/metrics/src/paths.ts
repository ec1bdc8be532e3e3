/** What a name such as `customers.region` means to a metric of one table. */
import { namedLike, nearest, spelt, type VisibleColumn, type VisibleTable } from '@sqlmoat/core/guard';
import type { Model } from './model.js';
import { didYouMean, refuse } from './problems.js';
import type { Join } from './relationships.js';

/** The most paths or tables that a refusal offers. */
const MAX_CHOICES = 8;

/** A column, and the joins that lead to it. None of them repeats a row. */
export interface Reached {
  readonly path: readonly Join[];
  readonly column: VisibleColumn;
  /** How many parts of the name lead to it. Any others are fields of its value. */
  readonly parts: number;
}

/**
 * Finds a column from a metric's table. Each part before the column is a table, or the foreign key that leads to one:
 *
 *     total                              the table's own column
 *     regions.name                       by the only path to regions
 *     orders.billing_address_id.city     by one of several paths to addresses
 */
export function reach(model: Model, base: VisibleTable, name: readonly string[]): Reached {
  const whole = (parts: number): Reached => {
    const path = pathTo(model, base, name.slice(0, parts));
    return { path, column: columnOf(path.at(-1)?.to ?? base, name[parts - 1] ?? ''), parts };
  };
  try {
    return whole(name.length);
  } catch (error) {
    for (let parts = name.length - 1; parts > 0 && model.dialect.naming.structs; parts--) {
      try {
        const found = whole(parts);
        if (/struct|row|record|object|variant|json|map|super/i.test(found.column.definition.type)) return found;
      } catch {
        // The refusal for the whole name says more.
      }
    }
    throw error;
  }
}

function columnOf(table: VisibleTable, name: string): VisibleColumn {
  const nameOf = ({ definition }: VisibleColumn): string => definition.name;
  const [column, rival] = namedLike(table.columns, nameOf, name);
  if (column && !rival) return column;
  const near = nearest(name, table.columns, nameOf).map((it) => `${table.label}.${nameOf(it)}`);
  const advice = `${didYouMean(near)}Write a column of a related table as table.column.`;
  throw refuse('column_scope', `${table.label} has no column ${name} that you can use.`, advice);
}

function pathTo(model: Model, base: VisibleTable, name: readonly string[]): readonly Join[] {
  const qualifier = name.slice(0, -1);
  if (qualifier.length === 0) return [];
  const start = startOf(model, base, qualifier);
  let paths = start.table === base ? [[]] : pathsBetween(model, base, start.table, name);
  for (const step of qualifier.slice(start.parts)) {
    const at = paths[0]?.at(-1)?.to ?? base;
    const joins = stepsNamed(model, at, step);
    const safe = joins.filter(({ toOne }) => toOne);
    if (joins[0] && safe.length === 0) throw inflates(model, base, joins[0].to, name);
    if (safe.length === 0)
      throw refuse('table_scope', `No relationship leads from ${at.label} by ${step}.`, choices(model, base));
    paths = paths.flatMap((path) => safe.map((join) => [...path, join]));
    if (new Set(safe.map(({ to }) => to)).size > 1) break;
  }
  const [only, another] = paths;
  if (only && !another) return only;
  const named = paths.slice(0, MAX_CHOICES).map((path) => pathName(model, base, path, name.at(-1) ?? ''));
  throw refuse(
    'unscopable',
    `More than one path leads from ${base.label} to ${name.join('.')}, and each could give other figures.`,
    `Name the path: ${named.join(' or ')}.`,
  );
}

/** The table that a qualifier begins with, and how many parts name it. With none, it begins with a key of `base`. */
function startOf(
  model: Model,
  base: VisibleTable,
  qualifier: readonly string[],
): { table: VisibleTable; parts: number } {
  const [first = ''] = qualifier;
  if (isNamed(base, first)) return { table: base, parts: 1 };
  const byKey = stepsNamed(model, base, first).some(({ to }) => !isNamed(to, first));
  if (byKey) return { table: base, parts: 0 };
  for (let parts = 1; parts <= qualifier.length; parts++) {
    const table = model.table(qualifier.slice(0, parts));
    if (table) return { table, parts };
  }
  const near = nearest(first, [...safelyReached(model, base)], ({ definition }) => definition.name);
  const advice = didYouMean(near.map(({ label }) => label)) + choices(model, base);
  throw refuse('table_scope', `There is no table ${first} that you can use.`, advice);
}

function isNamed({ definition }: VisibleTable, name: string): boolean {
  return definition.name.toLowerCase() === name.toLowerCase();
}

/** A key's column names only the joins that go its way, so `id` does not stand for every table that refers to it. */
function stepsNamed({ relationships }: Model, table: VisibleTable, step: string): Join[] {
  const hasColumn = ({ fromColumns }: Join): boolean =>
    fromColumns.some((it) => it.toLowerCase() === step.toLowerCase());
  const joins = relationships.from(table);
  const byTable = joins.filter(({ to }) => isNamed(to, step));
  const byColumn = joins.filter((join) => join.toOne && hasColumn(join));
  const byWholeKey = byColumn.filter(({ fromColumns }) => fromColumns.length === 1);
  return [byTable, byWholeKey].find(({ length }) => length > 0) ?? byColumn;
}

/** The paths that repeat no row and visit no table twice, as many as a refusal can offer. */
function pathsBetween(model: Model, base: VisibleTable, target: VisibleTable, name: readonly string[]): Join[][] {
  const { relationships } = model;
  const found: Join[][] = [];
  const extend = (path: readonly Join[], at: VisibleTable): void => {
    const isOpen = ({ to, toOne }: Join): boolean => toOne && to !== base && !path.some((it) => it.to === to);
    const joins = relationships.from(at).filter((join) => isOpen(join) && !isDetour(model, path.at(-1), join));
    for (const join of joins) if (join.to === target) found.push([...path, join]);
    for (const join of joins) {
      if (found.length >= MAX_CHOICES) return;
      // Only a branch that can still arrive is walked, so a dense schema costs no more than its answers.
      if (join.to !== target && relationships.reached(join.to, isOpen).has(target)) extend([...path, join], join.to);
    }
  };
  extend([], base);
  if (found.length > 0) return found;
  if (relationships.reached(base, () => true).has(target)) throw inflates(model, base, target, name);
  const advice = `${choices(model, base)} The owner can declare a relationship.`;
  throw refuse('unscopable', `No relationship leads from ${base.label} to ${target.label}.`, advice);
}

/**
 * Whether two joins only pass one key along, to where a single join takes it. If `orders.user_id` leads to both
 * `users` and `profiles`, and those two share their key, the way to `users` through `profiles` is no second path.
 */
function isDetour({ relationships }: Model, first: Join | undefined, second: Join): boolean {
  const same = (one: readonly string[], other: readonly string[]): boolean => one.join('\0') === other.join('\0');
  if (!first || !same(first.toColumns, second.fromColumns)) return false;
  return relationships
    .from(first.from)
    .some(
      ({ to, toOne, fromColumns, toColumns }) =>
        toOne && to === second.to && same(fromColumns, first.fromColumns) && same(toColumns, second.toColumns),
    );
}

function inflates(model: Model, base: VisibleTable, many: VisibleTable, name: readonly string[]): Error {
  return refuse(
    'fan_trap',
    `${name.join('.')} would inflate a metric of ${base.label}: one of its rows can meet several rows of ${many.label}, and would count once for each.`,
    `${choices(model, base)} Or use a metric of a table that leads to ${many.label}.`,
  );
}

function safelyReached({ relationships }: Model, base: VisibleTable): Set<VisibleTable> {
  return relationships.reached(base, ({ toOne }) => toOne);
}

function choices(model: Model, base: VisibleTable): string {
  const labels = [...safelyReached(model, base)].map(({ label }) => label);
  return `Use a column of ${labels.slice(0, MAX_CHOICES).join(', ')}${labels.length > MAX_CHOICES ? ' and so on' : ''}.`;
}

/** A name that only this path has. */
function pathName(model: Model, base: VisibleTable, path: readonly Join[], column: string): string {
  const steps = path.map((join) => {
    const names = [...join.fromColumns.toReversed(), join.to.definition.name];
    const isOwn = (name: string): boolean => stepsNamed(model, join.from, name).every((other) => other === join);
    return names.find(isOwn) ?? join.to.definition.name;
  });
  const stored = [base.definition.name, ...steps].map((part) => spelt(part, model.dialect));
  return [...stored, /^\w+$/.test(column) ? column : spelt(column, model.dialect)].join('.');
}
