import type { Span } from './tree.js';

/** Whether one span lies within another. An empty span at either end does not. */
export function isInside({ start, end }: Span, outer: Span): boolean {
  return start >= outer.start && end <= outer.end && start < outer.end && end > outer.start;
}

/** The index of the last span that starts at or before a position, or -1. The spans are in order. */
export function lastStartingBy(spans: readonly Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.start ?? 0) <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
