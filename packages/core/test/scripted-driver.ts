import { readError } from '../src/driver-kit/classify.js';

/** A catalog table with text columns. */
export const table = (name, columns, more = {}) => ({
  schema: 'main',
  name,
  kind: 'table',
  columns: columns.map((column) => ({
    type: 'TEXT',
    nullable: true,
    ...(typeof column === 'string' ? { name: column } : column),
  })),
  ...more,
});

/** A driver whose catalog, timing and faults a test controls. Real engines are covered under integration/. */
export function scriptedDriver(tables = [table('t', ['a'])]) {
  const script = {
    tables,
    version: undefined,
    rights: [],
    targets: [],
    statements: [],
    reads: 0,
    closed: 0,
    onRead: async () => {},
    onRun: async (_statement, _signal) => {},
  };
  const run = async (statement, sink, signal) => {
    script.statements.push(statement);
    await script.onRun(statement, signal);
    sink.columns([{ name: 'a', type: 'TEXT' }]);
    sink.row(['value']);
  };
  const open = (target) => {
    script.targets.push(target);
    return {
      run,
      explain: run,
      async introspect() {
        script.reads++;
        await script.onRead();
        return { searchPath: [{ schema: 'main' }], tables: script.tables, version: script.version };
      },
      writeRights: async () => script.rights,
      close: async () => void script.closed++,
    };
  };
  const entries = [
    { kind: 'column_not_found', code: 'COLUMN' },
    { kind: 'auth', code: 'LOGIN' },
  ];
  return Object.assign(script, { dialects: ['sqlite', 'sqlserver'], errors: { read: readError, entries }, open });
}

/** A driver's work that ends when the test says so, or rejects when it is cancelled. */
export function gate() {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const wait = (_, signal) =>
    new Promise((resolve, reject) => {
      released.then(resolve);
      signal?.addEventListener('abort', () => reject(new Error('stopped')));
    });
  return { wait, release };
}
