/** The joins between the tables that one caller can see. */
import { discoverable } from '@sqlmoat/core/discovery';
import { keysOf, type Policy, type VisibleTable } from '@sqlmoat/core/guard';

/** One direction of a foreign key or of a declared relationship. The two lists of columns pair up. */
export interface Join {
  readonly from: VisibleTable;
  readonly to: VisibleTable;
  readonly fromColumns: readonly string[];
  readonly toColumns: readonly string[];
  /** A row of `from` meets at most one row of `to`, so the join repeats none. */
  readonly toOne: boolean;
}

/** The graph of those joins. One that needs a withheld table or column is not in it. */
export class Relationships {
  readonly tables: readonly VisibleTable[];
  readonly #joins = new Map<VisibleTable, Join[]>();

  constructor(policy: Policy) {
    this.tables = discoverable(policy);
    for (const table of this.tables) this.#joins.set(table, []);
    for (const { from, to, cardinality } of policy.links) {
      const [fromColumns, toColumns] = [[from.column.definition.name], [to.column.definition.name]];
      const join = { from: from.table, to: to.table, fromColumns, toColumns, toOne: cardinality.endsWith('one') };
      this.#addBoth(join, cardinality.startsWith('one'));
    }
    const identity = (...parts: (string | undefined)[]): string => parts.join('\0');
    const byName = new Map(
      this.tables.map((it) => [identity(it.definition.database, it.definition.schema, it.definition.name), it]),
    );
    for (const from of this.tables) {
      for (const { columns, references, referencedColumns } of from.definition.foreignKeys ?? []) {
        const to = byName.get(
          identity(references.database ?? from.definition.database, references.schema, references.name),
        );
        if (!to || !shows(from, columns) || !shows(to, referencedColumns)) continue;
        // MySQL and SQLite let a foreign key refer to columns that are not unique.
        const toOne = isUnique(to, referencedColumns);
        this.#addBoth({ from, to, fromColumns: columns, toColumns: referencedColumns, toOne }, isUnique(from, columns));
      }
    }
  }

  /** The joins that start at a table. */
  from(table: VisibleTable): readonly Join[] {
    return this.#joins.get(table) ?? [];
  }

  /** The tables that some chain of joins leads to, with the start first and the nearest next. */
  reached(start: VisibleTable, follows: (join: Join) => boolean): Set<VisibleTable> {
    const found = new Set([start]);
    for (const table of found) for (const join of this.from(table)) if (follows(join)) found.add(join.to);
    return found;
  }

  #addBoth(join: Join, isOneBack: boolean): void {
    const { from, to, fromColumns, toColumns } = join;
    if (!this.#joins.has(from) || !this.#joins.has(to)) return;
    this.#add(join);
    this.#add({ from: to, to: from, fromColumns: toColumns, toColumns: fromColumns, toOne: isOneBack });
  }

  /** Keys on `customer_id` and on `(tenant_id, customer_id)` are one path, and so is a key that is declared again. */
  #add(join: Join): void {
    const known = this.#joins.get(join.from) ?? [];
    const at = known.findIndex((other) => other.to === join.to && (within(other, join) || within(join, other)));
    const twin = known[at];
    if (!twin) known.push(join);
    else if (join.toOne && (!twin.toOne || isSurer(join, twin))) known[at] = join;
  }
}

/** A relationship on `team_id` may hold within one tenant, where only `(tenant_id, team_id)` does for a caller who sees all. */
function isSurer(join: Join, twin: Join): boolean {
  return join.toColumns.length > twin.toColumns.length && !isUnique(twin.to, twin.toColumns);
}

function within(part: Join, whole: Join): boolean {
  return part.fromColumns.every((name, at) => whole.toColumns[whole.fromColumns.indexOf(name)] === part.toColumns[at]);
}

function shows({ columns }: VisibleTable, names: readonly string[]): boolean {
  return names.length > 0 && names.every((name) => columns.some(({ definition }) => definition.name === name));
}

function isUnique({ definition }: VisibleTable, names: readonly string[]): boolean {
  return keysOf(definition).some((key) => key.every((name) => names.includes(name)));
}
