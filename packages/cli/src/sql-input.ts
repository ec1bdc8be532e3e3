import { readFile } from 'node:fs/promises';
import { type CheckEnvelope, ConfigError, type Envelope, type Failed, type Value } from '@sqlmoat/core';
import { decodeText } from '@sqlmoat/core/config';
import { type Command, Option } from 'commander';
import type { Format } from './options.js';
import { configFailure, reportEnvelope } from './output/report.js';
import { jsonLine, print, stdoutClosed } from './output/terminal.js';
import { readLine, readRest } from './stdin.js';

/** The options that say where SQL comes from. */
export interface SqlOptions {
  readonly file?: string;
  readonly param?: readonly Value[];
  readonly batch?: boolean;
}

/** One query and its parameters. */
export interface SqlRequest {
  readonly sql: string;
  readonly params?: readonly Value[];
}

/** How a command answers its requests. */
export interface Responder {
  answer(request: SqlRequest): Promise<Envelope | CheckEnvelope>;
  /** Answers a line of a batch that holds no request. By default the failure is the answer. */
  reject?(failure: Failed, line: string): Promise<object>;
  readonly signal?: AbortSignal;
}

/** Adds the `sql` argument and the options of `SqlOptions`. */
export function withSql(command: Command): Command {
  return command
    .argument('[sql]', 'the query; without it, --file or stdin')
    .option('--file <path>', 'read the query from a file')
    .option(
      '--param <value>',
      'a value for the next placeholder; 7, true and null are typed, \'"7"\' is text',
      (text, earlier: Value[] = []) => [...earlier, parameter(text)],
    )
    .addOption(
      new Option('--batch', 'read {"sql":…,"params":[…]} lines from stdin and print an envelope for each').conflicts([
        'file',
        'param',
      ]),
    );
}

/** The one request that the command line gives, or undefined for a batch. */
export async function readRequest(argument: string | undefined, options: SqlOptions): Promise<SqlRequest | undefined> {
  if (argument !== undefined && (options.batch || options.file !== undefined)) {
    throw new ConfigError(`Give the query as an argument or with ${options.batch ? '--batch' : '--file'}, not both.`);
  }
  if (options.batch) return undefined;
  if (argument !== undefined && argument !== '-') return { sql: argument, params: options.param };
  const sql = options.file === undefined || options.file === '-' ? await fromStdin() : await fromFile(options.file);
  return { sql, params: options.param };
}

/** Answers the request, or without one, each line of stdin in turn. */
export async function respond(request: SqlRequest | undefined, responder: Responder, format: Format): Promise<void> {
  if (request) return reportEnvelope(await responder.answer(request), format);
  const signal = responder.signal ?? stdoutClosed;
  const reject = async (message: string, line: string): Promise<void> => {
    const failure = configFailure(message);
    print(jsonLine((await responder.reject?.(failure, line)) ?? failure));
  };
  for (let number = 1; ; number++) {
    let line: string | undefined;
    try {
      line = await readLine(signal);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      await reject(error.message, '');
      continue;
    }
    if (line === undefined) return;
    if (line.trim() === '') continue;
    const parsed = parseLine(line);
    if (typeof parsed !== 'string') print(jsonLine(await responder.answer(parsed)));
    else await reject(`Line ${number} ${parsed}. Each line is {"sql": "…", "params": […]}.`, line);
  }
}

/** The request on a line, or what is wrong with it. */
function parseLine(line: string): SqlRequest | string {
  let value: { readonly sql?: unknown; readonly params?: unknown } | null;
  try {
    value = JSON.parse(line);
  } catch {
    return 'is not JSON';
  }
  if (typeof value?.sql !== 'string') return 'has no "sql" text';
  const params = value.params ?? undefined;
  if (params === undefined) return { sql: value.sql };
  if (Array.isArray(params) && params.every((it) => it === null || typeof it !== 'object')) {
    return { sql: value.sql, params };
  }
  return 'has "params" that are not a list of texts, numbers, booleans and nulls';
}

/** Only a value that would be written back the same way is typed, so `007` and `1.50` keep every digit. */
function parameter(text: string): Value {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'string' && text.startsWith('"')) return value;
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return text;
    if ((value === null || typeof value !== 'object') && String(value) === text) return value as Value;
  } catch {
    // Most text is not JSON.
  }
  return text;
}

async function fromStdin(): Promise<string> {
  const sql = process.stdin.isTTY ? '' : await readRest();
  if (sql === '') throw new ConfigError('Give the query as an argument, with --file, or on stdin.');
  return sql;
}

/** A text file's contents, in UTF-8 or UTF-16. */
export async function fromFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new ConfigError(`The file ${path} cannot be read (${error.code}).`);
  });
  return decodeText(bytes, `The file ${path}`);
}
