/** The admin database's child process. An admin statement comes as a statement's one parameter, and its outcome leaves as one cell. */
import { serveEngine } from '@sqlmoat/core/embedded';
import { runStatement } from './staging/sql/run.js';

function unsupported(): never {
  throw new Error('The admin database only runs statements.');
}

await serveEngine(() => ({
  run({ params }) {
    const rows = [[JSON.stringify(runStatement(JSON.parse(String(params[0]))))]];
    return { columns: [], next: () => rows.pop(), close() {} };
  },
  explain: unsupported,
  introspect: unsupported,
  writeRights: unsupported,
  close() {},
}));
