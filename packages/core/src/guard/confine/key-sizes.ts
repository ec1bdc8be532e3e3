/** Which values are surely scalars that ORDER BY takes, and how many bytes each can have. */
import { isTime, type Type } from '../appraise/types.js';
import { words } from '../dialects/common.js';
import type { Ref, RowField } from '../resolve/resolution.js';
import { childrenOf } from '../sql/nodes.js';
import type { Expr } from '../sql/tree.js';
import type { QueryFacts } from './query-facts.js';

/** No number, time or UUID is larger. */
const FIXED_BYTES = 24;
const FIXED_KINDS = words('integer decimal float date timestamp timestamptz boolean uuid');
const FIXED_TYPES = /^(bit|(small)?money|smalldatetime|binary_(float|double)|(big)?numeric|float|time)(\([\d, ]+\))?$/;
const BINARY_TYPES = /^((var)?binary|raw|bytes)(\(\d+\))?$/;

/** Given scalars, these give a number or a time on every engine that has them. */
const FIXED_CALLS =
  words(`abs ceil ceiling floor round trunc sign mod length len char_length year quarter month week day
  hour minute date to_date last_day eomonth date_trunc datetrunc timestamp_trunc datetime_trunc date_part datepart
  date_diff datediff date_add dateadd count count_big sum avg row_number rank dense_rank ntile`);
/** Given scalars, these give a scalar that is about as long as they are together, or shorter. */
const SHORT_CALLS =
  words(`lower upper trim ltrim rtrim substr substring left right concat split_part to_char date_format
  format_date format_timestamp coalesce ifnull isnull nvl nullif if iff iif least greatest min max`);
const OPERATORS = words('+ - * / % ||');

/** The size of a column of FROM. It is infinite for a text with no limit, and absent for what may be no scalar. */
export function sizeOfColumn(facts: QueryFacts, ref: Ref): number | undefined {
  const { column, sides } = ref.field;
  if (ref.merged && sides) return total(sides.map((side) => sizeOfColumn(facts, side)));
  if (!column) return sizeOfField(facts, ref.field);
  const size = sizeOfType(facts, facts.appraiser.columns.of(ref).type);
  return (column.mask || column.paths) && size !== undefined ? Number.POSITIVE_INFINITY : size;
}

/** Likewise for a column of a query. */
export function sizeOfField(facts: QueryFacts, { written, copies, branches }: RowField): number | undefined {
  if (written) return sizeOf(facts, written.item.expr);
  if (copies) return sizeOfColumn(facts, copies);
  return branches && total(branches.map((branch) => sizeOfField(facts, branch)));
}

const measured: WeakMap<QueryFacts, Map<Expr, number | undefined>> = new WeakMap();

/** Likewise for an expression. */
export function sizeOf(facts: QueryFacts, expr: Expr): number | undefined {
  // A chain of CTEs can reach one expression by very many paths.
  const known = measured.get(facts) ?? new Map<Expr, number | undefined>();
  measured.set(facts, known);
  if (!known.has(expr)) known.set(expr, undefined).set(expr, measure(facts, expr));
  return known.get(expr);
}

function measure(facts: QueryFacts, expr: Expr): number | undefined {
  const { type } = facts.appraiser.of(expr);
  const together = (parts: readonly Expr[]): number | undefined => total(parts.map((part) => sizeOf(facts, part)));
  const ref = facts.survey.columnOf(expr);
  if (ref) return sizeOfColumn(facts, ref);
  if (type.kind === 'null') return 0;
  if (type.kind === 'text' && type.constant !== undefined) return type.constant.length * 2;
  if (expr.kind === 'call' && type.kind !== 'boolean' && !isTime(type)) {
    const name = expr.name.map(({ text }) => text.toLowerCase()).join('.');
    const size = together(expr.args);
    if (FIXED_CALLS.has(name)) return size === undefined ? undefined : FIXED_BYTES;
    return SHORT_CALLS.has(name) ? size : undefined;
  }
  if (expr.kind !== 'operation' || FIXED_KINDS.has(type.kind ?? '')) return sizeOfType(facts, type);
  if (expr.results) return together(expr.results);
  if (expr.syntax === 'extract') return FIXED_BYTES;
  // The difference of two times is an interval, which Spark may not be able to sort.
  const isOfTimes = expr.operands.some((operand) => isTime(facts.appraiser.of(operand).type));
  const isPlain = expr.syntax
    ? /^(coalesce|nullif|extreme)$/.test(expr.syntax)
    : OPERATORS.has(expr.operator?.join('.') ?? '') && !isOfTimes;
  return isPlain ? together(childrenOf(expr)) : undefined;
}

function sizeOfType({ planner }: QueryFacts, { kind, declared = '' }: Type): number | undefined {
  const name = declared.toLowerCase();
  // Oracle's `long` and SQL Server's `text` have the names of other engines' scalars.
  if (planner.unsortableTypes?.test(name)) return undefined;
  if (FIXED_KINDS.has(kind ?? '') || FIXED_TYPES.test(name)) return FIXED_BYTES;
  if (kind !== 'text' && !BINARY_TYPES.test(name)) return undefined;
  const length = Number(/\((\d+)/.exec(name)?.[1] ?? Number.POSITIVE_INFINITY);
  // Oracle's length can count characters of four bytes, up to the type's usual limit.
  if (name.includes('char2')) return Math.min(length * 4, Math.max(length, 4_000));
  return name.startsWith('n') ? length * 2 : length;
}

function total(sizes: readonly (number | undefined)[]): number | undefined {
  return sizes.includes(undefined) ? undefined : sizes.reduce((sum: number, size = 0) => sum + size, 0);
}
