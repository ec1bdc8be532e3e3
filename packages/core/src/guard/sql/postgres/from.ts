import type { JoinExpr, Node, Alias as PgAlias, RangeFunction, RangeVar } from 'libpg-query';
import { spanOf } from '../nodes.js';
import type { Alias, Call, Expr, FromItem, FunctionSource, Join, Name, TableRef } from '../tree.js';
import { checkCollation, lowerType } from './call.js';
import { implicitName } from './column-name.js';
import { lowerAll, lowerExpr } from './expression.js';
import { items, kindOf, type Lowering, onlyFields, strings, unplaced, unsupported } from './lowering.js';
import { lowerStatement } from './query.js';
import { lowerStandardSyntax } from './standard-syntax.js';

const aliasFields = onlyFields('aliasname colnames');
const tableFields = onlyFields('catalogname schemaname relname inh relpersistence alias');
const sampleFields = onlyFields('relation method args repeatable');
const subqueryFields = onlyFields('lateral subquery alias');
const joinFields = onlyFields('jointype isNatural larg rarg usingClause join_using_alias quals alias');
const functionFields = onlyFields('lateral ordinality is_rowsfrom functions alias coldeflist');
const columnFields = onlyFields('colname typeName is_local collClause');

const JOIN_TYPES: Readonly<Record<string, Join['type']>> = {
  JOIN_INNER: 'inner',
  JOIN_LEFT: 'left',
  JOIN_RIGHT: 'right',
  JOIN_FULL: 'full',
};

/** One item of FROM. */
export function lowerFromItem(l: Lowering, node: Node | undefined): FromItem {
  if (!node) throw unsupported('FROM');
  if ('RangeVar' in node) return lowerTable(l, node.RangeVar);
  if ('JoinExpr' in node) return lowerJoin(l, node.JoinExpr);
  if ('RangeFunction' in node) return lowerFunctions(l, node.RangeFunction);
  if ('RangeSubselect' in node) {
    const { lateral = false, subquery, alias } = subqueryFields(node.RangeSubselect);
    return { kind: 'derived', lateral, query: lowerStatement(l, subquery), alias: lowerAlias(alias) };
  }
  if ('RangeTableSample' in node) {
    const { relation, method, args = [], repeatable } = sampleFields(node.RangeTableSample);
    const table = lowerFromItem(l, relation);
    if (table.kind !== 'table' || !/^(system|bernoulli)$/.test(strings(method).join('.')))
      throw unsupported('TABLESAMPLE method');
    return { ...table, physical: lowerAll(l, [...args, repeatable]) };
  }
  if ('JsonTable' in node) return lowerTableSyntax(l, 'json_table', node.JsonTable);
  if ('RangeTableFunc' in node) return lowerTableSyntax(l, 'xmltable', node.RangeTableFunc);
  throw unsupported(kindOf(node));
}

function lowerAlias(alias: PgAlias | undefined): Alias | undefined {
  return alias && { name: unplaced(aliasFields(alias).aliasname), columns: strings(alias.colnames).map(unplaced) };
}

function lowerTable(l: Lowering, node: RangeVar): TableRef {
  const { catalogname, schemaname, relname, inh, alias, location } = tableFields(node);
  const name = l.names(
    location,
    [catalogname, schemaname, relname].filter((part) => part !== undefined),
  );
  // The span takes in ONLY and its parentheses, a trailing star, and the keyword of TABLE name.
  const wrapped = !inh && l.token(location, -1).key === '(';
  const first = inh ? 0 : wrapped ? -2 : -1;
  const after = l.token(location, 2 * name.length - 1);
  const shorthand = l.token(location, first - 1).key === 'table';
  const length = 2 * name.length - (wrapped || after.key === '*' ? 0 : 1);
  const aliasToken = l.token(location, length + (l.token(location, length).key === 'as' ? 1 : 0));
  const given = lowerAlias(alias);
  return {
    kind: 'table',
    name,
    alias: given && { ...given, name: { ...given.name, start: aliasToken.start, end: aliasToken.end } },
    only: !inh,
    shorthand: shorthand ? 'statement' : undefined,
    start: l.token(location, shorthand ? first - 1 : first).start,
    end: wrapped || after.key === '*' ? after.end : spanOf(name).end,
  };
}

function lowerJoin(l: Lowering, node: JoinExpr): FromItem {
  const { jointype = '', isNatural, larg, rarg, usingClause, join_using_alias, quals, alias } = joinFields(node);
  const type = JOIN_TYPES[jointype];
  if (!type) throw unsupported(jointype);
  const join: Join = {
    kind: 'join',
    type,
    left: lowerFromItem(l, larg),
    right: lowerFromItem(l, rarg),
    on: lowerAll(l, [quals]),
    using: isNatural ? 'natural' : usingClause && strings(usingClause).map(unplaced),
    usingAlias: lowerAlias(join_using_alias)?.name,
  };
  const named = lowerAlias(alias);
  return named ? { kind: 'group', item: join, alias: named } : join;
}

function lowerFunctions(l: Lowering, node: RangeFunction): FunctionSource {
  const { ordinality, functions = [], alias, coldeflist } = functionFields(node);
  const declared: Name[] = [];
  let undeclared = 0;
  const calls = functions.map((entry): Call => {
    const [callee, columns] = items(entry);
    const definitions = coldeflist ?? (columns && 'List' in columns ? items(columns) : []);
    if (definitions.length === 0) undeclared++;
    const types = definitions.map((definition): Expr => {
      if (!('ColumnDef' in definition)) throw unsupported(kindOf(definition));
      declared.push(unplaced(columnFields(definition.ColumnDef).colname));
      checkCollation(definition.ColumnDef.collClause);
      return lowerType(l, definition.ColumnDef.typeName);
    });
    if (!callee) throw unsupported('FROM');
    const expr = lowerExpr(l, callee);
    if (expr.kind === 'call') return { ...expr, args: [...expr.args, ...types] };
    return { kind: 'call', name: [], args: [expr, ...types] };
  });
  return {
    kind: 'function',
    calls,
    alias: lowerAlias(alias) ?? { name: unplaced(implicitName(items(functions[0])[0])), columns: [] },
    declared: undeclared === 0 ? declared : undefined,
    position: ordinality ? unplaced('ordinality') : undefined,
  };
}

function lowerTableSyntax(l: Lowering, name: string, node: { alias?: PgAlias; columns?: Node[] }): FunctionSource {
  const { alias, ...rest } = node;
  const call: Call = { kind: 'call', name: [], args: lowerStandardSyntax(l, rest) };
  return {
    kind: 'function',
    calls: [call],
    alias: lowerAlias(alias) ?? { name: unplaced(name), columns: [] },
    declared: declaredColumns(node.columns),
  };
}

/** Nested columns come after their siblings. */
function declaredColumns(columns: readonly Node[] = []): Name[] {
  const own = columns.map((column) =>
    'JsonTableColumn' in column
      ? column.JsonTableColumn.name
      : 'RangeTableFuncCol' in column
        ? column.RangeTableFuncCol.colname
        : undefined,
  );
  const nested = columns.flatMap((column) =>
    'JsonTableColumn' in column ? declaredColumns(column.JsonTableColumn.columns) : [],
  );
  return [...own.filter((name) => name !== undefined).map(unplaced), ...nested];
}
