import type { SourceRules, TableRule } from '@sqlmoat/core';
import { KEYED, KEYED_RULE } from './json-keys.js';
import { LOGINS, OWNER, type Protected } from './protect.js';

/** One way of running the queries through sqlmoat. */
export interface Mode {
  readonly name: string;
  /** The filter of every table. Without one there is no policy. */
  readonly filter?: string;
  /** Sends every query down a path that few would take: each table is fenced, or each column counts as indexed. */
  readonly forced?: 'fenced' | 'indexed';
}

const PLAIN = `${OWNER} = :owner`;
const SUBQUERY = `${OWNER} IN (SELECT l.${OWNER} FROM ${LOGINS} l WHERE l.login = :login)`;

/** The caller, whose rows are those that the set-up made. */
export const ATTRIBUTES = { owner: 1, login: 'ann' } as const;

/** Every mode. A fence changes how an engine plans a query, so it can both cause a fault and hide one. */
export const MODES: readonly Mode[] = [
  { name: 'no policy' },
  { name: 'filter', filter: PLAIN },
  { name: 'filter, fenced', filter: PLAIN, forced: 'fenced' },
  { name: 'subquery filter', filter: SUBQUERY },
  { name: 'subquery filter, indexed', filter: SUBQUERY, forced: 'indexed' },
];

/** The rules of a source in a mode. */
export function rulesOf({ filter }: Mode, tables: readonly Protected[]): SourceRules {
  if (filter === undefined) return { include: ['*'] };
  // A view has nothing to withhold, but any filter puts a secure subquery in its place. It may read protected
  // tables, so it is vouched for.
  const ruleOf = ({ hasOwner, isKeyed }: Protected): TableRule =>
    hasOwner
      ? { filter, columns: { [OWNER]: { hidden: true }, ...(isKeyed && { [KEYED]: KEYED_RULE }) } }
      : { filter: '1 = 1', trusted: true };
  return {
    tables: Object.fromEntries(tables.map((table) => [`"${table.name.replaceAll('"', '""')}"`, ruleOf(table)])),
  };
}
