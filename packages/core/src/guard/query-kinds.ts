import type { CatalogColumn } from './model/catalog.js';
import { RefusalError } from './model/errors.js';
import { ExpressionKinds } from './policy/expression-kinds.js';
import type { Policy } from './policy/policy.js';
import { append } from './policy/table-index.js';
import { kindOfType, type ValueKind } from './policy/value-kinds.js';
import type { Analysis, Language } from './resolve/language.js';
import { scan } from './sql/lexer.js';
import type { Body, ColumnRef, Expr, ExpressionItem, Query, SelectItem } from './sql/tree.js';

/** Views of views are followed this far. */
const MAX_VIEW_DEPTH = 8;

/** The kinds of a query's expressions, and of the columns that it makes. */
export type QueryKinds = ExpressionKinds & { named(name: string): ValueKind | undefined };

/**
 * Works out the kinds of a query's expressions. A column that is not stored is taken for every select item of its name,
 * wherever in the query that is, so it has a kind only if they all agree. SQLite gives a view's computed columns no
 * type, so those are looked up in the view's text.
 */
export function kindsOfQuery(
  language: Language,
  { parsed, resolution }: Analysis,
  policy: Policy,
  depth = 0,
): QueryKinds {
  const { values } = language.dialect;
  const stored = new Map<number, { readonly column: CatalogColumn; readonly view?: string }>();
  for (const { references, table } of resolution.tables) {
    for (const [start, { column }] of references)
      stored.set(start, { column: column.definition, view: table?.definition.definition });
  }
  const items = itemsByName(parsed.tree.query);
  const known = new Map<string, ValueKind | undefined>();
  const views = new Map<string, QueryKinds | undefined>();

  const named = (name: string): ValueKind | undefined => {
    const key = name.toLowerCase();
    if (!known.has(key)) {
      // An item that reads its own name, as in `SELECT total + 1 AS total`, meets this and goes no further.
      known.set(key, undefined);
      const isCopy = (expr: Expr): boolean =>
        expr.kind === 'column' && !stored.has(startOf(expr)) && lastName(expr) === key;
      known.set(key, kinds.shared((items.get(key) ?? []).filter((expr) => !isCopy(expr))));
    }
    return known.get(key);
  };

  const ofColumn = (reference: ColumnRef): ValueKind | undefined => {
    const { column, view } = stored.get(startOf(reference)) ?? {};
    if (!column) return named(lastName(reference));
    if (column.type !== '' || view === undefined || depth === MAX_VIEW_DEPTH)
      return kindOfType(column.baseType ?? column.type, values);
    if (!views.has(view)) {
      const analysis = analyseView(language, view, policy);
      views.set(view, analysis && kindsOfQuery(language, analysis, policy, depth + 1));
    }
    return views.get(view)?.named(column.name);
  };

  const kinds = new ExpressionKinds(values, ofColumn, (expr) => expr.kind === 'parameter');
  return Object.assign(kinds, { named });
}

/** Every node of one kind in a tree, at any depth. */
export function nodesIn<T extends { readonly kind: string }>(tree: unknown, kind: T['kind'], found: T[] = []): T[] {
  if (typeof tree !== 'object' || tree === null) return found;
  if ('kind' in tree && tree.kind === kind) found.push(tree as T);
  for (const child of Object.values(tree)) nodesIn(child, kind, found);
  return found;
}

/** A view's query as a CTE, so that a list of column names after the view's own name still applies. */
function analyseView(language: Language, createView: string, { directory }: Policy): Analysis | undefined {
  const { tokens } = scan(createView, language.dialect.lexerRules);
  const as = tokens.find(({ key }) => key === 'as');
  const list = tokens.find(({ key, start }) => key === '(' && start < (as?.start ?? 0));
  const columns = list ? createView.slice(list.start, as?.start) : '';
  try {
    return language.analyse(`WITH "the view" ${columns} AS (${createView.slice(as?.end)}\n) SELECT 1`, { directory });
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}

/** The expressions that select items and CTEs' column lists give each name, in lower case. */
function itemsByName(query: Query): Map<string, Expr[]> {
  const items = new Map<string, Expr[]>();
  for (const { expr, alias } of nodesIn<ExpressionItem>(query, 'item')) {
    if (alias || expr.kind === 'column') append(items, alias?.text.toLowerCase() ?? lastName(expr), expr);
  }
  for (const cte of nodesIn<Query>(query, 'query').flatMap(({ ctes }) => ctes)) {
    for (const row of rowsOf(cte.query)) {
      for (const [at, { text }] of cte.columns.entries()) {
        const expr = row[at];
        if (expr) append(items, text.toLowerCase(), expr);
      }
    }
  }
  return items;
}

/** The expressions of each SELECT or row of VALUES that a query's rows come from. One with a star is left out. */
function rowsOf(body: Body): readonly (readonly Expr[])[] {
  if (body.kind === 'query') return rowsOf(body.body);
  if (body.kind === 'set') return [...rowsOf(body.left), ...rowsOf(body.right)];
  if (body.kind === 'values') return body.rows;
  const hasStar = body.items.some(({ kind }) => kind === 'star');
  return hasStar ? [] : [body.items.map((item: SelectItem) => (item.kind === 'item' ? item.expr : item))];
}

function startOf({ name }: ColumnRef): number {
  return name[0]?.start ?? -1;
}

function lastName(expr: Expr): string {
  return expr.kind === 'column' ? (expr.name.at(-1)?.text.toLowerCase() ?? '') : '';
}
