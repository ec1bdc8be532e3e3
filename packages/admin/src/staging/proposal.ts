import type { OwnerSession, Snapshot } from '@sqlmoat/core';
import { type Config, ConfigError, loadConfig } from '@sqlmoat/core';
import { parseConfig } from '@sqlmoat/core/config';
import { type Change, showChange, withChanges } from './data.js';
import { bindForRoles } from './role-widening.js';
import { widening } from './widening.js';
import { rewriteYaml } from './yaml/rewrite.js';

/** A change that needs no approval is only mentioned, so that it cannot bury one that does. */
const BRIEF = 300;

/** Staged changes that are valid, as the file would hold them. */
export interface Proposal {
  readonly text: string;
  readonly widens: boolean;
  /** A line for each change, with those that may widen access first and in full. */
  readonly account: readonly string[];
  /** Each change on one line, with how it may widen access. */
  readonly changes: readonly { readonly line: string; readonly widens?: string }[];
}

/** Validates a draft of the live config, whose file holds `text`. Throws `ConfigError`, and changes nothing. */
export async function propose(
  owner: OwnerSession,
  { base, changes }: { readonly base: { readonly data: unknown }; readonly changes: readonly Change[] },
  text: string,
  path: string,
): Promise<Proposal> {
  const wanted = withChanges(base.data, changes);
  // As data first, so that errors give no line numbers of a file that does not exist.
  await loadConfig(wanted as Config);
  const next = await rewriteYaml(text, wanted);
  const { config: after } = await parseConfig(next, path);
  const policies = await livePolicies(owner, changes, after);
  const comparison = { before: owner.config.config, after, written: base.data, policies };
  const judged = changes.map((change) => ({ line: showChange(change), widens: widening(change, comparison) }));
  const wider = judged.filter(({ widens }) => widens).map(({ line, widens }) => `Widens access (${widens}): ${line}`);
  const rest = judged
    .filter(({ widens }) => !widens)
    .map(({ line }) => (line.length > BRIEF ? `${line.slice(0, BRIEF)}…` : line));
  return { text: next, widens: wider.length > 0, account: [...wider, ...rest], changes: judged };
}

/** Checks that the changed sources' names and filters parse, and reads the policy of those whose rules for tables change. */
async function livePolicies(
  owner: OwnerSession,
  changes: readonly Change[],
  after: Config,
): Promise<Map<string, Snapshot>> {
  const policies = new Map<string, Snapshot>();
  for (const [name, rules] of Object.entries(after.sources)) {
    const own = changes.filter(({ path }) => path[0] === 'sources' && path[1] === name);
    if (own.length === 0) continue;
    const source = owner.source(name);
    const hasDialect = await source.dialect().catch(() => undefined);
    try {
      if (hasDialect) await source.catalogRequest(rules);
    } catch (error) {
      throw error instanceof ConfigError ? new ConfigError(`Source ${name}: ${error.message}`) : error;
    }
    if (!own.some(({ path }) => ['tables', 'columns', 'relationships'].includes(path[2] ?? ''))) continue;
    const snapshot = await source.snapshotIfReachable();
    if (!snapshot) continue;
    await bindForRoles(snapshot);
    policies.set(name, snapshot);
  }
  return policies;
}
