import { ConfigError } from '@sqlmoat/core';
import { LoadedConfig } from '@sqlmoat/core/config';
import { type Command, Option } from 'commander';
import { watchedLog } from '../audit-watch.js';
import { configFor } from '../config.js';
import { catchSignals } from '../interrupt.js';
import { type DatabaseOptions, withDatabase } from '../options.js';
import { note } from '../output/terminal.js';
import { principalFor, withMoat } from '../session.js';

interface Options extends DatabaseOptions {
  readonly connect?: string;
}

const EXAMPLE = `
In an MCP client's settings:
  {"command": "sqlmoat", "args": ["mcp"], "env": {"SQLMOAT_URL": "postgres://…"}}`;

/** `sqlmoat mcp`. */
export function define(command: Command): void {
  const connect = new Option('--connect <url>', 'bridge to a running `sqlmoat serve`, with the token in SQLMOAT_TOKEN');
  withDatabase(command)
    .addOption(connect.conflicts(['url', 'demo', 'source', 'as']))
    .addHelpText('after', EXAMPLE)
    .action(() => {
      const options = command.optsWithGlobals<Options>();
      return options.connect === undefined ? serve(options) : bridge(options.connect);
    });
}

async function serve(options: Options): Promise<void> {
  const config = confined(await configFor(options), options.source);
  const principal = principalFor(options, config);
  const { principals } = config.config;
  // With no principal, the agent would get the sources that the config grants to nobody.
  if (principal === undefined && Object.keys(principals ?? {}).length > 0) {
    const names = Object.keys(principals ?? {}).join(', ');
    throw new ConfigError(`The config has principals, so say which one the agent is with --as: ${names}.`);
  }
  if (principal !== undefined && principals && !Object.hasOwn(principals, principal)) {
    throw new ConfigError(`The config has no principal named ${principal}.`);
  }
  if (config.path === undefined && !options.demo) note('There is no config file, so every table can be read.');
  const { serveStdio } = await import('@sqlmoat/mcp/stdio');
  await withMoat(config, (moat) => serveStdio(moat, { principal, signal: catchSignals().signal }), watchedLog);
}

async function bridge(url: string): Promise<void> {
  const token = process.env.SQLMOAT_TOKEN?.trim();
  if (!token) throw new ConfigError('--connect needs a token in SQLMOAT_TOKEN. `sqlmoat token create` makes one.');
  const { serveBridge } = await import('@sqlmoat/mcp/bridge');
  await serveBridge({ url, token, signal: catchSignals().signal });
}

/** With `--source`, the agent gets that source and no other. */
function confined(loaded: LoadedConfig, source: string | undefined): LoadedConfig {
  if (source === undefined) return loaded;
  const { config, baseDir, path } = loaded;
  const sources = Object.entries(config.sources).filter(([name]) => name === source);
  if (sources.length === 0) throw new ConfigError(`The config has no source named ${source}.`);
  const queries = Object.entries(config.queries ?? {}).filter(([, query]) => (query.source ?? source) === source);
  const narrowed = { ...config, sources: Object.fromEntries(sources), queries: Object.fromEntries(queries) };
  return new LoadedConfig(narrowed, baseDir, path);
}
