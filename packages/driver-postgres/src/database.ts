import {
  type Catalog,
  type CatalogRequest,
  type Database,
  type DefinitionRequest,
  type Definitions,
  type Pool,
  type RowSink,
  type Statement,
  useLive,
} from '@sqlmoat/core/driver';
import type { Config } from './config.js';
import { type Connection, createPool } from './connection.js';
import type { Flavour, Pin } from './flavour.js';
import type { Step } from './pipeline.js';
import { asQuery, type Capped } from './row-cap.js';
import { sessionSteps } from './session.js';
import { runChecked } from './unchanged.js';
import { resultStep } from './values.js';

const TYPE_NAMES = { text: 'SELECT oid, format_type(oid, NULL) FROM pg_type' };

type ReadDefinitions = (
  connection: Connection,
  request: DefinitionRequest,
  signal: AbortSignal,
) => Promise<Definitions>;

/** A source that speaks PostgreSQL's protocol. */
export class PostgresDatabase implements Database {
  readonly definitions: Database['definitions'];
  readonly takesSession: boolean | undefined;
  readonly #config: Config;
  readonly #flavour: Flavour;
  readonly #pool: Pool<Connection>;
  readonly #pins = new WeakMap<Connection, Pin>();
  #typeNames: ReadonlyMap<number, string> = new Map();
  #typesAreStale = true;
  #typeMarks: string | undefined;
  #lastCatalog: WeakRef<Catalog> | undefined;

  constructor(config: Config, flavour: Flavour, read?: ReadDefinitions) {
    this.#config = config;
    this.#flavour = flavour;
    this.takesSession = flavour.takesSession;
    this.#pool = createPool(config, flavour);
    this.definitions =
      read && ((request, signal) => this.#use(signal, (connection) => read(connection, request, signal)));
  }

  run(statement: Statement, sink: RowSink, signal: AbortSignal): Promise<void> {
    return this.#stream(this.#flavour.capped(statement), statement, sink, signal);
  }

  explain(statement: Statement, sink: RowSink, signal: AbortSignal): Promise<void> {
    // A single parenthesis could also open a list of options, such as ANALYZE.
    return this.#stream({ text: `EXPLAIN (${asQuery(statement.sql)})` }, statement, sink, signal);
  }

  async introspect(request: CatalogRequest, signal: AbortSignal): Promise<Catalog> {
    const catalog = await this.#use(signal, (connection) =>
      this.#flavour.introspect(connection, request, this.#config.schema, signal),
    );
    // The same catalog comes back only where nothing has changed.
    this.#typesAreStale ||= catalog !== this.#lastCatalog?.deref();
    this.#lastCatalog = new WeakRef(catalog);
    return catalog;
  }

  writeRights(signal: AbortSignal): Promise<readonly string[]> {
    return this.#use(signal, (connection) => this.#flavour.writeRights(connection, signal));
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #use<T>(signal: AbortSignal, work: (connection: Connection) => Promise<T>): Promise<T> {
    return useLive(this.#pool, signal, async (connection, loan) => {
      await connection.startCall(loan);
      return work(connection);
    });
  }

  #stream(query: Capped, statement: Statement, sink: RowSink, signal: AbortSignal): Promise<void> {
    return this.#use(signal, async (connection) => {
      const pin = this.#pins.get(connection) ?? (await this.#greet(connection, signal));
      if (this.#typesAreStale) await this.#loadTypes(connection, signal);
      const result = resultStep(query, statement, sink, (oid) => this.#typeName(oid));
      const { expects } = statement;
      const setUp = (): Step[] => [...pin(statement), ...sessionSteps(statement.session)];
      if (expects) await runChecked(connection, setUp, result, { ...statement, expects }, signal);
      else await connection.transact([...setUp(), result], signal, statement.maxRowBytes);
    });
  }

  async #greet(connection: Connection, signal: AbortSignal): Promise<Pin> {
    const pin = await this.#flavour.greet(connection, signal);
    this.#pins.set(connection, pin);
    return pin;
  }

  async #loadTypes(connection: Connection, signal: AbortSignal): Promise<void> {
    const { catalogSettings, typeMarks } = this.#flavour;
    // Each tenant's schema comes as a new catalog, and a database of thousands has two types for every table.
    const marks = typeMarks && JSON.stringify(await connection.read([catalogSettings, typeMarks], signal));
    if (marks === undefined || marks !== this.#typeMarks) {
      const [, types = []] = await connection.read([catalogSettings, TYPE_NAMES], signal);
      this.#typeNames = new Map(types.map(([oid, name]) => [Number(oid), String(name)]));
      this.#typeMarks = marks;
    }
    this.#typesAreStale = false;
  }

  #typeName(oid: number): string {
    const name = this.#typeNames.get(oid);
    if (name === undefined) this.#typesAreStale = true;
    return name ?? 'unknown';
  }
}
