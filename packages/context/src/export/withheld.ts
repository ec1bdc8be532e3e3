import { valueSensitivity } from '@sqlmoat/core/discovery';
import type { TableName } from '@sqlmoat/core/driver';
import type { Policy, VisibleTable } from '@sqlmoat/core/guard';
import { isWord, keyOf, type Mention, mentionsIn, unquoted } from './mentions.js';

/** Words that DDL is full of. As a name, each counts only where nothing else could be meant. */
const KEYWORDS = new Set(
  `action begin case character check column comment constraint data date default end event function group index integer
   key language level log name new number old option order position procedure public query record result return role
   row rows schema sequence session set source state status table text time timestamp transaction trigger type update
   user value values version view zone`.split(/\s+/),
);

const COMPARISON =
  /([\p{L}\p{N}_$]+)[)\]"`]*(?:::[\w ]+?)?\s*(?:[<>!]?=|<>|[<>]|~~\*?|\b(?:i?like|in|between)\b)[\s(]*(?:any\s*\(+array\[|[ne]|_\w+)?'/giu;

interface Protection {
  readonly table: VisibleTable;
  readonly key: string;
  readonly hidden: ReadonlySet<string>;
  readonly masked: ReadonlySet<string>;
  /** The JSON columns that show only some keys. */
  readonly partial: ReadonlySet<string>;
  readonly filter?: string;
}

/** Tells whether a text shows what a policy withholds. Where a word could mean either, it says that it does. */
export class Withheld {
  readonly #visible = new Set<string>();
  readonly #tables = new Set<string>();
  readonly #qualified = new Set<string>();
  /** The schemas of each name that is out of scope. */
  readonly #outside = new Map<string, Set<string>>();
  /** Those of them that are in the policy's own schemas. */
  readonly #near = new Set<string>();
  readonly #hidden = new Set<string>();
  readonly #protections: Protection[] = [];
  readonly #oddNames = new Set<string>();
  readonly #database: string | undefined;

  /** `excluded` are further objects that are out of scope, and `elsewhere` the tables of other schemas. */
  constructor({ tables, catalog }: Policy, excluded: readonly TableName[], elsewhere: readonly TableName[]) {
    this.#database = catalog.database && keyOf(catalog.database);
    for (const table of tables) this.#addVisible(table);
    const shown = new Set(tables.map(({ definition }) => definition));
    const near = [...catalog.tables.filter((table) => !shown.has(table) && !table.system), ...excluded];
    for (const { name } of near) this.#near.add(keyOf(name));
    for (const { schema, name } of [...near, ...elsewhere]) {
      const key = this.#remember(name);
      this.#outside.set(key, (this.#outside.get(key) ?? new Set()).add(keyOf(schema)));
    }
  }

  /** Whether a table in scope has this name. */
  isTable(name: string): boolean {
    return this.#tables.has(keyOf(name));
  }

