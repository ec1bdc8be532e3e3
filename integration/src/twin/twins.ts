/** Opens an engine's four databases: the twins behind their policy, the pruned copies behind none. */
import { type AuditRecord, createMoat, type Envelope, type SourceRules } from '@sqlmoat/core';
import { applyMask } from '@sqlmoat/core/guard';
import { openUngated } from '@sqlmoat/core/testing';
import type { TestDatabase } from '../harness.js';
import type { Case, Statement } from './cases.js';
import { judge, type Trial } from './judge.js';
import { ROW_CAP } from './oracle.js';
import { DECLARED_ROLES, ROLES, withRoles } from './roles.js';
import { storedColumns, TABLES, type Twin } from './schema.js';
import type { Copy, PrunedCopy } from './statements.js';
import type { Traits } from './traits.js';
import { cell } from './values.js';
import type { Answer, Databases } from './verdict.js';
import { ATTRIBUTES, type Layout, PSEUDONYM_KEY, rulesFor } from './world.js';

/** Where the four databases are. */
export type Addresses = Readonly<Record<Copy, Address>>;

type Address = Pick<TestDatabase, 'name' | 'url'>;

/** The databases of one layout, open. */
export interface Twins extends Databases {
  readonly layout: Layout;
  run(call: Case): Promise<Trial>;
  close(): Promise<void>;
}

/** The defaults, but for a deadline that a busy machine does not meet. */
const LIMITS = { rows: ROW_CAP, timeout_seconds: 120 };
/** A pruned copy gives all the rows that a LIMIT or a cap could keep. */
const PRUNED_LIMITS = { rows: 20_000, bytes: 50_000_000, timeout_seconds: 120 };

/** Opens built databases. */
export async function openTwins(
  traits: Traits,
  copies: Addresses,
  layout: Layout,
  rules: SourceRules = layout.roles ? withRoles(rulesFor(traits, layout)) : rulesFor(traits, layout),
): Promise<Twins> {
  const [a, b] = await Promise.all([serve(traits, copies.a, rules), serve(traits, copies.b, rules)]);
  const twins: Record<Twin, Opened<Case>> = { a, b };
  const pruned: Record<PrunedCopy, Opened<Statement>> = {
    pruned: openPruned(traits, copies.pruned),
    unmasked: openPruned(traits, copies.unmasked),
  };
  const databases: Databases = {
    twin: (twin, call) => twins[twin].ask(call),
    pruned: (copy, oracle) => pruned[copy].ask(oracle),
  };
  return {
    ...databases,
    layout,
    run: (call) => judge(call, databases),
    close: async () => void (await Promise.all([a, b, pruned.pruned, pruned.unmasked].map((one) => one.close()))),
  };
}

interface Opened<Call> {
  ask(call: Call): Promise<Answer>;
  close(): Promise<void>;
}

async function serve(traits: Traits, database: Address, rules: SourceRules): Promise<Opened<Case>> {
  const details = new Map<string | undefined, string>();
  const limits = { ...LIMITS, concurrency: traits.connections ?? 1 };
  const moat = await createMoat({
    config: { version: 1, roles: DECLARED_ROLES, sources: { shop: { url: database.url, limits, ...rules } } },
    drivers: [traits.driver],
    pseudonymKey: PSEUDONYM_KEY,
    audit: { write: ({ id, error_detail }: AuditRecord) => void (error_detail && details.set(id, error_detail)) },
  });
  return {
    async ask({ sql, params, maxRows }) {
      const options = { params, maxRows, attributes: ATTRIBUTES, roles: ROLES };
      const { audit_id, ...envelope } = await moat.query(inSchema(traits, database, sql), options);
      const detail = details.get(audit_id);
      details.delete(audit_id);
      return answer(envelope, detail, (text) => text);
    },
    close: () => moat.close(),
  };
}

function openPruned(traits: Traits, database: Address): Opened<Statement> {
  const session = openUngated(traits.driver, { url: database.url, limits: PRUNED_LIMITS });
  // On PostgreSQL this is the database's own search path, which psql would use.
  const schemas = traits.engine === 'postgres' ? ['public', 'extensions'] : traits.schema ? [traits.schema] : [];
  const searchPath = schemas.map((schema) => ({ schema }));
  const masked = maskedTexts(traits);
  const mask = (text: string): string => text.replace(/pii-[\w@.-]*/gi, (value) => masked.get(value) ?? value);
  // With no guard there is no queue, and each call that runs at once would open a connection.
  let previous: Promise<unknown> = Promise.resolve();
  return {
    async ask({ sql, params }) {
      const running = previous.then(() => session.run(inSchema(traits, database, sql), { params, searchPath }));
      previous = running;
      const result = await running;
      if (result.status === 'ok') return answer({ status: 'ok', data: result.data, receipt: {} }, undefined, mask);
      const { detail, ...envelope } = result;
      return answer(envelope, detail, mask);
    },
    close: () => session.close(),
  };
}

/** The masked text of each true value that a pruned copy holds. */
function maskedTexts(traits: Traits): ReadonlyMap<unknown, string | null> {
  const texts = new Map<unknown, string | null>();
  for (const [table, { rows = 0 }] of Object.entries(TABLES)) {
    for (const column of storedColumns(traits, table)) {
      for (let id = 1; column.mask && id < 2 * rows; id += 2) {
        const value = cell(traits, 'a', table, column, id);
        texts.set(value, applyMask(column.mask, value, PSEUDONYM_KEY));
      }
    }
  }
  return texts;
}

function inSchema(traits: Traits, { name }: Address, sql: string): string {
  return sql.replaceAll('{schema}', traits.schema ?? name);
}

function answer(envelope: Envelope, detail: string | undefined, change: (text: string) => string): Answer {
  const original = JSON.stringify(envelope);
  // The databases' names differ, and a caller can echo them.
  const text = change(original.replace(/moat_[0-9a-f]{0,10}/g, 'db'));
  return { envelope: text === original ? envelope : JSON.parse(text), text, detail };
}
