import type { MetricConfig } from '@sqlmoat/core';
import { type Dialect, type Language, namedLike, type Policy, type VisibleTable } from '@sqlmoat/core/guard';
import { Calendar } from './calendar.js';
import { Fragment } from './fragment.js';
import { Relationships } from './relationships.js';

/** All that the compiler knows: a source's metrics, and its tables as one caller sees them. */
export class Model {
  readonly dialect: Dialect;
  readonly calendar: Calendar;
  readonly relationships: Relationships;
  readonly #names: ReadonlyMap<string, string>;
  readonly #fragments = new Map<string, Fragment>();

  constructor(
    readonly metrics: Readonly<Record<string, MetricConfig>>,
    readonly policy: Policy,
    readonly language: Language,
  ) {
    this.dialect = language.dialect;
    this.calendar = new Calendar(this.dialect.measures);
    this.relationships = new Relationships(policy);
    this.#names = new Map(Object.keys(metrics).map((name) => [name.toLowerCase(), name]));
  }

  /** A metric by its name in any case, whether or not the caller may use it. */
  metric(written: string): { readonly name: string; readonly config: MetricConfig } | undefined {
    const name = this.#names.get(written.toLowerCase()) ?? '';
    const config = name ? this.metrics[name] : undefined;
    return config && { name, config };
  }

  /** A piece of the owner's SQL, which is parsed once. */
  owners(text: string, what: string): Fragment {
    const fragment = this.#fragments.get(text) ?? Fragment.read(text, what, this.language);
    this.#fragments.set(text, fragment);
    return fragment;
  }

  /** A visible table, spelt exactly so or else in another case. */
  table(parts: readonly string[]): VisibleTable | undefined {
    const find = (texts: readonly string[], quoted: boolean): VisibleTable | undefined =>
      this.policy.directory.find(texts.map((text) => ({ text, quoted, start: 0, end: 0 })));
    const found = find(parts, true) ?? find(parts, false);
    if (found || parts.length > 1) return found;
    const [only, rival] = namedLike(this.relationships.tables, ({ definition }) => definition.name, parts[0] ?? '');
    return rival ? undefined : only;
  }

  /**
   * The table that a metric's `table` names. A query's bare name skips a withheld table and finds its namesake in a later
   * schema, but a metric must not mean another table for another caller.
   */
  ownTable(parts: readonly string[]): VisibleTable | undefined {
    const table = this.table(parts);
    if (!table || parts.length > 1) return table;
    const { searchPath, tables } = this.policy.catalog;
    const place = searchPath.findIndex(({ schema }) => schema === table.definition.schema);
    const earlier = (place < 0 ? searchPath : searchPath.slice(0, place)).map(({ schema }) => schema);
    const isShadowed =
      earlier.length > 0 &&
      tables.some(({ schema, name }) => name === table.definition.name && earlier.includes(schema));
    return isShadowed ? undefined : table;
  }
}
