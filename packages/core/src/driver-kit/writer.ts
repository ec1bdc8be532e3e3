import type { SchemaName } from '../guard/model/catalog.js';
import type { Value } from '../guard/model/value.js';
import type { RoutineDefinition } from './definitions.js';

/** One open transaction on a connection that no query ever uses. Calls never overlap. */
export interface WriteSession {
  /** Runs one of sqlmoat's own statements, with the engine's placeholders, and gives its rows. */
  execute(sql: string, params?: readonly Value[]): Promise<Value[][]>;
  /** The routines of these schemas, exactly as `Database.definitions` gives them. */
  routines(schemas: readonly SchemaName[]): Promise<readonly RoutineDefinition[]>;
  /** Runs one checked statement that replaces a routine. Bare names in it resolve in `searchPath`. */
  replaceRoutine(sql: string, searchPath: readonly SchemaName[]): Promise<void>;
}
