import { ENGINE_TRAITS } from '../guard/dialects/traits.js';
import { ConfigError } from '../guard/model/errors.js';
import { entryTexts } from '../guard/policy/entry-names.js';
import { TenantSchemas } from '../guard/policy/tenant-schemas.js';
import type { Problem } from './problems.js';
import type { Config, SourceConfig } from './schema.js';
import { dialectOfUrl } from './sources.js';

/** What is wrong with each source's `tenancy.schema`, or with the keys beside it. */
export function* tenantSchemaConflicts({ sources }: Config): Generator<Problem> {
  for (const [name, source] of Object.entries(sources)) {
    try {
      for (const { path, message } of faultsOf(source)) yield { path: ['sources', name, ...path], message };
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      yield { path: ['sources', name], message: `has a name that cannot be read. ${error.message.replace(/\.$/, '')}` };
    }
  }
}

function* faultsOf(source: SourceConfig): Generator<Problem> {
  const { tenancy = {}, schemas = [], functions, context, url = '' } = source;
  if (tenancy.schema === undefined) {
    if (tenancy.shared_schemas) yield { path: ['tenancy', 'shared_schemas'], message: 'needs tenancy.schema' };
    return;
  }
  const path = ['tenancy', 'schema'];
  const dialect = source.dialect ?? dialectOfUrl(url);
  if (dialect && ENGINE_TRAITS[dialect].hasOneSchema) yield { path, message: 'needs an engine that has schemas' };
  for (const key of ['column', 'table', 'attribute'] as const) {
    if (tenancy[key] !== undefined) yield { path: ['tenancy', key], message: 'cannot be used together with schema' };
  }
  if (tenancy.unless_role) {
    const message =
      'cannot be used together with schema. Give such a caller the attribute of the tenant that it works on';
    yield { path: ['tenancy', 'unless_role'], message };
  }
  if (context?.mcp) {
    yield {
      path: ['context', 'mcp'],
      message: 'cannot be used with tenancy.schema, since all callers share its folders',
    };
  }
  const pattern = TenantSchemas.of(source);
  if (!pattern) {
    yield { path, message: 'must be a name with one attribute in braces, such as "t_{tenant_id}"' };
    return;
  }
  for (const [index, schema] of schemas.entries()) {
    if (!pattern.couldBeTenants(entryTexts(schema).at(-1) ?? '')) continue;
    const message = "could be a tenant's schema. Remove it, or move it to tenancy.shared_schemas if all may read it";
    yield { path: ['schemas', index], message };
  }
  for (const [index, name] of (functions?.allow ?? []).entries()) {
    if (!/\*.*\./.test(name)) continue;
    yield { path: ['functions', 'allow', index], message: "has a * in its schema, which would reach other tenants'" };
  }
}
