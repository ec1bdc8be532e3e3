import { stat } from 'node:fs/promises';
import type { Moat } from '@sqlmoat/core';
import { type Config, ConfigError, type LoadedConfig } from '@sqlmoat/core';
import { parseConfig, readConfigText, SERVICE_DEFAULTS } from '@sqlmoat/core/config';

const POLL_MS = 250;

/** The config that a service runs on. A change is validated and swapped in whole, or not at all. */
export class LiveConfig {
  readonly #moat: Moat;
  readonly #report: (problem?: string) => void;
  #text: string | undefined;
  #problem: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  /** `report` hears of each change that comes from the file, with the problem if it was rejected. */
  constructor(moat: Moat, report: (problem?: string) => void) {
    this.#moat = moat;
    this.#report = report;
  }

  /** The live config, with its file's path. */
  get loaded(): LoadedConfig {
    return this.#moat.config;
  }

  get config(): Config {
    return this.#moat.config.config;
  }

  /** The `service` section, with its defaults. */
  get settings(): NonNullable<Config['service']> & typeof SERVICE_DEFAULTS {
    return { ...SERVICE_DEFAULTS, ...this.config.service };
  }

  /** The text that the live config came from. The file differs from it while it holds a rejected change. */
  get text(): string | undefined {
    return this.#text;
  }

  /** Why the file's present contents are not live. */
  get problem(): string | undefined {
    return this.#problem;
  }

  /** Runs `change` with no other change under way. The `swap` it is given makes a text live or throws `ConfigError`. */
  exclusively<T>(change: (swap: (text: string) => Promise<void>) => Promise<T>): Promise<T> {
    const result = this.#turn.then(() => change((text) => this.#swap(text)));
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** Makes the file live, if it has changed. It never rejects: a bad file keeps the old policy and is reported. */
  reload(): Promise<void> {
    const { path } = this.loaded;
    return this.exclusively(async (swap) => {
      if (path === undefined) return;
      try {
        const text = readConfigText(path);
        this.#problem = undefined;
        if (text === this.#text) return;
        await swap(text);
      } catch (error) {
        this.#problem = error instanceof ConfigError ? error.message : 'The config could not be loaded.';
      }
      this.#report(this.#problem);
    });
  }

  /** Follows the file until `close`. It polls, since file events miss renames, links and network disks. */
  async watch(): Promise<void> {
    const { path } = this.loaded;
    if (path === undefined) return;
    let applied = await versionOf(path);
    let seen = applied;
    // The file is read again, so that `text` is known to be what is live.
    await this.exclusively((swap) => swap(readConfigText(path)));
    this.#timer = setInterval(async () => {
      const previous = seen;
      seen = await versionOf(path);
      // Half of a file that is still being written can be a valid, weaker policy, so wait until it rests.
      if (seen !== previous || seen === applied) return;
      applied = seen;
      await this.reload();
    }, POLL_MS);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#turn;
  }

  async #swap(text: string): Promise<void> {
    const { path } = this.loaded;
    if (path === undefined) throw new ConfigError('This service has no config file.');
    await this.#moat.reload(await parseConfig(text, path));
    this.#text = text;
    this.#problem = undefined;
  }
}

function versionOf(path: string): Promise<string> {
  return stat(path).then(
    (file) => `${file.ino} ${file.size} ${file.mtimeMs} ${file.ctimeMs}`,
    () => 'unreadable',
  );
}
