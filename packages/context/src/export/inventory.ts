import type { Snapshot } from '@sqlmoat/core';
import { OwnerError } from '@sqlmoat/core/calls';
import { describer, discoverable } from '@sqlmoat/core/discovery';
import { abortable, type Definitions, type SchemaName, type TableName } from '@sqlmoat/core/driver';
import { loadDialect, type Policy, patternsOf } from '@sqlmoat/core/guard';
import { idOf, isRoutine, type ObjectIdentity, sortedBy } from '../identity.js';
import type { Job } from '../job.js';
import { isIndexTable } from '../metadata/table.js';
import { type Export, type Exported, exportRoutine, exportTable, type Screen } from './objects.js';
import { Withheld } from './withheld.js';

/** What a source holds right now, as far as its policy lets a pack show it. */
export interface Inventory {
  readonly snapshot: Snapshot;
  readonly screen: Screen;
  /** In the order of their ids. */
  readonly objects: readonly Exported[];
  /** The objects that are left out, by reason. */
  readonly skipped: { readonly secret: readonly ObjectIdentity[]; readonly policy: number };
  /** How many objects could not be analysed. */
  readonly failures: number;
  /** Whether the scope would take in an object, and the database no longer has it. */
  isMissing(object: ObjectIdentity): boolean;
}

const NONE: Definitions = { tables: [], routines: [] };

/** Reads the catalog afresh, and then the DDL. With `routinesOnly`, tables and views are not exported. */
export async function takeInventory(job: Job, routinesOnly = false): Promise<Inventory> {
  const { source } = job;
  const wait = <T>(work: Promise<T>): Promise<T> => abortable(work, job.call.signal ?? new AbortController().signal);
  const snapshot = await wait(source.snapshot(0));
  const { policy, guard, loginFault, policyFault } = snapshot;
  if (loginFault ?? policyFault) throw new OwnerError(loginFault ?? policyFault);
  const { catalog, rules } = policy;
  const own = catalog.database ?? catalog.searchPath[0]?.database;
  const identify = (
    kind: ObjectIdentity['kind'],
    { database, schema, name }: TableName,
    signature?: string,
  ): ObjectIdentity => ({
    kind,
    ...(database !== undefined && database !== own && { database }),
    schema,
    name,
    ...(signature !== undefined && { signature }),
  });
  const ofTable = (table: TableName & { readonly kind: string }): ObjectIdentity =>
    identify(table.kind === 'table' ? 'table' : 'view', table);

  const shown = discoverable(policy).filter(
    ({ definition }) => !isIndexTable(definition, snapshot.dialect, job.settings),
  );
  const tables = routinesOnly ? [] : shown;
  const request = {
    schemas: schemasOf(policy, (await source.catalogRequest()).others),
    tables: tables.map((it) => it.definition),
  };
  const found = await wait(source.use(async (database, signal) => database.definitions?.(request, signal) ?? NONE));
  const patterns = patternsOf(rules, catalog);
  const typed = ({ kind }: Pick<ObjectIdentity, 'kind'>): boolean =>
    rules.object_types?.some((type) => type === kind) ?? true;
  const routines = found.routines.filter((it) => typed(it) && patterns.includes(it) && !patterns.excludes(it));

  // A table that only `object_types` leaves out is no secret.
  const widest = rules.object_types ? guard.bind({ ...rules, object_types: undefined }, catalog, policy.roles) : policy;
  const screen = {
    dialect: await loadDialect(snapshot.dialect),
    withheld: new Withheld(widest, found.routines.filter(patterns.excludes), found.elsewhere ?? []),
    secrets: await ownSecrets(job),
  };
  const describe = describer(policy, shown);
  const ids = new Map(shown.map(({ label, definition }) => [label, idOf(ofTable(definition))]));
  const natives = new Map(found.tables.map((table) => [idOf(identify('table', table)), table]));
  const exports: [ObjectIdentity, Export][] = [
    ...tables.map((table): [ObjectIdentity, Export] => {
      const identity = ofTable(table.definition);
      const native = natives.get(idOf({ ...identity, kind: 'table' }));
      return [identity, exportTable(identity, { table, info: describe(table, 'full'), native }, screen, ids)];
    }),
    ...routines.map((routine): [ObjectIdentity, Export] => {
      const identity = identify(routine.kind, routine, routine.signature);
      return [identity, exportRoutine(identity, routine, screen)];
    }),
  ];
  const objects = exports.flatMap(([, made]) => (typeof made === 'string' ? [] : made));
  const secret = exports.flatMap(([identity, made]) => (made === 'secret' ? identity : []));
  const unread = objects.filter((it) => it.definition === 'unreadable' || it.table?.columns.length === 0);

  const existing = new Set([
    ...catalog.tables.map((table) => idOf(ofTable(table))),
    ...found.routines.map((routine) => idOf(identify(routine.kind, routine, routine.signature))),
  ]);
  const named = patternsOf({ include: Object.keys(rules.tables ?? {}) }, catalog);
  const covered = (object: ObjectIdentity): boolean =>
    typed(object) &&
    !patterns.excludes(object) &&
    (patterns.includes(object) || (!isRoutine(object.kind) && named.includes(object)));
  return {
    snapshot,
    screen,
    objects: sortedBy(objects, ({ id }) => id),
    skipped: { secret, policy: exports.length - objects.length - secret.length },
    failures:
      secret.length + unread.length + policy.problems.filter(({ severity }) => severity === 'unavailable').length,
    isMissing: (object) => covered(object) && !existing.has(idOf(object)),
  };
}

/** The schemas that the policy reaches, as the engine spells them. One may hold nothing but routines. */
function schemasOf({ catalog }: Policy, others: readonly SchemaName[]): SchemaName[] {
  const same = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();
  const empty = others.filter(({ schema }) => !catalog.tables.some((table) => same(table.schema, schema)));
  const own = catalog.searchPath[0]?.database;
  const all = [...catalog.searchPath, ...catalog.tables, ...empty].map(({ database = own, schema }) => ({
    database,
    schema,
  }));
  return [...new Map(all.map((name) => [`${name.database}\0${name.schema}`, name])).values()];
}

/** A short password or a plain word would match by chance, and redacting it would give it away. */
async function ownSecrets({ source }: Job): Promise<string[]> {
  const all = await source.secrets();
  return all.filter((secret) => secret.length >= 8 && /\d/.test(secret) && /\D/.test(secret));
}
