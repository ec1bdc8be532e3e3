/** Adds a model's metrics to a source. */
import { isDeepStrictEqual } from 'node:util';
import type { MetricConfig } from '@sqlmoat/core';
import { configKeys } from '@sqlmoat/core/config';
import { metricSet } from '@sqlmoat/metrics';
import type { Translation } from './model.js';
import { admit, type Step } from './table-rules.js';

/** Adds each metric that the config lacks and that compiles. They come as `unreviewed`, since approving is the owner's. */
export async function addMetrics(translations: ReadonlyMap<string, Translation>, step: Step): Promise<void> {
  const { amendment, target, omissions } = step;
  const own = amendment.source.metrics ?? {};
  const owned = new Map(Object.entries(own).map(([name, metric]) => [name.toLowerCase(), metric]));
  const kept = new Map(translations);
  const leaveOut = (name: string, reason: string): void => {
    if (!kept.delete(name)) return;
    omissions.add('metric', name, reason);
  };
  // A formula over the owner's `revenue` would be another figure than the file's formula over its own.
  const settle = (): void => {
    for (let size = -1; size !== kept.size; ) {
      size = kept.size;
      for (const [name, { uses }] of kept) {
        const missing = uses.find((used) => !kept.has(used));
        if (missing !== undefined) leaveOut(name, `It uses ${missing}, which is left out.`);
      }
    }
  };
  const fresh = (): [string, MetricConfig][] =>
    [...kept].flatMap(([name, { metric }]) =>
      owned.has(name.toLowerCase()) ? [] : [[name, { ...plain(metric), review_state: 'unreviewed' }]],
    );

  for (const [name, { metric }] of translations) {
    const existing = owned.get(name.toLowerCase());
    const fault = faultOf(name, plain(metric));
    if (fault) leaveOut(name, `The config would not take it: ${fault}.`);
    else if (existing && !isDeepStrictEqual(meaningOf(existing), meaningOf(metric)))
      leaveOut(name, 'The config defines it differently, and that is kept. Delete it there to take this one.');
  }
  settle();
  const { policy, dialect } = target;
  const set = await metricSet({ metrics: { ...own, ...Object.fromEntries(fresh()) }, policy, dialect });
  for (const [name] of fresh()) {
    const problem = set.faultOf(name);
    if (problem) leaveOut(name, problem);
  }
  settle();

  const wanted = new Set([...kept].flatMap(([name, { isPart }]) => (isPart ? [] : name)));
  for (const name of wanted) for (const used of kept.get(name)?.uses ?? []) wanted.add(used);
  const additions = fresh().flatMap(([name, value]) =>
    wanted.has(name) ? { name, path: ['metrics', name], value } : [],
  );
  admit('metric', additions, step);
}

function faultOf(name: string, metric: MetricConfig): string | undefined {
  if (name === '__proto__') return 'that cannot be a name';
  const section = configKeys.sources.field.item?.keys?.metrics?.field;
  const [issue] = section?.schema.safeParse({ [name]: metric }).error?.issues ?? [];
  return issue && `${issue.path.join('.') || 'metrics'} ${issue.message}`;
}

/** Without the keys that are undefined. */
function plain(metric: MetricConfig): MetricConfig {
  return JSON.parse(JSON.stringify(metric));
}

function meaningOf(metric: MetricConfig): MetricConfig {
  return plain({ ...metric, description: undefined, synonyms: undefined, review_state: undefined });
}
