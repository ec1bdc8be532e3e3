/** What a draft says, before it is text. */
import type { ColumnRule, Relationship, SourceRules, TableRule } from '@sqlmoat/core';
import type { VisibleTable } from '@sqlmoat/core/guard';
import type { DraftColumn } from './column-rules.js';
import type { End, FoundRelationship } from './relationships.js';
import type { DraftTenancy } from './tenancy.js';

/** A table in a draft. */
export interface DraftTable {
  readonly table: VisibleTable;
  /** By column name. */
  readonly columns: ReadonlyMap<string, DraftColumn>;
  /** Why it is not in scope. */
  readonly leftOut?: string;
  /** `tenancy` would take it to belong to the wrong tenant, and with it every table that refers to it. */
  readonly isMisfit?: boolean;
  /** Its values could not be read. */
  readonly unsampled?: boolean;
}

/** The rules of a draft. */
export interface DraftPolicy {
  readonly schemas: readonly string[];
  /** With it, every table is taken in, and only those that need a rule or a decision are listed. */
  readonly tenancy?: DraftTenancy;
  readonly patterns: Readonly<Record<string, ColumnRule>>;
  readonly tables: readonly DraftTable[];
  readonly relationships: readonly FoundRelationship[];
}

/** Keys are followed through a table that is only rejected. This takes one out of `tenancy`, and shows none of its rows. */
export const UNTIED = { shared: true, filter: '1 = 0' } as const;

/** A draft's rules, as its text will read. */
export function draftRules({ schemas, tenancy, patterns, tables, relationships }: DraftPolicy): SourceRules {
  const listed = tables.filter((table) => (tenancy ? needsEntry(table) : !table.leftOut));
  return {
    ...(schemas.length > 0 && { schemas }),
    ...(tenancy && { include: ['*'], tenancy: tenancy.rule }),
    columns: patterns,
    tables: Object.fromEntries(listed.map((draft) => [draft.table.label, entryOf(draft)])),
    relationships: relationships.map(relationshipOf),
  };
}

/** Whether `include` is not enough for a table. A partition has its parent's rules, and a view has to be named. */
export function needsEntry({ table: { definition }, columns, leftOut, unsampled }: DraftTable): boolean {
  if (leftOut) return true;
  if (definition.ancestors) return false;
  return columns.size > 0 || unsampled === true || definition.kind !== 'table' || definition.drawsOn !== undefined;
}

/** The columns that a table's entry has rules for. A mask on a rejected view would close the tables beneath it. */
export function ruledColumns({ table, columns, leftOut }: DraftTable): DraftTable['columns'] {
  return leftOut && table.definition.kind !== 'table' ? new Map() : columns;
}

function entryOf(draft: DraftTable): TableRule {
  const columns = Object.fromEntries([...ruledColumns(draft)].map(([name, { rule }]) => [columnKey(name), rule]));
  return { review_state: draft.leftOut ? 'rejected' : 'unreviewed', ...(draft.isMisfit && UNTIED), columns };
}

export function relationshipOf({ from, to, cardinality }: FoundRelationship): Relationship {
  const end = ({ table, column }: End): string => `${table.label}.${/^\w+$/.test(column) ? column : quoted(column)}`;
  return { from: end(from), to: end(to), cardinality };
}

/** A column's key in a config. Keys are trimmed, so a name with spaces around it needs SQL's quotes. */
export function columnKey(name: string): string {
  return name === name.trim() ? name : quoted(name);
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
