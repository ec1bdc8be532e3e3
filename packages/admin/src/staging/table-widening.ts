/** The rules of `widening.ts` for changes under a source's `tables`. */
import type { ColumnRule, Config, SourceRules, TableRule } from '@sqlmoat/core';
import { type Guard, type Policy, type VisibleTable, withholds } from '@sqlmoat/core/guard';
import { type Path, valueAt } from './data.js';
import { isJudged, UNKNOWN } from './judged-keys.js';
import { newMaskWidening } from './mask-widening.js';
import { keysWidening, liftsPattern, opening } from './opening.js';

/** One source before and after a change. */
export interface SourceComparison {
  readonly before: SourceRules;
  readonly after: SourceRules;
  /** The whole config before the change. */
  readonly config: Config;
  /** `before`, bound to the database. Without it, what depends on the catalog needs the owner. */
  readonly policy: Policy | undefined;
  readonly guard: Guard | undefined;
  /** The changed value, as the file has it, draws on the environment. */
  readonly hasReference: boolean;
  /** Whether some principal takes this attribute from the environment. */
  isSecret(attribute: string): boolean;
}

const PLAIN_ENTRY = /^(?:(\w+)\.)?(\w+)$/;

/** How a change at `path`, which starts at the entry's name, may widen access. Undefined where it cannot. */
export function tableWidening(path: Path, source: SourceComparison): string | undefined {
  const [entry = '', key, column = ''] = path;
  const [before, after] = [source.before, source.after].map(
    ({ tables }) => valueAt(tables, [entry, 'columns', column]) as ColumnRule | undefined,
  );
  if (key === 'columns' && liftsPattern(column, before, after, source.before)) return "takes a pattern's place";
  const own = entryWidening(path, source);
  // A rejected table's rules go on closing others.
  const isInert = key === 'review_state' || path[key === 'columns' ? 3 : 1] === 'description';
  // Only a new protection can meet what a closed table lacks. Without an entry, a column may get one from a pattern.
  const protects = key === 'filter' || key === 'other_columns' || withholds(after ?? {}) || source.after.columns;
  return own ?? (protects && !isInert ? opening(source.before, source.after, source) : undefined);
}

/** How a change may widen access to the entry's own table. */
function entryWidening(path: Path, source: SourceComparison): string | undefined {
  const [entry = '', key, column] = path;
  const [before, after] = [source.before, source.after].map(
    ({ tables }) => valueAt(tables, [entry]) as TableRule | undefined,
  );
  if (source.policy?.problems.some(({ severity }) => severity === 'fatal')) return 'may restart a stopped source';
  const visible = visibleTable(entry, source.policy);
  if (key === 'description' || (key === 'columns' && path[3] === 'description')) return undefined;
  if (!isJudged(source.before) || !isJudged(source.after)) return UNKNOWN;
  // Keys to a shared table are not followed. Once they are, a row that had no tenant may gain one.
  if (source.before.tenancy && before?.shared && !after?.shared) return 'lets tenancy lead through the table';
  if (!after)
    return before && (restricts(before) || before.shared === false || before.trusted === false)
      ? "removes the table's protection"
      : undefined;
  if (after.review_state === 'rejected' && (key === undefined || key === 'review_state')) return undefined;
  switch (key) {
    case undefined:
      // A view that is named may read tables that are rejected or excluded, now or later.
      return visible && isPlainTable(visible) ? undefined : 'puts a table or view in scope';
    case 'review_state':
      return before?.review_state === 'rejected' ? 'puts a rejected table in scope' : undefined;
    case 'shared':
      return after.shared || before?.shared === false ? "may show every tenant all of a table's rows" : undefined;
    case 'trusted':
      return after.trusted || before?.trusted === false ? 'may show protected data through a view or copy' : undefined;
    case 'other_columns':
      return before?.other_columns === 'hidden' ? 'shows the columns that are not listed' : undefined;
    case 'filter':
      if (after.filter === undefined) return 'removes a row filter';
      if (onlyNarrows(before?.filter, after.filter, visible, source)) return undefined;
      return before?.filter === undefined ? 'adds a filter that may read withheld data' : 'changes a row filter';
    case 'columns': {
      const name = column ?? '';
      const [was, is] = [before, after].map((rule) => valueAt(rule?.columns, [name]) as ColumnRule | undefined);
      const added = was?.mask || is?.hidden ? undefined : is?.mask;
      return (
        columnWidening(name, before ?? {}, after, visible, source.before) ??
        newMaskWidening(added, name, visible, source)
      );
    }
    default:
      return UNKNOWN;
  }
}

