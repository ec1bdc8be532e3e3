import { words } from '../dialects/common.js';
import type { ValueRules } from '../dialects/values.js';
import { asciiLower } from '../resolve/names.js';
import type { Body, Call, Cast, ColumnRef, Expr, ExpressionItem, Operation } from '../sql/tree.js';
import { commonKind, isNumeric, isTemporal, kindOfType, type ValueKind } from './value-kinds.js';

/** Functions that make text of text, in every argument. */
export const TEXT_OF_TEXT: ReadonlySet<string> = words(`lower upper lcase ucase casefold trim btrim ltrim rtrim concat
  concat_ws replace translate reverse initcap unaccent md5 json_quote`);
/** Functions that make text of the text in their first argument. */
export const TEXT_OF_FIRST: ReadonlySet<string> = words(
  'substr substring left right lpad rpad split_part substring_index',
);
/** Functions that give one of their arguments. */
export const CHOOSING: ReadonlySet<string> = words(
  'coalesce ifnull isnull nvl nullif greatest least min max any_value',
);
/** Functions that make a number of numbers. */
export const NUMBER_OF_NUMBERS: ReadonlySet<string> = words(
  'abs mod floor ceil ceiling round sign power pow sqrt sum avg total',
);
/** Operators that do. */
export const ARITHMETIC: ReadonlySet<string> = words('+ - * / % // & | << >>');

const RESULTS: readonly (readonly [ReadonlySet<string>, ValueKind])[] = [
  [TEXT_OF_TEXT, 'text'],
  [TEXT_OF_FIRST, 'text'],
  [
    words(`regexp_replace regexp_substr hex to_char date_format
      strftime printf format json_unquote json_extract_string json_extract_scalar json_extract_path_text
      jsonb_extract_path_text json_value get_json_object current_setting group_concat string_agg typeof`),
    'text',
  ],
  [
    words(`count count_big length len char_length character_length octet_length ascii unicode instr strpos position locate
      charindex find_in_set cardinality array_length json_array_length year month day row_number rank dense_rank ntile`),
    'integer',
  ],
  [words('julianday unixepoch date_part extract percent_rank cume_dist'), 'number'],
  [words('now getdate sysdate current_timestamp date_trunc'), 'timestamp'],
  [words('date curdate current_date'), 'date'],
];

/** Works out what kind of value an expression gives, as far as that can be told from its text and its columns. */
export class ExpressionKinds {
  constructor(
    private readonly values: ValueRules,
    private readonly ofColumn: (column: ColumnRef) => ValueKind | undefined,
    /** Tells the values that take whatever type is wanted of them: attributes and parameters. */
    private readonly isOpen: (expr: Expr) => boolean,
    private readonly castsToArrays = false,
  ) {}

  /** The kind that all of some expressions share. Constants count only where there is nothing else. */
  shared(exprs: readonly Expr[]): ValueKind | undefined {
    const typed = exprs.filter((expr) => !this.adapts(expr));
    const computed = typed.filter(({ kind }) => kind !== 'literal');
    const [first, ...rest] = (computed.length > 0 ? computed : typed).map((expr) => this.of(expr));
    return rest.reduce<ValueKind | undefined>((all, kind) => all && kind && commonKind(all, kind), first);
  }

  /** Whether an expression has no type of its own. */
  adapts(expr: Expr): boolean {
    return this.isOpen(expr) || (expr.kind === 'literal' && expr.type === 'null');
  }

  of(expr: Expr): ValueKind | undefined {
    switch (expr.kind) {
      case 'column':
        return this.ofColumn(expr);
      case 'literal':
        return expr.type === 'string'
          ? 'text'
          : expr.type === 'number'
            ? 'flag'
            : expr.type === 'boolean'
              ? 'boolean'
              : undefined;
      case 'logic':
      case 'comparison':
      case 'null test':
        return 'boolean';
      case 'subquery':
        return expr.form === 'exists' ? 'boolean' : this.shared(firstItems(expr.query).map((item) => item.expr));
      case 'cast':
        return this.ofCast(expr);
      case 'call':
        return this.#ofCall(expr);
      case 'operation':
        return this.#ofOperation(expr);
      default:
        return undefined;
    }
  }

