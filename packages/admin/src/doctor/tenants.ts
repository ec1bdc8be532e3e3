/** Examines a source that has a catalog for each tenant, and none of its own. */
import type { Attributes, OwnerSession, SourceAccess } from '@sqlmoat/core';
import { sessionAttributes, TenantSchemas } from '@sqlmoat/core/guard';
import { overviewOf } from '../overview.js';
import type { DoctorOptions, Finding } from './doctor.js';

/** Each costs a read of the catalog. Tenants mostly have the same tables, so a sample shows most faults. */
const MOST_EXAMINED = 20;

/** Whom to examine a source as. */
export interface Examinee {
  readonly principal?: string;
  /** In place of a principal, for a schema that no principal has. */
  readonly attributes?: Attributes;
}

/** The principals that trials run as. Where a schema is examined by its attribute alone, none has that schema. */
export function principalsToTry(owner: OwnerSession, { principal, attributes }: Examinee): string[] {
  if (principal !== undefined) return [principal];
  return attributes ? [] : Object.keys(owner.config.config.principals ?? {});
}

/** Examines the principals' tenants and some of the others. A finding that several share is given once. */
export async function* tenantFindings(
  owner: OwnerSession,
  source: SourceAccess,
  options: DoctorOptions,
  examine: (source: SourceAccess, as: Examinee) => AsyncGenerator<Finding>,
): AsyncGenerator<Finding> {
  const open = (as: Examinee): SourceAccess => owner.as(as).source(source.name);
  const tenants = new Map<string, Examinee>();
  const listed = principalsToTry(owner, options);
  for (const principal of listed.filter((each) => owner.as({ principal: each }).sourceNames().includes(source.name))) {
    const { tenant } = open({ principal });
    const message = `Principal ${principal} lacks an attribute that names a tenant, so it can run no query.`;
    if (tenant === undefined) yield { check: 'policy', level: 'warning', message };
    else if (!tenants.has(tenant)) tenants.set(tenant, { principal });
  }
  const found = options.principal === undefined ? await tenantsInDatabase(source) : undefined;
  for (const as of spread(found ?? [])) {
    const { tenant } = open(as);
    if (tenant !== undefined && !tenants.has(tenant)) tenants.set(tenant, as);
  }
  if (found?.length === 0) {
    const message = 'No schema with tables fits `tenancy.schema`. Its letter case must be that of the schemas.';
    yield { check: 'policy', level: 'problem', kind: 'config', message };
  } else if (tenants.size === 0) {
    yield* examine(source, {});
  }

  const examined = [...tenants].slice(0, MOST_EXAMINED);
  const given = new Set<string>();
  for (const [tenant, as] of examined) {
    for await (const finding of examine(open(as), as)) {
      const general = finding.message.replaceAll(tenant, '');
      if (given.has(general)) continue;
      given.add(general);
      const isAboutTenant = finding.level !== 'ok' && finding.check !== 'login' && finding.check !== 'driver';
      yield isAboutTenant ? { ...finding, message: `For ${tenant}: ${finding.message}` } : finding;
    }
  }
  if (examined.length === 0) return;
  const among = found ? `, and found ${found.length} with tables` : '';
  const message = `Examined ${examined.length === 1 ? '1 tenant' : `${examined.length} tenants`}${among}.`;
  yield { check: 'scope', level: 'ok', message };
}

/** Nothing where the driver does not list the database's schemas. */
export async function tenantsInDatabase(source: SourceAccess): Promise<Examinee[] | undefined> {
  const pattern = TenantSchemas.of(source.config);
  // A MySQL URL need name no database here, so the request names one, which need not exist.
  const overview = pattern && (await overviewOf(source, pattern.rulesFor('-')).catch(() => undefined));
  if (!pattern || !overview) return undefined;
  const madeUp = Object.fromEntries(sessionAttributes(source.config.session).map((name) => [name, '0']));
  const tenants = overview.schemas.flatMap((schema) => pattern.tenantOf(schema) ?? []);
  return tenants.map((tenant) => ({ attributes: { ...madeUp, [pattern.attribute]: tenant } }));
}

/** A sample from all through the list, since a migration that stopped half way leaves its two ends different. */
export function spread<T>(items: readonly T[]): T[] {
  const step = Math.ceil(items.length / MOST_EXAMINED);
  return items.filter((_, at) => (items.length - 1 - at) % step === 0).reverse();
}
