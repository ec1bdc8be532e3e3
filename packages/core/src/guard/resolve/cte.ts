import type { Body, Cte, Name, Query } from '../sql/tree.js';
import { type Context, newBlock } from './context.js';
import { namesCte } from './cte-names.js';
import { resolveInputs } from './expression.js';
import { computed, either, isMasked, type Lineage } from './lineage.js';
import { type ResolvedBody, resolveBody, resolveWhole } from './query.js';
import { renameColumns, wholeOf } from './relation.js';
import type { Relation, RowField, RowShape } from './resolution.js';
import { combine } from './set-operation.js';
import type { State } from './state.js';

/** The CTEs in sight, innermost first. */
export interface CteScope {
  readonly parent?: CteScope;
  readonly bindings: ReadonlyMap<string, readonly CteBinding[]>;
  /** Inside a definition, which of its siblings are in sight. */
  readonly sees?: (index: number) => boolean;
}

interface CteBinding {
  readonly cte: Cte;
  readonly index: number;
  /** Resolves the definition, once. */
  readonly define: () => void;
  status: 'waiting' | 'anchor' | 'recursing' | 'suspended' | 'done';
  shape?: RowShape;
  usedItself?: boolean;
}

/**
 * Resolves a query's CTEs, and returns the context in which they are in sight. Engines differ on which of its siblings
 * a definition sees:
 *
 *     WITH a AS (SELECT * FROM b), b AS (SELECT 1) SELECT * FROM a
 *
 * SQLite takes the first `b` for the later CTE, and PostgreSQL for a table. So each definition is resolved on demand:
 * in the written order, or sooner if an earlier one reads it.
 */
export function bindCtes(outer: Context, { ctes, recursive }: Query): Context {
  if (ctes.length === 0) return outer;
  const { state } = outer;
  const seesItself = recursive || state.naming.implicitRecursion;
  const seesLater = state.naming.forwardCtes || (recursive && state.naming.recursiveForwardCtes);
  const scope = { parent: outer.scope, namespaces: [], boundary: true };
  const bindings = new Map<string, CteBinding[]>();
  const defining: CteBinding[] = [];
  const all = ctes.map((cte, index) => {
    if (!state.ctes.has(cte)) state.ctes.set(cte, state.ctes.size + 1);
    const define = (): void => {
      state.spend(defining.length + 100);
      const running = defining.filter(({ status }) => status === 'recursing');
      for (const other of running) other.status = 'suspended';
      const sees = (at: number): boolean => Boolean(at === index ? seesItself : at < index || seesLater);
      defining.push(binding);
      resolveDefinition({ state, scope, ctes: { parent: outer.ctes, bindings, sees } }, binding);
      defining.pop();
      for (const other of running) other.status = 'recursing';
    };
    const binding: CteBinding = { cte, index, status: 'waiting', define };
    const { key } = state.named(cte.name);
    const namesakes = bindings.get(key) ?? [];
    namesakes.push(binding);
    bindings.set(key, namesakes);
    return binding;
  });
  for (const binding of all) if (binding.status === 'waiting') binding.define();
  return { ...outer, ctes: { parent: outer.ctes, bindings } };
}

/**
 * The CTE that a bare table name means, if any. The rewrite gives every CTE a name of its own and qualifies every
 * table, so the engine cannot disagree about which is which.
 */
export function findCte(
  { state, ctes }: Context,
  name: Name,
): { readonly cte: Cte; readonly shape: RowShape } | undefined {
  const { key } = state.named(name);
  for (let scope = ctes; scope; scope = scope.parent) {
    const { bindings, sees = () => true } = scope;
    const namesakes = bindings.get(key) ?? [];
    state.spend(namesakes.length + 1);
    const inSight = namesakes.filter(({ index, cte }) => sees(index) && namesCte(state, name, cte.name));
    // Before its first UNION a CTE does not exist yet, and its name means whatever it meant outside.
    const defined = inSight.filter(({ status }) => status !== 'anchor');
    if (defined.length < inSight.length && state.naming.recursiveBranches === 'all')
      state.opaque.push('A recursive CTE that reads itself in its first branch');
    const binding = defined.find(({ cte }) => cte.name.text === name.text) ?? defined[0];
    if (!binding) continue;
    if (binding.status === 'waiting') binding.define();
    if (binding.status === 'suspended') state.opaque.push('CTEs that refer to each other');
    if (binding.status === 'recursing') {
      binding.usedItself = true;
      state.selfReads.set(name, binding.cte);
    }
    return binding.shape && { cte: binding.cte, shape: binding.shape };
  }
  return undefined;
}

/**
 * Whether a name that some CTE leaves open could reach a masked value from one of the places where a CTE is used.
 * SQLite looks such a name up there, so this `email` is that of `customers`:
 *
 *     WITH c AS (SELECT upper(email) AS e) SELECT (SELECT e FROM c) FROM customers
 */
