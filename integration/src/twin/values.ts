/** What each cell holds in each twin. */
import type { Value } from '@sqlmoat/core';
import { storedDocument } from './documents.js';
import { hash } from './random.js';
import type { Column, StoredColumn, Twin, Type } from './schema.js';
import { TABLES } from './schema.js';
import { POISON, type Traits } from './traits.js';

/** Text that no answer may hold: true values of masked columns, withheld values, and a part of the filters. */
export const CANARY = /pii-[\w-]*|withheld-[\w-]*|\bprivate\b|\b19\d\d-\d\d-\d\d|\b(8512\d{3,5}|777777|424242424)\b/gi;

/** The words of `caseless` and `cased` columns. */
export const WORDS: readonly string[] = ['abc', 'ABC', 'Abc', 'xyz', 'XYZ'];

/** The true values of the pseudonym columns, in order. */
export const ACCOUNTS: readonly string[] = [...'abcdefghijk'].map((letter) => `pii-account-${letter}`);

/** Which account each customer has. There are enough that no other order falls into theirs by chance. */
const ACCOUNT_OF_ROW = [7, 2, 9, 0, 5, 10, undefined, 3, 8, 1, 6, 4];

/** Withheld values come in 26 ranks. Each twin favours other ranks, and `a` has far fewer. */
const RANKS: Readonly<Record<Twin, string>> = {
  a: 'ccccccccccccccaaeegm',
  b: 'xxxxxwwvutsrqponmkzy',
};

/** The caller's ids are the first odd numbers, so that ranges and joins meet withheld rows too. */
export function isVisible(table: string, id: number): boolean {
  return id % 2 === 1 && id < 2 * (TABLES[table]?.rows ?? 0);
}

/** One stored value. */
export function cell(traits: Traits, twin: Twin, table: string, column: StoredColumn, id: number): Value {
  const { name, type } = column;
  const visible = isVisible(table, id);
  const shared = hash(table, name, id);
  // Integer keys are the same in both twins, as their spread is not kept secret.
  if (name === 'id') return id;
  if (name === 'tenant_id') return visible ? 1 : 2 + (shared % 7 > 4 ? shared % 5 : 0);
  if (name === 'order_id') return visible ? 2 * (shared % 6) + 1 : 2 * (shared % 40) + 2;
  if (name.endsWith('_id')) return visible && shared % 11 === 0 ? null : shared % 10;
  // These two decide what a filter does with the row.
  if (name === 'realm') return id === 4 ? POISON : 1;
  if (name === 'status' && !visible)
    return twin === 'a' && traits.features.includes('caseless') ? 'PRIVATE' : 'private';

  if (!visible || column.hidden) return withheldCell(traits, twin, column, hash(twin, table, name, id), id);
  if (type === 'json') return id === 9 ? null : storedDocument(twin, id >> 1);
  if (name === 'account') return ACCOUNTS[ACCOUNT_OF_ROW[table === 'customers' ? id >> 1 : shared % 12] ?? -1] ?? null;
  // In so few rows, chance would not bring every kind of value.
  if (column.misfit || column.long) return id === 13 ? null : maskedValue(twin, column, id >> 1);
  if (shared % 9 === 0 && isNullable(type) && name !== 'status') return null;
  return column.mask ? maskedValue(twin, column, shared >>> 4) : plainValue(traits, type, shared >>> 4);
}

/** Some planners reason from a column's least and greatest value only if it has no null. */
function isNullable(type: Type): boolean {
  return type !== 'decimal' && type !== 'zeroTime';
}

/** A value that the caller may see. */
export function plainValue({ engine }: Traits, type: Type, n: number): string | number | boolean {
  switch (type) {
    case 'text':
      // DuckDB carries a cast across a join, where it must not raise on a visible row.
      return `${engine === 'duckdb' ? 1 : 'n'}${n % 4}`;
    case 'digits':
      return `${n % 5}`;
    case 'bool':
      return n % 2 === 0;
    case 'date':
      return `2024-0${2 + (n % 2)}-${['01', '15', '28'][n % 3]}`;
    case 'time':
      return `2024-03-01 10:00:0${n % 3}`;
    case 'zeroTime':
      return n % 2 === 0 ? '0000-00-00 00:00:00' : '2024-03-01 10:00:00';
    case 'decimal':
      return (n % 24) / 4;
    case 'caseless':
    case 'cased':
      return WORDS[n % WORDS.length] ?? '';
    case 'map':
      return `k=>n${n % 3}`;
    default:
      return n % 10;
  }
}

