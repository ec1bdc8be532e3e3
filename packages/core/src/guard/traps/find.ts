import type { Link } from '../policy/policy.js';
import type { Aggregate, Block } from '../resolve/resolution.js';
import { type GraphColumn, type GraphNode, JoinGraph } from './graph.js';

/** Aggregates whose result changes when a row is repeated. */
const ADDITIVE =
  /^(f?sum|sumkahan|total|f?avg|mean|median|quantile(_cont|_disc)?|count(_big|_?if)?|std(d?ev)?(p|_pop|_samp)?|var(p|iance|_pop|_samp)?)$/;
/** Those of them that are wrong even where a group holds only one row's repeats. */
const TOTALS = /sum|total/;
/** Enough for any honest query, and a bound on the work for any other. */
const MAX_AGGREGATES = 200;

/** An aggregate that a join inflates. */
export interface Trap {
  /** A fan sums the "one" side of a one-to-many join. A chasm sums one "many" side beside another. */
  readonly rule: 'fan_trap' | 'chasm_trap';
  readonly aggregate: string;
  readonly measured: string;
  readonly many: string;
}

/** Finds the aggregates that see a row more than once. Where keys and relationships do not show it, finds nothing. */
export function findTraps(blocks: readonly Block[], links: readonly Link[]): Trap[] {
  const traps: Trap[] = [];
  let left = MAX_AGGREGATES;
  for (const block of blocks) {
    const additive = block.aggregates
      .filter(({ name, distinct, partition }) => !distinct && ADDITIVE.test(name) && !(partition && block.grouped))
      .slice(0, left);
    if (additive.length === 0) continue;
    left -= additive.length;
    const graph = new JoinGraph(block, links);
    if (graph.complete && graph.nodes.length > 1)
      traps.push(...additive.flatMap((aggregate) => trapsOf(graph, block, aggregate, links)));
  }
  return traps;
}

function trapsOf(
  graph: JoinGraph,
  block: Block,
  { name, reads, partition = [] }: Aggregate,
  links: readonly Link[],
): Trap[] {
  const keys = block.groupingSets ? [] : block.keys.flatMap(({ ref }) => ref ?? []);
  const fixed = graph.cellsOf([...keys, ...partition]);
  const measured = graph.nodesOf(reads);
  if (measured.length > 0) {
    // Where a group has one measured row, its average is that row's value, and its repeats are counted on purpose.
    const single = TOTALS.test(name) ? undefined : graph.determinedBy([], fixed);
    if (measured.every((node) => single?.has(node))) return [];
    return inflations(graph, measured, fixed, links).map((trap) => ({ ...trap, aggregate: name }));
  }
  // A count of rows is sound if some table has one row for each of them. Pairs from one table are counted on purpose.
  const views = graph.nodes.map((node) =>
    inflations(graph, [node], fixed, links).filter(({ measured, many }) => measured !== many),
  );
  const chasm = views.every((traps) => traps.length > 0) && views.flat().find(({ rule }) => rule === 'chasm_trap');
  return chasm ? [{ ...chasm, aggregate: name }] : [];
}

function inflations(
  graph: JoinGraph,
  measured: readonly GraphNode[],
  fixed: readonly GraphColumn[],
  links: readonly Link[],
): Omit<Trap, 'aggregate'>[] {
  const single = graph.determinedBy(measured, fixed);
  return graph.nodes.flatMap((node) => {
    if (single.has(node)) return [];
    const joined = [...new Set(graph.nodes.flatMap((other) => (single.has(other) ? joinCells(other, node) : [])))];
    const related = joined.some((cell) => isManyEnd(cell, links));
    const toOne = (other: GraphNode): boolean =>
      other.keys.some((key) => key.length > 0 && key.every((cell) => joined.some((own) => own.class === cell.class)));
    if (!related && !(node.keys.length > 0 && [...single].some(toOne))) return [];
    const [first] = measured.filter(toOne);
    return {
      rule: first ? 'fan_trap' : 'chasm_trap',
      measured: (first ?? measured[0] ?? node).label,
      many: node.label,
    } as const;
  });
}

/** The cells of `node` that equal a cell of `other`. */
function joinCells(other: GraphNode, node: GraphNode): GraphColumn[] {
  return node.cells().filter((cell) => [...cell.class].some((partner) => partner.node === other));
}

/** Whether a foreign key or a declared relationship says that the column repeats. */
function isManyEnd({ node: { table }, column }: GraphColumn, links: readonly Link[]): boolean {
  if (table?.definition.foreignKeys?.some((key) => key.columns.includes(column))) return true;
  const isEnd = (end: Link['from']): boolean => end.table === table && end.column.definition.name === column;
  return links.some(
    ({ from, to, cardinality }) =>
      (cardinality.startsWith('many') && isEnd(from)) || (cardinality.endsWith('many') && isEnd(to)),
  );
}
