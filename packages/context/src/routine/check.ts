import type { Dialect } from '@sqlmoat/core/guard';
import type { Inventory } from '../export/inventory.js';
import type { Exported } from '../export/objects.js';
import { MARK, scanSecrets } from '../export/secrets.js';
import { splitFile } from '../files/header.js';
import { isPathOf } from '../files/layout.js';
import { textOf } from '../files/text.js';
import { idOf, isRoutine } from '../identity.js';
import type { WritableDialect } from '../metadata/flavours.js';
import { drifted, Stop } from '../stop.js';
import { postgresFault } from './postgres.js';
import { sqlServerFault } from './sqlserver.js';

const MAX_BYTES = 2 ** 20;
/** Characters that make the diff read differently from what the engine runs. */
const DECEPTIVE = /[^\P{Cc}\t\n\r\f]|\r(?!\n)|[\u202a-\u202e\u2066-\u2069]/u;
const UNDEPLOYABLE = {
  redacted: 'had secrets redacted when it was pulled',
  withheld: 'is a routine whose definition the policy withholds',
  unreadable: 'is a routine whose definition the login cannot read',
};

type FaultFinder = (
  sql: string,
  current: Exported,
  dialect: Dialect,
) => Promise<string | undefined> | string | undefined;

/** Each engine's check that a text defines the one routine and does nothing else. */
const FAULT_FINDERS: Readonly<Record<WritableDialect, FaultFinder>> = {
  postgres: (sql, current) => postgresFault(sql, current, current.body),
  sqlserver: sqlServerFault,
};

/** A file that holds one routine and nothing else. */
export interface Checked {
  /** The routine as the database has it now. */
  readonly current: Exported;
  /** What would be run. */
  readonly sql: string;
}

/** Holds a file to the database. Its header is only a claim: each thing in it that matters is checked. */
export async function checkRoutineFile(
  path: string,
  bytes: Buffer,
  { objects, screen }: Inventory,
  dialect: WritableDialect,
): Promise<Checked> {
  const bad = (fault: string): Stop => new Stop('bad_file', `${path} ${fault}, so it cannot be deployed.`);
  if (bytes.length > MAX_BYTES) throw bad('is larger than 1 MB');
  const { header, body } = splitFile(textOf(path, bytes));
  if (!header) throw bad('does not start with the header that `context pull` wrote');
  if (!isRoutine(header.kind)) throw bad('is not a procedure or function');
  if (!isPathOf(path, header, header.context)) throw bad('has a header that names another routine than its path does');
  const current = objects.find(({ id }) => id === idOf(header));
  if (!current?.routine) throw bad('names no routine that is in scope');
  if (current.definition !== 'whole') throw bad(UNDEPLOYABLE[current.definition]);
  if (header.redacted || body.includes(MARK)) throw bad(UNDEPLOYABLE.redacted);
  if (current.routine.unrepeatable) throw bad(`is special (${current.routine.unrepeatable})`);
  if (header.definition_sha256 !== current.definition_sha256) {
    throw drifted(
      `the routine of ${path} has changed in the database since the pull`,
      'Move the edited file out of the folder, and pull again.',
    );
  }
  // An editor or Git may have changed the line ends, which must not change the strings in the routine.
  const sql = current.body.includes('\r\n') ? body : body.replaceAll('\r\n', '\n');
  if (DECEPTIVE.test(sql)) throw bad('holds a control character');
  const secrets = scanSecrets(sql, screen.secrets);
  if (secrets.redacted || secrets.unsafe) throw bad('holds what looks like a password, key or token');
  const fault = await FAULT_FINDERS[dialect](sql, current, screen.dialect);
  if (fault) throw bad(fault);
  return { current, sql };
}
