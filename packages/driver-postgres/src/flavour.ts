import type { Catalog, CatalogRequest, Statement } from '@sqlmoat/core/driver';
import type { Config } from './config.js';
import type { Connection } from './connection.js';
import type { Step } from './pipeline.js';
import type { Capped } from './row-cap.js';

/** Gives the steps that pin a statement's settings for its transaction. */
export type Pin = (statement: Statement) => readonly Step[];

/** What differs between the engines that speak PostgreSQL's protocol. */
export interface Flavour {
  /** The oldest major version whose catalog the driver can read. */
  readonly oldestVersion?: number;
  /** The server takes a caller's role and settings for one transaction. */
  readonly takesSession?: boolean;
  /** Pins the settings for the driver's own queries. */
  readonly catalogSettings: Step;
  /** A cheap query whose answer changes whenever the name of a type may have. Without it, any new catalog may have. */
  readonly typeMarks?: Step;
  /** The steps that undo, for one transaction, what we or another client of a pooler set in a session. */
  setAside(connection: Connection, config: Config): readonly Step[];
  /** Learns what it needs about a session, before that session's first statement. */
  greet(connection: Connection, signal: AbortSignal): Promise<Pin>;
  /** How to run a statement so that it stops at its row cap. */
  capped(statement: Statement): Capped;
  /** `ownSchema` is the schema that the URL names, in place of the session's own. */
  introspect(
    connection: Connection,
    request: CatalogRequest,
    ownSchema: string | undefined,
    signal: AbortSignal,
  ): Promise<Catalog>;
  writeRights(connection: Connection, signal: AbortSignal): Promise<readonly string[]>;
}
