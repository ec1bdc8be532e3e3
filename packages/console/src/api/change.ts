import { hash } from 'node:crypto';
import { sourceFor, tableDetail } from '@sqlmoat/admin';
import {
  changesFor,
  effectsOf,
  expectText,
  FileChanged,
  type Proposal,
  propose,
  type RuleEdit,
  replaceText,
  writtenRules,
  yamlDiff,
} from '@sqlmoat/admin/staging';
import { ConfigError } from '@sqlmoat/core';
import { parseConfig } from '@sqlmoat/core/config';
import * as z from 'zod';
import type { Written } from '../desk.js';
import type { Visit } from '../visit.js';
import { brief, name, operation, passphrase } from './operation.js';

const MOST_EDITS = 1000;

/** The config's own checks judge the keys and their values. */
const set = z.record(z.string().regex(/^(?!columns$)[a-z][a-z_]*$/), z.unknown());
const edits = z
  .array(z.strictObject({ source: name, table: name, column: name.optional(), set }))
  .min(1)
  .max(MOST_EDITS);
/** Stands for the file's text before and after, as the owner reviewed them. */
const version = name;

interface Plan extends Proposal {
  readonly path: string;
  readonly before: string;
  readonly version: string;
}

export const CHANGE = {
  'change.rules': operation({ source: name, table: name }, async ({ source, table }, visit) => {
    const access = sourceFor(visit.owner, source);
    const rules = await writtenRules(access, (await fileOf(visit)).data, table);
    const { columns, access: now, why } = await tableDetail(access, table);
    const states = new Map(columns.map(({ name, access, mask }) => [name, mask ? `masked: ${mask}` : access]));
    return {
      now: { access: now, why },
      table: rules.table,
      columns: rules.columns.map((column) => ({ ...column, now: states.get(column.name) })),
    };
  }),

  'change.preview': operation({ edits }, async ({ edits }, visit) => {
    await visit.desk.host.live.reload();
    const { version, changes, before, text } = await planOf(visit, edits);
    return { version, changes, diff: yamlDiff(before, text) };
  }),

  'change.effects': operation({ edits, version }, async ({ edits, version }, visit) => {
    const effects = await effectsOf(
      visit.owner,
      visit.state.audit,
      await candidate(visit, edits, version),
      visit.signal,
    );
    const differences = effects.past.differences.map((each) => ({ ...each, sql: brief(each.sql) }));
    const failures = effects.tests.failures.map(({ name, message }) => ({
      name: visit.discreet(name),
      message: visit.discreet(message),
    }));
    return { ...effects, tests: { ...effects.tests, failures }, past: { ...effects.past, differences } };
  }),

  'change.save': operation({ edits, version, passphrase: passphrase.optional() }, async (input, visit) => {
    const { live } = visit.desk.host;
    const { path, before, text, widens, account } = await planOf(visit, input.edits, input.version);
    if (widens) await visit.confirm(input.passphrase, 'This change may widen access.');
    await live.exclusively(async (swap) => {
      if (live.text !== before) throw new FileChanged();
      try {
        await replaceText(path, before, text, async () => {
          await visit.audit({ operation: 'config_change', sql: account.join('\n'), row_count: account.length });
          await swap(text);
        });
      } catch (error) {
        if (live.text !== before) await swap(before);
        throw error;
      }
    });
    return { changes: account.length };
  }),
};

async function fileOf({ desk, owner }: Visit): Promise<Written & { readonly path: string }> {
  const [written, { path }] = [await desk.written(), owner.config];
  if (!written || path === undefined) throw new ConfigError('There is no config file to change.');
  return { ...written, path };
}

/** With `reviewed`, throws `FileChanged` unless the edits still do what the owner was shown. */
async function planOf(visit: Visit, edits: readonly RuleEdit[], reviewed?: string): Promise<Plan> {
  const { owner, desk } = visit;
  const { path, text: before, data } = await fileOf(visit);
  if (reviewed === undefined && desk.host.live.problem !== undefined) {
    throw new ConfigError('The config file is not valid. Mend it first, or saving would lose what was written there.');
  }
  await expectText(path, before);
  const changes = await changesFor((source) => sourceFor(owner, source), data, edits);
  const proposal = await propose(owner, { base: { data }, changes }, before, path);
  const version = hash('sha256', JSON.stringify([before, proposal.text]));
  if (reviewed !== undefined && reviewed !== version) throw new FileChanged();
  return { ...proposal, path, before, version };
}

async function candidate(
  visit: Visit,
  edits: readonly RuleEdit[],
  version: string,
): Promise<Parameters<typeof effectsOf>[2]> {
  const { text, path } = await planOf(visit, edits, version);
  return { config: await parseConfig(text, path), sources: [...new Set(edits.map(({ source }) => source))] };
}
