import type { OwnerSession } from '@sqlmoat/core';
import type { Policy } from '@sqlmoat/core/guard';
import { firstRowsSql } from '../sample.js';
import type { DoctorOptions, Finding } from './doctor.js';
import { principalsToTry } from './tenants.js';

const MOST_PRINCIPALS_RUN = 5;
const MOST_TABLES_READ = 50;

/** Says which principals lack an attribute that `session` needs, and tries the secured tables as a few of the others. */
export async function* sessionFindings(
  owner: OwnerSession,
  options: DoctorOptions & { readonly source: string },
  { rules, tables }: Policy,
): AsyncGenerator<Finding> {
  if (!rules.session) return;
  const listed = principalsToTry(owner, options);
  const able: OwnerSession[] = [];
  for (const principal of listed) {
    const session = owner.as({ principal, route: owner.caller.route });
    if (!session.sourceNames().includes(options.source)) continue;
    const verdict = await session.check('SELECT 1', options);
    const message = `\`session\` needs an attribute that principal ${principal} lacks, so it can run no query.`;
    if (verdict.status === 'refused' && verdict.refusal.rule === 'missing_attribute') {
      yield { check: 'policy', level: 'warning', message };
    } else able.push(session);
  }
  const dialect = await owner.source(options.source).dialect();
  const secured = tables.filter(({ definition, filter }) => definition.rowSecurity === 'applies' && !filter);
  const trials = [{ subject: 'A query', sql: 'SELECT 1' }];
  for (const { label, definition } of secured.slice(0, MOST_TABLES_READ)) {
    if (definition.columns.every(({ unreadable }) => unreadable)) continue;
    trials.push({ subject: `A read of ${label}`, sql: await firstRowsSql(dialect, definition, [], 1) });
  }
  for (const session of able.slice(0, MOST_PRINCIPALS_RUN)) {
    for (const { subject, sql } of trials) {
      const answer = await session.trial(sql, options);
      if (answer.status !== 'failed') continue;
      const message = `${subject} fails under \`session\` for principal ${session.caller.principal}. ${answer.failure.message}`;
      yield { check: 'policy', level: 'problem', kind: 'config', message, audit_id: answer.audit_id };
      return;
    }
  }
  if (able.length > 0) yield { check: 'policy', level: 'ok', message: 'Queries run under `session`.' };
}
