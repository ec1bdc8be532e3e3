/** Chooses a draft's `tenancy`: the one that the owner names, or the one that the schema's structure shows. */
import { ConfigError, type TenancyRule } from '@sqlmoat/core';
import { wordsOf } from '@sqlmoat/core/discovery';
import type { VisibleTable } from '@sqlmoat/core/guard';
import { type FoundRelationship, keyFamily } from './relationships.js';
import { type Candidate, TenantCandidates } from './tenant-candidates.js';
import { isChoice, nounOf, type Standing, standingOf } from './tenant-words.js';

/** What the owner says of tenants. With nothing said, they are detected. */
export interface TenancyOptions {
  /** One name for each spelling of the column. */
  readonly tenantColumns?: readonly string[];
  readonly tenantTable?: string;
  /** False drafts no `tenancy`, whatever the schema looks like. */
  readonly tenancy?: boolean;
}

/** A draft's tenancy. */
export interface DraftTenancy extends Pick<Candidate, 'columns' | 'misfits'> {
  readonly rule: TenancyRule;
  readonly attribute: string;
  /** The guessed relationships that it relies on. */
  readonly relationships: readonly FoundRelationship[];
  /** A sentence, on how much of the schema it covers. */
  readonly evidence: string;
}

/** The least that a candidate needs: its carriers in number and as a share of all tables, and its reach as a share. */
const NEEDED: Partial<Record<Standing, { carriers: number; share: number; reach: number }>> = {
  tenant: { carriers: 1, share: 0, reach: 0 },
  likely: { carriers: 1, share: 0, reach: 0.25 },
  possible: { carriers: 2, share: 0.15, reach: 0.5 },
  unknown: { carriers: 4, share: 0.3, reach: 0.6 },
  person: { carriers: 4, share: 0.6, reach: 0.8 },
};
/** A column in this share of the tables needs no further evidence from the keys. */
const NEARLY_ALL = 0.75;

/** The tenancy to draft. Where there is none, `doubt` may name a column that came close. Throws `ConfigError`. */
export function chooseTenancy(
  tables: readonly VisibleTable[],
  joins: readonly FoundRelationship[],
  options: TenancyOptions,
): { readonly tenancy?: DraftTenancy; readonly doubt?: string } {
  if (options.tenancy === false) return {};
  const candidates = new TenantCandidates(tables, joins);
  const total = candidates.tables.length;
  const named = namedCandidate(candidates, tables, options);
  const ranked = named ? [] : candidates.all().sort((a, b) => score(b, total) - score(a, total));
  const chosen = named ?? ranked.find((candidate) => isConvincing(candidate, total));
  if (chosen) return { tenancy: tenancyOf(chosen, joins, total) };
  const near = ranked.find(
    ({ standing, carriers }) =>
      standing === 'likely' || (standing !== 'never' && carriers >= Math.max(3, total * 0.25)),
  );
  const doubt =
    near &&
    `${near.carriers} of ${total} tables have ${near.columns[0]}. If that is the tenant, name it with --tenant-column.`;
  return { doubt };
}

function namedCandidate(
  candidates: TenantCandidates,
  tables: readonly VisibleTable[],
  { tenantColumns = [], tenantTable }: TenancyOptions,
): Candidate | undefined {
  const namesOf = ({ label, definition }: VisibleTable): string[] => [
    label,
    definition.name,
    `${definition.schema}.${definition.name}`,
  ];
  const table =
    tables.find(({ label }) => label === tenantTable) ??
    tables.find((each) => namesOf(each).some((name) => name.toLowerCase() === tenantTable?.toLowerCase()));
  if (tenantTable !== undefined && !table) {
    throw new ConfigError(`There is no table "${tenantTable}". If it is in another schema, add that with --schema.`);
  }
  const found = tenantColumns.map((name) => {
    const candidate = candidates.ofColumn(name, table);
    if (!candidate) throw new ConfigError(`No table has a column "${name}".`);
    return candidate;
  });
  const first = found[0] ?? (table && candidates.ofTable(table));
  if (table && !first?.key) throw new ConfigError(`The tenant table ${table.label} needs a primary key of one column.`);
  if (!first || found.length < 2) return first;
  const columns = [...new Set(found.flatMap((candidate) => candidate.columns))];
  return { ...first, columns, misfits: new Map(found.flatMap(({ misfits }) => [...misfits])) };
}

