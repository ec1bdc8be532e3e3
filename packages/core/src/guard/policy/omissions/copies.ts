/**
 * Finds copies of protected tables. No engine records that `CREATE TABLE … AS SELECT` made one table from another, so
 * this goes by names and columns:
 *
 *     _customers_old, customers_2024, archive.customers     named after it, and with some of its columns
 *     import_7 (id, tenant_id, name, email)                 with the same columns
 *     mailing (id, email)                                   with some of them, and without the key that it has
 *     customers_dedupe (id, email)                          with its name in front, and no column of its own
 */

import type { CatalogTable } from '../../model/catalog.js';
import { flatMapSteps, type Steps } from '../../model/steps.js';
import { isProtective, withholds } from '../columns.js';
import { describedTables } from '../dependencies.js';
import { append, looseKey } from '../table-index.js';
import type { Claims, ColumnClaim, Grounds } from './claims.js';
import type { RuledCatalog } from './ruled-catalog.js';

/** The words that people and migration tools put around a table's name for a copy of it. */
const COPY_WORD =
  /^(\d+|v|old|new|bak|bkp?|bck|backups?|copy|clone|dup|dump|export|import|tmp|temp|te?st|orig|original|prev|previous|legacy|before|after|pre|post|migration|migrated|archived?|archives|hist|history|audit|versions|snap|snapshots?|stg|stage|staging|raw|shadow|restored?|saved?|fix|fixed|deleted|del|gho|ghc|lhm[an]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/;
/** Tables that have nothing to do with each other share these. */
const COMMONPLACE =
  /^(id|uuid|name|title|label|code|slug|key|value|type|kind|status|state|description|notes?|position|active|(created|updated|deleted|modified)_?(at|on|by))$/;
/** A copy may have gained a few columns, and its original may have lost some. */
const MOSTLY = 0.8;

/** A table's columns, by their names in lower case. */
interface Shape {
  readonly table: CatalogTable;
  readonly names: ReadonlySet<string>;
}

interface Original extends Shape {
  readonly filtered: boolean;
  readonly withheld: ReadonlyMap<string, ColumnClaim>;
}

/** Claims of each copy what is protected or claimed in its original. */
export function* claimCopies({ catalog, rules, label }: RuledCatalog, claims: Claims): Steps<void> {
  const tables = describedTables(catalog).filter(({ system, columns }) => !system && columns.length > 0);
  const originals = yield* flatMapSteps(tables, (table): Original | [] => {
    // A view stands in for its tables only where the owner has said what to protect in it.
    if (table.ancestors || (table.kind !== 'table' && !isProtective(rules.of(table)))) return [];
    const filtered = rules.of(table).filter !== undefined || claims.on(table)?.rows !== undefined;
    const withheld = new Map([...claims.columnsOf(table)].map(([{ name }, claim]) => [name.toLowerCase(), claim]));
    // An old copy still has a column that the original has since dropped or renamed.
    for (const name of rules.lost(table)) withheld.set(name.toLowerCase(), { rule: { hidden: true } });
    return filtered || withheld.size > 0 ? { ...shapeOf(table), filtered, withheld } : [];
  });
  if (originals.length === 0) return;
  const guarded = new Set(originals.flatMap(({ withheld }) => [...withheld.keys()]));
  // What a view or a partition shows is known, and needs no guess.
  const stored = tables.filter((table) => table.kind === 'table' && !table.ancestors && !rules.of(table).trusted);
  const candidates = yield* flatMapSteps(stored, (table) => {
    const own = rules.withheld(table);
    const open = table.columns.filter((column) => guarded.has(column.name.toLowerCase()) && !own.has(column));
    return { table, open };
  });
  // A large catalog has many tables that look alike. So each is compared only with those that could add a claim.
  const exposed = new Set(candidates.flatMap(({ open }) => open.map(({ name }) => name.toLowerCase())));
  const forColumns = yield* new OriginalIndex().fill(
    originals.filter((it) => [...it.withheld.keys()].some((name) => exposed.has(name))),
  );
  const isUndecided = (table: CatalogTable): boolean =>
    rules.of(table).filter === undefined && !rules.of(table).shared && !claims.on(table)?.rows;
  const forRows = yield* new OriginalIndex().fill(
    stored.some(isUndecided) ? originals.filter(({ filtered }) => filtered) : [],
  );
  const groundsOf = ({ table }: Original): Grounds => ({ reason: `it looks like a copy of ${label(table)}` });
  for (const { table, open } of candidates) {
    yield;
    const { columns = {} } = rules.of(table);
    // The owner has been through the columns of a table that has rules for some, so a likeness is not enough.
    // Those rules say nothing of its rows, which still need a filter if it has all the marks of an extract.
    const isReviewed = Object.values(columns).some(withholds);
    if (isUndecided(table)) {
      const [original] = forRows.originalsOf(shapeOf(table), isReviewed ? isExtract : isAlike);
      if (original) claims.claimRows(table, groundsOf(original));
    }
    const unclaimed = new Set(open);
    const likeness = isReviewed ? undefined : isAlike;
    for (const original of open.length > 0 ? forColumns.originalsOf(shapeOf(table), likeness) : []) {
      for (const column of unclaimed) {
        const { rule, inferredFrom = original.table } = original.withheld.get(column.name.toLowerCase()) ?? {};
        if (!rule || inferredFrom === table) continue;
        claims.claimColumn(table, column, { rule, inferredFrom }, groundsOf(original));
        unclaimed.delete(column);
      }
      if (unclaimed.size === 0) break;
    }
  }
}

/** Finds a table's likely originals without comparing it with each. */
class OriginalIndex {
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
function isAlike(copy: Shape, original: Original): boolean {
  const common = [...copy.names].filter((name) => original.names.has(name));
  const [ofCopy = 0, ofOriginal = 0] = [copy, original].map(({ names }) => common.length / names.size);
  if (common.length < Math.min(2, copy.names.size) || (ofCopy < MOSTLY && ofOriginal < 1)) return false;
  // A table that refers to another is about its rows, and no copy of them.
  if (copy.table.foreignKeys?.some(({ references }) => looseKey(references) === looseKey(original.table))) return false;
  const telling = common.filter((name) => !COMMONPLACE.test(name)).length;
  const hasWithheld = common.some((name) => original.withheld.has(name));
  if (ofCopy === 1 && ofOriginal === 1 && common.length >= 3 && telling >= 1) return true;
  const isMarked = lostItsKey(copy, original) || (ofCopy === 1 && hasNameInFront(copy, original));
  if (isMarked && telling >= (hasWithheld ? 1 : 2)) return true;
  return telling >= 3 && (hasWithheld || ofOriginal >= MOSTLY);
}

/** Whether a table is just what `CREATE TABLE … AS` would make of some of another's columns. */
function isExtract(copy: Shape, original: Original): boolean {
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

function shapeOf(table: CatalogTable): Shape {
  return { table, names: new Set(table.columns.map(({ name }) => name.toLowerCase())) };
}

function signatureOf({ table, names, filtered, withheld }: Original): string {
  return JSON.stringify([[...names], filtered, [...withheld.keys()], table.primaryKey?.length]);
}

/** A name's words, and then those left as each copy word is taken off its ends: `customers` for `_customers_old_2`. */
function stemsOf(name: string): string[] {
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
