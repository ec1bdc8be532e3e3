import type { Finding } from '@sqlmoat/admin';
import { FAILURE_EXIT_CODES } from '@sqlmoat/core';
import type { AuditStore } from '@sqlmoat/store';
import type { Command } from 'commander';
import { auditFault } from '../audit-watch.js';
import { type DatabaseOptions, withDatabase } from '../options.js';
import { reportList, reportProblem } from '../output/report.js';
import { jsonLine, print, printable } from '../output/terminal.js';
import { type CommandSession, withSession } from '../session.js';

const FIELDS = ['level', 'source', 'check', 'message', 'audit_id'] as const;

interface Options extends DatabaseOptions {
  readonly strict?: boolean;
}

/** `sqlmoat doctor`. It exits with the code of the first problem's kind. Warnings count only under `--strict`. */
export function define(command: Command): void {
  withDatabase(command)
    .option('--strict', 'exit with a non-zero code on a warning too')
    .action(() => {
      const options = command.optsWithGlobals<Options>();
      return withSession(options, (session) => examine(session, options));
    });
}

async function examine({ owner, audit, call }: CommandSession, { format, as, strict }: Options): Promise<void> {
  const findings: Finding[] = [];
  const add = (finding: Finding): void => {
    findings.push(finding);
    if (format === 'table') print(printable(line(finding)));
  };
  add({ check: 'config', level: 'ok', message: `${owner.config.path ?? 'The config'} is valid.` });
  add(await auditFinding(audit));
  const { diagnose } = await import('@sqlmoat/admin');
  for await (const finding of diagnose(owner, { ...call, principal: as })) add(finding);

  const problems = findings.filter(({ level }) => level === 'problem');
  const warnings = findings.filter(({ level }) => level === 'warning');
  const [first] = strict ? [...problems, ...warnings] : problems;
  const kind = first?.kind ?? 'config';
  if (first) process.exitCode = FAILURE_EXIT_CODES[kind];
  if (format === 'table') return print(`\nProblems: ${problems.length}. Warnings: ${warnings.length}.`);
  if (format !== 'json') return reportList(findings, FIELDS, format, '');
  if (!first) return print(jsonLine({ status: 'ok', findings }));
  const failure = { status: 'failed', failure: { kind, message: first.message }, findings } as const;
  reportProblem(failure, format);
}

async function auditFinding(audit: AuditStore): Promise<Finding> {
  try {
    await audit.check();
    return { check: 'audit', level: 'ok', message: 'The audit log can be written.' };
  } catch (error) {
    return { check: 'audit', level: 'problem', kind: 'config', message: auditFault(error) };
  }
}

function line({ level, source, message, audit_id }: Finding): string {
  const details = audit_id ? ` Details: sqlmoat audit show ${audit_id}` : '';
  return `${level.padEnd(8)} ${source ? `${source}: ` : ''}${message}${details}`;
}
