import { ConfigError } from '@sqlmoat/core';
import type { Command } from 'commander';
import { withState } from './state.js';
import { readLine } from './stdin.js';

/** The option of a command that may need the owner's passphrase. */
export interface PassphraseOptions {
  readonly passphraseStdin?: boolean;
}

/** Adds `--passphrase-stdin`. */
export function withPassphrase(
  command: Command,
  help = "read the owner's passphrase from the first line of stdin, instead of prompting",
): Command {
  return command.option('--passphrase-stdin', help);
}

/** Asks for the owner's passphrase, if one is set. `action` names what needs it. */
export function requireOwner(action: string, options: PassphraseOptions): Promise<void> {
  return withState(async ({ owner }) => {
    if (await owner.isSet()) await owner.verify(await readPassphrase(action, "Owner's passphrase:", options));
    // The line must not be taken for the SQL that follows it, or it would be logged.
    else if (options.passphraseStdin) await readLine();
  });
}

/** A passphrase, from the next line of stdin or from a prompt. */
export async function readPassphrase(action: string, prompt: string, options: PassphraseOptions): Promise<string> {
  const passphrase = options.passphraseStdin ? await readLine() : await promptSecret(prompt);
  if (passphrase !== undefined) return passphrase;
  const remedy = options.passphraseStdin ? 'Stdin has no line for it.' : 'Use a terminal, or --passphrase-stdin.';
  throw new ConfigError(`${action} needs the owner's passphrase. ${remedy}`);
}

/** Asks for a secret without showing it. Gives undefined where there is no terminal to ask on. */
export async function promptSecret(message: string): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const { default: password } = await import('@inquirer/password');
  return password({ message, mask: '*' }, { output: process.stderr }).catch(() => {
    throw new ConfigError('Cancelled.');
  });
}
