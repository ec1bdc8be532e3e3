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

  const isAbrupt = await clientGone(output, open, stop);
  process.stdin.off('data', split).pause();
  await connection.close();
  // A slow reader has yet to take the answers.
  if (!isAbrupt) await drained(output, stop);
}

/** Resolves when the session is over: with false if stdin simply ended, and with true if nobody is left to answer. */
async function clientGone(output: Writable, open: ReadonlySet<Promise<unknown>>, stop?: AbortSignal): Promise<boolean> {
  let watch: NodeJS.Timeout | undefined;
  const isAbrupt = await new Promise<boolean>((leave) => {
    output.once('error', () => leave(true));
    // A launcher can die while another process still holds our stdin open.
    const parent = process.ppid;
    watch = setInterval(() => process.ppid !== parent && leave(true), PARENT_POLL_MS);
    stop?.addEventListener('abort', () => leave(true));
    if (stop?.aborted) leave(true);
    void inputEnded(open).then(() => leave(false));
  });
  clearInterval(watch);
  return isAbrupt;
}

/** Resolves once all that was written has gone out, or cannot, or `stop` aborts. */
function drained(output: Writable, stop?: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    output.write('', resolve);
    stop?.addEventListener('abort', resolve);
  });
}

/** Resolves once stdin has ended, and the open calls have been answered or have had their time. */
async function inputEnded(open: ReadonlySet<Promise<unknown>>): Promise<void> {
  await finished(process.stdin, { writable: false }).catch(() => {});
  // The SDK takes a turn of the event loop to start the last calls, and another to send their answers.
  await setImmediate();
  await Promise.race([Promise.allSettled(open), setTimeout(GRACE_MS, undefined, { ref: false })]);
  await setImmediate();
}
