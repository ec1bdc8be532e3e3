import { setMaxListeners } from 'node:events';
import { type ConnectionSettings, dialectOfUrl } from '../config/sources.js';
import type { Database, ErrorCorpus } from '../driver-kit/driver.js';
import type { DialectName } from '../guard/dialects/names.js';
import { ConfigError } from '../guard/model/errors.js';
import { type DriverServices, findDriver } from './find-driver.js';
import { openTunnel } from './open-tunnel.js';
import { FairQueue } from './queue.js';
import { Secrets } from './secrets.js';
import type { SshTunnel } from './ssh/tunnel.js';

/** What the host program supplies so that sources can be reached. */
export interface HostServices extends DriverServices {
  /** The URL stored under a source's `profile`. It is asked again now and then, and may throw `ConfigError`. */
  readonly profiles?: (name: string) => string | Promise<string>;
}

/** Where a source is, once its profile has been read. */
export interface Address {
  readonly url: string;
  readonly dialect: DialectName;
}

/** The way to one database. It outlives a reload that changes only the policy. */
export class Connection {
  readonly queue: FairQueue;
  readonly secrets = new Secrets();
  readonly #settings: ConnectionSettings;
  readonly #services: HostServices;
  readonly #closing = new AbortController();
  #opened: { readonly url: string; readonly engine: OpenDatabase; readonly tunnel?: SshTunnel } | undefined;

  constructor(settings: ConnectionSettings, services: HostServices) {
    this.#settings = settings;
    this.#services = services;
    this.queue = new FairQueue(settings.limits.concurrency);
    setMaxListeners(0, this.#closing.signal);
  }

  /** Aborts on `close`. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** The database as it was last opened. */
  get engine(): OpenDatabase | undefined {
    return this.#opened?.engine;
  }

  async address(): Promise<Address> {
    const { url: written, profile = '', dialect: named } = this.#settings;
    let url: string | undefined;
    try {
      url = written ?? (await this.#services.profiles?.(profile));
    } finally {
      // A profile that was changed or removed must stop being used.
      if (this.#opened && this.#opened.url !== url) void this.#shut();
    }
    if (url === undefined)
      throw new ConfigError('The source names a profile, but this program has no store of profiles.');
    const dialect = named ?? dialectOfUrl(url);
    if (!dialect) throw new ConfigError("The URL in the source's profile names no known engine.");
    return { url, dialect };
  }

  /** Loads the driver and opens the database, unless that is done. Drivers connect later, at first use. */
  async open({ url, dialect }: Address): Promise<OpenDatabase> {
    if (this.#opened?.url === url) return this.#opened.engine;
    const { limits, baseDir, files } = this.#settings;
    const driver = await findDriver(this.#services, { ...this.#settings, dialect });
    const tunnel = await openTunnel(this.#settings, driver, this.#services, this.secrets);
    this.closing.throwIfAborted();
    if (this.#opened?.url === url) return this.#opened.engine;
    void this.#shut();
    this.secrets.addUrl(url);
    const database = driver.open({ dialect, url, limits, baseDir, files, tunnel, password: this.#password(url) });
    this.#opened = { url, tunnel, engine: { database, errors: driver.errors } };
    return this.#opened.engine;
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#shut();
  }

  #password(url: string): (() => Promise<string>) | undefined {
    const { password, password_command: command, baseDir } = this.#settings;
    if (password === undefined && command === undefined) return undefined;
    return async () => {
      const run = command && (await import('./password-command.js')).runPasswordCommand;
      const secret = run && command ? await run(command, baseDir, this.closing) : (password ?? '');
      // The URL's secrets are added again so that a stream of tokens cannot push them out.
      this.secrets.addUrl(url);
      this.secrets.add(secret);
      return secret;
    };
  }

  async #shut(): Promise<void> {
    const { engine, tunnel } = this.#opened ?? {};
    this.#opened = undefined;
    try {
      await engine?.database.close();
    } catch {
      // A database that fails to close is already gone.
    }
    tunnel?.close();
  }
}

/** A database with the corpus that explains its errors. */
export interface OpenDatabase {
  readonly database: Database;
  readonly errors: ErrorCorpus;
}
