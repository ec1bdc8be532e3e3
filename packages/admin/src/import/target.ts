/** The source that a file is imported into, and how its metrics' SQL names things. */
import type { DialectName } from '@sqlmoat/core';
import { type CatalogColumn, type CatalogTable, groupedBy } from '@sqlmoat/core/driver';
import {
  type ColumnRef,
  columnsNamed,
  entryTexts,
  type Grain,
  type Language,
  type Policy,
  quoteName,
  spelt,
  type VisibleTable,
} from '@sqlmoat/core/guard';
import { Calendar } from '@sqlmoat/metrics';
import { dottedName, type Edit, Fragment, nameSpan } from './fragment.js';
import { type Join, nameOf, type Place } from './model.js';
import { CannotImport, cannot } from './omissions.js';
import { columnOf } from './tables.js';

/** A source under one version of its config. */
export class Target {
  readonly #visible: ReadonlyMap<CatalogTable, VisibleTable>;
  readonly #joins: ReadonlyMap<CatalogTable, readonly Join[]>;
  readonly #spellings = new Map<string, string>();

  /** `policy` is that of a caller with every role, since a metric may be meant for only some. */
  constructor(
    readonly dialect: DialectName,
    readonly language: Language,
    readonly policy: Policy,
  ) {
    this.#visible = new Map(policy.tables.map((table) => [table.definition, table]));
    this.#joins = groupedBy(toOneJoins(policy), ({ from }) => from.table);
  }

  parse(sql: string): Fragment {
    return new Fragment(sql, this.language);
  }

  /** The table as callers see it, if any can. */
  visible(table: CatalogTable): VisibleTable | undefined {
    return this.#visible.get(table);
  }

  /** The table's name in the config. Throws `CannotImport` if it is out of scope. */
  label(table: CatalogTable): string {
    const label = this.visible(table)?.label;
    if (label !== undefined) return label;
    const closed = this.policy.closed.find(({ definition }) => definition === table);
    return cannot(closed?.message ?? `The table ${table.name} is not in scope, and an import never adds one.`);
  }

  /** The table's name in SQL. */
  tableSql(table: CatalogTable): string {
    return entryTexts(this.label(table))
      .map((part) => this.spell(part))
      .join('.');
  }

  /** A name in SQL, quoted only where it must be. */
  spell(name: string): string {
    const known = this.#spellings.get(name);
    if (known !== undefined) return known;
    const { dialect } = this.language;
    const plain = spelt(name, dialect);
    const spelling = this.#readsAsName(plain) ? plain : quoteName(name, dialect);
    this.#spellings.set(name, spelling);
    return spelling;
  }

  /** Whether a foreign key or a relationship leads from each row of one table to at most one row of the other. */
  hasJoin({ from, to }: Join): boolean {
    return (this.#joins.get(from.table) ?? []).some(
      (it) => it.from.column === from.column && it.to.column === to.column,
    );
  }

