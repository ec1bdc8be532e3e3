/** Every refusal rule with its reason, in gate order. */
export const RULES = {
  resource_limit: 'undetermined',
  read_only: 'unsafe',
  unparseable: 'undetermined',
  recon: 'unsafe',
  unscopable: 'undetermined',
  table_scope: 'out_of_scope',
  column_scope: 'out_of_scope',
  function_scope: 'out_of_scope',
  fan_trap: 'undetermined',
  chasm_trap: 'undetermined',
  sensitive_column: 'out_of_scope',
  missing_attribute: 'undetermined',
  unsafe_request: 'unsafe',
  audit_unavailable: 'undetermined',
} as const;

/** The name of the check that refused a call. */
export type Rule = keyof typeof RULES;

/** Why a call was turned down. The prose is fixed, plus names that the caller sent. */
export interface Refusal {
  readonly reason: (typeof RULES)[Rule];
  readonly rule: Rule;
  readonly detail: string;
  readonly remediation: string;
}

/** Builds a refusal with the reason that belongs to its rule. */
export function refusal(rule: Rule, detail: string, remediation: string): Refusal {
  return { reason: RULES[rule], rule, detail, remediation };
}

/** Something the caller should know about an answer. */
export interface Warning {
  readonly rule: string;
  readonly detail: string;
  readonly remediation?: string;
}
