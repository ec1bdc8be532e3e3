import { Deadline } from '../calls/deadline.js';
import { CallProblemError, OwnerError, problemOf } from '../calls/problem.js';
import type { SourceConfig } from '../config/schema.js';
import { dialectOfUrl, placeOf } from '../config/sources.js';
import type { WriteSession } from '../driver-kit/writer.js';
import { ENGINE_TRAITS } from '../guard/dialects/traits.js';
import { ConfigError } from '../guard/model/errors.js';
import type { HostServices } from './connection.js';
import { findDriver } from './find-driver.js';
import { openTunnel } from './open-tunnel.js';
import { runPasswordCommand } from './password-command.js';
import type { SourceView } from './role-view.js';
import { Secrets } from './secrets.js';

/** A plan of many files may take longer than a query is allowed. */
const MIN_SECONDS = 120;

/** The way to write to a source. No source, pool or snapshot holds one, so a query cannot reach it. */
export interface WriteConnection {
  /** Where it leads, without secrets, so that a plan can be tied to it. */
  readonly place: string;
  /** Runs `work` in one transaction. Rejects with what `work` threw, or with a `CallProblemError` free of secrets. */
  transaction<T>(work: (session: WriteSession) => Promise<T>, signal?: AbortSignal): Promise<T>;
}

/** Finds a source's login for writes, without connecting. Gives undefined where its driver cannot write. */
export async function writeConnection(
  services: HostServices,
  source: SourceView,
  { write_url, write_profile }: SourceConfig,
): Promise<WriteConnection | undefined> {
  const { connection: settings, requireReadOnlyLogin } = source.settings;
  const { dialect, url: readUrl } = await source.connection.address();
  const driver = await findDriver(services, { ...settings, dialect });
  const write = driver.write?.bind(driver);
  if (!write) return undefined;

  const own = write_profile === undefined ? write_url : await profileUrl(services, write_profile);
  if (own === undefined && (requireReadOnlyLogin ?? ENGINE_TRAITS[dialect].needsReadOnlyLogin)) {
    throw new ConfigError("This source's login must be read-only, so writes need a write_url or a write_profile.");
  }
  if (own !== undefined && (settings.dialect ?? dialectOfUrl(own)) !== dialect) {
    throw new ConfigError("The connection for writes must name the same engine as the source's own.");
  }
  const url = own ?? readUrl;
  const secrets = new Secrets();
  secrets.addUrl(url);
  const { password: fixed, password_command: command, limits, baseDir } = settings;
  const borrowsPassword = own === undefined && (fixed ?? command) !== undefined;

  return {
    place: placeOf(url, settings),
    async transaction(work, outer) {
      const tunnel = await openTunnel(settings, driver, services, secrets);
      const stops = AbortSignal.any([source.connection.closing, ...(outer ? [outer] : [])]);
      const deadline = new Deadline(Math.max(limits.timeout_seconds, MIN_SECONDS), stops);
      const password = async (): Promise<string> => {
        const secret = command ? await runPasswordCommand(command, baseDir, deadline.signal) : (fixed ?? '');
        secrets.add(secret);
        return secret;
      };
      try {
        // Not `deadline.run`, which would report a commit that beat the deadline as a failure.
        const target = { dialect, url, limits, baseDir, tunnel, ...(borrowsPassword && { password }) };
        return await write(target, deadline.signal, work);
      } catch (error) {
        if (error instanceof ConfigError) throw error;
        const problem = deadline.stopped ?? problemOf(error, driver.errors);
        throw new CallProblemError({ ...problem, detail: problem.detail && secrets.scrub(problem.detail) });
      } finally {
        deadline.end();
        tunnel?.close();
      }
    },
  };
}

async function profileUrl(services: HostServices, profile: string): Promise<string> {
  const url = await services.profiles?.(profile);
  if (url === undefined) throw new OwnerError('The source names a write_profile, but this program has no profiles.');
  return url;
}
