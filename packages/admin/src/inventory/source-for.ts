import type { OwnerSession, SourceAccess } from '@sqlmoat/core';

/**
 * A session's source. Where each tenant has a schema or a database role of its own, a caller who is no tenant has no
 * catalog. The attributes of the source's first principal then stand in, without that principal's roles.
 */
export function sourceFor(session: OwnerSession, name: string): SourceAccess {
  const { caller } = session;
  const own = session.source(name);
  if (!own.isPerTenant || caller.principal !== undefined || caller.attributes !== undefined) return own;
  const [, tenant] =
    Object.entries(session.config.config.principals ?? {}).find(
      ([principal, { attributes }]) => attributes && session.as({ principal }).sourceNames().includes(name),
    ) ?? [];
  return tenant ? session.as({ ...caller, attributes: tenant.attributes }).source(name) : own;
}
