import {
  type CheckEnvelope,
  ConfigError,
  type Envelope,
  exitCode,
  type Failed,
  type Receipt,
  type Refused,
  type Value,
} from '@sqlmoat/core';
import { CommanderError } from 'commander';
import type { Format } from '../options.js';
import { jsonLine, note, print, printable } from './terminal.js';

/** A `config` failure, which also stands for bad usage. */
export function configFailure(message: string): Failed {
  return { status: 'failed', failure: { kind: 'config', message } };
}

/** A refusal or failure in words. */
export function describeProblem(problem: Refused | Failed): string {
  if (problem.status === 'refused') {
    const { rule, detail, remediation } = problem.refusal;
    return `Refused (${rule}): ${detail}\n${remediation.replace('search_objects finds the metrics', '`sqlmoat metrics list` shows them').replace('search_objects', '`sqlmoat schema`')}`;
  }
  const { kind, code, message, hint } = problem.failure;
  const advice = hint ? `\n${hint.replaceAll('search_objects', '`sqlmoat schema`')}` : '';
  return `Failed (${code ? `${kind}: ${code}` : kind}): ${message}${advice}`;
}

/** What the policy did to a query, a line for each thing. */
export function describeReceipt(receipt: Receipt): string[] {
  const unreviewed = (receipt.metrics ?? []).filter((it) => it.review_state === 'unreviewed').map(({ name }) => name);
  const lines = [
    ...(unreviewed.length > 0 ? [`Not yet reviewed: ${unreviewed.join(', ')}`] : []),
    ...(receipt.filters ? [`Rows filtered: ${receipt.filters.join(', ')}`] : []),
    ...(receipt.masked ? [`Masked: ${receipt.masked.join(', ')}`] : []),
    ...(receipt.partial ? [`Only some keys: ${receipt.partial.join(', ')}`] : []),
    ...(receipt.warnings ?? []).map((it) => `Warning (${it.rule}): ${it.detail} ${it.remediation ?? ''}`.trimEnd()),
  ];
  return lines.map(printable);
}

/** Prints a refusal or failure on stderr and sets the exit code. */
export function reportProblem(problem: (Refused | Failed) & { readonly audit_id?: string }, format: Format): void {
  process.exitCode = exitCode(problem);
  if (format === 'json') {
    note(jsonLine(problem));
    return;
  }
  note(describeProblem(problem));
  const kind = problem.status === 'failed' ? problem.failure.kind : 'config';
  if (kind !== 'config' && problem.audit_id) note(`Details: sqlmoat audit show ${problem.audit_id}`);
  else if (kind === 'network' || kind === 'auth') note('`sqlmoat doctor`, on the same database, can say more.');
}

/** Prints the answer to a query or a check and sets the exit code. Stdout gets the rows and nothing else. */
export async function reportEnvelope(envelope: Envelope | CheckEnvelope, format: Format): Promise<void> {
  if (envelope.status !== 'ok') return reportProblem(envelope, format);
  if (format === 'json') return print(jsonLine(envelope));
  if ('data' in envelope) {
    const { columns, rows, truncated } = envelope.data;
    const { formatRows } = await import('./rows.js');
    const headings = columns.map((column) => column.name);
    print(formatRows(headings, rows, format));
    const count = `${rows.length} ${rows.length === 1 ? 'row' : 'rows'}`;
    if (truncated) note(`(${count}; truncated at the row or byte limit)`);
    else if (format === 'table') note(`(${count})`);
  } else {
    const { tables } = envelope.receipt;
    print(printable(tables ? `Allowed. Reads: ${tables.join(', ')}` : 'Allowed.'));
  }
  for (const line of describeReceipt(envelope.receipt)) note(line);
}

/** Prints records as a JSON array, or as rows with the given fields. `empty` is said when a table would have none. */
export async function reportList<Field extends string>(
  records: readonly Partial<Record<NoInfer<Field>, Value>>[],
  fields: readonly Field[],
  format: Format,
  empty: string,
): Promise<void> {
  if (format === 'json') return print(jsonLine(records));
  if (records.length === 0 && format === 'table') return note(empty);
  const { formatRows } = await import('./rows.js');
  const absent = format === 'csv' ? null : '';
  const rows = records.map((record) => fields.map((field) => record[field] ?? absent));
  print(formatRows(fields, rows, format));
}

/** Prints the outcome of a command that changed something: an object as JSON, or a sentence. */
export function reportDone(result: object, sentence: string, format: Format): void {
  print(format === 'json' ? jsonLine({ status: 'ok', ...result }) : printable(sentence));
}

/** Reports whatever a command threw. */
export function reportError(error: unknown, format: Format): void {
  if (error instanceof CommanderError) reportProblem(configFailure(usageMessage(error)), format);
  else if (error instanceof ConfigError) reportProblem(configFailure(error.message), format);
  else {
    // The text of an unexpected error could quote anything, a connection URL included.
    const code = error instanceof Error ? ('code' in error ? String(error.code) : error.name) : 'unknown';
    const message = `The command stopped unexpectedly (${code}). Set SQLMOAT_DEBUG=1 to see why.`;
    reportProblem({ status: 'failed', failure: { kind: 'other', message } }, format);
    if (process.env.SQLMOAT_DEBUG) note(error instanceof Error ? (error.stack ?? '') : String(error));
  }
}

function usageMessage(error: CommanderError): string {
  if (error.code === 'commander.help') return 'Name a subcommand. Add --help to list them.';
  if (error.code === 'commander.excessArguments') {
    return 'There are too many arguments. Put a query in quotes, or add --help for usage.';
  }
  // A mistyped option or command can carry a secret, which the parser would quote.
  const text = error.message
    .replace(/^error: /, '')
    .replace(/('--?[\w-]+)=.*'/s, "$1'")
    .replace(/:\/\/.*'/s, "://…'")
    .replaceAll('\n', ' ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.)]$/.test(text) ? '' : '.'} Add --help for usage.`;
}
