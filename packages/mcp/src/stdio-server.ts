import { PassThrough, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { lineSplitter } from './lines.js';
import { createServer } from './server.js';
import type { Toolbox } from './toolbox.js';

/** How long calls may run on after stdin ends, so that a script can pipe in its requests and read the answers. */
const GRACE_MS = 3000;
const PARENT_POLL_MS = 500;

/** Serves a toolbox on stdio. Resolves once the client has gone or `stop` aborts, with open calls cancelled. */
export async function serveToolbox(toolbox: Toolbox, output: Writable, stop?: AbortSignal): Promise<void> {
  const open = new Set<Promise<unknown>>();
  const track = <T>(work: Promise<T>): Promise<T> => {
    open.add(work);
    return work.finally(() => open.delete(work));
  };
  const tracked: Toolbox = { list: () => track(toolbox.list()), call: (...args) => track(toolbox.call(...args)) };

  // Given stdin itself, the SDK would end the session over one long line, and drop open calls as soon as stdin ends.
  // So it reads a stream that holds only lines of a bounded length, and that never ends.
  const input = new PassThrough();
  const transport = new StdioServerTransport(input, output, { maxBufferSize: Number.POSITIVE_INFINITY });
  const connection = serveStdio(() => createServer(tracked), { transport });
  const split = lineSplitter({
    line: (text) => void input.write(`${text}\n`),
    unreadable(id, message) {
      transport
        .send({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InvalidRequest, message } })
        .catch(() => {});
    },
  });
  // The last request may lack its line break.
  process.stdin.on('data', split).once('end', () => split(Buffer.from('\n')));

  const abandoned = abandonment(output, stop);
  await Promise.race([inputEnded(open), abandoned.promise]);
  process.stdin.off('data', split).pause();
  await connection.close();
  // A slow reader has yet to take the answers.
  await Promise.race([new Promise((drained) => output.write('', drained)), abandoned.promise]);
  abandoned.stopWatching();
}

/** Watches for the moment when nobody is left to answer. */
function abandonment(output: Writable, stop?: AbortSignal): { promise: Promise<unknown>; stopWatching(): void } {
  let watch: NodeJS.Timeout | undefined;
  const promise = new Promise<unknown>((leave) => {
    output.once('error', leave);
    // A launcher can die while another process still holds our stdin open.
    const parent = process.ppid;
    watch = setInterval(() => process.ppid !== parent && leave(undefined), PARENT_POLL_MS);
    stop?.addEventListener('abort', leave);
    if (stop?.aborted) leave(undefined);
  });
  return { promise, stopWatching: () => clearInterval(watch) };
}

/** Resolves once stdin has ended, and the open calls have been answered or have had their time. */
async function inputEnded(open: ReadonlySet<Promise<unknown>>): Promise<void> {
  await finished(process.stdin, { writable: false }).catch(() => {});
  // The SDK takes a turn of the event loop to start the last calls, and another to send their answers.
  await setImmediate();
  await Promise.race([Promise.allSettled(open), setTimeout(GRACE_MS, undefined, { ref: false })]);
  await setImmediate();
}
