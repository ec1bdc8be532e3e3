/** What a policy shows of a database, and the detectors of sensitive columns and values. */

export { discoverable } from '../guard/policy/discoverable.js';
export { describer } from './describe.js';
export { keysInWords } from './json-keys.js';
export { TableRanker } from './rank.js';
export { type ColumnSensitivity, columnSensitivity, wordsOf } from './sensitive-columns.js';
export { type Sensitivity, valueSensitivity } from './sensitive-values.js';
export { likeness, termsOf } from './words.js';
