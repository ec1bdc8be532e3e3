import type { Link } from '../policy/policy.js';
import type { Block, Ref, Relation, RowField, RowShape } from '../resolve/resolution.js';
import type { VisibleTable } from '../resolve/visible.js';

/** A join of more tables than this is left unexamined, since CTEs can multiply them without bound. */
const MAX_NODES = 64;
const MAX_KEYS = 32;
const MAX_STEPS = 20_000;

/** A table, or a subquery whose rows are its own. */
export interface GraphNode {
  readonly label: string;
  readonly table?: VisibleTable;
  /** The column sets that tell its rows apart. Empty where nothing is known. */
  readonly keys: readonly (readonly GraphColumn[])[];
  cell(column: string): GraphColumn;
  cells(): GraphColumn[];
}

/** A column of a node. Cells that the joins make equal share a class. */
export interface GraphColumn {
  readonly node: GraphNode;
  readonly column: string;
  class: Set<GraphColumn>;
}

/** Each relation of a block is a node, or a subquery that is read as part of the block. */
type Instance = ReadonlyMap<Relation, GraphNode | Instance>;

/** The joins of one SELECT, seen through the subqueries and CTEs that only pass rows on. */
export class JoinGraph {
  readonly nodes: GraphNode[] = [];
  /** The cells that a condition holds to one value. */
  readonly #fixed: Set<GraphColumn> = new Set();
  /** The nodes that an outer join is required to find no row of. */
  readonly #unmatched: GraphNode[] = [];
  readonly #links: readonly Link[];
  readonly #root: Instance;
  readonly #work: { steps: number };

  constructor(block: Block, links: readonly Link[], work = { steps: 0 }) {
    this.#links = links;
    this.#work = work;
    this.#root = this.#add(block);
  }

  get complete(): boolean {
    return this.nodes.length <= MAX_NODES && this.#work.steps <= MAX_STEPS;
  }

  /** The cells behind some of the block's columns. */
  cellsOf(refs: readonly Ref[]): GraphColumn[] {
    return refs.flatMap((ref) => this.#cell(this.#root, ref) ?? []);
  }

  /** The nodes that some of the block's columns read. */
  nodesOf(refs: readonly Ref[], instance: Instance = this.#root): GraphNode[] {
    const found = refs.flatMap(({ relation, field }) => {
      const target = ++this.#work.steps > MAX_STEPS ? undefined : instance.get(relation);
      return !target ? [] : 'label' in target ? target : this.nodesOf(field.reads ?? [], target);
    });
    return [...new Set(found)];
  }

  /** The nodes that have at most one row, given one row of each of `start` and one value of each of `given`. */
  determinedBy(start: readonly GraphNode[], given: readonly GraphColumn[]): Set<GraphNode> {
    const single = new Set([...start, ...this.#unmatched]);
    const known = (cell: GraphColumn): boolean =>
      [...cell.class].some((other) => single.has(other.node) || this.#fixed.has(other) || given.includes(other));
    for (let size = -1; size !== single.size; ) {
      size = single.size;
      for (const node of this.nodes) if (node.keys.some((key) => key.every(known))) single.add(node);
    }
    return single;
  }

  #add(block: Block): Instance {
    const instance = new Map<Relation, GraphNode | Instance>();
    for (const relation of block.relations) {
      if (++this.#work.steps > MAX_STEPS || !this.complete) return instance;
      const inner = relation.shape.block;
      instance.set(relation, inner && !inner.reduces ? this.#add(inner) : this.#node(relation));
    }
    this.#work.steps += block.equalities.length + block.constraints.length;
    for (const { left, right } of block.equalities) unite(this.#cell(instance, left), this.#cell(instance, right));
    for (const { ref, operator, constants } of block.constraints) {
      const cell = this.#cell(instance, ref);
      if (cell && (operator === '=' || (operator === 'in' && constants?.length === 1))) this.#fixed.add(cell);
    }
    for (const ref of block.nulls) {
      const cell = this.#cell(instance, ref);
      const neverNull =
        ref.field.column?.definition.nullable === false ||
        (cell?.class.size ?? 0) > 1 ||
        cell?.node.keys[0]?.includes(cell);
      if (cell && neverNull) this.#unmatched.push(cell.node);
    }
    return instance;
  }

  #node({ use, shape, name }: Relation): GraphNode {
    const cells = new Map<string, GraphColumn>();
    const table = use?.table;
    const keys: GraphColumn[][] = [];
    const node: GraphNode = {
      label: table?.label ?? name ?? 'a subquery',
      table,
      keys,
      cells: () => [...cells.values()],
      cell(column) {
        const cell = cells.get(column) ?? { node, column, class: new Set() };
        cells.set(column, cell);
        cell.class.add(cell);
        return cell;
      },
    };
    const named = table ? keysOf(table, this.#links) : this.#keysOfGroups(shape);
    keys.push(...named.map((key) => key.map((column) => node.cell(column))));
    this.nodes.push(node);
    return node;
  }

  /** The keys of a grouped or distinct subquery, less the columns that follow from the others. */
  #keysOfGroups({ block, fields }: RowShape): string[][] {
    const all = block?.uniqueBy?.flatMap((index) => fields[index] ?? []);
    if (!block || !all || all.length > MAX_KEYS) return [];
    const inner = all.length > 1 ? new JoinGraph(block, this.#links, this.#work) : undefined;
    const follows = (field: RowField, others: readonly RowField[]): boolean => {
      if (!inner?.complete) return false;
      const given = inner.cellsOf(others.flatMap(({ copies }) => copies ?? []));
      const single = inner.determinedBy([], given);
      const isKnown = (ref: Ref): boolean =>
        inner.cellsOf([ref]).some((cell) => given.some((other) => other.class === cell.class)) ||
        inner.nodesOf([ref]).every((node) => single.has(node));
      return (field.reads ?? []).every(isKnown);
    };
    const shorten = (kept: readonly RowField[], field: RowField): readonly RowField[] => {
      const others = kept.filter((other) => other !== field);
      return follows(field, others) ? others : kept;
    };
    // Where two columns follow from each other, either may be the one that a join uses.
    return [all.reduce(shorten, all), all.reduceRight(shorten, all)].map((key) => key.map((field) => field.key ?? ''));
  }

  #cell(instance: Instance, ref: Ref | undefined): GraphColumn | undefined {
    const target = ref && instance.get(ref.relation);
    if (!ref || !target) return undefined;
    if (!('label' in target)) return this.#cell(target, ref.field.copies);
    return target.cell(ref.field.column?.definition.name ?? ref.field.key ?? '');
  }
}

function unite(a: GraphColumn | undefined, b: GraphColumn | undefined): void {
  if (!a || !b || a.class === b.class) return;
  for (const cell of b.class) {
    a.class.add(cell);
    cell.class = a.class;
  }
}

/** The database's keys and the "one" ends of declared relationships. A key with a hidden column does not count. */
function keysOf(table: VisibleTable, links: readonly Link[]): (readonly string[])[] {
  const { primaryKey, uniqueKeys = [] } = table.definition;
  const declared = links.flatMap(({ from, to, cardinality }) => [
    ...(from.table === table && cardinality.startsWith('one') ? [[from.column.definition.name]] : []),
    ...(to.table === table && cardinality.endsWith('one') ? [[to.column.definition.name]] : []),
  ]);
  const visible = (name: string): boolean => table.columns.some((column) => column.definition.name === name);
  return [primaryKey ?? [], ...uniqueKeys, ...declared].filter((key) => key.length > 0 && key.every(visible));
}
