import { baseOf, type Draft, edited, expectText, isDirty, type Stage, type Tables } from '@sqlmoat/admin/staging';
import type { Staged } from '@sqlmoat/store';
import type { LiveConfig } from '../live-config.js';

/** A draft as it is stored. With no `tables`, nothing is staged, and `text` is the config that was live. */
interface Stored {
  readonly text: string | undefined;
  readonly tables?: Tables;
  readonly refused?: boolean;
}

/** Keeps a replica's stage the same as the others', since each of an admin's calls may reach any of them. */
export class SharedStage {
  readonly #staged: Staged;
  readonly #stage: Stage;
  readonly #live: LiveConfig;
  #version = 0;
  #saved: Draft | undefined;

  constructor(staged: Staged, stage: Stage, live: LiveConfig) {
    this.#staged = staged;
    this.#stage = stage;
    this.#live = live;
  }

  /** Takes over what is staged now. Call it, like `save`, in the stage's turn. */
  async load(): Promise<void> {
    const { version, text: json = '{}' } = await this.#staged.read();
    if (version !== this.#version) {
      const { text, tables, refused }: Stored = JSON.parse(json);
      if (text !== undefined) await this.#catchUp(text);
      const base = tables && (text === undefined ? await this.#stage.live() : await baseOf(text));
      this.#saved = base && edited({ base, tables: base.tables, changes: [], refused }, tables);
      this.#version = version;
    }
    this.#stage.draft = this.#saved;
  }

  /** Stores the stage if it has changed. Gives false if another replica has changed it since `load`. */
  async save(): Promise<boolean> {
    const { draft } = this.#stage;
    if (draft === this.#saved) return true;
    const kept = draft && isDirty(draft) ? draft : undefined;
    const stored: Stored = kept
      ? { text: kept.base.text, tables: kept.tables, refused: kept.refused }
      : { text: this.#live.text };
    if (!(await this.#staged.write(JSON.stringify(stored), this.#version))) return false;
    this.#stage.draft = this.#saved = kept;
    this.#version++;
    return true;
  }

  /** Another replica may have written the file a moment ago. Since it holds that very text, it is not half written. */
  async #catchUp(text: string): Promise<void> {
    const { path } = this.#live.loaded;
    if (path === undefined || text === this.#live.text) return;
    await expectText(path, text).then(
      () => this.#live.reload(),
      () => undefined,
    );
  }
}