export function mayCaptureMask(state: State): boolean {
  const { escapedKeys, aroundCtes } = state;
  const isReached = ({ key, lineage }: RowField): boolean =>
    key !== undefined && escapedKeys.has(key) && isMasked(lineage);
  const holdsReached = ({ key = '', shape }: Relation): boolean => {
    state.spend(shape.fields.length + 1);
    return isMasked(shape.rest) || shape.fields.some(isReached) || (escapedKeys.has(key) && isMasked(wholeOf(shape)));
  };
  return (
    escapedKeys.size > 0 &&
    [...aroundCtes].some(
      ({ namespaces, aliases = [] }) =>
        aliases.some(isReached) ||
        namespaces.some(
          ({ relations, columns }) => relations.some(holdsReached) || columns.some(({ field }) => isReached(field)),
        ),
    )
  );
}

function resolveDefinition(context: Context, binding: CteBinding): void {
  const { state } = context;
  const { cte } = binding;
  binding.status = 'anchor';
  const { shape } = resolveWhole(context, cte.query, 'relation', (inner, body) =>
    /**
     * Resolves each branch after the first until the lineage of the CTE's columns stops growing. One pass is not
     * enough, since a masked value can move by one column at each step. Here it reaches `b` only in the second:
     *
     *     WITH RECURSIVE r (a, b) AS (SELECT '', '' UNION SELECT email, a FROM r, customers) SELECT b FROM r
     */
    resolveRecursive(inner, body, binding),
  );
  binding.shape = finish(state, cte, shape);
  binding.status = 'done';
  const own = { ...context, scope: { parent: context.scope, namespaces: [], aliases: binding.shape.fields } };
  if (cte.key) resolveInputs(own, newBlock(state, cte.key), cte.key);
  if (!cte.traversal) return;
  resolveInputs(context, newBlock(state, cte), cte.traversal.marks);
  const keys = new Set(cte.traversal.by.map((name) => state.named(name).key));
  for (const { key, lineage } of binding.shape.fields)
    if (key !== undefined && keys.has(key)) state.use('compute', lineage);
}

/** Resolves each branch after the first until the lineage of the CTE's columns stops growing. */
function resolveRecursive(context: Context, body: Body, binding: CteBinding): ResolvedBody {
  const { state } = context;
  if (body.kind === 'query')
    return resolveWhole(context, body, 'relation', (inner, rest) => resolveRecursive(inner, rest, binding));
  const lastOnly = state.naming.recursiveBranches === 'last';
  if (body.kind !== 'set' || body.byName || (lastOnly && !body.operator.startsWith('union')))
    return resolveBody(context, body, 'relation');
  let first = body.left;
  const steps = [body];
  for (; !lastOnly && first.kind === 'set' && !first.byName; first = first.left) steps.unshift(first);
  const anchor = resolveBody(context, first, 'relation').shape;
  binding.status = 'recursing';
  for (let assumed = anchor; ; ) {
    binding.shape = finish(state, binding.cte, { ...assumed, block: undefined, appended: undefined });
    const shape = steps.reduce(
      (left, step) => combine(state, step, left, resolveBody(context, step.right, 'value').shape),
      anchor,
    );
    if (!binding.usedItself) return { shape };
    if (!state.naming.recursionKeepsValues) noteConversions(state, anchor, shape);
    const grown = widen(assumed, shape);
    if (size(grown) === size(assumed)) return { shape: { ...grown, appended: undefined } };
    assumed = grown;
  }
}

/** The anchor decides each column's type, and whether a step's value fits that type tells its length or size. */
function noteConversions(state: State, anchor: RowShape, whole: RowShape): void {
  for (const [index, { lineage }] of whole.fields.entries()) {
    const declared = anchor.fields[index]?.lineage.type?.declared;
    const alike = lineage.copied && lineage.masked.every(({ mask }) => mask === lineage.masked[0]?.mask);
    if (!alike || declared === undefined || declared !== lineage.type?.declared) state.use('compute', lineage);
  }
}

function widen(assumed: RowShape, found: RowShape): RowShape {
  const fields = found.fields.map((field, index) => ({
    ...field,
    lineage: either([field.lineage, assumed.fields[index]?.lineage ?? field.lineage]),
  }));
  return { ...found, fields };
}

/** Grows whenever a column gains a masked origin, stops being a plain copy, or loses its type. */
function size({ fields }: RowShape): number {
  const change = ({ copied, shows }: Lineage): number => {
    if (copied) return 0;
    return shows ? { mixed: 1, holder: 2 }[shows] : 3;
  };
  const weight = (lineage: Lineage): number => {
    if (!isMasked(lineage)) return lineage.copied ? 0 : 1;
    // One more origin outweighs the other two terms, which come to at most 4.
    return 5 * lineage.masked.length + change(lineage) + (lineage.type?.declared ? 0 : 1);
  };
  return fields.reduce((sum, field) => sum + weight(field.lineage), 0);
}

function finish(state: State, { columns, traversal }: Cte, shape: RowShape): RowShape {
  const named = renameColumns(state, shape, columns);
  if (!traversal) return named;
  const keys = new Set(traversal.by.map((name) => state.named(name).key));
  const lineage = wholeOf({
    fields: named.fields.filter(({ key }) => key !== undefined && keys.has(key)),
    rest: named.rest,
  });
  const added = traversal.added.map((name) => state.field({ ...state.named(name), lineage: computed([lineage]) }));
  return { ...named, fields: [...named.fields, ...added], placed: Math.min(named.placed, named.fields.length) };
}
