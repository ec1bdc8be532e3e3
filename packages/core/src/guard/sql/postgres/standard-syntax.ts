import type { Node, TypeName, WindowDef } from 'libpg-query';
import { words } from '../../dialects/common.js';
import type { Expr } from '../tree.js';
import { lowerSortKeys, lowerType, lowerWindow } from './call.js';
import { lowerExpr } from './expression.js';
import { kindOf, type Lowering, unplaced, unsupported } from './lowering.js';
import { lowerStatement } from './query.js';

/** The nodes of SQL/JSON and SQL/XML. All are pure, so only the expressions and types inside them matter. */
const KINDS = words(`JsonObjectConstructor JsonArrayConstructor JsonArrayQueryConstructor JsonObjectAgg JsonArrayAgg
  JsonIsPredicate JsonFuncExpr JsonParseExpr JsonScalarExpr JsonSerializeExpr JsonKeyValue JsonValueExpr JsonArgument
  JsonTableColumn XmlExpr XmlSerialize RangeTableFuncCol`);

/** Their fields that hold further nodes, directly or by way of a plain record. */
const CONTAINERS = words(`exprs key value raw_expr output returning format constructor agg_filter arg expr context_item
  pathspec string passing val on_empty on_error columns named_args args docexpr rowexpr namespaces colexpr coldefexpr`);

/** Their fields that hold a flag, a keyword or a name that the query defines. */
const SETTINGS = words(`location name_location op name colname format_type encoding absent_on_null unique unique_keys
  item_type wrapper quotes btype coltype xmloption indent lateral for_ordinality is_not_null`);

/** Whether a node belongs to SQL/JSON or SQL/XML. */
export function isStandardSyntax(node: Node): boolean {
  return KINDS.has(kindOf(node));
}

/** Every expression, type and subquery inside such a node. An unknown field is refused. */
export function lowerStandardSyntax(l: Lowering, record: object): Expr[] {
  return Object.entries(record).flatMap(([field, value]: [string, unknown]): Expr[] => {
    if (SETTINGS.has(field) && typeof value !== 'object') return [];
    if (typeof value !== 'object' || value === null) throw unsupported(field);
    if (field === 'typeName') return [lowerType(l, value as TypeName)];
    if (field === 'query') return [{ kind: 'subquery', form: 'rows', query: lowerStatement(l, value as Node) }];
    if (field === 'agg_order') return lowerSortKeys(l, value as Node[]);
    if (field === 'over') {
      return [{ kind: 'call', name: [unplaced('json_agg')], args: [], over: lowerWindow(l, value as WindowDef) }];
    }
    if (KINDS.has(field) || field === 'ResTarget') return lowerStandardSyntax(l, value);
    if (CONTAINERS.has(field)) return [value].flat().flatMap((inner: object) => lowerStandardSyntax(l, inner));
    // Kinds of node are capitalised, and fields are not.
    if (/^[A-Z]/.test(field)) return [lowerExpr(l, record as Node)];
    throw unsupported(field);
  });
}
