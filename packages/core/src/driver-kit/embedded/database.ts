import type { Limits } from '../../config/schema.js';
import type { Catalog } from '../../guard/model/catalog.js';
import type { Database, RowSink, Statement } from '../driver.js';
import { Pool } from '../pool.js';
import { EngineProcess } from './process.js';
import { type EmbeddedStatement, type EngineCall, type Reply, unpackError } from './protocol.js';

/** A database served by child processes, one for each call that runs at once. `entry` calls `serveEngine`. */
export function embeddedDatabase(entry: URL, path: string, limits: Limits): Database {
  const setup = { path, memoryBytes: limits.memory_mb * 2 ** 20, parentPid: process.pid };
  const pool = new Pool({ connect: async () => new EngineProcess(entry, setup) });

  async function perform(call: EngineCall, signal: AbortSignal, sink?: RowSink): Promise<Reply> {
    for (;;) {
      const last = await pool.use(signal, async (child, reused) => {
        const before = child.callsStarted;
        const first = await child.ask(call, signal).catch((error: unknown) => {
          // An idle process may have been killed without our noticing yet.
          if (reused && !signal.aborted && child.callsStarted === before) return undefined;
          throw error;
        });
        return first && drain(child, first, signal, sink);
      });
      if (last) return last;
    }
  }

  return {
    run: async (statement, sink, signal) =>
      void (await perform({ op: 'run', statement: forChild(statement) }, signal, sink)),
    explain: async (statement, sink, signal) =>
      void (await perform({ op: 'explain', statement: forChild(statement) }, signal, sink)),
    introspect: async (request, signal) => (await perform({ op: 'introspect', request }, signal)).catalog as Catalog,
    writeRights: async (signal) => (await perform({ op: 'writeRights' }, signal)).rights as readonly string[],
    close: () => pool.close(),
  };
}

function forChild({ expects, ...statement }: Statement): EmbeddedStatement {
  return { ...statement, version: expects?.catalog.version };
}

/** Feeds the sink until it or the result ends, and returns the last reply. */
async function drain(child: EngineProcess, first: Reply, signal: AbortSignal, sink?: RowSink): Promise<Reply> {
  for (let reply = first; ; reply = await child.ask({ op: 'more' }, signal)) {
    if (reply.columns) sink?.columns(reply.columns);
    const wantsMore = (reply.rows ?? []).every((row) => sink?.row(row));
    // An error past the last row taken is dropped. Otherwise it would tell where batches end, and so how long masked
    // values are.
    if (!wantsMore) return reply.done ? reply : child.ask({ op: 'stop' }, signal);
    if (reply.error) throw unpackError(reply.error);
    if (reply.done) return reply;
  }
}
