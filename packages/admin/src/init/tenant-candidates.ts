/** The columns that many tables share, each with what the schema's structure says for it as the tenant's. */
import { type CatalogColumn, groupedBy } from '@sqlmoat/core/driver';
import { isUniqueColumn, type VisibleTable } from '@sqlmoat/core/guard';
import { type End, type FoundRelationship, keyFamily } from './relationships.js';
import { isChoice, nounOf, referentOf, type Standing, standingOf } from './tenant-words.js';

/** A thing that rows could belong to. */
export interface Candidate {
  /** The spellings of its column, the commonest first. */
  readonly columns: readonly string[];
  /** The key of the table that has a row for each. */
  readonly key?: End;
  readonly standing: Standing;
  /** How many tables have the column. */
  readonly carriers: number;
  /** How many have it, are its table, or reach one of those by keys. */
  readonly reach: number;
  /** How many carriers other tables refer to. A tenant owns things with parts, where a dimension has only facts. */
  readonly parents: number;
  /** Tables where a column of that name means something else, each with the reason. */
  readonly misfits: ReadonlyMap<VisibleTable, string>;
}

/** One table's column. */
interface Use {
  readonly table: VisibleTable;
  readonly column: CatalogColumn;
  readonly noun: string;
  readonly by?: string;
  readonly join?: FoundRelationship;
}

const TENANT_LIKE: readonly Standing[] = ['tenant', 'likely', 'possible'];

/** A schema's tables and keys, for weighing candidates. */
export class TenantCandidates {
  /** Partitions count with their parent, and views only where there is nothing else. */
  readonly tables: readonly VisibleTable[];
  readonly #uses: readonly Use[];
  readonly #byNoun: ReadonlyMap<string, readonly Use[]>;
  readonly #byName: ReadonlyMap<string, readonly Use[]>;
  readonly #incoming: ReadonlyMap<VisibleTable, readonly FoundRelationship[]>;
  readonly #named: ReadonlyMap<string, readonly VisibleTable[]>;