  /**
   * Whether a text names a hidden column, a JSON key or an object out of scope, or quotes a filter. `own` is the table
   * that the text belongs to. With `strict`, one part of a longer name is enough.
   */
  reveals(text: string, own?: VisibleTable, strict = own !== undefined): boolean {
    const mentions = this.#mentions(text);
    const touched = this.#touched(mentions, own);
    const bare = touched.some(({ filter }) => filter) ? squeezed(text) : '';
    if (touched.some(({ filter }) => filter && bare.includes(filter))) return true;
    if (touched.some(({ partial }) => mayNameKeys(text, mentions, partial))) return true;
    return mentions.some((mention, at) => {
      const { key, qualifier, asTable, partial, compound } = mention;
      if (touched.some(({ hidden }) => hidden.has(key)) && !(partial && this.#visible.has(key))) return true;
      const distinctive = !this.#visible.has(key) && !KEYWORDS.has(key) && (!partial || compound || strict);
      if (this.#hidden.has(key) && (distinctive || (qualifier !== undefined && !this.#visible.has(key)))) return true;
      if (asTable && qualifier !== undefined && this.#isRemote(mentions, at)) return true;
      const schemas = this.#outside.get(key);
      if (!schemas) return false;
      if (qualifier !== undefined && schemas.has(qualifier)) return true;
      if (asTable && !this.#tables.has(key) && (qualifier === undefined || !this.#visible.has(key))) return true;
      return distinctive && this.#near.has(key);
    });
  }

  /** Whether a text names one of a table's masked columns. */
  namesMasked(text: string, own: VisibleTable): boolean {
    const masked = this.#protections.find(({ table }) => table === own)?.masked;
    return masked !== undefined && this.#mentions(text).some(({ key, partial }) => !partial && masked.has(key));
  }

  /** Whether a text uses a masked column, and compares it with a string or holds one that looks personal. */
  quotesMasked(text: string, own?: VisibleTable): boolean {
    const mentions = this.#mentions(text);
    const masked = new Set(this.#touched(mentions, own).flatMap((protection) => [...protection.masked]));
    if (!mentions.some(({ key, partial }) => !partial && masked.has(key))) return false;
    if ([...text.matchAll(COMPARISON)].some(([, name = '']) => masked.has(keyOf(name)))) return true;
    return text.split("'").some((piece) => valueSensitivity(piece)?.kind === 'personal');
  }

  #addVisible(table: VisibleTable): void {
    const { schema, name, columns } = table.definition;
    const keys = (list: VisibleTable['columns']): string[] => list.map(({ definition }) => keyOf(definition.name));
    for (const key of [keyOf(schema), keyOf(name), ...keys(table.columns)]) this.#visible.add(key);
    this.#tables.add(keyOf(name));
    this.#qualified.add(`${keyOf(schema)}.${keyOf(name)}`);
    if (!table.protected) return;
    const shown = new Set(table.columns.map(({ definition }) => definition));
    const hidden = new Set(columns.filter((it) => !shown.has(it)).map((it) => this.#remember(it.name)));
    const masked = new Set(table.columns.filter(({ mask }) => mask).map((it) => this.#remember(it.definition.name)));
    const partial = new Set(table.columns.filter(({ paths }) => paths).map((it) => this.#remember(it.definition.name)));
    for (const key of hidden) this.#hidden.add(key);
    const filter = table.filter && squeezed(table.filter);
    this.#protections.push({ table, key: this.#remember(name), hidden, masked, partial, filter });
  }

  #remember(name: string): string {
    if (!isWord(name)) this.#oddNames.add(keyOf(name));
    return keyOf(name);
  }

  #mentions(text: string): Mention[] {
    const bare = this.#oddNames.size > 0 ? `${unquoted(text)} ${text}` : '';
    const odd = [...this.#oddNames].filter((key) => bare.includes(key)).map((key) => ({ key, asTable: true }));
    return [...mentionsIn(text, this.#visible), ...odd];
  }

  #touched(mentions: readonly Mention[], own: VisibleTable | undefined): Protection[] {
    const named = new Set(mentions.filter(({ partial }) => !partial).map(({ key }) => key));
    return this.#protections.filter(({ table, key }) => table === own || named.has(key));
  }

  /** The last of three parts, in a database whose tables we cannot list. */
  #isRemote(mentions: readonly Mention[], at: number): boolean {
    const middle = mentions.slice(Math.max(0, at - 400), at).findLast(({ partial }) => !partial);
    const database = middle?.qualifier;
    if (database === undefined || database === this.#database || this.#visible.has(database)) return false;
    return !this.#qualified.has(`${middle?.key}.${mentions[at]?.key}`) || this.#database !== undefined;
  }
}

/** Whether a text could name a key of one of these JSON columns, as `props->>'ssn'` and `props.ssn` do. */
function mayNameKeys(text: string, mentions: readonly Mention[], columns: ReadonlySet<string>): boolean {
  const isColumn = ({ key, partial }: Mention): boolean => !partial && columns.has(key);
  const isKey = ({ qualifier }: Mention): boolean => qualifier !== undefined && columns.has(qualifier);
  return mentions.some(isKey) || (/['$]|->/.test(text) && mentions.some(isColumn));
}

/** A condition without what an engine changes when it prints one. */
function squeezed(text: string): string {
  return unquoted(text).replace(/::\w+(?: varying)?|\w+\.(?=[a-z_])|[\s()]/g, '');
}
