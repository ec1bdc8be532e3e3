import { lstatSync, readdirSync } from 'node:fs';
import { ConfigError, type LoadedConfig, loadConfig } from '@sqlmoat/core';
import { configForUrl } from '@sqlmoat/core/config';
import type { DatabaseOptions } from './options.js';

/** The config file where `--config` is not given. */
export const DEFAULT_CONFIG = 'sqlmoat.yaml';

/** What people and editors make of that name. */
const MISNAMED = /^\.?sqlmoat\.ya?ml(\.txt|\.ya?ml)?$/i;

/** Loads the config that the options stand for: `--demo`, `--url`, the config file, or else `SQLMOAT_URL`. */
export async function configFor({ config, url, demo, source }: DatabaseOptions): Promise<LoadedConfig> {
  if (config !== undefined && (demo || url !== undefined)) {
    throw new ConfigError(
      `Give --config or ${demo ? '--demo' : '--url'}, not both: the file's policy would not apply.`,
    );
  }
  if (demo) return loadConfig(await (await import('./demo/shop.js')).demoConfig());
  if (url !== undefined) return fromUrl(url, source, '--url');
  if (config !== undefined || lstatSync(DEFAULT_CONFIG, { throwIfNoEntry: false })) {
    return loadConfig(config ?? DEFAULT_CONFIG);
  }
  // Falling back to the URL would drop the policy that the owner meant.
  const meant = namesHere().find((name) => MISNAMED.test(name));
  if (meant) throw new ConfigError(`Rename ${meant} to ${DEFAULT_CONFIG}, or give --config ${meant}.`);
  if (process.env.SQLMOAT_URL) return fromUrl('${SQLMOAT_URL}', source, 'SQLMOAT_URL');
  throw new ConfigError(
    `There is no ${DEFAULT_CONFIG} here. Give --config FILE, --url URL or --demo, or set SQLMOAT_URL. ` +
      '`sqlmoat init --url URL` drafts a config.',
  );
}

function fromUrl(url: string, source: string | undefined, origin: string): Promise<LoadedConfig> {
  return loadConfig(configForUrl(url, source)).catch((error: unknown) => {
    throw error instanceof ConfigError ? new ConfigError(error.message.replace(/^sources\..*?\.url/, origin)) : error;
  });
}

function namesHere(): string[] {
  try {
    return readdirSync('.');
  } catch {
    // An MCP client may start us in a folder that we cannot list.
    return [];
  }
}
