/**
 * A guard must know whether the current row passes its table's filter, and the filter's own columns may be hidden. So
 * the secure subquery yields the answer as one more column, the flag, and each subquery on the way hands it on:
 *
 *     SELECT … FROM (
 *       SELECT id, total / qty AS each, orders.moat__v AS moat__v1
 *       FROM (SELECT …, CASE WHEN tenant_id = 7 THEN 1 ELSE 0 END AS moat__v FROM orders WHERE tenant_id = 7) orders
 *     ) x
 *     WHERE CASE WHEN x.moat__v1 = 0 THEN FALSE WHEN each > 10 THEN TRUE END
 */
import { joinsOf } from '../appraise/layout.js';
import { RESERVED_PREFIX } from '../model/reserved.js';
import type { Relation, RowField, TableUse } from '../resolve/resolution.js';
import type { Edit } from '../sql/edits.js';
import type { Token } from '../sql/token.js';
import type { Select, Star } from '../sql/tree.js';
import { keywordsOf } from './keywords.js';
import type { QueryFacts } from './query-facts.js';

/** The name of the flag in a secure subquery. It is 1 for a visible row, 0 for a withheld one, and null for none. */
export const FLAG: string = `${RESERVED_PREFIX}v`;

/** The flags that a query's guards read. */
export class Flags {
  /** The tables whose secure subquery has a flag. */
  readonly tables: Set<TableUse> = new Set();
  /** The stars that must be spelt out, so that no flag shows through them. */
  readonly stars: Set<Star> = new Set();
  readonly #facts: QueryFacts;
  /** The flags that each SELECT hands on, as it reads them. */
  readonly #handedOn: Map<Select, string[]> = new Map();
  /** The SELECTs that read a flag which holds a subquery. */
  readonly #merging: Set<Select> = new Set();
  #wholeRows: ReadonlySet<Relation> | undefined;

  constructor(facts: QueryFacts) {
    this.#facts = facts;
  }

  /** Whether a table's flag can be brought up to an item of FROM. */
  reaches(use: TableUse, relation: Relation): boolean {
    const { layout } = this.#facts;
    if (relation.use) return this.#takesColumn(relation);
    const select = layout.passingSelect(relation);
    const [inner, second] = select ? this.#leadingTo(use, select) : [];
    if (!select || !inner || second || !keywordsOf(this.#facts, select) || layout.cteOf(relation)?.columns.length)
      return false;
    return layout.readersOf(select).every((reader) => this.#takesColumn(reader)) && this.reaches(use, inner);
  }

  /** Brings a table's flag up to an item of FROM that it `reaches`, and returns how to read it there. */
  bring(use: TableUse, relation: Relation): string {
    const { layout, nameOf, filtered } = this.#facts;
    const select = relation.use ? undefined : layout.passingSelect(relation);
    const [inner] = select ? this.#leadingTo(use, select) : [];
    for (const reader of select ? layout.readersOf(select) : [relation]) {
      const owner = layout.ownerOf(reader);
      for (const star of this.#starsOver(reader)) this.stars.add(star);
      if (owner && filtered.get(use)?.joins) this.#merging.add(owner);
    }
    if (!select || !inner) {
      this.tables.add(use);
      return `${nameOf(relation)}.${FLAG}`;
    }
    const [flag, flags] = [this.bring(use, inner), this.#handedOn.get(select) ?? []];
    if (!flags.includes(flag)) flags.push(flag);
    this.#handedOn.set(select, flags);
    return `${nameOf(relation)}.${FLAG}${flags.indexOf(flag) + 1}`;
  }

  /** Adds the flags to the select lists that hand them on. */
  edits(): Edit[] {
    const { tokens } = this.#facts.survey;
    const hint = this.#facts.planner.guards?.mergeHint;
    const replace = ({ start, end }: Token, text: string): Edit => ({ start, end, text });
    const lists = [...this.#handedOn].flatMap(([select, flags]) => {
      const { from = -1 } = keywordsOf(this.#facts, select) ?? {};
      const items = flags.map((flag, at) => `${flag} AS ${FLAG}${at + 1}`).join(', ');
      return tokens[from] ? replace(tokens[from], `${tokens[from - 1]?.key === ',' ? '' : ', '}${items} FROM`) : [];
    });
    const hints = [...(hint ? this.#merging : [])].flatMap((select) => {
      const keyword = tokens[keywordsOf(this.#facts, select)?.select ?? -1];
      return keyword ? replace(keyword, `SELECT ${hint}`) : [];
    });
    return [...lists, ...hints];
  }

  #leadingTo(use: TableUse, select: Select): Relation[] {
    const { layout } = this.#facts;
    return layout.relationsIn(select.from).filter((relation) => layout.tablesUnder(relation).has(use));
  }

  /** Whether an item of FROM can have one more column, which a guard can name and which nothing else notices. */
  #takesColumn(relation: Relation): boolean {
    const { layout, query, nameOf } = this.#facts;
    const owner = layout.ownerOf(relation);
    this.#wholeRows ??= new Set(
      [...query.resolution.sites.meanings.values()]
        .flat()
        .flatMap((meaning) => (meaning.kind === 'row' || meaning.kind === 'unknown' ? meaning.relation : [])),
    );
    if (!owner || !nameOf(relation) || relation.alias?.columns.length || this.#wholeRows.has(relation)) return false;
    const hasNamesake = layout
      .relationsIn(owner.from)
      .some((other) => other !== relation && nameOf(other) === nameOf(relation));
    const isNatural = owner.from.flatMap(joinsOf).some(({ using }) => using === 'natural');
    return !hasNamesake && !isNatural && this.#starsOver(relation).every((star) => this.#canSpell(star));
  }

  /** The stars that may stand for an item's columns. A qualified one can be in a subquery. */
  #starsOver(relation: Relation): Star[] {
    const { survey, layout, query } = this.#facts;
    const owner = layout.ownerOf(relation);
    return survey.selects.flatMap((select) =>
      select.items.flatMap((item) => {
        if (item.kind !== 'star') return [];
        const refs = query.resolution.sites.stars.get(item);
        if (item.qualifier.length === 0) return select === owner ? item : [];
        return !refs || refs.some((ref) => ref.relation === relation) ? item : [];
      }),
    );
  }

  #canSpell(star: Star): boolean {
    const refs = this.#facts.query.resolution.sites.stars.get(star) ?? [];
    const names = refs.map(({ relation, field }) => `${this.#facts.nameOf(relation)}.${field.key}`);
    const isPlain = refs.every(({ relation, merged }) => !merged && this.#facts.nameOf(relation) !== undefined);
    // DuckDB calls `a + 1` "(a + 1)", so a name that is only our guess cannot be written.
    const isNamed = refs.every(({ field }) => !isGuessed(field));
    return refs.length > 0 && isPlain && isNamed && new Set(names).size === names.length;
  }
}

function isGuessed({ madeUp, copies, name }: RowField): boolean {
  return madeUp === true || (copies !== undefined && copies.field.name === name && isGuessed(copies.field));
}
