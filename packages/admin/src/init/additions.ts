/** The rules that `init --update` adds to one source. */
import { ConfigError, type SourceRules } from '@sqlmoat/core';
import type { Catalog, CatalogTable } from '@sqlmoat/core/driver';
import { type Guard, type Policy, patternsOf } from '@sqlmoat/core/guard';
import { withChanges } from '../staging/data.js';
import { WrittenRules } from '../written-rules.js';
import { keyOf } from './left-out.js';
import { columnKey, type DraftTable } from './plan.js';

/** One key that a source's config gains. */
export interface Addition {
  readonly path: readonly string[];
  readonly to: unknown;
  /** A sentence for the owner. */
  readonly message: string;
  /** The view whose column it is for. */
  readonly view?: CatalogTable;
  readonly column?: string;
}

/** A source's database, as it is now. */
export interface Survey {
  readonly guard: Guard;
  readonly catalog: Catalog;
  readonly drafts: readonly DraftTable[];
  /** Every role that the config declares. */
  readonly roles: readonly string[];
}

/**
 * A rule for each column that looks sensitive and has none, and a `rejected` entry for each table that is not in scope
 * and has no entry. `left` is what would still be wrong. Throws `ConfigError` rather than let anyone read more.
 */
export function additionsTo(rules: SourceRules, survey: Survey): { additions: Addition[]; left: string[] } {
  const { guard, catalog, roles } = survey;
  const additions: Addition[] = [];
  const tried = new Set<string>();
  const unmasked: string[] = [];
  const applied = (some: readonly Addition[]): SourceRules =>
    withChanges(
      rules,
      some.map(({ path, to }) => ({ path, from: undefined, to })),
    ) as SourceRules;
  let policy = guard.bind(rules, catalog);
  // A new mask can close a view of its table, which then needs an entry too. So this goes round until nothing is new.
  for (;;) {
    const next = missing(applied(additions), policy, survey).filter(({ path }) => !tried.has(JSON.stringify(path)));
    if (next.length === 0) break;
    // Rules for tables go first, since they may close a view, or give it all that it needs.
    const forTables = next.filter(({ view }) => !view);
    const round = forTables.length > 0 ? forTables : next;
    for (const { path } of round) tried.add(JSON.stringify(path));
    // A guess about a view's column must not cost the table beneath it.
    const { closed } = guard.bind(applied([...additions, ...round]), catalog);
    for (const addition of round) {
      const isCostly = addition.view && closed.some(({ beneath }) => beneath === addition.view);
      if (isCostly)
        unmasked.push(`A rule for ${addition.column} would close the tables that it reads. Mask the column there.`);
      else additions.push(addition);
    }
    policy = guard.bind(applied(additions), catalog);
  }
  const current = applied(additions);
  for (const held of additions.length > 0 ? [[], ...roles.map((role) => [role]), roles] : []) {
    const widened = wider(guard.bind(current, catalog, held), guard.bind(rules, catalog, held));
    if (widened) throw new ConfigError(`Nothing was written, since the update would show more of ${widened}.`);
  }
  return { additions, left: [...policy.problems.map(({ message }) => message), ...policy.doubts, ...unmasked] };
}

function missing(rules: SourceRules, policy: Policy, { catalog, drafts }: Survey): Addition[] {
  const written = new WrittenRules(rules, catalog);
  const { excludes, includes } = patternsOf(rules, catalog);
  const available = new Set(policy.tables.map(({ definition }) => keyOf(definition)));
  const closed = new Map(policy.closed.map(({ definition, reason }) => [keyOf(definition), reason]));
  const definitions = new Map(catalog.tables.map((table) => [keyOf(table), table]));
  // An entry for what one tenant's schema lacks would stop that tenant's answers. A pattern need match nothing.
  const isPerTenant = rules.tenancy?.schema !== undefined;
  return drafts.flatMap(({ table: { label, definition }, columns }): Addition[] => {
    const key = keyOf(definition);
    const table = definitions.get(key);
    if (!table || table.ancestors || excludes(table)) return [];
    const entry = written.entryOf(table);
    // An `include` that passes a table by is the owner's word on it.
    if (entry === undefined && rules.include?.length && !includes(table)) return [];
    if (entry === undefined && !available.has(key)) {
      if (isPerTenant) return [];
      const why = closed.get(key) ?? 'it was not in scope';
      const message = `Added ${label} as rejected, for you to decide: ${why}.`;
      return [{ path: ['tables', label], to: { review_state: 'rejected' }, message }];
    }
    if (table.kind !== 'table' && !available.has(key)) return [];
    return written.unruledColumns(table).flatMap(({ name }): Addition | [] => {
      const { rule, why } = columns.get(name) ?? {};
      if (!rule?.hidden && !rule?.mask) return [];
      const message = `${rule.hidden ? 'Hid' : 'Masked'} ${label}.${name}: ${why}.`;
      return {
        path: isPerTenant
          ? ['columns', [table.name, name].map(patternFor).join('.')]
          : ['tables', entry ?? label, 'columns', columnKey(name)],
        to: rule,
        message,
        view: table.kind === 'table' ? undefined : table,
        column: `${label}.${name}`,
      };
    });
  });
}

/** A part of a column pattern that matches a name. */
function patternFor(name: string): string {
  return name.replace(/[^\p{L}\p{N}_]+/gu, '*');
}

/** The label of a table of which one policy shows more than another. */
export function wider(after: Policy, before: Policy): string | undefined {
  const earlier = new Map(before.tables.map((table) => [table.definition, table]));
  return after.tables.find(({ definition, filter, columns }) => {
    const was = earlier.get(definition);
    if (!was || was.filter !== filter) return true;
    return columns.some((column) => {
      const old = was.columns.find((each) => each.definition === column.definition);
      return !old || (old.mask !== undefined && column.mask !== old.mask && column.mask !== 'redact');
    });
  })?.label;
}
