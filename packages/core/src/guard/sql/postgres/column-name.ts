import type { Node, SelectStmt } from 'libpg-query';
import { valueFunctionName } from './call.js';
import { kindOf } from './lowering.js';

/** A name, and whether it is only a fallback that a cast around it replaces. */
interface Guess {
  readonly name: string;
  readonly weak?: boolean;
}

const FIXED: Readonly<Record<string, string>> = {
  A_ArrayExpr: 'array',
  RowExpr: 'row',
  CoalesceExpr: 'coalesce',
  GroupingFunc: 'grouping',
  XmlSerialize: 'xmlserialize',
  JsonParseExpr: 'json',
  JsonScalarExpr: 'json_scalar',
  JsonSerializeExpr: 'json_serialize',
  JsonObjectConstructor: 'json_object',
  JsonArrayConstructor: 'json_array',
  JsonArrayQueryConstructor: 'json_array',
  JsonObjectAgg: 'json_objectagg',
  JsonArrayAgg: 'json_arrayagg',
};

/** The name that PostgreSQL gives a select item with no alias. Nothing where a star in a subquery decides it. */
export function implicitName(node: Node | undefined): string | undefined {
  const { name } = guess(node) ?? { name: '?column?' };
  return name === '' ? undefined : name;
}

function guess(node: Node | undefined): Guess | undefined {
  if (!node) return undefined;
  if ('ColumnRef' in node) return lastString(node.ColumnRef.fields);
  if ('FuncCall' in node) return lastString(node.FuncCall.funcname);
  if ('A_Indirection' in node) return lastString(node.A_Indirection.indirection) ?? guess(node.A_Indirection.arg);
  if ('CollateClause' in node) return guess(node.CollateClause.arg);
  if ('TypeCast' in node)
    return strongOr(guess(node.TypeCast.arg), lastString(node.TypeCast.typeName?.names)?.name ?? '');
  if ('CaseExpr' in node) return strongOr(guess(node.CaseExpr.defresult), 'case');
  if ('A_Expr' in node) return node.A_Expr.kind === 'AEXPR_NULLIF' ? { name: 'nullif' } : undefined;
  if ('MinMaxExpr' in node) return { name: node.MinMaxExpr.op === 'IS_LEAST' ? 'least' : 'greatest' };
  if ('SQLValueFunction' in node) return { name: valueFunctionName(node.SQLValueFunction) };
  if ('JsonFuncExpr' in node) return { name: `${node.JsonFuncExpr.op}`.replace(/_OP$/, '').toLowerCase() };
  if ('XmlExpr' in node)
    return node.XmlExpr.op === 'IS_DOCUMENT' ? undefined : { name: `${node.XmlExpr.op}`.slice(3).toLowerCase() };
  if ('SubLink' in node) {
    const { subLinkType, subselect } = node.SubLink;
    if (subLinkType === 'EXPR_SUBLINK' && subselect && 'SelectStmt' in subselect)
      return firstColumn(subselect.SelectStmt);
    return subLinkType === 'EXISTS_SUBLINK'
      ? { name: 'exists' }
      : subLinkType === 'ARRAY_SUBLINK'
        ? { name: 'array' }
        : undefined;
  }
  const name = FIXED[kindOf(node)];
  return name === undefined ? undefined : { name };
}

function strongOr(inner: Guess | undefined, name: string): Guess {
  return inner && !inner.weak ? inner : { name, weak: true };
}

function lastString(nodes: readonly Node[] = []): Guess | undefined {
  const last = nodes.findLast((node) => 'String' in node);
  return last && { name: last.String.sval ?? '' };
}

function firstColumn(select: SelectStmt): Guess {
  if (select.larg) return firstColumn(select.larg);
  const [target] = select.targetList ?? [];
  if (!target || !('ResTarget' in target)) return { name: 'column1' };
  const { name, val } = target.ResTarget;
  const steps =
    val && ('ColumnRef' in val ? val.ColumnRef.fields : 'A_Indirection' in val ? val.A_Indirection.indirection : []);
  if (steps?.some((step) => 'A_Star' in step)) return { name: '' };
  return { name: name ?? implicitName(val) ?? '' };
}
