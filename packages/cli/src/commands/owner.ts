import { ConfigError } from '@sqlmoat/core';
import type { Command } from 'commander';
import type { CommonOptions } from '../options.js';
import { reportDone } from '../output/report.js';
import { type PassphraseOptions, readPassphrase, withPassphrase } from '../passphrase.js';
import { recordChange, withState } from '../state.js';

/** `sqlmoat owner`. */
export function define(command: Command): void {
  withPassphrase(command.command('init'), 'read it from stdin; to change it, the current one and then the new one')
    .description('Set or change the passphrase that approvals, admin tokens and --no-safety need')
    .action((options: PassphraseOptions) =>
      withState(async (state) => {
        const { owner } = state;
        const current = (await owner.isSet())
          ? await readPassphrase('Changing it', 'Current passphrase:', options)
          : undefined;
        if (current !== undefined) await owner.verify(current);
        const next = await readPassphrase('`owner init`', 'New passphrase:', options);
        if (!options.passphraseStdin && next !== (await readPassphrase('`owner init`', 'Once more:', options))) {
          throw new ConfigError('The two passphrases differ. Nothing was changed.');
        }
        await owner.set(next, current);
        await recordChange(state, 'owner_passphrase');
        reportDone({}, "The owner's passphrase is set.", command.optsWithGlobals<CommonOptions>().format);
      }),
    );
}
