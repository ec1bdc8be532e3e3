/** The twins' policy, written with roles. For the twins' caller it must come to the same. */
import type { ColumnRule, SourceRules, TableRule } from '@sqlmoat/core';

/** The roles that the config declares. */
export const DECLARED_ROLES = { member: {}, support: {}, admin: {} };

/** The caller's. */
export const ROLES = ['member', 'support'];

/** Lifts every rule for `admin`, whom the caller is not, and adds further rules that the caller's own roles lift. */
export function withRoles(rules: SourceRules): SourceRules {
  const unlessAdmin = { unless_role: ['admin'] };
  const unlessSupport = { unless_role: ['admin', 'support'] };
  const column = (rule: ColumnRule): ColumnRule => (Object.keys(rule).length > 0 ? { ...rule, ...unlessAdmin } : rule);
  const table = ({ columns = {}, ...rule }: TableRule): TableRule => ({
    ...rule,
    ...(rule.filter && unlessAdmin),
    columns: Object.fromEntries(Object.entries(columns).map(([name, each]) => [name, column(each)])),
  });
  const tables = Object.fromEntries(Object.entries(rules.tables ?? {}).map(([name, rule]) => [name, table(rule)]));
  const { customers, staff } = tables;
  return {
    ...rules,
    exclude: rules.exclude?.filter((name) => name !== 'secrets'),
    columns: { ...rules.columns, '*.tier': { hidden: true, ...unlessSupport } },
    tables: {
      ...tables,
      secrets: { roles: ['admin'] },
      staff: { ...staff, roles: ['member'], filter: 'id < 0', unless_role: ['support'] },
      customers: { ...customers, columns: { ...customers?.columns, name: { mask: 'redact', ...unlessSupport } } },
    },
  };
}
