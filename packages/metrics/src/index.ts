/** Compiles metrics to SQL. It does no I/O: a session runs what it writes, under the caller's policy. */
export { metricSet } from './metric-set.js';
