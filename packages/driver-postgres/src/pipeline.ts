import type { Wire } from './wire.js';

/** Holds a plan while another step runs. */
const WAITING_PORTAL = 'sqlmoat';

/** A row as the server sends it. */
export type TextRow = (string | null)[];

/** A result column as the server describes it. */
export interface Field {
  readonly name: string;
  readonly dataTypeID: number;
}

/** One statement of a pipeline. The extended protocol refuses a text that holds more than one. */
export interface Step {
  readonly text: string;
  readonly values?: readonly (string | null)[];
  /** The session keeps the statement under this name, and so plans it only once. */
  readonly name?: string;
  /** The server plans that step before it runs this one. That step must come next, marked as `planned`. */
  readonly plansFirst?: Step;
  readonly planned?: boolean;
  /** The server stops after this many rows. */
  readonly maxRows?: number;
  fields?(fields: readonly Field[]): void;
  /** Returns false when it wants no more. */
  row?(row: TextRow): boolean;
}

/** What a pipeline tells its connection. */
export interface PipelineEvents {
  full(): void;
  /** The server is ready for more, or has sent an error and skips the remaining steps. */
  settled(error?: unknown): void;
}

/** What a pipeline needs of its session. */
export interface PipelineSession {
  /** Where to write. */
  readonly wire: Wire;
  /** The named statements that the server is known to hold. */
  readonly prepared: Set<string>;
}

/** A pg Submittable that sends several statements in one write and routes their rows. pg calls the `handle` methods. */
export class Pipeline {
  readonly #steps: readonly Step[];
  readonly #session: PipelineSession;
  readonly #events: PipelineEvents;
  #completed = 0;
  #muted = false;

  constructor(steps: readonly Step[], session: PipelineSession, events: PipelineEvents) {
    this.#steps = steps;
    this.#session = session;
    this.#events = events;
  }

  /** Whether the server has answered the first step. */
  get answered(): boolean {
    return this.#completed > 0;
  }

  /** Discards the rows still to come. */
  mute(): void {
    this.#muted = true;
  }

  submit({ stream }: Wire): void {
    const { wire } = this.#session;
    stream.cork();
    for (const step of this.#steps) {
      const portal = step.planned ? WAITING_PORTAL : '';
      if (step.plansFirst) this.#plan(step.plansFirst, WAITING_PORTAL);
      if (!step.planned) this.#plan(step, portal);
      if (step.fields) wire.describe({ type: 'P', name: portal });
      wire.execute({ portal, rows: step.maxRows ?? 0 });
    }
    wire.sync();
    stream.uncork();
  }

  handleRowDescription({ fields }: { fields: readonly Field[] }): void {
    if (!this.#muted) this.#steps[this.#completed]?.fields?.(fields);
  }

  handleDataRow({ fields }: { fields: TextRow }): void {
    if (!this.#muted && this.#steps[this.#completed]?.row?.(fields) === false) this.#events.full();
  }

  handleCommandComplete(): void {
    const name = this.#steps[this.#completed++]?.name;
    if (name) this.#session.prepared.add(name);
  }

  handlePortalSuspended(): void {
    this.#completed++;
  }

  handleError(error: unknown): void {
    this.#events.settled(error);
  }

  handleReadyForQuery(): void {
    this.#events.settled();
  }

  #plan({ text, values = [], name = '' }: Step, portal: string): void {
    const { wire, prepared } = this.#session;
    if (!prepared.has(name)) {
      // An attempt that failed may have left the name taken.
      if (name) wire.close({ type: 'S', name });
      wire.parse({ name, text });
    }
    wire.bind({ portal, statement: name, values });
  }
}
