/** For sqlmoat's other packages that speak PostgreSQL's protocol. It promises nothing between versions. */
export { readConfig } from './config.js';
export type { Connection } from './connection.js';
export { PostgresDatabase } from './database.js';
export { errors } from './errors.js';
export type { Flavour, Pin } from './flavour.js';
export { loadClient, logIn } from './login.js';
export type { Step, TextRow } from './pipeline.js';
export { cappedByProtocol } from './row-cap.js';
export { searchPathOf, timeoutOf } from './settings.js';
