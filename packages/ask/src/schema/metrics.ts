import type { MetricInfo } from '@sqlmoat/core';
import { termsOf } from '@sqlmoat/core/discovery';
import { oneLine, within } from '../text.js';

const MOST_TOKENS = 2_000;
const MAX_DESCRIPTION = 300;

/** A line for each of the metrics that are nearest to a question, as many as fit. */
export function describeMetrics(metrics: readonly MetricInfo[], question: string): string[] {
  const asked = new Set(termsOf(question));
  const shared = (text: string): number => termsOf(text).filter((term) => asked.has(term)).length;
  const ranked = metrics.map(({ name, synonyms = [], description = '', tables, time, review_state }) => {
    const notes = [
      `of ${tables.join(', ')}`,
      !time && 'has no time',
      review_state === 'unreviewed' && 'not yet reviewed',
      synonyms.length > 0 && `also called ${synonyms.join(', ')}`,
    ];
    return {
      score: 2 * shared([name, ...synonyms].join(' ')) + shared(description),
      line: `${name} (${notes.filter(Boolean).join('; ')})${description && `: ${oneLine(description, MAX_DESCRIPTION)}`}`,
    };
  });
  return within(
    ranked.sort((a, b) => b.score - a.score).map(({ line }) => line),
    MOST_TOKENS,
  );
}
