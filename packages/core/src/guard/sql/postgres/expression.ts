import type { A_Const, A_Indirection, CaseExpr, ColumnRef, Node, SubLink } from 'libpg-query';
import { dotted, known, operation } from '../nodes.js';
import type { Expr, Literal } from '../tree.js';
import { checkCollation, lowerCall, lowerShown, lowerType, lowerValueFunction } from './call.js';
import { items, kindOf, type Lowering, onlyFields, strings, unplaced, unsupported } from './lowering.js';
import { applyOperator, lowerOperator } from './operator.js';
import { lowerStatement } from './query.js';
import { isStandardSyntax, lowerStandardSyntax } from './standard-syntax.js';

const columnFields = onlyFields('fields');
const constantFields = onlyFields('ival fval boolval sval bsval isnull');
const parameterFields = onlyFields('number');
const logicFields = onlyFields('boolop args');
const testFields = onlyFields('arg nulltesttype booltesttype');
const castFields = onlyFields('arg typeName');
const caseFields = onlyFields('arg args defresult');
const whenFields = onlyFields('expr result');
const listFields = onlyFields('args op elements list_start list_end row_format');
const namedFields = onlyFields('arg name argnumber');
const linkFields = onlyFields('subLinkType testexpr operName subselect');
const indirectionFields = onlyFields('arg indirection');
const indexFields = onlyFields('is_slice lidx uidx');

const JSON_CONSTRUCTOR = /^Json(Object|Array)Constructor$/;

/** The expressions of a list that may have gaps. */
export function lowerAll(l: Lowering, nodes: readonly (Node | undefined)[] = []): Expr[] {
  const exprs: Expr[] = [];
  for (const node of nodes) if (node) exprs.push(lowerExpr(l, node));
  return exprs;
}

/** One expression. */
export function lowerExpr(l: Lowering, node: Node): Expr {
  const expr = lowerNode(l, node);
  l.nodes.set(expr, node);
  return expr;
}

function lowerNode(l: Lowering, node: Node): Expr {
  if ('ColumnRef' in node) return lowerColumn(l, node.ColumnRef);
  if ('A_Const' in node) return lowerConstant(l, node.A_Const);
  if ('A_Expr' in node) return lowerOperator(l, node.A_Expr);
  if ('FuncCall' in node) return lowerCall(l, node.FuncCall);
  if ('BoolExpr' in node) {
    const { boolop, args } = logicFields(node.BoolExpr);
    return {
      kind: 'logic',
      operator: boolop === 'AND_EXPR' ? 'and' : boolop === 'OR_EXPR' ? 'or' : 'not',
      operands: lowerAll(l, args),
    };
  }
  if ('TypeCast' in node) {
    const { arg, typeName } = castFields(node.TypeCast);
    const cast = lowerType(l, typeName);
    const toText = cast.simple && /^(text|pg_catalog\.(text|varchar))$/.test(dotted(cast.types[0] ?? []));
    return { ...cast, operand: arg && (toText ? lowerShown(l, arg) : lowerExpr(l, arg)) };
  }
  if ('SubLink' in node) return lowerSubquery(l, node.SubLink);
  if ('ParamRef' in node) {
    const index = (parameterFields(node.ParamRef).number ?? 0) - 1;
    l.parameterUses.set(index, (l.parameterUses.get(index) ?? 0) + 1);
    return { kind: 'parameter', index };
  }
  if ('NullTest' in node) {
    const { arg, nulltesttype } = testFields(node.NullTest);
    return {
      kind: 'null test',
      negated: nulltesttype === 'IS_NOT_NULL',
      operand: arg ? lowerExpr(l, arg) : operation([]),
    };
  }
  if ('CaseExpr' in node) return lowerCase(l, node.CaseExpr);
  if ('CoalesceExpr' in node) return known('coalesce', lowerAll(l, listFields(node.CoalesceExpr).args));
  if ('MinMaxExpr' in node) return known('extreme', lowerAll(l, listFields(node.MinMaxExpr).args));
  if ('A_ArrayExpr' in node) return known('array', lowerAll(l, listFields(node.A_ArrayExpr).elements));
  if ('RowExpr' in node) return operation(lowerAll(l, listFields(node.RowExpr).args), 'row');
  if ('GroupingFunc' in node)
    return { kind: 'call', name: [unplaced('grouping')], args: lowerAll(l, listFields(node.GroupingFunc).args) };
  if ('BooleanTest' in node) return known('truth test', lowerAll(l, [testFields(node.BooleanTest).arg]));
  if ('CollateClause' in node) {
    checkCollation(node.CollateClause);
    return operation(lowerAll(l, [node.CollateClause.arg]));
  }
  if ('NamedArgExpr' in node) return operation(lowerAll(l, [namedFields(node.NamedArgExpr).arg]));
  if ('A_Indirection' in node) return lowerIndirection(l, node.A_Indirection);
  if ('SQLValueFunction' in node) return lowerValueFunction(node.SQLValueFunction);
  if ('List' in node) return operation(lowerAll(l, items(node)));
  if (JSON_CONSTRUCTOR.test(kindOf(node))) return known('json constructor', lowerStandardSyntax(l, node));
  if (isStandardSyntax(node)) return operation(lowerStandardSyntax(l, node));
  throw unsupported(kindOf(node));
}