  constructor(all: readonly VisibleTable[], joins: readonly FoundRelationship[]) {
    const whole = all.filter(({ definition }) => !definition.ancestors);
    const stored = whole.filter(({ definition }) => definition.kind === 'table');
    this.tables = stored.length > 0 ? stored : whole;
    const outgoing = groupedBy(joins, ({ from }) => from.table);
    this.#uses = whole.flatMap((table) =>
      table.definition.columns.map((column) => {
        const join = outgoing.get(table)?.find(({ from }) => from.column === column.name);
        return { table, column, join, ...referentOf(column.name) };
      }),
    );
    this.#byNoun = groupedBy(this.#uses, ({ noun }) => noun);
    this.#byName = groupedBy(this.#uses, ({ column }) => column.name.toLowerCase());
    this.#incoming = groupedBy(joins, ({ to }) => to.table);
    this.#named = groupedBy(this.tables, ({ definition }) => nounOf(definition.name));
  }

  /** One for each thing that columns seem to refer to. */
  all(): Candidate[] {
    return [...this.#byNoun].flatMap(([noun, uses]) => {
      const referring = uses.filter(
        ({ by, join, column }) => (by || join || standingOf(noun) === 'tenant') && !isChoice(column.name),
      );
      const name = commonest(referring.map(({ column }) => column.name));
      const candidate = name === undefined ? undefined : this.ofColumn(name);
      const count = (column: string): number => this.#byName.get(column.toLowerCase())?.length ?? 0;
      return candidate ? { ...candidate, columns: candidate.columns.toSorted((a, b) => count(b) - count(a)) } : [];
    });
  }

  /** The candidate with a column of this name, if any table has one. Its table is found unless it is given. */
  ofColumn(name: string, table?: VisibleTable): Candidate | undefined {
    const seeds = this.#byName.get(name.toLowerCase()) ?? [];
    const [seed] = seeds;
    if (!seed) return undefined;
    const kin = (this.#byNoun.get(seed.noun) ?? []).filter(({ by }) => by === seed.by);
    const key = this.#keyOf(kin, table);
    const keyColumn = key?.table.definition.columns.find((column) => column.name === key.column);
    const family = keyColumn ? keyFamily(keyColumn) : commonest(seeds.map(({ column }) => keyFamily(column)));
    const isToKey = ({ join }: Use): boolean => join?.to.table === key?.table && join?.to.column === key?.column;
    // `teamId` and `organizationId` may both refer to the one table of teams. But a name beside the first in one table is
    // a second party, such as an agency's client, and as a tenant column it would hide that table's rows from both.
    const seeded = new Set(seeds.map((use) => use.table));
    const isSynonym = (use: Use): boolean =>
      [seed, use].every(({ noun }) => TENANT_LIKE.includes(standingOf(noun))) &&
      !this.#byName.get(use.column.name.toLowerCase())?.some(({ table }) => seeded.has(table));
    const synonyms = key ? this.#uses.filter((use) => isToKey(use) && isSynonym(use)) : [];
    const others = [...kin.filter(({ column }) => keyFamily(column) === family), ...synonyms];
    const first = seeds.some(({ column }) => column.name === name) ? name : seed.column.name;
    const spellings = groupedBy(others, ({ column }) => column.name.toLowerCase());
    spellings.delete(first.toLowerCase());
    const columns = [first, ...[...spellings.values()].flatMap(([use]) => use?.column.name ?? [])];

    const uses = columns.flatMap((each) => this.#byName.get(each.toLowerCase()) ?? []);
    const misfits = new Map<VisibleTable, string>();
    for (const use of uses.filter((each) => each.table !== key?.table)) {
      const { column, join } = use;
      const isElsewhere = key && join && !join.guessed && !isToKey(use) && !columns.includes(join.to.column);
      if (isElsewhere) misfits.set(use.table, `its ${column.name} refers to ${join.to.table.label}, not to a tenant`);
      else if (keyFamily(column) !== family)
        misfits.set(use.table, `its ${column.name} is of another type than the tenant's key`);
    }
    const counted = new Set(this.tables);
    const carriers = new Set(uses.map((use) => use.table).filter((each) => counted.has(each) && !misfits.has(each)));
    if (key) carriers.delete(key.table);
    const standings = [seed.noun, ...(key ? [nounOf(key.table.definition.name)] : [])].map(standingOf);
    const [own = 'unknown', ofTable = 'unknown'] = standings;
    const standing = own === 'unknown' || (ofTable === 'user' && own !== 'tenant') ? ofTable : own;
    return { columns, key, standing, misfits, ...this.#weigh(carriers, key) };
  }

  /** The candidate whose rows a table holds. It has no column where none is named after it or used widely. */
  ofTable(table: VisibleTable): Candidate {
    const noun = nounOf(table.definition.name);
    const referring = this.#uses.filter(
      (use) =>
        use.table !== table &&
        !isChoice(use.column.name) &&
        (use.join ? use.join.to.table === table : use.noun === noun && use.by === 'id'),
    );
    const name = commonest(referring.map(({ column }) => column.name));
    const found = name === undefined || name.toLowerCase() === 'id' ? undefined : this.ofColumn(name, table);
    if (found && found.misfits.size < found.carriers) return found;
    const key = this.#keyOf([], table);
    return { columns: [], key, standing: standingOf(noun), misfits: new Map(), ...this.#weigh(new Set(), key) };
  }

  /** What most of some columns refer to, or else the key of the table that they are named after. */
  #keyOf(uses: readonly Use[], given?: VisibleTable): End | undefined {
    const ends = uses.flatMap(({ join }) => join?.to ?? []);
    const table = given ?? commonest(ends.map((end) => end.table)) ?? this.#named.get(uses[0]?.noun ?? '')?.[0];
    if (!table) return undefined;
    const { definition } = table;
    const { primaryKey = [], columns } = definition;
    const referenced = commonest(ends.filter((end) => end.table === table).map(({ column }) => column));
    const own = uses.find(
      (use) => use.table === table && (!primaryKey.length || isUniqueColumn(definition, use.column.name)),
    );
    // Without a key to say so, `tenant_code` is not what `tenants.id` holds.
    const isById = given !== undefined || uses.every(({ by }) => by === 'id');
    const primary =
      primaryKey.length > 0 ? primaryKey : columns.map(({ name }) => name).filter((name) => /^id$/i.test(name));
    const column = referenced ?? own?.column.name ?? (isById && primary.length === 1 ? primary[0] : undefined);
    return column === undefined ? undefined : { table, column };
  }

  #weigh(carriers: ReadonlySet<VisibleTable>, key: End | undefined): Pick<Candidate, 'carriers' | 'reach' | 'parents'> {
    const reached = new Set(key ? [key.table, ...carriers] : carriers);
    // A set's iterator also visits what is added on the way.
    for (const table of reached) for (const { from } of this.#incoming.get(table) ?? []) reached.add(from.table);
    const parents = [...carriers].filter((table) =>
      this.#incoming.get(table)?.some(({ from }) => from.table !== table),
    );
    return {
      carriers: carriers.size,
      reach: this.tables.filter((table) => reached.has(table)).length,
      parents: parents.length,
    };
  }
}

function commonest<T>(items: readonly T[]): T | undefined {
  return [...groupedBy(items, (item) => item)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
