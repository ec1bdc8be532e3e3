import { shareAcrossCopies } from '../guard/model/copies.js';
import { RefusalError } from '../guard/model/errors.js';
import { refusal } from '../guard/model/refusal.js';

/** An engine's error, with the code that its driver's corpus matches. */
export class EngineFault extends Error {
  override readonly name: string = 'EngineFault';

  constructor(
    readonly code: string | undefined,
    message: string,
  ) {
    super(message);
  }
}

/** What a driver throws when the database is no longer what `Statement.expects` says. */
export class SchemaChanged extends Error {
  override readonly name: string = 'SchemaChanged';

  constructor() {
    super('The schema has changed since the catalog was read.');
  }
}

shareAcrossCopies(SchemaChanged, 'SchemaChanged');

/** What a driver throws when it finds that a statement is anything but one query. */
export function notOneQuery(): RefusalError {
  return new RefusalError(refusal('read_only', 'Only one query can run.', 'Send a single SELECT.'));
}

/** What a driver throws when a query passes `limits.scan_bytes`. It gives no figure, since that counts withheld rows. */
export function scanTooLarge(remediation: string): RefusalError {
  return new RefusalError(
    refusal('resource_limit', 'The query could scan more data than this source allows.', remediation),
  );
}
