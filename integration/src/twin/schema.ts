/** The tables of the twin test, and what the policy does to each column. */
import type { Mask } from '@sqlmoat/core';
import type { Traits } from './traits.js';

/** The two databases that must look alike. Only `a` holds values that make expressions raise. */
export type Twin = 'a' | 'b';

/** What a column holds, which decides the expressions that are written over it. */
export type Type =
  | 'int'
  | 'text'
  | 'bool'
  | 'date'
  | 'time'
  | 'decimal'
  /** Text that is a number in every visible row. */
  | 'digits'
  /** A number that is extreme in some withheld rows. */
  | 'wide'
  /** Words in mixed case, under a collation or type that ignores case. */
  | 'caseless'
  /** The same words, under a collation that tells cases apart. */
  | 'cased'
  /** PostgreSQL's hstore. */
  | 'map'
  /** JSON, of which the policy shows some keys. */
  | 'json'
  /** MySQL's NOT NULL datetime, which `IS NULL` matches where it holds the zero date. */
  | 'zeroTime'
  /** Hidden text that gives a row the same size in both twins, where the engine plans by that. */
  | 'filler'
  /** A computed value that is only selected, sorted and grouped. */
  | 'label'
  /** A computed value that is only selected. */
  | 'opaque';

/** A column that a query can name. */
export interface Column {
  readonly name: string;
  readonly type: Type;
  /** `mixed` is a computed column, with masked values in some rows and plain ones in others. */
  readonly mask?: Mask | 'mixed';
  readonly filterable?: boolean;
  /** Masked columns of one family may be compared with each other. */
  readonly family?: string;
  /** One of its values does not fit the mask, and so is redacted. */
  readonly misfit?: boolean;
  /** Its collation is unusual or unknown, so sqlmoat may refuse to compare its masked values. */
  readonly collated?: boolean;
  /** A computed column whose values depend on the order in which rows are read. */
  readonly arbitrary?: boolean;
}

/** A stored column. */
export interface StoredColumn extends Column {
  readonly mask?: Mask;
  readonly hidden?: boolean;
  /** Only this twin has the column at all. */
  readonly only?: Twin;
  readonly generated?: string;
  /** Hundreds of characters long, and so never indexed. */
  readonly long?: boolean;
}

/** A table or view in scope. */
export interface Table {
  readonly columns: readonly StoredColumn[];
  /** How many rows the caller sees. A view has none of its own. */
  readonly rows?: number;
  /** For a view, its FROM clause. Each column comes from the table called `t`. */
  readonly view?: string;
  readonly filtered?: boolean;
}

type Details = Partial<StoredColumn>;

const of = (type: Type, name: string, more: Details = {}): StoredColumn => ({ name, type, ...more });
const int = (name: string, more?: Details): StoredColumn => of('int', name, more);
const text = (name: string, more?: Details): StoredColumn => of('text', name, more);

const hidden = { hidden: true };
const [id, qty, tenant] = [int('id'), int('qty'), int('tenant_id', hidden)];
const [note, status, total] = [of('digits', 'note'), of('caseless', 'status'), of('decimal', 'total')];
const salary = int('salary', { mask: 'redact' });
const born = of('date', 'born', { mask: 'year' });
const email = text('email', { mask: 'email', family: 'customer email' });
const filler = of('filler', 'filler', { ...hidden, long: true });
const account = text('account', { mask: 'pseudonym', family: 'account' });

/** Hidden columns sit between visible ones, and some share a name with a visible one elsewhere. */
// biome-ignore format: a few columns a line
export const TABLES: Readonly<Record<string, Table>> = {
  orders: {
    rows: 9,
    filtered: true,
    columns: [id, int('cost', { ...hidden, only: 'a' }), int('memo', { ...hidden, only: 'b' }), tenant,
      int('customer_id'), qty, note, email, of('wide', 'weight'), of('date', 'due'), of('time', 'placed'), total,
      of('cased', 'code'), account, filler],
  },
  customers: {
    rows: 12,
    filtered: true,
    columns: [id, int('tenant_id'), int('secret', hidden), text('name'), email, int('tier'), text('token', hidden),
      salary, text('phone', { mask: 'redact', filterable: true }), note,
      int('hint', { ...hidden, generated: 'secret + 1' }), account,
      text('card', { mask: 'last4', family: 'customer card' }), born, of('bool', 'flag', { mask: 'redact' }), filler],
  },
  items: { rows: 9, filtered: true, columns: [id, int('order_id'), int('product_id'), qty, note, filler] },
  products: {
    rows: 5,
    columns: [id, text('name'), int('cost'), int('Odd Name'), int('secret'), status, of('bool', 'active')],
  },
  // Its masks are those of `customers`, but no relationship joins the two.
  staff: {
    rows: 7,
    columns: [id, int('qty', hidden), text('name'), salary, int('tier'), born,
      text('email', { mask: 'email', family: 'staff email', misfit: true, collated: true }),
      text('card', { mask: 'last4', family: 'staff card', misfit: true }),
      text('story', { mask: 'redact', long: true })],
  },
  // Its filter has no tenant, and relies on the case-blind comparison of `status`.
  notes: { rows: 6, filtered: true, columns: [id, status, total, text('name'), of('map', 'tags'), of('json', 'props')] },
  // Its filter raises an error on one withheld row.
  tickets: { rows: 4, filtered: true, columns: [id, tenant, int('realm', hidden), text('name'), qty] },
  visits: { rows: 5, filtered: true, columns: [id, tenant, of('zeroTime', 'removed')] },
  sales: {
    view: 'orders t LEFT JOIN products p ON p.id = t.customer_id',
    filtered: true,
    columns: [id, tenant, qty, note, { ...email, family: 'sales email', collated: true }, of('date', 'due'), total],
  },
  labels: { view: 'products t', columns: [id, status, text('name')] },
};

/** Names outside the policy: a table with other rows in each twin, one that only `a` has, and a view on `orders`. */
export const FORBIDDEN_TABLES: readonly string[] = ['secrets', 'ledger', 'all_orders'];

/** The tables that exist on an engine. */
export function tableNames({ types }: Traits): string[] {
  return Object.keys(TABLES).filter((name) => name !== 'visits' || types.zeroTime);
}

/** The columns that a table has on an engine. */
export function storedColumns({ types, features }: Traits, table: string): readonly StoredColumn[] {
  return (TABLES[table]?.columns ?? []).filter(
    ({ type, generated }) => types[type] && (!generated || features.includes('generatedColumns')),
  );
}

/** The columns that a caller sees. */
export function visibleColumns(traits: Traits, table: string): readonly Column[] {
  return storedColumns(traits, table).filter((column) => !column.hidden);
}

/** Whether a column can be sorted, grouped and counted, as far as its type goes. */
export function isComparable({ type }: Column): boolean {
  return type !== 'opaque' && type !== 'map' && type !== 'json';
}

/** Whether most uses of a column are refused. */
export function isMasked({ mask, filterable }: Column): boolean {
  return mask !== undefined && !filterable;
}
