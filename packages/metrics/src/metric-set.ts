/** The metrics that exist for the callers of one policy. */
import type { CompiledMetrics, MetricConfig, MetricInfo, MetricScope, MetricSet, MetricsQuery } from '@sqlmoat/core';
import { problemOf } from '@sqlmoat/core/calls';
import { likeness, termsOf } from '@sqlmoat/core/discovery';
import { type Guard, loadGuard, nearest, type Policy, partMatcher } from '@sqlmoat/core/guard';
import { compile } from './compile.js';
import { invalid, Measures } from './measures.js';
import { Model } from './model.js';
import { didYouMean, refuse } from './problems.js';
import { readRequest } from './request.js';

/** A metric as its callers see it, or the owner's reason why they do not. */
type Verdict =
  { readonly info: MetricInfo; readonly fault?: undefined } | { readonly fault: string; readonly info?: undefined };

const sets = new WeakMap<Policy, WeakMap<object, MetricSet>>();

/** The set for a policy. It is kept for as long as the policy and the definitions are. */
export async function metricSet({ metrics, policy, dialect }: MetricScope): Promise<MetricSet> {
  const guard = await loadGuard(dialect);
  const known = sets.get(policy) ?? new WeakMap<object, MetricSet>();
  const set = known.get(metrics) ?? new PolicyMetrics(new Model(metrics, policy, guard.language), guard);
  sets.set(policy, known.set(metrics, set));
  return set;
}

class PolicyMetrics implements MetricSet {
  readonly #verdicts = new Map<string, Verdict>();
  #terms: readonly { name: string; own: string[]; described: string[] }[] | undefined;

  constructor(
    private readonly model: Model,
    private readonly guard: Guard,
  ) {}

  list(): MetricInfo[] {
    return Object.keys(this.model.metrics).flatMap((name) => this.#verdict(name).info ?? []);
  }

  /** Each metric is scored by its own words alone, so a withheld one cannot change the order of the rest. */
  search(pattern: string, most: number): MetricInfo[] {
    this.#terms ??= Object.entries(this.model.metrics).map(([name, { synonyms = [], description = '' }]) => ({
      name,
      own: termsOf([name, ...synonyms].join(' ')),
      described: termsOf(description),
    }));
    const asked = termsOf(pattern);
    const wholeNames = (pattern || '*').split(/[\s,]+/).map((word) => partMatcher(word.replace(/[*%]+/g, '*')));
    const match = (known: readonly string[]): number =>
      asked.reduce((sum, term) => sum + Math.max(0, ...known.map((it) => likeness(term, it))), 0);
    const ranked = this.#terms
      .map(({ name, own, described }) => {
        const isNamed = wholeNames.some((matches) => matches(name));
        return { name, score: (isNamed ? 2 : 0) + match(own) * (2 + 1 / (own.length + 1)) + match(described) };
      })
      .filter(({ score }) => score >= 1)
      .sort((a, b) => b.score - a.score);
    const found: MetricInfo[] = [];
    for (const { name } of ranked) {
      const { info } = this.#verdict(name);
      if (info && found.push(info) === most) break;
    }
    return found;
  }

  faultOf(name: string): string | undefined {
    const metric = this.model.metric(name);
    return metric && this.#verdict(metric.name).fault;
  }

  compile(query: MetricsQuery): CompiledMetrics {
    const infos = [...new Set(query.metrics.map((name) => this.#find(name.trim())))];
    const names = infos.map(({ name }) => name);
    return {
      sql: compile(this.model, readRequest(query, names, this.model.language)),
      metrics: infos.map(({ name, review_state }) => ({ name, review_state })),
    };
  }

  #find(written: string): MetricInfo {
    const metric = this.model.metric(written);
    const info = metric && this.#verdict(metric.name).info;
    if (info) return info;
    const spellings = this.list().flatMap(({ name, synonyms = [] }) =>
      [name, ...synonyms].map((text) => ({ name, text })),
    );
    const near = new Set(nearest(written, spellings, ({ text }) => text).map(({ name }) => name));
    throw refuse(
      'table_scope',
      `There is no metric ${written} that you can use.`,
      `${didYouMean([...near])}search_objects finds the metrics.`,
    );
  }

  #verdict(name: string): Verdict {
    let verdict = this.#verdicts.get(name);
    try {
      verdict ??= { info: this.#tried(name) };
    } catch (error) {
      const problem = problemOf(error);
      const words =
        problem.status === 'refused' ? [problem.refusal.detail, problem.refusal.remediation] : [problem.detail];
      verdict = { fault: words.join(' ').trim() };
    }
    this.#verdicts.set(name, verdict);
    return verdict;
  }

  /** A metric exists only if the guard would run it whole and unmasked, so there is one judge of what is withheld. */
  #tried(name: string): MetricInfo {
    const { model } = this;
    const measures = new Measures(model);
    measures.add(name);
    const rows = measures.passes.map((pass) => pass.rows);
    const hasTime = rows.every(({ time }) => time !== undefined);
    const request = readRequest({ metrics: [name], groupBy: hasTime ? ['time:day'] : [] }, [name], model.language);
    const reviewed = this.guard.review(compile(model, request), model.policy, { attributes: {}, params: [] });
    // That gate is the last, and concerns a call and not the metric.
    if (reviewed.refusal && reviewed.refusal.rule !== 'missing_attribute') throw invalid(reviewed.refusal.detail);
    const { description, synonyms = [] } = model.metrics[name] as MetricConfig;
    const isReviewed = [...measures.used].every(({ review_state }) => review_state !== 'unreviewed');
    return {
      name,
      ...(description && { description }),
      ...(synonyms.length > 0 && { synonyms }),
      tables: [...new Set(rows.map(({ table }) => table.label))],
      time: hasTime,
      review_state: isReviewed ? 'approved' : 'unreviewed',
    };
  }
}
