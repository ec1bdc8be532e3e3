import { Deadline } from '../calls/deadline.js';
import { OwnerError, problemOf } from '../calls/problem.js';
import type { DialectName } from '../guard/dialects/names.js';
import { ENGINE_TRAITS } from '../guard/dialects/traits.js';
import { ConfigError } from '../guard/model/errors.js';
import { rolesNamed } from '../guard/model/roles.js';
import type { SourceView } from './role-view.js';
import { forRoles } from './role-view.js';
import { RECENT_MS } from './source.js';

/** One database that hangs must not hold up a list of sources, or a reload, for long. */
const PATIENCE_SECONDS = 5;

/** Does ahead of time what a source's first call would wait for, unless that could cost money or prompt someone. */
export async function warm(source: SourceView): Promise<void> {
  const { profile, password_command } = source.settings.connection;
  if (profile !== undefined || password_command !== undefined) return;
  const address = await source.connection.address();
  const ready = [source.guard(), source.connection.open(address)];
  await Promise.all(ENGINE_TRAITS[address.dialect].meteredCatalog ? ready : [...ready, source.snapshot()]);
}

/** A source's name and dialect, and whether a query could run on it now. */
export async function readiness(source: SourceView, signal?: AbortSignal): Promise<SourceInfo> {
  const { name } = source.settings;
  const deadline = new Deadline(PATIENCE_SECONDS, signal);
  const address = await deadline.wait(source.connection.address()).catch(() => undefined);
  const snapshot = await deadline.wait(source.snapshot(RECENT_MS)).catch(() => undefined);
  deadline.end();
  const ready = snapshot !== undefined && !snapshot.loginFault && !snapshot.policyFault;
  return { name, ...(address && { dialect: address.dialect }), ready };
}

/**
 * Throws `ConfigError` if a changed source could answer nothing because of its settings. It is tried on the database
 * only if the source that it replaces was in use, and a database that is down does not block a reload.
 */
export async function vet(source: SourceView, replaced: SourceView | undefined): Promise<void> {
  const deadline = new Deadline(PATIENCE_SECONDS);
  const inUse = replaced?.connection.engine !== undefined;
  try {
    source.request(await deadline.wait(source.guard()));
    const fault = inUse && (await deadline.wait(source.snapshot(0))).policyFault;
    if (fault) throw new OwnerError(fault);
    // The filter of a table that needs a role is bound only for those who have it.
    for (const role of inUse ? rolesNamed(source.settings.rules) : []) {
      const { policyFault } = await deadline.wait(forRoles(source, [role]).snapshot());
      if (policyFault) throw new OwnerError(policyFault);
    }
  } catch (error) {
    const problem = problemOf(error);
    if (problem.status !== 'failed') return;
    const { kind, message } = problem.failure;
    const moved = inUse && replaced?.connection !== source.connection;
    if (error instanceof OwnerError || (moved && (kind === 'config' || kind === 'driver_missing'))) {
      throw new ConfigError(`Source ${source.settings.name}: ${message}`);
    }
  } finally {
    deadline.end();
  }
}

/** All that a caller learns about a source. */
export interface SourceInfo {
  readonly name: string;
  /** Absent only while the source's profile cannot be read. */
  readonly dialect?: DialectName;
  readonly ready: boolean;
}
