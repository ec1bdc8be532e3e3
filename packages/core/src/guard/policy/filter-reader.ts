import type { Catalog, CatalogTable } from '../model/catalog.js';
import type { Language } from '../resolve/language.js';
import type { Directory } from '../resolve/resolution.js';
import { exactName } from '../sql/nodes.js';
import { describedTables } from './dependencies.js';
import { directoryOf, unrestricted } from './directory.js';
import { type ReadFilter, readFilter } from './filter.js';

/** With these, a text can name a column without spelling it: by an escape, or by its position. */
const INDIRECT = /[\\$#]|&"/;
/** A name's own quotes are doubled where it is written. */
const QUOTE = /["'`\]]/;

/**
 * Reads filters against the whole catalog: a filter is the owner's own SQL, so it may read what callers cannot.
 *
 * Thousands of tables may have `tenant_id = :tenant`. They share one reading if they agree in all that the text could
 * name, which here is the type, collation and so on of `tenant_id`. A text that has a table's own name in it, such as
 * `orders.tenant_id = :tenant`, is read for that table alone.
 */
export class FilterReader {
  readonly #everything: Directory;
  readonly #shared = new Map<string, ReadFilter>();

  constructor(
    private readonly language: Language,
    catalog: Catalog,
  ) {
    this.#everything = directoryOf(describedTables(catalog).map(unrestricted), catalog, language.dialect);
  }

  read(table: CatalogTable, filter: string): ReadFilter {
    const mayName = namesIn(filter);
    const key = mayName(table.name) || !this.#isFound(table) ? undefined : likenessOf(table, filter, mayName);
    const known = key && this.#shared.get(key);
    if (known) return known;
    const read = readFilter(this.language, table, filter, this.#everything);
    if (key && readsOnlyWhatItNames(read, mayName)) this.#shared.set(key, read);
    return read;
  }

  /** Its full name may miss a table with a namesake in another case. */
  #isFound(table: CatalogTable): boolean {
    const parts = [table.database, table.schema, table.name].filter((part) => part !== undefined);
    const name = parts.map(exactName);
    return this.#everything.find(name)?.definition === table;
  }
}

/** A test that passes every name that a text could mean, and some more. */
function namesIn(filter: string): (name: string) => boolean {
  if (INDIRECT.test(filter)) return () => true;
  const text = caseless(filter);
  return (name) =>
    caseless(name)
      .split(QUOTE)
      .every((part) => text.includes(part));
}

/** Texts that are equal in lower case, or in upper case, come out the same. */
function caseless(text: string): string {
  return text.toLowerCase().toUpperCase();
}

/** All that reading and compiling a filter can learn of its table. */
function likenessOf(table: CatalogTable, filter: string, mayName: (name: string) => boolean): string {
  const { database, kind, primaryKey = [], uniqueKeys = [] } = table;
  const columns = table.columns.filter(({ name }) => mayName(name)).map(({ comment: _, ...column }) => column);
  const keys = [primaryKey, ...uniqueKeys].filter((key) => key.every(mayName));
  const rowId = table.indexes?.find(({ name }) => name === '')?.columns;
  const aliases = table.ancestors?.map(({ name }) => name).filter(mayName);
  const [isOpaque, isColumnless] = [table.drawsOn === 'unknown', table.columns.length === 0];
  return JSON.stringify([filter, columns, keys, rowId, aliases, database, kind, isOpaque, isColumnless]);
}

function readsOnlyWhatItNames({ written }: ReadFilter, mayName: (name: string) => boolean): boolean {
  const { tables, missing, opaque } = written.resolution;
  const [own] = tables;
  if (!own?.table || own.whole || own.physical || missing.length + opaque.length > 0) return false;
  return [...own.columns].every(({ definition }) => mayName(definition.name));
}
