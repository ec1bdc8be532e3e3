import type { WriteConnection } from '@sqlmoat/core';
import { sha256 } from './identity.js';
import type { Job } from './job.js';
import { drifted } from './stop.js';

/** What a plan was made for. */
export interface SourceBinding {
  readonly source: string;
  /** A hash of the policy, of the caller's roles under it, and of where the source's connections lead. */
  readonly scope: string;
}

/** The source as it is set up now. A changed password changes nothing. */
export async function bindingOf({ source }: Job, writer?: WriteConnection): Promise<SourceBinding> {
  const { name, policyHash, roles } = source;
  return { source: name, scope: sha256(JSON.stringify([policyHash, await source.place(), writer?.place, ...roles])) };
}

/** Throws if the source is no longer the one that a plan was made for. */
export async function checkBinding(job: Job, writer: WriteConnection, planned: SourceBinding): Promise<void> {
  if ((await bindingOf(job, writer)).scope === planned.scope) return;
  throw drifted("the source's policy or connection, or the caller's roles, changed since the plan was made");
}
