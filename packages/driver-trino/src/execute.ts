import type { IncomingHttpHeaders } from 'node:http';
import {
  connectionLost,
  EngineFault,
  RefusalError,
  type RowSink,
  readError,
  rowTooLarge,
  scanTooLarge,
  type Value,
} from '@sqlmoat/core/driver';
import type { Connection, HttpCall } from './connection.js';
import { type Page, PageReader } from './page.js';
import { type Decoder, decoderFor } from './values.js';

/** A statement with its session, which the protocol carries in headers. */
export interface Submission {
  readonly sql: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly maxRowBytes?: number;
  /** Told the id that the server gave the query. */
  readonly accepted?: (id: string) => void;
}

/** What a statement left behind, besides its rows. */
export interface Outcome {
  readonly transaction?: string;
  /** Set for anything but a query. */
  readonly updateType?: string;
}

/** Runs a statement in an existing session and returns all of its rows. */
export type Query = (sql: string) => Promise<Value[][]>;

/** How long to wait for the server to take a cancel or a rollback. */
export const CLEAN_UP_MS = 3000;

/** Follows a statement's pages to the end, and cancels it on the server if it is left any earlier. */
export async function execute(
  connection: Connection,
  { sql, headers, maxRowBytes = Number.POSITIVE_INFINITY, accepted }: Submission,
  sink: Pick<RowSink, 'columns' | 'row'> | undefined,
  signal: AbortSignal,
): Promise<Outcome> {
  let call: HttpCall = { method: 'POST', path: '/v1/statement', headers, body: sql };
  let decoders: Decoder[] | undefined;
  let transaction: string | undefined;
  const announce = ({ columns = [] }: Page): Decoder[] => {
    sink?.columns(columns.map(({ name, type }) => ({ name, type })));
    return columns.map(({ type }) => decoderFor(type));
  };
  let finished = false;
  try {
    for (;;) {
      const response = await connection.send(call, signal);
      transaction ??= startedTransaction(response.headers);
      const reader = new PageReader(maxRowBytes);
      for await (const chunk of response) {
        for (const cells of reader.read(chunk)) {
          decoders ??= announce(reader.page);
          if (cells.length !== decoders.length) throw new Error('A row does not match the columns of its result.');
          if (sink?.row(decoders.map((decode, at) => decode(cells[at] as string))) === false) return { transaction };
        }
      }
      reader.end();
      const { id, nextUri, error, updateType } = reader.page;
      if (call.method === 'POST' && id !== undefined) accepted?.(id);
      finished = nextUri === undefined;
      if (error) throw engineError(error);
      if (nextUri === undefined) {
        decoders ??= announce(reader.page);
        return { transaction, updateType };
      }
      // Only the path is taken, so that credentials go to no other host, whatever a proxy writes here.
      const next = new URL(nextUri);
      call = { method: 'GET', path: next.pathname + next.search };
    }
  } catch (error) {
    const known = signal.aborted || error instanceof EngineFault || error instanceof RefusalError;
    throw known || call.method === 'POST' ? error : connectionLost(readError(error), true);
  } finally {
    if (!finished && call.method === 'GET') await cancel(connection, call.path);
  }
}

async function cancel(connection: Connection, path: string): Promise<void> {
  try {
    (await connection.send({ method: 'DELETE', path }, AbortSignal.timeout(CLEAN_UP_MS))).resume();
  } catch {
    // The session's `query_max_run_time` ends it instead.
  }
}

function startedTransaction(headers: IncomingHttpHeaders): string | undefined {
  return headers['x-trino-started-transaction-id']?.toString();
}

function engineError({ errorName, errorType, message = errorName }: NonNullable<Page['error']>): Error {
  if (errorName === 'PAGE_TOO_LARGE') return rowTooLarge();
  if (errorName !== 'EXCEEDED_SCAN_LIMIT') return new EngineFault(`${errorType}.${errorName}`, message);
  return scanTooLarge('Read fewer partitions or columns.');
}
