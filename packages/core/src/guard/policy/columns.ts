import type { Dialect, LexerRules } from '../dialects/dialect.js';
import type { CatalogColumn, CatalogTable } from '../model/catalog.js';
import type { ColumnRule, TableRule } from '../model/rules.js';
import type { VisibleColumn } from '../resolve/visible.js';
import { scan } from '../sql/lexer.js';
import { namedLike } from './entry-names.js';

/** A table's columns under its rule. */
export interface BoundColumns {
  readonly columns: readonly VisibleColumn[];
  /** The rule's column names that match nothing. */
  readonly unmatched: readonly { readonly name: string; readonly protective: boolean }[];
}

/** Whether a rule withholds anything. */
export function isProtective({ filter, other_columns, columns = {} }: TableRule): boolean {
  return filter !== undefined || other_columns === 'hidden' || Object.values(columns).some(withholds);
}

/** Applies a table's rule to its columns. */
export function bindColumns(table: CatalogTable, rule: TableRule, { lexerRules, naming }: Dialect): BoundColumns {
  const rules = new Map<CatalogColumn, ColumnRule>();
  const unmatched = [];
  for (const [name, columnRule] of Object.entries(rule.columns ?? {})) {
    const matched = columnsNamed(table, name.trim());
    if (matched.length === 0) unmatched.push({ name, protective: withholds(columnRule) });
    for (const column of matched) rules.set(column, stricter(rules.get(column), columnRule));
  }
  const protective = isProtective(rule);
  const partitions = table.columns.filter(
    ({ name, invisible }) => invisible && naming.partitionColumns?.has(name.toLowerCase()),
  );
  // Each tells what the others do, so a rule that withholds one withholds them all.
  const kept = partitions.some((column) => withholds(rules.get(column) ?? {})) ? [] : partitions;
  for (const column of table.columns) {
    if (rule.other_columns === 'hidden' && !rules.has(column)) rules.set(column, { hidden: true });
  }
  if (protective) inheritRules(table, rules, lexerRules);
  const columns = table.columns.flatMap((definition): VisibleColumn | [] => {
    const { hidden, mask, filterable = false, description } = rules.get(definition) ?? {};
    // Other invisible columns, such as the path of a row's file, can tell of what is withheld.
    const isDropped = protective && definition.invisible && !kept.includes(definition);
    return hidden || isDropped ? [] : { definition, description, mask, filterable };
  });
  return { columns, unmatched };
}

/** Quotes let the config name a column with spaces at its ends. */
function columnsNamed({ columns }: CatalogTable, name: string): CatalogColumn[] {
  const plain = namedLike(columns, (column) => column.name, name);
  const inner = /^"(.+)"$/s.exec(name)?.[1]?.replaceAll('""', '"');
  return plain.length > 0 || inner === undefined ? plain : namedLike(columns, (column) => column.name, inner);
}

function withholds({ hidden, mask }: ColumnRule): boolean {
  return hidden === true || mask !== undefined;
}

/** Two entries can name one column in different cases. */
function stricter(first: ColumnRule | undefined, second: ColumnRule): ColumnRule {
  if (!first || !withholds(first)) return second;
  return withholds(second)
    ? { ...first, hidden: first.hidden || second.hidden, mask: 'redact', filterable: false }
    : first;
}

/** A generated column is hidden or redacted with its inputs, unless the owner gave it a mask or a `hidden` of its own. */
function inheritRules(table: CatalogTable, rules: Map<CatalogColumn, ColumnRule>, lexerRules: LexerRules): void {
  const generated = table.columns.filter(
    (column) => column.generated !== undefined && rules.get(column)?.hidden === undefined && !rules.get(column)?.mask,
  );
  const inputs = new Map(generated.map((column) => [column, inputsOf(column, table, lexerRules)]));
  // One generated column can draw on another, in any order.
  for (let changed = true; changed; ) {
    changed = false;
    for (const column of generated) {
      const inherited = (inputs.get(column) ?? []).map((input) => rules.get(input) ?? {}).filter(withholds);
      const own = rules.get(column);
      const hidden = inherited.some((input) => input.hidden);
      const filterable = inherited.every((input) => input.filterable);
      if (inherited.length === 0 || (own?.hidden === hidden && own.filterable === filterable)) continue;
      rules.set(column, { ...own, hidden, mask: 'redact', filterable });
      changed = true;
    }
  }
}

/** The columns whose names appear in a generated column's expression, or all of them where it cannot be read. */
function inputsOf(column: CatalogColumn, table: CatalogTable, lexerRules: LexerRules): CatalogColumn[] {
  const { tokens, fault } = scan(column.generated ?? '', lexerRules);
  const mentioned = new Set(tokens.map((token) => token.text.toLowerCase()));
  return table.columns.filter(
    (other) => other !== column && (fault || tokens.length === 0 || mentioned.has(other.name.toLowerCase())),
  );
}
