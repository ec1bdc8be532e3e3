/** The periods that time is grouped by, from the shortest. A week begins on Monday. */
export const GRAINS = ['day', 'week', 'month', 'quarter', 'year'] as const;

/** One of those periods. */
export type Grain = (typeof GRAINS)[number];
