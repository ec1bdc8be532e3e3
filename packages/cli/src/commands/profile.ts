import { resolve } from 'node:path';
import { ConfigError, DIALECT_NAMES, loadConfig } from '@sqlmoat/core';
import { canonicalUrl, dialectOfUrl } from '@sqlmoat/core/config';
import { KEY_PLACES, type ProfileOptions } from '@sqlmoat/store';
import { type Command, Option } from 'commander';
import type { CommonOptions, Format } from '../options.js';
import { reportDone, reportList, reportProblem } from '../output/report.js';
import { promptSecret } from '../passphrase.js';
import { withMoat } from '../session.js';
import { recordChange, withState } from '../state.js';
import { readRest } from '../stdin.js';

/** `sqlmoat profile`. No subcommand prints a URL, or takes one on the command line, where others could see it. */
export function define(command: Command): void {
  const format = (): Format => command.optsWithGlobals<CommonOptions>().format;

  command
    .command('add')
    .description('Encrypt and store a connection URL, for `profile: NAME` in the config')
    .argument('<name>')
    .option('--url-stdin', 'read the URL from stdin, instead of prompting')
    .addOption(
      new Option('--key <place>', 'where the key is; env if SQLMOAT_PROFILE_KEY is set, else file').choices(KEY_PLACES),
    )
    .option('--replace', 'replace a profile of the same name')
    .action(async (name: string, options: ProfileOptions & { urlStdin?: boolean }) => {
      const url = checkedUrl(options.urlStdin ? await readRest() : await promptSecret('Connection URL:'));
      await withState(async (state) => {
        const added = await state.profiles.add(name, url, options);
        await recordChange(state, 'profile_add', name);
        reportDone(added, `Stored the profile ${name}.`, format());
      });
    });

  command
    .command('list')
    .description('List the profiles, and whether each can be decrypted')
    .action(() =>
      withState(async ({ profiles }) => {
        const rows = [];
        for (const profile of await profiles.list()) {
          const url = await profiles.url(profile.name).catch(() => undefined);
          rows.push({ ...profile, dialect: dialectOfUrl(url ?? '') ?? null, readable: url !== undefined });
        }
        await reportList(
          rows,
          ['name', 'dialect', 'readable', 'key', 'created_at'],
          format(),
          'There are no profiles.',
        );
      }),
    );

  command
    .command('test')
    .description("Connect with a profile; the exit code is the failure's")
    .argument('<name>')
    .action(async (name: string) => {
      // This also rejects a name that is no profile's, before it gets into a config or the log.
      await withState(({ profiles }) => profiles.url(name));
      const config = await loadConfig({ sources: { [name]: { profile: name, require_read_only_login: false } } });
      // Reading the catalog connects and logs in, and needs no SQL that every engine would have to accept.
      const answer = await withMoat(config, (moat) => moat.search({ route: 'cli' }));
      if (answer.status === 'ok') reportDone({ name }, `The profile ${name} connects.`, format());
      else reportProblem(answer, format());
    });

  command
    .command('remove')
    .description('Remove a profile')
    .argument('<name>')
    .action(async (name: string) => {
      await withState(async (state) => {
        await state.profiles.remove(name);
        await recordChange(state, 'profile_remove', name);
      });
      reportDone({ name }, `Removed the profile ${name}.`, format());
    });
}

function checkedUrl(text: string | undefined): string {
  if (text === undefined) throw new ConfigError('Give the URL on stdin with --url-stdin, or use a terminal.');
  const url = text.trim();
  if (/[\r\n]/.test(url)) throw new ConfigError('The URL must be one line.');
  if (!dialectOfUrl(url)) {
    throw new ConfigError(
      `The URL must start with an engine's name and a colon. The engines are ${DIALECT_NAMES.join(', ')}.`,
    );
  }
  // A profile is used from other folders, so a file's path must not depend on this one.
  return canonicalUrl(url).replace(
    /^(sqlite3?|duckdb):(?!\/\/|~[\\/]|:memory:$)(.+)/i,
    (_, scheme, path) => `${scheme}:${resolve(path)}`,
  );
}
