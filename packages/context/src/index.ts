/** Context packs, the context index and routine deployment, for sqlmoat's CLI and MCP server. */
export { type Classifications, type Copied, classify, propose } from './classify/classify.js';
export { applyFilePlan, type ResolveContextOptions, resolve } from './classify/resolve.js';
export type { Published } from './files/publish.js';
export type { ContextCall, Outcome, Waiting } from './job.js';
export { searchIndex } from './metadata/search.js';
export { applyIndexPlan, indexDdl, type Synced, type SyncOptions, syncIndex } from './metadata/sync.js';
export { type Progress, type Pulled, type PullOptions, pull } from './pull.js';
export { applyRoutines } from './routine/apply.js';
export { planRoutines } from './routine/plan.js';
export type { StopCode } from './stop.js';
