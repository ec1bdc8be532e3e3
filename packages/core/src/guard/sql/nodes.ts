import type { Body, Expr, FromItem, Join, Name, Operation, Query, Span, Syntax, TableRef } from './tree.js';

/** Syntax that matters only for what its operands read. */
export function operation(operands: readonly Expr[], form?: Operation['form']): Operation {
  return { kind: 'operation', operands, form };
}

/** Syntax whose meaning the guard knows. */
export function known(syntax: Syntax, operands: readonly Expr[]): Operation {
  return { kind: 'operation', syntax, operands };
}

/** The expressions directly inside another. Those of a subquery are not among them. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case 'logic':
    case 'dynamic':
      return expr.operands;
    case 'operation':
      return expr.results ? [...expr.operands, ...expr.results] : expr.operands;
    case 'comparison':
      return [expr.left, ...expr.right];
    case 'null test':
    case 'cast':
      return expr.operand ? [expr.operand] : [];
    case 'call': {
      const { args, orderBy = [], filter, over } = expr;
      return [
        ...args,
        ...orderBy,
        ...(filter ? [filter] : []),
        ...(over ? [...over.partitionBy, ...over.orderBy] : []),
      ];
    }
    case 'field':
      return [expr.base];
    case 'lambda':
      return expr.body;
    case 'star':
      return [...(expr.replace ?? []).map((change) => change.expr), ...(expr.pattern ? [expr.pattern] : [])];
    default:
      return [];
  }
}

/** A query with nothing around its body. */
export function plainQuery(body: Body): Query {
  return body.kind === 'query' ? body : { kind: 'query', recursive: false, ctes: [], body, orderBy: [], limits: [] };
}

/** `SELECT * FROM table`, for the shorthands that mean it. */
export function wholeTable(table: TableRef): Body {
  return {
    kind: 'select',
    items: [{ kind: 'star', qualifier: [], start: table.start, end: table.start }],
    from: [table],
  };
}

/** A name that the syntax implies and the text does not hold. */
export function impliedName(text: string): Name {
  return { text, quoted: false, start: -1, end: -1 };
}

/** The stretch from the first of some spans to the last. */
export function spanOf(parts: readonly Span[]): Span {
  return { start: parts[0]?.start ?? -1, end: parts.at(-1)?.end ?? -1 };
}

/** A dotted name as the caller wrote it, less the quotes. */
export function dotted(name: readonly Name[]): string {
  return name.map((part) => part.text).join('.');
}

/** A word that the parser takes for a keyword, and that an engine without the keyword would read as a column. */
export function possibleColumn(name: Name): Expr {
  return { kind: 'column', name: [name], optional: true };
}

/** Every pairing of two items' rows. */
export function crossJoin(left: FromItem, right: FromItem): Join {
  return { kind: 'join', type: 'inner', left, right, on: [] };
}

/** A name that is spelt exactly so, and that stands in no query's text. */
export function exactName(text: string): Name {
  return { text, quoted: true, start: 0, end: 0 };
}
