/** Compiles metrics to SQL. It does no I/O: a session runs what it writes, under the caller's policy. */
export { Calendar } from './calendar.js';
export { metricSet } from './metric-set.js';
