/**
 * The rules of `widening.ts` for changes that tighten one thing and so open another. A copy of `customers` is
 * unavailable until its `email` is masked too, so adding that mask puts the rest of the copy in scope.
 */
import type { ColumnRule, SourceRules } from '@sqlmoat/core';
import {
  columnPatternParts,
  entryTexts,
  type Guard,
  isAsStrict,
  overridesPatterns,
  type Policy,
  partMatcher,
  withholds,
} from '@sqlmoat/core/guard';

const OPENS = 'may make a table available that is closed now';

/** Each change of a proposal asks, and binding a large catalog is costly. */
const verdicts = new WeakMap<SourceRules, Map<Policy, string | undefined>>();

/** How the new rules as a whole make a table available that the old ones close. */
export function opening(
  before: SourceRules,
  after: SourceRules,
  { guard, policy }: { readonly guard?: Guard; readonly policy?: Policy },
): string | undefined {
  if (!guard || !policy) return protectsAnything(before) ? OPENS : undefined;
  if (policy.closed.length === 0) return undefined;
  const known = verdicts.get(after) ?? new Map<Policy, string | undefined>();
  verdicts.set(after, known);
  if (!known.has(policy)) {
    const closed = new Set(policy.closed.map(({ definition }) => definition));
    const opened = guard
      .bind(after, policy.catalog, policy.roles)
      .tables.find(({ definition }) => closed.has(definition));
    known.set(policy, opened && `makes the closed table ${opened.label} available`);
  }
  return known.get(policy);
}

/** How a change to one of a source's column patterns may widen access. */
export function patternWidening(before: ColumnRule | undefined, after: ColumnRule | undefined): string | undefined {
  if (after?.hidden) return undefined;
  if (before?.hidden || (before?.mask && !after?.mask)) return "removes a pattern's protection";
  if (before?.keys) return keysWidening(before, after);
  if (!after?.mask) return undefined;
  if (after.filterable && !before?.filterable) return "lets callers find masked columns' values";
  // Any other mask could be matched against known values, or take the place of one that a generated column inherits.
  return after.mask === 'redact' || after.mask === before?.mask ? undefined : 'gives columns a mask that shows a part';
}

/** How a change to a rule that has `keys` may widen access. */
export function keysWidening(before: ColumnRule, after: ColumnRule | undefined): string | undefined {
  if (!after || !withholds(after)) return 'shows every key of a JSON column';
  return isAsStrict(after, before) ? undefined : 'shows more of a JSON column';
}

/** Whether a table's entry for a column comes to take the place of a pattern, in this database or a later one. */
export function liftsPattern(
  name: string,
  before: ColumnRule | undefined,
  after: ColumnRule | undefined,
  { columns = {} }: SourceRules,
): boolean {
  if (!after || after.hidden) return false;
  const lifts = (rule: ColumnRule | undefined): boolean => rule !== undefined && overridesPatterns(rule);
  const isNew = (lifts(after) && !lifts(before)) || (after.filterable === true && !before?.filterable);
  const names = [name.trim(), ...(/^\s*".*"\s*$/s.test(name) ? entryTexts(name) : [])];
  return isNew && Object.keys(columns).some((pattern) => names.some(partMatcher(columnPatternParts(pattern)[0] ?? '')));
}

function protectsAnything({ tables = {}, columns = {}, tenancy }: SourceRules): boolean {
  const anyWithholds = (rules: Readonly<Record<string, ColumnRule>> = {}): boolean =>
    Object.values(rules).some(withholds);
  return (
    tenancy !== undefined ||
    anyWithholds(columns) ||
    Object.values(tables).some(
      (rule) =>
        rule.filter !== undefined || rule.roles || rule.other_columns === 'hidden' || anyWithholds(rule.columns),
    )
  );
}
