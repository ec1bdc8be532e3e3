/** Adds a model's masks, descriptions and relationships to a source. */
import type { ColumnRule, SourceRules } from '@sqlmoat/core';
import type { CatalogColumn, CatalogTable } from '@sqlmoat/core/driver';
import { ColumnPatterns, columnsNamed, withholds } from '@sqlmoat/core/guard';
import { columnKey } from '../init/plan.js';
import { type Path, valueAt } from '../staging/data.js';
import { WrittenRules } from '../written-rules.js';
import type { Addition, Amendment } from './amendment.js';
import { type DeclaredJoin, type Description, nameOf, type Place } from './model.js';
import { cannot, type Omissions } from './omissions.js';
import type { Target } from './target.js';

/** What each step of an import works with. */
export interface Step {
  readonly amendment: Amendment;
  /** The source as it was when the step began. */
  readonly target: Target;
  readonly omissions: Omissions;
}

/** An addition, with the name of what it is for. */
export interface NamedAddition extends Addition {
  readonly name: string;
}

/** Makes some additions, and lists those that the judge refuses. */
export function admit(kind: string, proposed: readonly NamedAddition[], { amendment, omissions }: Step): void {
  for (const [{ name }, why] of amendment.admit(proposed))
    omissions.add(kind, name, `Adding it ${why}, which an import never does. Add it by hand if you want it.`);
}

/**
 * Redacts each personal column that no rule speaks of. A pattern does it where a new entry would put the table in
 * scope, or let a view read what it could not.
 */
export function addMasks(personal: readonly Place[], step: Step): void {
  const { amendment, target, omissions } = step;
  const { source } = amendment;
  const written = new WrittenRules(source, target.policy.catalog);
  const patterns = new ColumnPatterns(source, target.policy.catalog);
  const wanted = [...new Map(personal.map((place) => [place.column, place])).values()].filter(({ table, column }) => {
    const entry = written.entryOf(table);
    const rule =
      entry === undefined
        ? undefined
        : (valueAt(source, columnPath(source, entry, table, column)) as ColumnRule | undefined);
    if (rule && withholds(rule)) return false;
    if (rule?.hidden === false) {
      omissions.add(
        'mask',
        nameOf({ table, column }),
        'It is marked as personal, but the config shows it with hidden: false.',
      );
      return false;
    }
    const visible = target.visible(table);
    const isOpen = visible?.columns.some((it) => it.definition === column && !it.mask && !it.paths) ?? true;
    return isOpen && !patterns.rulesOf(table).has(column);
  });
  const inEntries = wanted.flatMap((place) => {
    const entry = written.entryOf(place.table) ?? target.visible(place.table)?.label;
    return entry === undefined
      ? []
      : [{ place, path: [...columnPath(source, entry, place.table, place.column), 'mask'], value: 'redact' }];
  });
  const refused = amendment.admit(inEntries);
  const masked = new Set(inEntries.filter((it) => !refused.has(it)).map(({ place }) => place));
  const inPatterns = wanted
    .filter((place) => !masked.has(place))
    .map(({ table, column }) => ({
      name: nameOf({ table, column }),
      path: ['columns', [table.schema, table.name, column.name].map(partText).join('.'), 'mask'],
      value: 'redact',
    }));
  admit('mask', inPatterns, step);
}

/** Describes the tables and columns that callers see, and that the owner has not described. */
export function addDescriptions(descriptions: readonly Description[], step: Step): void {
  const { amendment, target, omissions } = step;
  const { source } = amendment;
  const written = new WrittenRules(source, target.policy.catalog);
  const seen = new Set<object>();
  const proposed = descriptions.flatMap(({ table, column, text: raw }): NamedAddition | [] => {
    const [text, subject, name] = [raw.replace(/\r\n?/g, '\n').trim(), column ?? table, nameOf({ table, column })];
    if (text === '' || seen.has(subject)) return [];
    seen.add(subject);
    const entry = omissions.attempt('description', table.name, () => target.label(table));
    if (entry === undefined || subject.comment?.trim() === text) return [];
    const addition = omissions.attempt('description', name, () => {
      const key = written.entryOf(table) ?? entry;
      if (column && !target.visible(table)?.columns.some(({ definition }) => definition === column))
        cannot('The column is hidden.');
      const path = [...(column ? columnPath(source, key, table, column) : ['tables', key]), 'description'];
      const own = valueAt(source, path);
      if (own !== undefined && own !== text) cannot('The config has its own, which is kept.');
      return own === undefined ? { name, path, value: text } : undefined;
    });
    return addition ?? [];
  });
  admit('description', proposed, step);
}

/** Declares the joins that neither a foreign key nor the config does. */
export function addRelationships(joins: readonly DeclaredJoin[], step: Step): void {
  const { target, omissions } = step;
  const declared = target.policy.links.map(({ from, to }) => [from.column.definition, to.column.definition]);
  const proposed = joins.flatMap((join): NamedAddition | [] => {
    const { from, to, cardinality } = join;
    const name = `${nameOf(from)} to ${nameOf(to)}`;
    const isKnown = declared.some((ends) => ends.includes(from.column) && ends.includes(to.column));
    if (isKnown || target.hasJoin(join) || from.column === to.column) return [];
    declared.push([from.column, to.column]);
    const end = (place: Place): string => {
      const label = target.label(place.table);
      if (!target.visible(place.table)?.columns.some(({ definition }) => definition === place.column))
        cannot(`${nameOf(place)} is hidden.`);
      return `${label}.${partText(place.column.name)}`;
    };
    const value = omissions.attempt('relationship', name, () => ({ from: end(from), to: end(to), cardinality }));
    return value ? { name, path: ['relationships'], value, appends: true } : [];
  });
  admit('relationship', proposed, step);
}

/** Where a column's rule is, in whatever letter case the owner wrote its name, or where it would go. */
function columnPath(rules: SourceRules, entry: string, table: CatalogTable, column: CatalogColumn): Path {
  const keys = Object.keys(valueAt(rules, ['tables', entry, 'columns']) ?? {});
  return [
    'tables',
    entry,
    'columns',
    keys.find((key) => columnsNamed(table, key).includes(column)) ?? columnKey(column.name),
  ];
}

/** One part of a dotted name in the config. */
function partText(name: string): string {
  return /^[^\s."`[]([^.]*\S)?$/.test(name) && !name.endsWith('.') ? name : `"${name.replaceAll('"', '""')}"`;
}