function lowerCase(l: Lowering, node: CaseExpr): Expr {
  const { arg, args = [], defresult } = caseFields(node);
  const branches = args.map((branch) => {
    if ('CaseWhen' in branch) return whenFields(branch.CaseWhen);
    throw unsupported(kindOf(branch));
  });
  return {
    kind: 'operation',
    operator: arg && ['='],
    operands: lowerAll(l, [arg, ...branches.map(({ expr }) => expr)]),
    results: lowerAll(l, [...branches.map(({ result }) => result), defresult]),
  };
}

function lowerColumn(l: Lowering, node: ColumnRef): Expr {
  const { fields = [], location } = columnFields(node);
  if (!fields.some((field) => 'A_Star' in field)) return { kind: 'column', name: l.names(location, strings(fields)) };
  // The star of TABLE name is not in the text.
  if (location === -1) return { kind: 'star', qualifier: [], start: -1, end: -1 };
  const qualifier = l.names(location, strings(fields.slice(0, -1)));
  return { kind: 'star', qualifier, start: l.token(location).start, end: l.token(location, 2 * qualifier.length).end };
}

function lowerConstant(l: Lowering, node: A_Const): Literal {
  const { ival, fval, boolval, sval, isnull, location } = constantFields(node);
  // The parser invents constants, such as the field of EXTRACT, that have no place in the text.
  const { start, end } = location === -1 ? { start: -1, end: -1 } : l.token(location);
  const literal = (type: Literal['type'], value: unknown): Literal => ({
    kind: 'literal',
    type,
    value: String(value),
    start,
    end,
  });
  if (ival) return literal('number', ival.ival ?? 0);
  if (fval) return literal('number', fval.fval);
  if (sval) return literal('string', sval.sval ?? '');
  if (boolval) return literal('boolean', boolval.boolval ?? false);
  return literal(isnull ? 'null' : 'other', '');
}

function lowerSubquery(l: Lowering, node: SubLink): Expr {
  const { subLinkType, testexpr, operName, subselect } = linkFields(node);
  const query = lowerStatement(l, subselect);
  if (subLinkType === 'EXISTS_SUBLINK') return { kind: 'subquery', form: 'exists', query };
  if (subLinkType === 'EXPR_SUBLINK') return { kind: 'subquery', form: 'scalar', query };
  const rows: Expr = { kind: 'subquery', form: 'rows', query };
  if (subLinkType === 'ARRAY_SUBLINK') return known('array', [rows]);
  if (!testexpr || (subLinkType !== 'ANY_SUBLINK' && subLinkType !== 'ALL_SUBLINK'))
    throw unsupported(`${subLinkType}`);
  return applyOperator(operName ? strings(operName) : ['='], lowerExpr(l, testexpr), rows);
}

function lowerIndirection(l: Lowering, node: A_Indirection): Expr {
  const { arg, indirection = [] } = indirectionFields(node);
  return indirection.reduce(
    (base: Expr, step): Expr => {
      if ('String' in step) return { kind: 'field', base, name: unplaced(step.String.sval) };
      if ('A_Star' in step) return { kind: 'dynamic', form: 'spread', operands: [base] };
      if (!('A_Indices' in step)) throw unsupported(kindOf(step));
      return known('subscript', [base, ...lowerAll(l, [indexFields(step.A_Indices).lidx, step.A_Indices.uidx])]);
    },
    lowerAll(l, [arg])[0] ?? operation([]),
  );
}
