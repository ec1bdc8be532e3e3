import { PassThrough, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { ProtocolErrorCode, parseJSONRPCMessage } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { lineSplitter } from './lines.js';
import { createServer } from './server.js';
import type { Toolbox } from './toolbox.js';

/** How long calls may run on after stdin ends, so that a script can pipe in its requests and read the answers. */
const GRACE_MS = 3000;
const PARENT_POLL_MS = 500;

/** Serves a toolbox on stdio. Resolves once the client has gone or `stop` aborts, with open calls cancelled. */
export async function serveToolbox(
  toolbox: Toolbox,
  instructions: () => Promise<string>,
  output: Writable,
  stop?: AbortSignal,
): Promise<void> {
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
  const connection = serveStdio(async () => createServer(tracked, await track(instructions())), { transport });
  const turnDown = ({ id, code, message }: Fault): void =>
    void output.write(`${JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })}\n`);
  const split = lineSplitter({
    line(text) {
      if (text.trim() === '') return;
      const fault = faultOf(text);
      if (fault) turnDown(fault);
      else input.write(`${text}\n`);
    },
    unreadable: (id, message) =>
      turnDown({ id, message, code: id === null ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest }),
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

/** Why a line cannot be served. The id is null where none could be read. */
interface Fault {
  readonly id: string | number | null;
  readonly code: ProtocolErrorCode;
  readonly message: string;
}

/** The SDK drops a line that is no JSON-RPC message without a word, which would leave its sender waiting. */
function faultOf(line: string): Fault | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return { id: null, code: ProtocolErrorCode.ParseError, message: 'Parse error: the line is not JSON.' };
  }
  try {
    parseJSONRPCMessage(value);
    return undefined;
  } catch {
    const { id, method, result, error }: Record<string, unknown> = Object(value);
    // Two peers that answered each other's answers would never stop.
    if (method === undefined && (result !== undefined || error !== undefined)) return undefined;
    const message = 'Invalid request: the line is not one JSON-RPC 2.0 message.';
    const known = typeof id === 'string' || typeof id === 'number';
    return { id: known ? id : null, code: ProtocolErrorCode.InvalidRequest, message };
  }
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
  const answered = async (): Promise<void> => {
    // Calls that waited for the instructions start only once those have come.
    do {
      await Promise.allSettled(open);
      await setImmediate();
    } while (open.size > 0);
  };
  await Promise.race([answered(), setTimeout(GRACE_MS, undefined, { ref: false })]);
}
