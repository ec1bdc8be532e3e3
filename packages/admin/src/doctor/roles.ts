/** What `doctor` says about roles. */
import { isDeepStrictEqual } from 'node:util';
import type { Config, OwnerSession, SourceAccess } from '@sqlmoat/core';
import { type Policy, rolesNamed, type VisibleTable } from '@sqlmoat/core/guard';

/** A sentence about some roles. */
export interface RoleFinding {
  readonly level: 'ok' | 'warning' | 'problem';
  readonly message: string;
}

const MOST_NAMED = 8;

/**
 * The sets of roles that are worth examining in a source: each role that its rules name, each set that a principal
 * holds, and all of them at once. With a principal, only its own.
 */
export function roleSets(owner: OwnerSession, { rules }: Policy, principal?: string): string[][] {
  const named = rolesNamed(rules);
  const principals = principal === undefined ? Object.keys(owner.config.config.principals ?? {}) : [principal];
  const held = principals.map((each) =>
    owner
      .as({ principal: each })
      .roles()
      .filter((role) => named.includes(role)),
  );
  const sets = principal === undefined ? [...named.map((role) => [role]), ...held, named] : held;
  return [...new Map(sets.filter((set) => set.length > 0).map((set) => [JSON.stringify(set), set])).values()];
}

/**
 * What some roles give, and what is wrong only for those who hold them. `plain` is the policy of a caller with none,
 * and `reported` the one whose faults have been listed already.
 */
export function* roleFindings(plain: Policy, policy: Policy, reported: Policy): Generator<RoleFinding> {
  const subject = `With the role${policy.roles.length > 1 ? 's' : ''} ${policy.roles.join(' and ')}`;
  const known = new Set(
    [...reported.problems, ...reported.closed].map(({ message }) => message).concat(reported.doubts),
  );
  const findings: RoleFinding[] = [
    ...policy.problems.map(({ severity, message }): RoleFinding => {
      return { level: severity === 'warning' ? 'warning' : 'problem', message };
    }),
    ...policy.closed.filter(({ named }) => !named).map(({ message }): RoleFinding => ({ level: 'warning', message })),
    ...policy.doubts.map((message): RoleFinding => ({ level: 'warning', message })),
  ];
  for (const { level, message } of findings) {
    if (!known.has(message)) yield { level, message: `${subject}: ${message}` };
  }
  const gains = gainsOf(plain, policy);
  yield gains.length > 0
    ? { level: 'ok', message: `${subject}, a caller also reads ${gains.join('; ')}.` }
    : { level: 'warning', message: `${subject}, a caller reads no more than one with no role.` };
}

/** The filter that a caller has on one of the tables of `policy`. Nothing if it has none, or lacks the table. */
export async function filterOf(source: SourceAccess, policy: Policy, table: VisibleTable): Promise<string | undefined> {
  if (isDeepStrictEqual(source.roles, policy.roles)) return table.filter;
  const { database, schema, name } = table.definition;
  const { tables } = (await source.snapshot()).policy;
  return tables.find(({ definition: it }) => it.name === name && it.schema === schema && it.database === database)
    ?.filter;
}

/** The declared roles that no rule, source or saved query names. */
export function unusedRoles({ roles = {}, sources, queries = {} }: Config): string[] {
  const used = new Set([
    ...Object.values(sources).flatMap(rolesNamed),
    ...[...Object.values(sources), ...Object.values(queries)].flatMap((each) => each.roles ?? []),
  ]);
  return Object.keys(roles).filter((role) => !used.has(role));
}

function gainsOf(plain: Policy, policy: Policy): string[] {
  const earlier = new Map(plain.tables.map((table) => [table.definition, table]));
  const [tables, allRows, moreRows, columns] = [[], [], [], []] as [string[], string[], string[], string[]];
  for (const table of policy.tables) {
    const was = earlier.get(table.definition);
    if (!was) tables.push(table.label);
    else if (was.filter !== table.filter) (table.filter === undefined ? allRows : moreRows).push(table.label);
    if (was) columns.push(...openedColumns(was, table).map((name) => `${table.label}.${name}`));
  }
  const parts = { 'the tables': tables, 'every row of': allRows, 'more rows of': moreRows, 'more of': columns };
  return Object.entries(parts).flatMap(([what, names]) => {
    if (names.length === 0) return [];
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
    const lead = names === tables && names.length === 1 ? 'the table' : what;
    return `${lead} ${names.slice(0, MOST_NAMED).join(', ')}${more}`;
  });
}

function openedColumns(before: VisibleTable, after: VisibleTable): string[] {
  const earlier = new Map(before.columns.map(({ definition, ...rule }) => [definition, JSON.stringify(rule)]));
  return after.columns
    .filter(({ definition, ...rule }) => earlier.get(definition) !== JSON.stringify(rule))
    .map(({ definition }) => definition.name);
}
