/** The owner's tools. */

export { type CallPage, pageOfCalls } from './activity/past-calls.js';
export { mostRefused, type RefusedName, type RefusedRanking } from './activity/refused.js';
export { PERIODS, type Period, startOf, type Traffic, TrafficCounter } from './activity/traffic.js';
export { withCure } from './doctor/cures.js';
export { type DoctorOptions, diagnose, type Finding } from './doctor/doctor.js';
export { type Imported, type ImportOptions, importModel } from './import/index.js';
export type { LeftOut } from './import/omissions.js';
export { type DraftedConfig, type DraftOptions, draftConfig } from './init/draft.js';
export { type UpdatedConfig, type UpdateOptions, updateConfig } from './init/update.js';
export {
  type Inventory,
  inventoryOf,
  searchTables,
  type TableAccess,
  type TableSearch,
  type TableSummary,
} from './inventory/inventory.js';
export { type ReviewItem, reviewQueue, type Suspicion } from './inventory/review.js';
export { sourceFor } from './inventory/source-for.js';
export { type ColumnDetail, type Neighbour, type TableDetail, tableDetail } from './inventory/table-detail.js';
export { whereTablesAre } from './overview.js';
export { type Difference, identityOf, type Replay, replay, type Treatment } from './replay.js';
export type { TestReport, TestResult } from './testing/report.js';
export { type TestOptions, testPolicy } from './testing/run.js';
