import { migrateState } from '@sqlmoat/store';
import type { Command } from 'commander';
import type { CommonOptions } from '../options.js';
import { reportDone } from '../output/report.js';
import { note } from '../output/terminal.js';

/** `sqlmoat state`. */
export function define(command: Command): void {
  command
    .command('migrate')
    .description('Copy the local state into SQLMOAT_STATE_URL, all or nothing; it is safe to run again')
    .action(async () => {
      const { format } = command.optsWithGlobals<CommonOptions>();
      const done = await migrateState();
      const { home, audit_rows, renumbered, tokens, approvals, profiles, passphrase, kept } = done;
      const counts = `Audit rows: ${audit_rows}. Tokens: ${tokens}. Approvals: ${approvals}. Profiles: ${profiles}.`;
      reportDone(done, `Copied from ${home}. ${counts}${passphrase ? " The owner's passphrase too." : ''}`, format);
      if (format === 'json') return;
      if (renumbered > 0) note(`The database's own audit rows (${renumbered}) now follow those, under new numbers.`);
      if (kept.length > 0) note(`Not copied, since the database has its own: ${kept.join('; ')}`);
    });
}
