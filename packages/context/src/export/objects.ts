/** One object as a pack shows it: after the policy, and after the secret scanner. */
import type { ObjectInfo } from '@sqlmoat/core';
import type { RoutineDefinition } from '@sqlmoat/core/driver';
import type { Dialect, VisibleTable } from '@sqlmoat/core/guard';
import type { Entry } from '../files/manifest.js';
import { idOf, labelOf, type ObjectIdentity, sha256 } from '../identity.js';
import { asCreateOrAlter } from '../routine/sqlserver.js';
import { scanSecrets } from './secrets.js';
import { comment, type ExportedTable, ended, mayDescribe, tableDdl } from './table-ddl.js';
import type { Withheld } from './withheld.js';

/** An object that may be written to a file. */
export interface Exported
  extends ObjectIdentity,
    Pick<Entry, 'id' | 'comment' | 'references' | 'definition' | 'definition_sha256'> {
  readonly body: string;
  readonly details: Pick<ObjectInfo, 'columns' | 'primary_key' | 'unique_keys' | 'foreign_keys'>;
  readonly table?: VisibleTable;
  readonly routine?: RoutineDefinition;
}

/** What every object is held to. */
export interface Screen {
  readonly dialect: Dialect;
  readonly withheld: Withheld;
  /** The source's own passwords. */
  readonly secrets: readonly string[];
}

/** `secret` and `policy` say why an object is left out altogether. */
export type Export = Exported | 'secret' | 'policy';

/** A table or view. `ids` gives the id of each table in scope by its label. */
export function exportTable(
  identity: ObjectIdentity,
  given: Pick<ExportedTable, 'table' | 'info' | 'native'>,
  screen: Screen,
  ids: ReadonlyMap<string, string>,
): Export {
  const about = { ...given, ...screen };
  const allowed = (text: string | undefined, masked?: string): string | undefined =>
    text && mayDescribe(about, text, masked !== undefined) ? text : undefined;
  // A table is also a type on PostgreSQL, which gives a user's type with its schema.
  const typeOf = (type: string): string =>
    /^[^(]*\./.test(type) && screen.withheld.reveals(type, given.table) ? 'withheld' : type;
  const info = {
    ...given.info,
    description: allowed(given.info.description),
    columns: given.info.columns?.map((it) => ({
      ...it,
      type: typeOf(it.type),
      description: allowed(it.description, it.masked),
    })),
  };
  const { sql, withheld } = tableDdl({ ...about, info });
  const { name: _, kind, description, ...details } = info;
  const references = (info.foreign_keys ?? []).map(({ columns, references }) => ({
    to: ids.get(references) ?? '',
    columns: [...columns],
    optional: info.columns?.some(({ name, nullable }) => nullable && columns.includes(name)) ?? false,
  }));
  const object = { body: sql, comment: description, details, references, table: given.table };
  return scanned(identity, object, withheld ? 'withheld' : 'whole', screen);
}

/** A procedure or function. One whose text shows what the policy withholds keeps only its name. */
export function exportRoutine(identity: ObjectIdentity, routine: RoutineDefinition, screen: Screen): Export {
  const { dialect, withheld } = screen;
  const shows = (text: string): boolean => withheld.reveals(text) || withheld.quotesMasked(text);
  const label = labelOf(identity);
  const hidden = routine.sql !== undefined && shows(routine.sql);
  if ((hidden || routine.sql === undefined) && withheld.reveals(label, undefined, true)) return 'policy';
  const about = routine.comment && !hidden && !shows(routine.comment) ? routine.comment : undefined;
  const object = { comment: about, details: {}, references: [], routine };
  if (hidden || routine.sql === undefined) {
    const why = hidden ? 'The policy withholds' : 'The login cannot read';
    const body = `${comment(`${why} the definition of the ${identity.kind} ${label}.`)}\n`;
    return scanned(identity, { ...object, body }, hidden ? 'withheld' : 'unreadable', screen);
  }
  const sql = dialect.writing.createOrAlter
    ? asCreateOrAlter(routine.sql, identity, dialect).trim()
    : ended(routine.sql);
  return scanned(identity, { ...object, body: `${sql}\n` }, 'whole', screen);
}

function scanned(
  identity: ObjectIdentity,
  object: Pick<Exported, 'body' | 'comment' | 'details' | 'references' | 'table' | 'routine'>,
  state: Entry['definition'],
  { secrets }: Screen,
): Export {
  const id = idOf(identity);
  const body = scanSecrets(object.body, secrets);
  let unsafe = body.unsafe;
  const clean = (key: string, value: unknown): unknown => {
    if (typeof value !== 'string' || value.length < 8) return value;
    const found = scanSecrets(value, secrets);
    // A name cannot be redacted, since it is what the object is known by.
    unsafe ||= found.unsafe || (found.redacted && (key === 'name' || key === 'id'));
    return found.text;
  };
  const rest: Pick<Exported, 'id' | 'comment' | 'details'> = JSON.parse(
    JSON.stringify({ id, comment: object.comment, details: object.details }, clean),
  );
  if (unsafe) return 'secret';
  const definition = state === 'whole' && body.redacted ? 'redacted' : state;
  return { ...identity, ...object, ...rest, body: body.text, definition, definition_sha256: sha256(body.text) };
}
