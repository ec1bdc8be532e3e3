import { setTimeout } from 'node:timers/promises';
import { diagnose, type Finding, withCure } from '@sqlmoat/admin';
import type { LoadedConfig, OwnerSession } from '@sqlmoat/core';

/** What `doctor` has found in one source so far. */
export interface CheckUp {
  readonly time: string;
  readonly isDone: boolean;
  readonly counts: Readonly<Record<Finding['level'], number>>;
  /** Problems come first, then warnings. */
  readonly findings: readonly ReturnType<typeof withCure>[];
  /** There are too many findings to list. */
  readonly isPartial: boolean;
}

interface Run {
  readonly config: LoadedConfig;
  readonly time: Date;
  readonly findings: Finding[];
  readonly stop: AbortController;
  done?: Promise<void>;
  isDone: boolean;
}

const LEVELS: readonly Finding['level'][] = ['problem', 'warning', 'ok'];
const MOST_LISTED = 200;
/** Opening a page must not send the database thousands of queries, in the queue that agents share. */
const MOST_FILTERS_UNASKED = 100;
const PATIENCE_MS = 1500;
const FRESH_MS = 10 * 60_000;

/** The latest check-up of each source. One runs a query for every filter, so it goes on in the background. */
export class CheckUps {
  readonly #runs = new Map<string, Run>();

  /** Starts one `always`, `never`, or if there is none of the live config from the last ten minutes. */
  async of(owner: OwnerSession, source: string, start: 'always' | 'if_stale' | 'never'): Promise<CheckUp | undefined> {
    let run = this.#runs.get(source);
    const isStale = run?.config !== owner.config || (run.isDone && Date.now() - run.time.getTime() > FRESH_MS);
    if (start === 'always' || (start === 'if_stale' && isStale)) {
      run?.stop.abort();
      run = started(owner, source, start === 'always' ? undefined : MOST_FILTERS_UNASKED);
      this.#runs.set(source, run);
      await Promise.race([run.done, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    }
    if (run?.config !== owner.config) return undefined;
    const [problem = [], warning = [], ok = []] = LEVELS.map((level) =>
      run.findings.filter((it) => it.level === level),
    );
    return {
      time: run.time.toISOString(),
      isDone: run.isDone,
      counts: { problem: problem.length, warning: warning.length, ok: ok.length },
      findings: [...problem, ...warning, ...ok].slice(0, MOST_LISTED).map(withCure),
      isPartial: run.findings.length > MOST_LISTED,
    };
  }
}

function started(owner: OwnerSession, source: string, mostFilters?: number): Run {
  const run: Run = { config: owner.config, time: new Date(), findings: [], stop: new AbortController(), isDone: false };
  const examine = async (): Promise<void> => {
    try {
      for await (const finding of diagnose(owner, { source, mostFilters, signal: run.stop.signal }))
        run.findings.push(finding);
    } catch {
      const message = 'The check-up broke off. Run `sqlmoat doctor` to see why.';
      run.findings.push({ check: 'config', level: 'problem', message });
    }
    run.isDone = true;
  };
  run.done = examine();
  return run;
}