function isConvincing({ standing, carriers, reach, parents }: Candidate, total: number): boolean {
  const needed = NEEDED[standing];
  if (!needed || carriers < Math.max(needed.carriers, needed.share * total) || reach < needed.reach * total)
    return false;
  return standing === 'tenant' || standing === 'likely' || parents >= 2 || carriers + 1 >= NEARLY_ALL * total;
}

/** Where projects belong to organizations, more tables may carry `project_id`, but more reach an organization. */
function score({ standing, carriers, reach }: Candidate, total: number): number {
  const bonus = standing === 'tenant' ? 0.5 : standing === 'likely' ? 0.3 : 0;
  return (reach + carriers / 3) / total + bonus;
}

function tenancyOf(candidate: Candidate, joins: readonly FoundRelationship[], total: number): DraftTenancy {
  const { columns, key, carriers, reach } = candidate;
  const misfits = new Map([...candidate.misfits, ...visitors(candidate, joins)]);
  const [first, second] = columns;
  const isUsable = first !== undefined && /^[A-Za-z_]\w*$/.test(first);
  const words = first === undefined ? `${nounOf(key?.table.definition.name ?? '')} id` : wordsOf(first);
  const attribute = isUsable ? first : /^[a-z][a-z\d ]*$/.test(words) ? words.replaceAll(' ', '_') : 'tenant_id';
  const rule = {
    ...(first !== undefined && { column: second === undefined ? first : columns }),
    ...(!isUsable && { attribute }),
    ...(key && { table: key.table.label.replace(/^"(\w+)"$/, '$1') }),
  };
  const carrying = first === undefined ? '' : `${carriers} of ${total} tables have ${first}, and `;
  const evidence = `${carrying}${reach} of ${total} ${carrying ? '' : 'tables '}lead to a tenant.`;
  return {
    rule,
    attribute,
    columns,
    misfits,
    evidence,
    relationships: neededGuesses({ ...candidate, misfits }, joins),
  };
}

/**
 * The tables with a key such as `users.current_team_id`. It says where someone is for now, so following it would show
 * one tenant what they did in another.
 */
function visitors({ columns, key }: Candidate, joins: readonly FoundRelationship[]): [VisibleTable, string][] {
  return joins.flatMap(({ from, to, guessed }) => {
    if (guessed || from.table === key?.table || hasOneOf(from.table, columns) || !isChoice(from.column)) return [];
    const isUser = standingOf(nounOf(from.table.definition.name)) === 'user';
    if (to.table !== key?.table && !(isUser && hasOneOf(to.table, columns))) return [];
    return [[from.table, `its ${from.column} looks like a choice among tenants, and not like an owner`]];
  });
}

function hasOneOf({ definition }: VisibleTable, columns: readonly string[]): boolean {
  return definition.columns.some(({ name }) => columns.some((each) => each.toLowerCase() === name.toLowerCase()));
}

/**
 * The guessed relationships of the tables that nothing else ties to a tenant. Each decides who sees a row, so one is
 * left out if its types differ, or if a column such as `owner_type` says that it can refer to several tables.
 */
function neededGuesses({ columns, key, misfits }: Candidate, joins: readonly FoundRelationship[]): FoundRelationship[] {
  const isSound = ({ from, to }: FoundRelationship): boolean => {
    const [own, other] = [from, to].map(({ table, column }) =>
      table.definition.columns.find(({ name }) => name === column),
    );
    const kind = wordsOf(from.column).replace(/id$/, 'type');
    const isPolymorphic = from.table.definition.columns.some(({ name }) => wordsOf(name) === kind);
    return own !== undefined && other !== undefined && keyFamily(own) === keyFamily(other) && !isPolymorphic;
  };
  const ends = joins.flatMap(({ from, to }) => [from.table, to.table]);
  const tied = new Set(
    ends.filter((table) => table === key?.table || (hasOneOf(table, columns) && !misfits.has(table))),
  );
  const needed: FoundRelationship[] = [];
  for (let isNews = true; isNews; ) {
    const leading = joins.filter(
      ({ from, to }) => !tied.has(from.table) && !misfits.has(from.table) && tied.has(to.table),
    );
    const declared = leading.filter(({ guessed }) => !guessed);
    const next = declared.length > 0 ? declared : leading.filter(isSound);
    for (const { from } of next) tied.add(from.table);
    needed.push(...next.filter(({ guessed }) => guessed));
    isNews = next.length > 0;
  }
  return needed;
}
