import { REDACTED } from '../dialects/masking/masking.js';
import { TAG_LENGTH } from '../masks/marks.js';
import { hasTag, untagging } from '../masks/sorting.js';
import { RESERVED_PREFIX } from '../model/reserved.js';
import type { Lineage } from '../resolve/lineage.js';
import type { MaskedUse, Sort } from '../resolve/masked-use.js';
import type { RowField } from '../resolve/resolution.js';
import { type Edit, insert, wrap } from '../sql/edits.js';
import { quoteName } from '../sql/quote.js';
import type { Expr } from '../sql/tree.js';
import type { Rewriting } from './index.js';
import type { Relations } from './relations.js';

const SORTED = `${RESERVED_PREFIX}sorted`;

/** Fits the caller's expressions to masked columns, which are text now and may end in a tag. */
export class MaskedUses {
  /** By expression, since a recursive CTE is resolved more than once. */
  readonly #edits: Map<object, Edit> = new Map();

  constructor(
    private readonly rewriting: Rewriting,
    private readonly relations: Relations,
  ) {
    for (const use of rewriting.resolution.maskedUses) this.#fit(use);
    for (const sort of rewriting.resolution.sorts) this.#untag(sort);
  }

  edits(): Edit[] {
    return [...this.#edits.values()];
  }

  #fit(use: MaskedUse): void {
    const { carriers, dialect } = this.rewriting;
    const { masking } = dialect;
    const { lineage } = use;
    const isText = lineage.masked.every((column) => carriers.of(column).form !== 'true');
    if (use.kind === 'part') this.#wrap(use.expr, (sql) => this.#part(use, this.#cut(lineage, sql)));
    else if (use.kind === 'order' && use.expr && hasTag(carriers, lineage))
      this.#wrap(use.expr, (sql) => this.#cut(lineage, sql));
    // `coalesce(salary, 0)` would now mix text with a number.
    else if (use.kind === 'pick' && isText) for (const expr of use.plain) this.#wrap(expr, masking.asText);
    else if (use.kind === 'append' && isText && !masking.unionsToText) for (const field of use.plain) this.#cast(field);
  }

  /** `year(born)` is given the first of January of the year shown, so that it keeps its own type and name. */
  #part({ part, lineage }: Extract<MaskedUse, { kind: 'part' }>, text: string): string {
    const { carriers, dialect } = this.rewriting;
    const [column] = lineage.masked;
    if (part.needs === 'text' || !column) return text;
    const shown = `NULLIF(${text}, '${REDACTED}')`;
    if (part.needs === 'unredacted') return shown;
    const { concat, date } = dialect.masking;
    // No engine has a year 0, and some take a null for an empty text when they join texts.
    const day = `CASE WHEN ${text} NOT IN ('${REDACTED}', '0000') THEN ${concat(text, "'-01-01'")} END`;
    return date(day, carriers.of(column).storage);
  }

  #cast({ written, name }: RowField): void {
    if (!written) return;
    const { dialect } = this.rewriting;
    const { expr, alias, span } = written.item;
    // An item that has a span is named where the other edited items are.
    const named = alias || span || name === undefined ? '' : ` AS ${quoteName(name, dialect)}`;
    this.#wrap(expr, (sql) => `${dialect.masking.asText(sql)}${named}`);
  }

  #untag(sort: Sort): void {
    const { parsed, carriers, dialect } = this.rewriting;
    const how = untagging(parsed, carriers, sort);
    if (how === 'needless' || how === 'impossible') return;
    if (how !== 'keys') {
      this.#edits.set(
        sort.query,
        wrap(how, (sql) => `SELECT ${this.#sortedColumns(sort)} FROM (${sql}) ${SORTED}`),
      );
      if (dialect.naming.textNames?.speltInSubqueries) for (const field of sort.output.fields) this.#keepName(field);
    }
    for (const { expr, lineage, field, ref } of sort.keys) {
      if (!expr || !hasTag(carriers, lineage)) continue;
      const [qualifier, name] =
        how === 'keys' ? [ref && this.relations.nameOf(ref.relation), ref?.field.name] : [SORTED, field?.name];
      this.#wrap(expr, (sql) => this.#cut(lineage, field ? `${qualifier}.${quoteName(name ?? '', dialect)}` : sql));
    }
  }

  /** SQLite calls a subquery's column by its position if its name would be TRUE or FALSE. */
  #sortedColumns({ output: { fields } }: Sort): string {
    const { dialect } = this.rewriting;
    const isRenamed = ({ name = '' }: RowField): boolean => /^(true|false)$/i.test(name);
    if (!dialect.naming.textNames?.speltInSubqueries || !fields.some(isRenamed)) return '*';
    const columns = fields.map((field, at) => {
      const name = quoteName(field.name ?? '', dialect);
      return `${SORTED}.${isRenamed(field) ? `column${at + 1}` : name} AS ${name}`;
    });
    return columns.join(', ');
  }

  /** In a subquery, `SELECT EMAIL` would name its column EMAIL, where the caller's own query names it `email`. */
  #keepName({ name, written, branches: [first] = [] }: RowField): void {
    if (first) this.#keepName(first);
    if (!written || name === undefined) return;
    const { expr, alias, span } = written.item;
    if (!alias && span && expr.kind === 'column' && expr.name.at(-1)?.text !== name)
      this.#edits.set(written.item, insert(span.end, ` AS ${quoteName(name, this.rewriting.dialect)}`));
  }

  #cut(lineage: Lineage, sql: string): string {
    const { carriers, dialect } = this.rewriting;
    const [column] = lineage.masked;
    if (!column || !hasTag(carriers, lineage)) return sql;
    // Where only some of the columns behind a value have a tag, there is no one length to cut.
    if (!lineage.masked.every((other) => carriers.isTagged(other))) throw new Error('Only some values have a tag.');
    return dialect.masking.cut(sql, TAG_LENGTH, carriers.of(column).storage);
  }

  #wrap(expr: Expr, around: (sql: string) => string): void {
    const span = this.rewriting.parsed.tree.spanOf(expr);
    if (!span) throw new Error('An expression has no place in the text.');
    this.#edits.set(expr, wrap(span, around));
  }
}
