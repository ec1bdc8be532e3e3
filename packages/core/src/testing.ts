/** For tests of a driver: a way to run statements with no gate in front of it. */
export type { Execution } from './query/execute.js';
export { openUngated, type Ungated, type UngatedOptions, type UngatedTarget } from './query/ungated.js';
