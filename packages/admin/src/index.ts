/** The owner's tools. */
export { type DoctorOptions, diagnose, type Finding } from './doctor/doctor.js';
export { type DraftedConfig, type DraftOptions, draftConfig } from './init/draft.js';
export { type UpdatedConfig, type UpdateOptions, updateConfig } from './init/update.js';
export { whereTablesAre } from './overview.js';
export { type Difference, type Replay, replay, type Treatment } from './replay.js';
export type { TestReport, TestResult } from './testing/report.js';
export { type TestOptions, testPolicy } from './testing/run.js';
