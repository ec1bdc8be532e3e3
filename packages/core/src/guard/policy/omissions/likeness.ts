/**
 * Tells which tables look like copies of others. No engine records that `CREATE TABLE … AS SELECT` made one table from another, so
 * this goes by names and columns:
 *
 *     _customers_old, customers_2024, archive.customers     named after it, and with some of its columns
 *     import_7 (id, tenant_id, name, email)                 with the same columns
 *     mailing (id, email)                                   with some of them, and without the key that it has
 *     customers_dedupe (id, email)                          with its name in front, and no column of its own
 */

import type { CatalogTable } from '../../model/catalog.js';
import { flatMapSteps, type Steps } from '../../model/steps.js';
import { append, looseKey } from '../table-index.js';
import type { ColumnClaim } from './claims.js';

/** The words that people and migration tools put around a table's name for a copy of it. */
const COPY_WORD =
  /^(\d+|v|old|new|bak|bkp?|bck|backups?|copy|clone|dup|dump|export|import|tmp|temp|te?st|orig|original|prev|previous|legacy|before|after|pre|post|migration|migrated|archived?|archives|hist|history|audit|versions|snap|snapshots?|stg|stage|staging|raw|shadow|fts|fulltext|restored?|saved?|fix|fixed|deleted|del|gho|ghc|lhm[an]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/;
/** Tables that have nothing to do with each other share these. */
const COMMONPLACE =
  /^(id|uuid|name|title|label|code|slug|key|value|type|kind|status|state|description|notes?|position|active|(created|updated|deleted|modified)_?(at|on|by))$/;
/** A copy may have gained a few columns, and its original may have lost some. */
const MOSTLY = 0.8;

/** A table's columns, by their names in lower case. */
export interface Shape {
  readonly table: CatalogTable;
  readonly names: ReadonlySet<string>;
}

/** A table with something to withhold. */
export interface Original extends Shape {
  readonly filtered: boolean;
  /** Its rows are not for all of a tenant's callers. */
  readonly withinTenant?: boolean;
  readonly withheld: ReadonlyMap<string, ColumnClaim>;
}

/** Finds a table's likely originals without comparing it with each. */
export class OriginalIndex {
  readonly #byName = new Map<string, Original[]>();
  readonly #byColumn = new Map<string, Original[]>();
  readonly #byRarestColumn = new Map<string, Original[]>();

  *fill(originals: readonly Original[]): Steps<this> {
    const signed = yield* flatMapSteps(originals.toReversed(), (each) => ({ each, signature: signatureOf(each) }));
    // Where each of a thousand schemas has the same table, one speaks for all.
    function* distinct(keyOf: (original: Original) => string): Steps<Original[]> {
      const found = new Map<string, Original>();
      for (const { each, signature } of signed) {
        found.set(`${keyOf(each)}\0${signature}`, each);
        yield;
      }
      return [...found.values()];
    }
    const nameOf = ({ table }: Original): string => wordsOf(table.name).join(' ');
    for (const original of yield* distinct(nameOf)) append(this.#byName, nameOf(original), original);
    const shapes = yield* distinct(() => '');
    for (const original of shapes) for (const name of original.names) append(this.#byColumn, name, original);
    for (const original of shapes) {
      append(this.#byRarestColumn, this.#rarestFirst(original)[0] ?? '', original);
      yield;
    }
    return this;
  }

  /** The likeliest come first, and one may come twice. */
  *originalsOf(copy: Shape, isLike?: (copy: Shape, original: Original) => boolean): Generator<Original> {
    const named = stemsOf(copy.table.name).flatMap((stem) => this.#byName.get(stem) ?? []);
    yield* named.filter((original) => original.table !== copy.table && sharesColumns(copy, original));
    if (!isLike) return;
    // An original that has most of the copy's columns has one of any few. One that is all in the copy has its rarest there.
    const few = this.#rarestFirst(copy).slice(0, copy.names.size - Math.ceil(MOSTLY * copy.names.size) + 1);
    const near = [
      ...few.map((name) => this.#byColumn.get(name) ?? []),
      ...[...copy.names].map((name) => this.#byRarestColumn.get(name) ?? []),
    ];
    for (const originals of near) {
      for (const original of originals) {
        if (original.table !== copy.table && isLike(copy, original) && !isNamedAfter(original, copy)) yield original;
      }
    }
  }

  #rarestFirst({ names }: Shape): string[] {
    const count = (name: string): number => this.#byColumn.get(name)?.length ?? 0;
    return [...names].sort((a, b) => count(a) - count(b));
  }
}

/** Whether a table that is named after another has enough of its columns to hold its data. */
function sharesColumns(copy: Shape, original: Original): boolean {
  const common = [...copy.names].filter((name) => original.names.has(name));
  return [...copy.names].some((name) => original.withheld.has(name)) || common.length * 2 >= copy.names.size;
}

/** Whether the columns alone mark a table as a copy. */
export function isAlike(copy: Shape, original: Original): boolean {
  const common = [...copy.names].filter((name) => original.names.has(name));
  const [ofCopy = 0, ofOriginal = 0] = [copy, original].map(({ names }) => common.length / names.size);
  if (common.length < Math.min(2, copy.names.size) || (ofCopy < MOSTLY && ofOriginal < 1)) return false;
  // A table that refers to another is about its rows, and no copy of them.
  if (copy.table.foreignKeys?.some(({ references }) => looseKey(references) === looseKey(original.table))) return false;
  const telling = common.filter((name) => !COMMONPLACE.test(name)).length;
  const hasWithheld = common.some((name) => original.withheld.has(name));
  if (hasSameColumns(copy, original)) return true;
  const isMarked = lostItsKey(copy, original) || (ofCopy === 1 && hasNameInFront(copy, original));
  if (isMarked && telling >= (hasWithheld ? 1 : 2)) return true;
  return telling >= 3 && (hasWithheld || ofOriginal >= MOSTLY);
}

/** Whether two have the same columns, and not by chance. */
export function hasSameColumns({ names }: Shape, other: Shape): boolean {
  const isSame = names.size === other.names.size && [...names].every((name) => other.names.has(name));
  return isSame && names.size >= 3 && [...names].some((name) => !COMMONPLACE.test(name));
}

/** Whether a table is just what `CREATE TABLE … AS` would make of some of another's columns. */
export function isExtract(copy: Shape, original: Original): boolean {
  const isPart = [...copy.names].every((name) => original.names.has(name));
  return isPart && lostItsKey(copy, original) && isAlike(copy, original);
}

/** `CREATE TABLE … AS` copies no key. */
function lostItsKey(copy: Shape, original: Shape): boolean {
  return Boolean(original.table.primaryKey?.length) && !copy.table.primaryKey?.length;
}

function hasNameInFront(copy: Shape, original: Shape): boolean {
  const words = wordsOf(copy.table.name);
  return wordsOf(original.table.name).every((word, at) => words[at] === word);
}

function isNamedAfter({ table }: Shape, other: Shape): boolean {
  return stemsOf(table.name).slice(1).includes(wordsOf(other.table.name).join(' '));
}

/**
 * A table with the names of its columns. The invisible ones of a table with no key are the engine's, such as the `rank`
 * of a full-text index, and would make a copy look less like its original.
 */
export function shapeOf(table: CatalogTable): Shape {
  const columns = table.columns.filter(({ invisible }) => !invisible || table.primaryKey?.length);
  return { table, names: new Set(columns.map(({ name }) => name.toLowerCase())) };
}

function signatureOf({ table, names, filtered, withinTenant, withheld }: Original): string {
  return JSON.stringify([[...names], filtered, withinTenant, [...withheld.keys()], table.primaryKey?.length]);
}

/** A name's words, and then those left as each copy word is taken off its ends: `customers` for `_customers_old_2`. */
export function stemsOf(name: string): string[] {
  const words = wordsOf(name);
  const stems: string[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = words.length; end > start; end--) {
      stems.push(words.slice(start, end).join(' '));
      if (!COPY_WORD.test(words[end - 1] ?? '')) break;
    }
    if (!COPY_WORD.test(words[start] ?? '')) break;
  }
  return stems;
}

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  return spaced.match(/\p{L}+|\p{N}+/gu) ?? [];
}
