/** A source whose catalog depends on who is calling: each tenant has its own schema, or its own database role. */
import type { Placement, SourceSettings } from '../config/sources.js';
import { RefusalError } from '../guard/model/errors.js';
import type { Attributes } from '../guard/model/rules.js';
import { sessionRole } from '../guard/policy/session-values.js';
import { TenantSchemas } from '../guard/policy/tenant-schemas.js';
import { dependsOnCaller } from './placement.js';
import { Source } from './source.js';

/** Past either bound, the catalog that has lain unused longest is dropped. Its tenant's next call reads it again. */
const MOST_SOURCES = 2_000;
const MOST_TABLES = 30_000;

interface Family {
  readonly schemas: TenantSchemas | undefined;
  /** The most recently used comes last. */
  readonly members: Map<string, Source>;
}

/** By the configured source, so that they last through a reload that leaves it as it was. */
const families = new WeakMap<Source, Family | undefined>();

/**
 * The source for a caller with these attributes. It has a catalog of its own, and shares the configured source's pool
 * and queue. A caller who lacks an attribute gets the configured source itself, which has no catalog and refuses.
 */
export function forCaller(source: Source, attributes: () => Attributes): Source {
  const family = familyOf(source);
  const placement = family && placementOf(source.settings, family, attributes());
  return family && placement ? memberAt(source, family, placement) : source;
}

/** For trying a changed source: as it would be for the last caller who used the one that it replaces. */
export function asLastUsed(source: Source, replaced: Source | undefined): Source {
  const family = familyOf(source);
  const members = replaced && families.get(replaced)?.members.values();
  const placement = [...(members ?? [])].findLast((member) => member.size > 0)?.settings.placement;
  const isStillTenants = placement?.schema === undefined || family?.schemas?.tenantOf(placement.schema) !== undefined;
  const [was, is] = [replaced, source].map((each) => each?.settings.rules.session?.role);
  const fits = isStillTenants && was === is && (placement?.schema === undefined) === (family?.schemas === undefined);
  return family && placement && fits ? memberAt(source, family, placement) : source;
}

function familyOf(source: Source): Family | undefined {
  if (!families.has(source)) {
    const { rules } = source.settings;
    families.set(source, dependsOnCaller(rules) ? { schemas: TenantSchemas.of(rules), members: new Map() } : undefined);
  }
  return families.get(source);
}

function placementOf({ rules }: SourceSettings, { schemas }: Family, attributes: Attributes): Placement | undefined {
  const schema = schemas?.schemaFor(attributes);
  if (rules.tenancy?.schema !== undefined && schema === undefined) return undefined;
  try {
    return { schema, role: rules.session && sessionRole(rules.session, attributes) };
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}

function memberAt({ settings, connection }: Source, { schemas, members }: Family, placement: Placement): Source {
  const key = JSON.stringify(placement);
  let member = members.get(key);
  if (!member) {
    makeRoom(members);
    const rules = schemas && placement.schema !== undefined ? schemas.rulesFor(placement.schema) : settings.rules;
    member = new Source({ ...settings, rules, placement }, connection);
  }
  members.delete(key);
  members.set(key, member);
  return member;
}

function makeRoom(members: Map<string, Source>): void {
  let tables = [...members.values()].reduce((sum, { size }) => sum + size, 0);
  for (const [key, { size }] of members) {
    if (members.size < MOST_SOURCES && tables < MOST_TABLES) return;
    members.delete(key);
    tables -= size;
  }
}
