import type { AuditSink } from '@sqlmoat/core';
import type { Log } from './output/service-log.js';
import { note } from './output/terminal.js';

/** A server's view of the log. Agents get only `audit_unavailable`, so stderr says why, once for each outage. */
export function watchedLog(log: AuditSink, tell: Log = note): AuditSink {
  let broken = false;
  return {
    async write(record) {
      try {
        await log.write(record);
      } catch (error) {
        if (!broken) tell(auditFault(error), { level: 'error', event: 'audit_unavailable' });
        broken = true;
        throw error;
      }
      if (broken) tell('The audit log can be written again.', { level: 'info', event: 'audit_recovered' });
      broken = false;
    },
  };
}

/** Why no query gets an answer, for the owner. */
export function auditFault(error: unknown): string {
  return `The audit log cannot be written, so no query gets an answer. ${error instanceof Error ? error.message : ''}`;
}