  ofCast({ types, simple }: Cast): ValueKind | undefined {
    // The tree keeps neither a type's length nor its brackets, so `numeric(5)` and `numeric[]` look alike.
    if (types.length > 1 || (!simple && this.castsToArrays)) return 'other';
    const name = (types[0] ?? []).map(({ text }) => text).join('.');
    return kindOfType(name.replace(/^pg_catalog\./, ''), this.values);
  }

  #ofCall(call: Call): ValueKind | undefined {
    const name = functionName(call);
    if (CHOOSING.has(name)) return this.shared(call.args);
    // SQLite and MySQL also add up text, and get a number.
    if (NUMBER_OF_NUMBERS.has(name)) return this.values.arithmeticIsNumeric ? 'number' : this.#arithmetic(call.args);
    if (name === 'json_extract') return this.#partOf(call.args[0]);
    const kind = RESULTS.find(([names]) => names.has(name))?.[1];
    return this.values.datesAreText && isTemporal(kind) ? 'text' : kind;
  }

  #ofOperation({ operator, syntax, operands, results }: Operation): ValueKind | undefined {
    const symbol = operator?.at(-1) ?? '';
    if (results) return this.shared(results);
    if (syntax === 'coalesce' || syntax === 'extreme' || syntax === 'nullif') return this.shared(operands);
    if (syntax === 'extract') return 'number';
    if (syntax === 'clock') return 'timestamp';
    if (symbol === '||') return 'text';
    if (symbol === '->>' || symbol === '#>>') return this.values.jsonArrowKeepsType ? 'any' : 'text';
    if (symbol === '->' || symbol === '#>') return this.#partOf(operands[0]);
    if (ARITHMETIC.has(symbol)) return this.values.arithmeticIsNumeric ? 'number' : this.#arithmetic(operands);
    // COLLATE, and MySQL's BINARY, whose keyword the tree keeps as a possible column.
    const [only, other] = operands.filter((operand) => operand.kind !== 'column' || !operand.optional);
    return only && !other && !operator && !syntax && this.of(only) === 'text' ? 'text' : undefined;
  }

  /** A part of JSON or of an hstore. MariaDB keeps JSON as text, and compares its parts by rules of its own. */
  #partOf(whole: Expr | undefined): ValueKind | undefined {
    const kind = whole && this.of(whole);
    return kind === 'any' || kind === 'other' ? kind : undefined;
  }

  #arithmetic(operands: readonly Expr[]): ValueKind | undefined {
    const kinds = operands.filter((operand) => !this.adapts(operand)).map((operand) => this.of(operand));
    if (kinds.every(isNumeric)) return 'number';
    if (kinds.filter(isTemporal).length === 1) return 'timestamp';
    return this.values.plusJoinsText && kinds.every((kind) => kind === 'text') ? 'text' : undefined;
  }
}

/** A call's name in lower case, if it could be a built-in's. */
export function functionName({ name }: Call): string {
  const parts = name.map(({ text }) => asciiLower(text));
  return parts.length === 1 || parts[0] === 'pg_catalog' ? (parts.at(-1) ?? '') : '';
}

/** The only select item of each SELECT in a query. There are none if any has a star or several. */
export function firstItems(body: Body): ExpressionItem[] {
  if (body.kind === 'query') return firstItems(body.body);
  if (body.kind === 'set') {
    const sides = [firstItems(body.left), firstItems(body.right)];
    return sides.every((items) => items.length > 0) ? sides.flat() : [];
  }
  const [only, other] = body.kind === 'select' ? body.items : [];
  return only?.kind === 'item' && !other ? [only] : [];
}

/** The outermost expressions anywhere inside a part of a tree. */
export function expressionsIn(node: unknown): Expr[] {
  if (typeof node !== 'object' || node === null) return [];
  return 'kind' in node && EXPRESSIONS.has(String(node.kind))
    ? [node as Expr]
    : Object.values(node).flatMap(expressionsIn);
}

const EXPRESSIONS: ReadonlySet<string> = new Set([
  ...words('column literal parameter logic comparison subquery call cast field lambda star dynamic operation'),
  'null test',
]);
