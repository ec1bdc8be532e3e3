import type { Config } from '@sqlmoat/core';
import { ConfigError } from '@sqlmoat/core';
import { parseConfigData } from '@sqlmoat/core/config';
import type { Change } from './data.js';
import type { Tables } from './model.js';
import { checkReferences } from './references.js';
import { changesOf, checkSources, tablesOf } from './rows.js';

/** How much the tables may outgrow the file, as JSON. The service reads and writes them on its only thread. */
const MAX_GROWTH = 2 ** 19;

/** The config that is live, with the text that it came from. */
export interface ConfigVersion {
  readonly config: Config;
  readonly text: string | undefined;
}

/** One version of the config, as the tables show it. */
export interface Base {
  /** Undefined where the service has no file. */
  readonly text: string | undefined;
  /** The text as data, with no variable expanded. */
  readonly data: unknown;
  readonly tables: Tables;
}

/** The staged tables, and how they differ from the config that they were made from. */
export interface Draft {
  readonly base: Base;
  readonly tables: Tables;
  readonly changes: readonly Change[];
  /** Why the tables stand for no config. There are then no `changes`. */
  readonly problem?: string;
  /** `reload_config` has said that the file changed underneath it. */
  readonly refused?: boolean;
}

/** The staging area that all admin tokens share. While nothing is staged, it follows the live config. */
export class Stage {
  readonly #live: ConfigVersion;
  #base: Base | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  /** Undefined while the tables are as the live config gave them. */
  draft: Draft | undefined;

  constructor(live: ConfigVersion) {
    this.#live = live;
  }

  /** Runs `work` once all earlier work is done. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** The live config. */
  async live(): Promise<Base> {
    const { text, config } = this.#live;
    if (this.#base && this.#base.text === text) return this.#base;
    this.#base = text === undefined ? { text, data: config, tables: tablesOf(config) } : await baseOf(text);
    return this.#base;
  }

  /** What is staged now. */
  async current(): Promise<Draft> {
    const { draft } = this;
    const base = await this.live();
    return draft && (isDirty(draft) || draft.base.text === base.text) ? draft : unchanged(base);
  }

  /** What the next edit starts from: not a draft that its author knows can no longer be written. */
  async editable(): Promise<Draft> {
    const [draft, base] = [await this.current(), await this.live()];
    return draft.refused && draft.base.text !== base.text ? unchanged(base) : draft;
  }
}

/** The version of the config that a file's text stands for. */
export async function baseOf(text: string): Promise<Base> {
  const data = await parseConfigData(text);
  return { text, data, tables: tablesOf(data) };
}

/** Whether a draft holds anything that would be lost with it. */
export function isDirty({ changes, problem }: Draft): boolean {
  return changes.length > 0 || problem !== undefined;
}

/** A draft with other tables. Throws `ConfigError` for what may not even be staged. */
export function edited({ base, refused }: Draft, tables: Tables): Draft {
  checkSources(base.data, tables);
  if (JSON.stringify(tables).length > JSON.stringify(base.tables).length + MAX_GROWTH) {
    throw new ConfigError(`The staged changes would pass ${MAX_GROWTH} bytes. Make them live in smaller steps.`);
  }
  try {
    const changes = changesOf(base.data, tables);
    changes.forEach(checkReferences);
    return { base, tables, changes, refused };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { base, tables, changes: [], problem: error.message, refused };
  }
}

function unchanged(base: Base): Draft {
  return { base, tables: base.tables, changes: [] };
}