function columnWidening(
  name: string,
  was: TableRule,
  is: TableRule,
  visible: VisibleTable | undefined,
  source: SourceRules,
): string | undefined {
  const [before, after] = [was, is].map(({ columns }) => valueAt(columns, [name]) as ColumnRule | undefined);
  if (!after) return before && withholds(before) ? "removes the column's protection" : undefined;
  if (after.hidden) return undefined;
  if (before ? before.hidden : was.other_columns === 'hidden') {
    const mask = after.mask
      ? `its mask${after.filterable ? ', and filterable' : ''}`
      : after.keys
        ? 'its keys'
        : 'no mask';
    return `shows a hidden column, with ${mask}`;
  }
  if (before?.keys) return keysWidening(before, after);
  if (before?.mask) {
    if (!after.mask) return 'removes a mask';
    if (after.mask !== before.mask && after.mask !== 'redact') return 'changes a mask';
    return after.filterable && !before.filterable ? "lets callers find a masked column's values" : undefined;
  }
  // A generated column is withheld with its inputs only until it has a mask, `keys` or a `hidden` of its own.
  const overrides = withholds(after) || (after.hidden === false && before?.hidden !== false);
  const mayWithhold = withholdsColumns(was) || withholdsColumns({ columns: source.columns }) || visible?.protected;
  if (!overrides || !mayWithhold || isReadable(name, visible)) return undefined;
  return 'may show a column that is withheld now';
}

function withholdsColumns({ other_columns, columns = {} }: TableRule): boolean {
  return other_columns === 'hidden' || Object.values(columns).some(withholds);
}

function restricts(rule: TableRule): boolean {
  return (
    rule.filter !== undefined || rule.roles !== undefined || rule.review_state === 'rejected' || withholdsColumns(rule)
  );
}

/** The table in scope that an entry names, where it could not mean any other. */
function visibleTable(entry: string, policy: Policy | undefined): VisibleTable | undefined {
  const [, schema, name] = PLAIN_ENTRY.exec(entry.toLowerCase()) ?? [];
  const [only, other] = (policy?.catalog.tables ?? []).filter(
    (table) => table.name.toLowerCase() === name && (schema === undefined || table.schema.toLowerCase() === schema),
  );
  return other ? undefined : policy?.tables.find(({ definition }) => definition === only);
}

function isPlainTable({ definition: { kind, drawsOn = [] }, protected: hasRules }: VisibleTable): boolean {
  return kind === 'table' && drawsOn.length === 0 && !hasRules;
}

/** Whether the end of a relationship, such as `orders.customer_id`, is surely a column that agents read unmasked. */
export function isReadableEnd(end: string, policy: Policy | undefined): boolean {
  const dot = end.lastIndexOf('.');
  return isReadable(end.slice(dot + 1), visibleTable(end.slice(0, Math.max(dot, 0)), policy));
}

/** Whether every column that a name could mean is visible and unmasked. */
function isReadable(name: string, table: VisibleTable | undefined): boolean {
  const alike = table?.definition.columns.filter((column) => column.name.toLowerCase() === name.toLowerCase()) ?? [];
  const readable = new Set(
    table?.columns.filter(({ mask, paths }) => !mask && !paths).map(({ definition }) => definition),
  );
  return alike.length > 0 && alike.every((column) => readable.has(column));
}

/** Whether a filter surely shows agents nothing new: no row, no withheld data and no value from the environment. */
function onlyNarrows(
  before: string | undefined,
  after: string,
  table: VisibleTable | undefined,
  { guard, policy, hasReference, isSecret }: SourceComparison,
): boolean {
  if (!guard || !policy || !table || table.filter !== before || hasReference) return false;
  const narrowing = guard.narrowing(policy, table, after);
  return narrowing !== undefined && !narrowing.attributes.some(isSecret);
}
