import { cannot } from '../omissions.js';
import type { Aggregation } from './shapes.js';

/** The SQL that MetricFlow writes for an aggregation. `value` may stand in parentheses, and `bare` is it without them. */
export function aggregateSql({ agg, agg_params }: Aggregation, value: string, bare: string): string {
  switch (agg) {
    case 'sum':
    case 'min':
    case 'max':
      return `${agg}(${bare})`;
    case 'average':
      return `avg(${bare})`;
    case 'count_distinct':
      return `count(DISTINCT ${bare})`;
    case 'count':
      // MetricFlow counts by summing, so a count of no rows at all is NULL.
      return bare === '1' ? 'sum(1)' : `sum(CASE WHEN ${value} IS NOT NULL THEN 1 ELSE 0 END)`;
    case 'sum_boolean':
      return `sum(CASE WHEN ${bare} THEN 1 ELSE 0 END)`;
    case 'median':
    case 'percentile': {
      const { percentile, use_discrete_percentile, use_approximate_percentile } = agg_params ?? {};
      const fraction = agg === 'median' ? 0.5 : percentile;
      if (use_approximate_percentile) cannot('It is an approximate percentile, whose value depends on the method.');
      if (fraction == null || fraction < 0 || fraction > 1) cannot('Its percentile is not a number from 0 to 1.');
      return `percentile_${use_discrete_percentile ? 'disc' : 'cont'}(${fraction}) WITHIN GROUP (ORDER BY ${bare})`;
    }
    default:
      return cannot(`It aggregates by ${agg}, which sqlmoat does not know.`);
  }
}
