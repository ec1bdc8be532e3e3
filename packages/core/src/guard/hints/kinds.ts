/**
 * What kind of value an expression most likely is. The appraiser's types must be sure, since safety rests on them, and
 * so it knows nothing of most calls. A hint can afford a good guess.
 */
import { type TypeKind, typeNamed, typeOfStored } from '../appraise/types.js';
import type { Dialect } from '../dialects/dialect.js';
import { lacks } from '../dialects/idioms/forms.js';
import type { Resolution, RowField } from '../resolve/resolution.js';
import type { Call, Expr, Operation } from '../sql/tree.js';

/** `string` is a string in the query, which most engines read as whatever type is needed. */
export type Kind = Exclude<TypeKind, 'plain' | 'null' | 'document' | 'timestamptz'> | 'json' | 'string';

/** Kinds that can meet each other, by how a hint calls them. */
const GROUPS: Readonly<Record<Kind, string>> = {
  integer: 'a number',
  decimal: 'a number',
  float: 'a number',
  text: 'text',
  string: 'text',
  date: 'a date or time',
  timestamp: 'a date or time',
  interval: 'an interval',
  boolean: 'a boolean',
  uuid: 'a UUID',
  enum: 'an enum',
  json: 'JSON',
};

const RESULTS: readonly (readonly [RegExp, Kind])[] = [
  [
    /^(count|length|char_length|row_number|rank|dense_rank|ntile|year|month|day|quarter|date_?diff|strpos|instr)$/,
    'integer',
  ],
  [/^extract$/, 'decimal'],
  [/^(date_part|random|percentile_cont|percent_rank|cume_dist|corr)$/, 'float'],
  [
    /^(lower|upper|[blr]?trim|substr(ing)?|left|right|replace|concat(_ws)?|to_char|date_format|strftime|split_part|string_agg|json_extract_(scalar|string))$/,
    'text',
  ],
  [/^(now|date_trunc|to_timestamp|date_parse|strptime)$/, 'timestamp'],
  [/^(date|to_date|make_date)$/, 'date'],
  [/^age$/, 'interval'],
];
const LIKE_ARGUMENT =
  /^(sum|avg|min|max|abs|round|ceil|floor|sqrt|power|ln|stddev\w*|var\w+|coalesce|nullif|greatest|least|lag|lead|(first|last|any)_value)$/;

/** How a hint calls a kind. Two kinds that it calls alike can be compared. */
export function groupOf(kind: Kind | undefined): string | undefined {
  return kind && GROUPS[kind];
}

export function isNumeric(kind: Kind | undefined): boolean {
  return groupOf(kind) === GROUPS.integer;
}

export function isTemporal(kind: Kind | undefined): boolean {
  return groupOf(kind) === GROUPS.date;
}

/** The kind of a type that a cast names. */
export function kindNamed(name: string): Kind | undefined {
  const type = name.toLowerCase();
  return /^jsonb?$/.test(type) ? 'json' : type === 'interval' ? type : narrowed(typeNamed(type).kind);
}

function narrowed(kind: TypeKind | undefined): Kind | undefined {
  if (kind === 'timestamptz') return 'timestamp';
  return kind === 'plain' || kind === 'null' || kind === 'document' ? undefined : kind;
}

/** The kinds of one query's expressions. */
export class Kinds {
  readonly #resolution: Resolution;
  readonly #dialect: Dialect;
  readonly #known: Map<Expr, Kind | undefined> = new Map();

  constructor(resolution: Resolution, dialect: Dialect) {
    this.#resolution = resolution;
    this.#dialect = dialect;
  }

  of(expr: Expr | undefined): Kind | undefined {
    if (!expr) return undefined;
    // A name in a recursive CTE can lead back here.
    if (!this.#known.has(expr)) this.#known.set(expr, undefined).set(expr, this.#guess(expr));
    return this.#known.get(expr);
  }

  ofField({ column, written, copies, branches }: RowField): Kind | undefined {
    if (column?.mask && !column.filterable) return 'text';
    if (column) return kindNamed(column.definition.type) ?? narrowed(typeOfStored(column.definition).kind);
    const source = copies?.field ?? branches?.[0];
    const kind = written ? this.of(written.item.expr) : source && this.ofField(source);
    return kind === 'string' ? 'text' : kind;
  }

  #guess(expr: Expr): Kind | undefined {
    const { meanings, subqueries } = this.#resolution.sites;
    switch (expr.kind) {
      case 'literal':
        if (expr.type === 'number') return /^-?\d+$/.test(expr.value) ? 'integer' : 'decimal';
        return expr.type === 'string' || expr.type === 'boolean' ? expr.type : undefined;
      case 'column': {
        const [first] = meanings.get(expr) ?? [];
        if (!first) return kindOfWord(expr.name[0]?.text ?? '');
        const field = first.kind === 'column' ? first.ref.field : first.kind === 'alias' ? first.field : undefined;
        return field && first.extra === 0 ? this.ofField(field) : undefined;
      }
      case 'logic':
      case 'comparison':
      case 'null test':
        return 'boolean';
      case 'subquery': {
        const [field] = subqueries.get(expr)?.fields ?? [];
        return expr.form === 'exists' ? 'boolean' : field && this.ofField(field);
      }
      case 'cast':
        return kindNamed(expr.types[0]?.at(-1)?.text ?? '');
      case 'call':
        return this.#call(expr);
      case 'operation':
        return this.#operation(expr);
      default:
        return undefined;
    }
  }

  #call({ name, args }: Call): Kind | undefined {
    const word = name.at(-1)?.text.toLowerCase() ?? '';
    return LIKE_ARGUMENT.test(word) ? this.#widest(args) : RESULTS.find(([names]) => names.test(word))?.[1];
  }

  #operation({ syntax, operator, operands, results }: Operation): Kind | undefined {
    const symbol = operator?.at(-1) ?? '';
    if (results) return this.#widest(results);
    if (syntax === 'coalesce' || syntax === 'nullif' || syntax === 'extreme') return this.#widest(operands);
    if (syntax === 'clock') return 'date';
    if (syntax === 'interval') return 'interval';
    if (syntax === 'extract') return 'integer';
    if (symbol === '||' || symbol === '->>' || symbol === '#>>') return 'text';
    if (symbol === '->' || symbol === '#>') return 'json';
    if (!/^[-+*/%]$/.test(symbol)) return undefined;
    const [a, b] = operands.map((operand) => this.of(operand));
    if (symbol === '-' && isTemporal(a) && isTemporal(b))
      return a === 'date' && b === 'date' && !lacks(this.#dialect, 'difference of dates in days')
        ? 'integer'
        : 'interval';
    if (isTemporal(a)) return b === 'interval' ? 'timestamp' : a;
    if (symbol === '/' && a === 'interval' && b === 'interval') return 'float';
    return a === 'interval' || b === 'interval' ? 'interval' : this.#widest(operands);
  }

  /** The kind that several values come to. A float wins over the other numbers. */
  #widest(exprs: readonly Expr[]): Kind | undefined {
    const kinds = exprs.map((expr) => this.of(expr));
    const typed = kinds.find((kind) => kind && kind !== 'string');
    if (isNumeric(typed)) return (['float', 'decimal'] as const).find((kind) => kinds.includes(kind)) ?? typed;
    return typed ?? (kinds.every((kind) => kind === 'string') ? 'text' : undefined);
  }
}

function kindOfWord(word: string): Kind | undefined {
  if (/^(true|false)$/i.test(word)) return 'boolean';
  return /^current_date$/i.test(word) ? 'date' : /^current_timestamp$/i.test(word) ? 'timestamp' : undefined;
}
