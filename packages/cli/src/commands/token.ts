import { ConfigError, loadConfig } from '@sqlmoat/core';
import { type Command, Option } from 'commander';
import { DEFAULT_CONFIG } from '../config.js';
import { type CommonOptions, duration } from '../options.js';
import { reportDone, reportList } from '../output/report.js';
import { print } from '../output/terminal.js';
import { type PassphraseOptions, requireOwner, withPassphrase } from '../passphrase.js';
import { recordChange, withState } from '../state.js';

interface CreateOptions extends PassphraseOptions {
  readonly admin?: boolean;
  readonly name?: string;
  readonly expires?: number;
}

/** `sqlmoat token`. */
export function define(command: Command): void {
  const common = (): CommonOptions => command.optsWithGlobals();

  withPassphrase(command.command('create'))
    .description('Print a new token. Only its hash is kept, so it cannot be shown again')
    .argument('<principal>', 'the principal that it acts as; with --admin, a name for it')
    .option('--admin', "a token for /mcp/config; needs the owner's passphrase if set")
    .addOption(new Option('--name <name>', "a name to revoke it by (default: the principal's)").conflicts('admin'))
    .option('--expires <after>', 'how long it lasts, such as 12h or 30d (default: until revoked)', duration)
    .action(async (subject: string, options: CreateOptions) => {
      if (options.admin) await requireOwner('An admin token', options);
      else await checkPrincipal(subject, common().config);
      await withState(async (state) => {
        const { token, id, name, role } = await state.tokens.create({
          name: options.name ?? subject,
          principal: options.admin ? null : subject,
          expiresAt: options.expires === undefined ? undefined : new Date(Date.now() + options.expires),
        });
        await recordChange(state, 'token_create', id, name, role, subject);
        print(token);
      });
    });

  command
    .command('list')
    .description('List the tokens, without their secrets')
    .action(async () => {
      const now = new Date().toISOString();
      const tokens = await withState((state) => state.tokens.list());
      const rows = tokens.map((token) => ({ ...token, expired: token.expires_at !== null && token.expires_at <= now }));
      const fields = ['id', 'name', 'role', 'principal', 'created_at', 'expires_at', 'expired'] as const;
      await reportList(rows, fields, common().format, 'There are no tokens.');
    });

  command
    .command('revoke')
    .description('Revoke every token with a name, or one by its id; a running service obeys within a second')
    .argument('<name>')
    .action(async (name: string) => {
      await withState(async (state) => {
        const revoked = await state.tokens.revoke(name);
        if (revoked.length === 0) throw new ConfigError('No token has that name or id. See `sqlmoat token list`.');
        await recordChange(state, 'token_revoke', ...revoked.map(({ id }) => id));
        reportDone({ revoked }, `Tokens revoked: ${revoked.length}`, common().format);
      });
    });
}

/** Catches a typo. Tokens are not in the config, so a config that is absent, or needs the service's variables, is no fault. */
async function checkPrincipal(name: string, path: string = DEFAULT_CONFIG): Promise<void> {
  const loaded = await loadConfig(path).catch(() => undefined);
  if (loaded && !Object.hasOwn(loaded.config.principals ?? {}, name)) {
    throw new ConfigError(`${path} has no principal named ${name}. Add it under \`principals\` first.`);
  }
}