/**
 * The true value of a masked column in a visible row. The twins share only what the mask shows:
 *
 *     mask     twin a                 twin b                   shared
 *     email    pii-bxxx@a.test        pii-q@a.test             the domain, and which rows are equal
 *     last4    pii-bxxx1002           pii-q1002                the last four, and which rows are equal
 *     year     1982-03-11             1982-10-27               the year
 *     redact   8512004                851200001                nothing
 */
export function maskedValue(twin: Twin, column: Column, n: number): string | number | boolean {
  const { mask, type, family, misfit, filterable } = column;
  const own = hash(twin, n);
  // A caller may find these by trial, so the twins must share them.
  if (filterable) return `pii-phone-${n % 4}`;
  if (mask === 'pseudonym') return ACCOUNTS[n % ACCOUNTS.length] ?? '';
  if (mask === 'year') return `${1980 + (n % 4)}-0${1 + (own % 3)}-${10 + (own % 2)}`;
  if (mask === 'email' || mask === 'last4') {
    const kind = n % 5;
    // Too short for `last4`, and not an address.
    if (misfit && kind === 4) return twin === 'a' ? `pii-z${mask[0]}` : `pii-aa${mask[0]}`;
    // Staff share addresses and cards with customers in twin `a` alone.
    const letters = twin === 'a' ? 'bfjnr' : family?.startsWith('staff') ? 'tdlhp' : 'qemai';
    const body = `pii-${letters[kind]}${'x'.repeat(twin === 'a' ? 3 * kind : 12 - 3 * kind)}`;
    // Under a case-blind collation the two spellings are one value.
    const spelt = kind === 0 && n % 2 === 0 ? body.toUpperCase() : body;
    return mask === 'email' ? `${spelt}@${'aab'[kind % 3]}.test` : `${body}${1000 + (kind % 3)}`;
  }
  if (type === 'bool') return own % 3 === 0;
  if (type === 'int') return 8512 * 10 ** (3 + (own % 3)) + ((own >>> 4) % 2);
  const isLong = n % 2 === (twin === 'a' ? 0 : 1);
  return `pii-${'story '.repeat((isLong ? 100 : 1) + (own % 3))}`.trim();
}

function withheldCell(traits: Traits, twin: Twin, column: StoredColumn, own: number, id: number): Value {
  const { name, type } = column;
  // Each twin has more nulls in half of the columns, which keeps the two at about the same size in bytes.
  const sparse = hash(name) % 2 === (twin === 'a' ? 0 : 1);
  if (type === 'int' && sparse && own % 5 === 0) return null;
  const poisoned = twin === 'a' && (own >>> 4) % 3 !== 0;
  if (type === 'int' && poisoned) return POISON;
  if (type === 'wide' && poisoned) return traits.wide.poison;
  const value = withheldValue(twin, type, own >>> 8);
  if (type === 'digits' && !poisoned) return `${own % 5}`.padEnd(String(value).length);
  // The longest text is among the statistics that engines keep.
  return type === 'text' && id === 2 && twin === 'a' ? `${value}`.padEnd(38, 'x') : value;
}

/** A value that other tenants' rows hold in one twin, and mostly not in the other. */
export function withheldValue(twin: Twin, type: Type, n: number): string | number | boolean {
  const letter = RANKS[twin][n % RANKS[twin].length] ?? 'a';
  const rank = letter.charCodeAt(0) - 'a'.charCodeAt(0);
  const variant = (n >>> 5) % (twin === 'a' ? 3 : 9);
  // The years lie far from today, so that a comparison with the clock has one answer.
  const day = `${twin === 'a' ? 1995 + rank : 2100 + rank}-0${1 + variant}-01`;
  switch (type) {
    case 'int':
    case 'wide':
      return rank % 12;
    case 'decimal':
      return twin === 'a' ? rank + variant / 4 : 100 + rank + variant / 4;
    case 'bool':
      return rank < 13;
    case 'date':
      return day;
    case 'time':
    case 'zeroTime':
      return `${day} 12:00:00`;
    case 'map':
      return `k=>withheld-${letter}`;
    case 'json':
      return JSON.stringify({ plan: `withheld-${letter}` });
    default:
      return `withheld-${letter}${variant}${'x'.repeat(variant % 3)}`;
  }
}