  /** A column as a metric names it: bare in the metric's own table, and otherwise by the whole of the way there. */
  columnSql({ table, column }: Place, route: readonly Join[] = []): string {
    this.label(table);
    if (!this.visible(table)?.columns.some(({ definition }) => definition === column))
      cannot(`It needs ${nameOf({ table, column })}, which is hidden.`);
    // A bare `time` is the metric's own.
    const isBare = route.length === 0 && column.name.toLowerCase() !== 'time';
    const steps = isBare ? [] : [(route[0]?.from.table ?? table).name, ...route.map((join) => this.#step(join))];
    return [...steps, column.name].map((part) => this.spell(part)).join('.');
  }

  /** An expression over one row of a table, as an operand in a metric that reaches the table by `route`. */
  rowSql(sql: string, table: CatalogTable, route: readonly Join[] = [], alias: string = table.name): string {
    const fragment = this.parse(sql);
    if (fragment.aggregates().length > 0) cannot('It has an aggregate where a value of one row belongs.');
    const edits = fragment.columns().flatMap((reference): Edit[] => {
      const column = ownColumn(fragment, reference, table, alias);
      return column ? [{ ...nameSpan(reference), text: this.columnSql({ table, column }, route) }] : [];
    });
    const text = fragment.write(edits);
    const last = route.at(-1);
    // `coalesce(tier, 'none')` belongs to the joined row. Where there is no such row, it is NULL and not 'none'.
    if (last && fragment.root.kind !== 'column')
      return `CASE WHEN ${this.columnSql(last.to, route)} IS NOT NULL THEN ${text} END`;
    return fragment.isAtom ? text : `(${text})`;
  }

  /** The column that an expression is, if it is nothing more. */
  plainColumn(sql: string, table: CatalogTable, alias: string = table.name): CatalogColumn | undefined {
    const fragment = this.parse(sql);
    return fragment.root.kind === 'column' ? ownColumn(fragment, fragment.root, table, alias) : undefined;
  }

  /** The first day of the period that a date or a timestamp is in. */
  periodSql(time: string, grain: Grain): string {
    const calendar = new Calendar(this.language.dialect.measures);
    return calendar.startOf(grain, calendar.day(time));
  }

  /** An operand without the parentheses that `rowSql` put around it. */
  unwrapped(operand: string): string {
    return operand.startsWith('(') ? operand.slice(1, -1) : operand;
  }

  #step(join: Join): string {
    const { from, to } = join;
    if (!this.hasJoin(join))
      cannot(`It needs the relationship from ${nameOf(from)} to ${nameOf(to)}, which the config does not have.`);
    const rivals = (this.#joins.get(from.table) ?? []).filter((other) => other.to.table === to.table);
    return rivals.every((other) => other.from.column === from.column) ? to.table.name : from.column.name;
  }

  #readsAsName(word: string): boolean {
    try {
      const fragment = this.parse(word);
      return fragment.root.kind === 'column' && !fragment.mayBeKeyword(fragment.root);
    } catch (error) {
      if (error instanceof CannotImport) return false;
      throw error;
    }
  }
}

function ownColumn(
  fragment: Fragment,
  reference: ColumnRef,
  table: CatalogTable,
  alias: string,
): CatalogColumn | undefined {
  const [name = '', qualifier, ...rest] = reference.name.map(({ text }) => text).reverse();
  if (fragment.mayBeKeyword(reference) && columnsNamed(table, name).length === 0) return undefined;
  const isOwn = [table.name, alias].some((own) => own.toLowerCase() === (qualifier ?? own).toLowerCase());
  if (!isOwn || rest.length > 0) cannot(`It names ${dottedName(reference)}, which is not a column of ${table.name}.`);
  return columnOf(table, name);
}

function toOneJoins({ tables, links }: Policy): Join[] {
  const byName = new Map(tables.map(({ definition }) => [`${definition.schema}\0${definition.name}`, definition]));
  const place = (table: CatalogTable | undefined, name: string | undefined): Place | undefined => {
    const column = table?.columns.find((each) => each.name === name);
    return table && column && { table, column };
  };
  const keys = tables.flatMap(({ definition }) =>
    (definition.foreignKeys ?? []).flatMap(({ columns, references, referencedColumns }): Join[] => {
      const from = place(definition, columns[0]);
      const to = place(byName.get(`${references.schema}\0${references.name}`), referencedColumns[0]);
      return from && to && columns.length === 1 ? [{ from, to }] : [];
    }),
  );
  const declared = links.flatMap((link): Join[] => {
    const from = { table: link.from.table.definition, column: link.from.column.definition };
    const to = { table: link.to.table.definition, column: link.to.column.definition };
    return [
      ...(link.cardinality.endsWith('_one') ? [{ from, to }] : []),
      ...(link.cardinality.startsWith('one_') ? [{ from: to, to: from }] : []),
    ];
  });
  return [...keys, ...declared];
}
