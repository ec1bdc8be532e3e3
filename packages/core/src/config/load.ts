import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ConfigError } from '../guard/model/errors.js';
import type { Environment } from './expand.js';
import type { Config } from './schema.js';
import { decodeText } from './text.js';
import { validate } from './validate.js';

/** A config that has been expanded and validated. It holds secrets, so it prints and serialises without them. */
export class LoadedConfig {
  readonly #config: Config;

  constructor(
    config: Config,
    /** Relative paths in the config start here. */
    readonly baseDir: string,
    /** The file that it was read from. */
    readonly path?: string,
  ) {
    this.#config = config;
  }

  get config(): Config {
    return this.#config;
  }
}

/** A config as a plain object, already loaded, or as the path of its file. */
export type ConfigInput = Config | LoadedConfig | string;

/** How to load a config. */
export interface LoadOptions {
  /** The default is `process.env`. */
  readonly env?: Environment;
}

/** Reads and validates a config. Rejects with a `ConfigError` that names each problem and quotes no value. */
export async function loadConfig(input: ConfigInput, options: LoadOptions = {}): Promise<LoadedConfig> {
  if (input instanceof LoadedConfig) return input;
  if (typeof input === 'string') return parseConfig(readConfigText(input), input, options);
  return new LoadedConfig(validate(input, options.env ?? process.env), process.cwd());
}

/** Validates YAML text as if it were the file at `path`. */
export async function parseConfig(text: string, path: string, options: LoadOptions = {}): Promise<LoadedConfig> {
  const { parseYaml } = await import('./yaml.js');
  const { data, origin } = parseYaml(text, path);
  return new LoadedConfig(validate(data, options.env ?? process.env, origin), dirname(resolve(path)), resolve(path));
}

/** YAML text as plain data, with no variable expanded and nothing validated. */
export async function parseConfigData(text: string): Promise<unknown> {
  const { parseYaml } = await import('./yaml.js');
  return parseYaml(text, 'The config').data;
}

/** The config that `--url URL` stands for: one source with every table in scope. */
export function configForUrl(url: string, name = 'default'): Config {
  return { version: 1, sources: { [name]: { url, include: ['*'] } } };
}

/** A config file's text. */
export function readConfigText(path: string): string {
  if (/^[a-z][a-z\d+.-]+:\/\/|\n/i.test(path)) {
    throw new ConfigError('The config must be an object or the path of a file, not a URL or YAML text.');
  }
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new ConfigError(
      code === 'ENOENT'
        ? `There is no config file at ${path}. \`sqlmoat init --url URL\` drafts one.`
        : `The config file ${path} cannot be read (${code}).`,
    );
  }
  return decodeText(bytes, path);
}
