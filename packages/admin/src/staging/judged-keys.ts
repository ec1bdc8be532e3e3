/**
 * The keys whose meaning the rules of `widening.ts` take into account. These lists are deliberately not derived from the
 * config's declarations: a new key must need the owner until someone has thought about it, and added it here.
 */
import type {
  ColumnRule,
  Limits,
  PathRule,
  Relationship,
  ServiceConfig,
  SourceRules,
  TableRule,
  TenancyRule,
} from '@sqlmoat/core';
import { rulesOf } from '@sqlmoat/core/config';

/** The answer where no rule applies. */
export const UNKNOWN = 'is not known to be safe';

const CEILINGS: readonly (keyof Limits | keyof ServiceConfig)[] = [
  'rows',
  'bytes',
  'timeout_seconds',
  'concurrency',
  'memory_mb',
  'scan_bytes',
  'max_body_bytes',
  'requests_per_minute',
  'drain_seconds',
];
const SOURCE: readonly (keyof SourceRules)[] = [
  'schemas',
  'include',
  'exclude',
  'object_types',
  'tenancy',
  'tables',
  'columns',
  'relationships',
  'functions',
  'operators',
  'types',
  'join_traps',
];
const TABLE: readonly (keyof TableRule)[] = [
  'description',
  'filter',
  'unless_role',
  'roles',
  'shared',
  'trusted',
  'other_columns',
  'columns',
  'review_state',
];
const COLUMN: readonly (keyof ColumnRule)[] = ['description', 'hidden', 'mask', 'filterable', 'unless_role', 'keys'];
const PATH: readonly (keyof PathRule)[] = ['hidden', 'mask'];
const TENANCY: readonly (keyof TenancyRule)[] = ['column', 'attribute', 'table', 'unless_role'];
const RELATIONSHIP: readonly (keyof Relationship)[] = ['from', 'to', 'cardinality'];

/** Whether a lower value of this limit or service setting allows less. */
export function isCeiling(key: string): boolean {
  return CEILINGS.some((known) => known === key);
}

/**
 * Whether a source's policy uses only keys that the rules know. Any other could change what the known ones mean: it
 * might be all that protects a table whose entry is deleted, or yield to an entry that is added.
 */
export function isJudged(source: SourceRules): boolean {
  const tables = Object.values(source.tables ?? {});
  const columns = [source, ...tables].flatMap((table) => Object.values(table.columns ?? {}));
  return (
    hasOnly(SOURCE, [rulesOf(source)]) &&
    hasOnly(TENANCY, [source.tenancy ?? {}]) &&
    hasOnly(TABLE, tables) &&
    hasOnly(COLUMN, columns) &&
    hasOnly(
      PATH,
      columns.flatMap(({ keys = {} }) => Object.values(keys)),
    ) &&
    hasOnly(RELATIONSHIP, source.relationships ?? [])
  );
}

function hasOnly(known: readonly string[], sections: readonly object[]): boolean {
  return sections.every((section) => Object.keys(section).every((key) => known.includes(key)));
}
