import type { A_Expr } from 'libpg-query';
import { operation } from '../nodes.js';
import type { ComparisonOperator, Expr, Syntax } from '../tree.js';
import { lowerAll } from './expression.js';
import { items, type Lowering, onlyFields, strings, unsupported } from './lowering.js';

const operatorFields = onlyFields('kind name lexpr rexpr rexpr_list_start rexpr_list_end');

const COMPARISONS: ReadonlyMap<string, ComparisonOperator> = new Map([
  ['=', '='],
  ['<>', '<>'],
  ['<', '<'],
  ['<=', '<='],
  ['>', '>'],
  ['>=', '>='],
  ['~~', 'like'],
  ['!~~', 'not like'],
]);

/** A binary operator, named with its schema if the text gives one. */
export function applyOperator(name: readonly string[], left: Expr, right: Expr): Expr {
  const operator = COMPARISONS.get(name.join('.'));
  return operator ? { kind: 'comparison', operator, left, right: [right] } : opaque(name, [left, right]);
}

function opaque(operator: readonly string[], operands: readonly Expr[], syntax?: Syntax): Expr {
  return { kind: 'operation', operator, operands, syntax };
}

/** Anything that the grammar turns into an operator, such as IN, BETWEEN, LIKE and NULLIF. */
export function lowerOperator(l: Lowering, node: A_Expr): Expr {
  const { kind, name: parts, lexpr, rexpr } = operatorFields(node);
  const name = strings(parts);
  const [left] = lowerAll(l, [lexpr]);
  const right = lowerAll(l, rexpr && 'List' in rexpr ? items(rexpr) : [rexpr]);
  if (!left || !right[0]) return opaque(name, left ? [left] : right);
  // `x ESCAPE y` becomes a call, which is no stretch of the text that could stand alone.
  if (rexpr && 'FuncCall' in rexpr && rexpr.FuncCall.location === node.location) l.nodes.delete(right[0]);
  const compare = (operator: ComparisonOperator): Expr => ({ kind: 'comparison', operator, left, right });
  switch (kind) {
    case 'AEXPR_OP':
    case 'AEXPR_LIKE':
      return applyOperator(name, left, right[0]);
    case 'AEXPR_IN':
      return compare(name[0] === '=' ? 'in' : 'not in');
    case 'AEXPR_BETWEEN':
      return compare('between');
    case 'AEXPR_NOT_BETWEEN':
      return compare('not between');
    case 'AEXPR_DISTINCT':
      return compare('is distinct from');
    case 'AEXPR_NOT_DISTINCT':
      return compare('is not distinct from');
    case 'AEXPR_BETWEEN_SYM':
    case 'AEXPR_NOT_BETWEEN_SYM':
      return operation([compare('between')]);
    case 'AEXPR_OP_ANY':
    case 'AEXPR_OP_ALL':
      return opaque(name, [left, ...right], 'any');
    case 'AEXPR_NULLIF':
      return opaque(name, [left, ...right], 'nullif');
    case 'AEXPR_ILIKE':
      return opaque(name, [left, ...right], 'ilike');
    case 'AEXPR_SIMILAR':
      return opaque(name, [left, ...right]);
    default:
      throw unsupported(`${kind}`);
  }
}
