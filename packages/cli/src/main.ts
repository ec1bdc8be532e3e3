import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { Command, CommanderError, Option } from 'commander';
import { COMMANDS } from './commands/index.js';
import { FORMATS } from './options.js';
import { flush, print } from './output/terminal.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const EPILOGUE = `
Try it with no database:
  sqlmoat demo
  sqlmoat query --demo "SELECT * FROM customers"

Exit codes: 0 ok, 1 refused, 2 config or usage, 3 driver missing, 4 to 11 database failures.`;

/** Runs one command line and ends the process. */
export async function main(args: readonly string[]): Promise<never> {
  const json = args.some((arg, at) => arg === '--format=json' || (arg === '--format' && args[at + 1] === 'json'));
  // Under `--format json`, stderr carries one envelope and nothing else.
  if (json) process.removeAllListeners('warning');
  try {
    await program().parseAsync(normalise(args), { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) {
      const { reportError } = await import('./output/report.js');
      reportError(error, json ? 'json' : 'table');
    }
  }
  await flush();
  // A client library's leftover timer or socket must not keep the command alive.
  process.exit();
}

function program(): Command {
  const root = new Command('sqlmoat')
    .description('The boundary between an AI agent and a database.')
    .version(version)
    .option('--config <file>', 'the config file (default: ./sqlmoat.yaml)', withHome)
    .addOption(
      new Option('--format <format>', 'how to print the answer').choices([...FORMATS, 'junit']).default('table'),
    )
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => print(text.trimEnd()), writeErr: () => {} })
    .addHelpText('after', EPILOGUE)
    .exitOverride()
    .hook('preSubcommand', async (_, command) => {
      if (root.opts().format === 'junit' && command.name() !== 'test') {
        root.error('Only `sqlmoat test` takes --format junit.');
      }
      const entry = COMMANDS.find(([name]) => name === command.name());
      if (entry) (await entry[2]()).define(command);
    });
  for (const [name, summary] of COMMANDS) root.command(name).description(summary);
  return root;
}

/** MCP clients pass arguments on without a shell to expand the tilde. */
function withHome(path: string): string {
  return path.replace(/^~(?=[/\\])/, () => homedir());
}

function normalise(args: readonly string[]): string[] {
  if (args.length === 0 || args[0] === 'help') return [...args.slice(1), '--help'];
  if (args.includes('--')) return [...args];
  // SQL that opens with a `--` comment would be read as an option.
  const sql = args.findIndex((arg, at) => /^--(?![a-z-]+=)\S*\s/.test(arg) && args[at - 1] !== '--param');
  return sql < 0 ? [...args] : [...args.toSpliced(sql, 1), '--', ...args.slice(sql, sql + 1)];
}
