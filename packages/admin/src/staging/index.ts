/** Changes to a live config: staged as tables, judged for what they widen, and written back into the owner's file. */
export { type Cell, fromCell } from './cells.js';
export { showChange, valueAt, withChanges } from './data.js';
export { type Effects, effectsOf, type PastQueries } from './effects.js';
export { expectText, FileChanged, replaceText } from './file.js';
export { type ConfigColumn, LAYOUT, type Tables, VARIABLES } from './model.js';
export { type Proposal, propose } from './proposal.js';
export { checkReferences, withoutValues } from './references.js';
export { variableCell } from './rows.js';
export { changesFor, type RuleEdit, type WrittenRules, writtenRules } from './rule-edits.js';
export { AdminDatabase } from './sql/database.js';
export { screen } from './sql/screen.js';
export { baseOf, type ConfigVersion, type Draft, edited, isDirty, Stage } from './stage.js';
export { type DiffLine, yamlDiff } from './yaml/diff.js';
export { rewriteYaml } from './yaml/rewrite.js';
