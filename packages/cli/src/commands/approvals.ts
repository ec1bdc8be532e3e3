import type { Approval } from '@sqlmoat/store';
import type { Command } from 'commander';
import type { CommonOptions, Format } from '../options.js';
import { reportDone, reportList } from '../output/report.js';
import { note, printable } from '../output/terminal.js';
import { type PassphraseOptions, readPassphrase, withPassphrase } from '../passphrase.js';
import { recordChange, withState } from '../state.js';

/** `sqlmoat approvals`. */
export function define(command: Command): void {
  const format = (): Format => command.optsWithGlobals<CommonOptions>().format;

  command
    .command('list')
    .description('List the requests that are open')
    .action(async () => {
      const open = await withState(({ approvals }) => approvals.list());
      const fields = ['id', 'status', 'caller', 'operation', 'expires_at', 'summary'] as const;
      await reportList(open, fields, format(), 'Nothing waits for approval.');
    });

  withPassphrase(command.command('grant'))
    .description("Show what a request will do, and allow it once; needs the owner's passphrase")
    .argument('<id>', 'the approval_id that the caller was given')
    .action((id: string, options: PassphraseOptions) =>
      withState(async (state) => {
        const { approvals, owner } = state;
        const approval = await approvals.get(id);
        await owner.requireSet();
        if (format() !== 'json' || process.stdin.isTTY) note(describe(approval));
        const granted = await approvals.grant(id, await readPassphrase('An approval', "Owner's passphrase:", options));
        await recordChange(state, 'approval_grant', id);
        reportDone({ approval: granted }, `Granted. The caller may retry once, until ${granted.expires_at}.`, format());
      }),
    );
}

function describe({ caller, operation, summary, payload_hash }: Approval): string {
  // The summary quotes what the caller wrote, so its lines are marked off from ours.
  const quoted = summary.replace(/^/gm, '  │ ');
  return `${printable(caller)} asks for ${printable(operation)} (payload ${payload_hash.slice(0, 16)}):\n${quoted}`;
}
