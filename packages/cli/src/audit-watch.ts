import type { AuditSink } from '@sqlmoat/core';
import { note } from './output/terminal.js';

/** A server's view of the log. Agents get only `audit_unavailable`, so stderr says why, once for each outage. */
export function watchedLog(log: AuditSink): AuditSink {
  let broken = false;
  return {
    async write(record) {
      try {
        await log.write(record);
      } catch (error) {
        if (!broken) note(auditFault(error));
        broken = true;
        throw error;
      }
      if (broken) note('The audit log can be written again.');
      broken = false;
    },
  };
}

/** Why no query gets an answer, for the owner. */
export function auditFault(error: unknown): string {
  return `The audit log cannot be written, so no query gets an answer. ${error instanceof Error ? error.message : ''}`;
}
