import type { Dialect } from '../dialects/dialect.js';
import { lacks } from '../dialects/idioms/forms.js';
import type { Refusal, Rule } from '../model/refusal.js';
import type { Policy } from '../policy/policy.js';
import type { Language } from '../resolve/language.js';
import { calledNames, foreignSyntax, idiomInUnit, joined, slips } from './wording.js';

/** Another dialect's syntax meets whichever of these comes first. On PostgreSQL, `dateadd(day, …)` lacks a column. */
const MISREAD: readonly Rule[] = ['unparseable', 'table_scope', 'column_scope', 'function_scope'];

/** A refusal whose remediation starts with this dialect's form of whatever the query took from another. */
export function withAdvice(refusal: Refusal, sql: string, { dialect, vocabulary }: Language, policy?: Policy): Refusal {
  if (!MISREAD.includes(refusal.rule)) return refusal;
  const isKnown = (name: string): boolean =>
    isKeyword(name, dialect) ||
    vocabulary.isPure([name], false) ||
    policy?.allowances.allows('functions', [name]) === true;
  const unknown = calledNames(sql).filter((name) => !isKnown(name));
  const replacements = unknown.flatMap((name) => {
    const idiom = idiomInUnit(name, sql, dialect);
    return idiom ? `There is no ${name}. ${idiom}` : [];
  });
  const foreign = [...foreignSyntax(sql, dialect), ...replacements];
  const advice = joined([...foreign, ...(refusal.rule === 'unparseable' ? slips(sql, dialect) : [])]);
  return advice ? { ...refusal, remediation: `${advice} ${refusal.remediation}` } : refusal;
}

/** These are syntax wherever they work, so no list of functions need have them. */
function isKeyword(name: string, dialect: Dialect): boolean {
  if (name === 'greatest' || name === 'least') return !lacks(dialect, 'greatest');
  return /^(extract|convert|current_\w+)$/.test(name);
}
