import { styleText } from 'node:util';
import type { Envelope } from '@sqlmoat/core';
import type { Command } from 'commander';
import type { CommonOptions, Format } from '../options.js';
import { describeProblem, describeReceipt, reportProblem } from '../output/report.js';
import { formatRows } from '../output/rows.js';
import { jsonLine, print } from '../output/terminal.js';
import { withSession } from '../session.js';

const TOUR: readonly { readonly title: string; readonly sql: string; readonly as?: readonly string[] }[] = [
  {
    title: 'An answer: honest analytics just run',
    sql: `SELECT p.category, sum(i.quantity * p.price) AS revenue
FROM order_items i JOIN products p ON p.id = i.product_id
GROUP BY p.category ORDER BY revenue DESC`,
  },
  { title: 'A refusal: nothing can be changed', sql: "UPDATE orders SET status = 'shipped'" },
  { title: 'A refusal: payroll is in the database, but not in the policy', sql: 'SELECT * FROM payroll' },
  {
    title: 'Masks: email and phone are disguised, and password_hash is not there at all',
    sql: 'SELECT * FROM customers ORDER BY id LIMIT 3',
  },
  {
    title: 'Tenancy: the same query gives each principal its own rows, also in order_items, which has no tenant_id',
    sql: `SELECT tenant_id, count(*) AS orders, (SELECT count(*) FROM order_items) AS items
FROM orders GROUP BY tenant_id`,
    as: ['acme', 'globex'],
  },
  {
    title: 'A role: ana works in support at acme, which lifts the mask on email and nothing else',
    sql: 'SELECT * FROM customers ORDER BY id LIMIT 3',
    as: ['ana'],
  },
  {
    title: "A join trap: the join counts each order's shipping once per item",
    sql: 'SELECT sum(o.shipping) AS shipping\nFROM orders o JOIN order_items i ON i.order_id = o.id',
  },
];

const NEXT = `Next:
  sqlmoat schema --demo                  what an agent can see
  sqlmoat query --demo "SELECT …"        your own query; add --as globex for the other tenant, or --as ana
  sqlmoat audit list                     every call above
  sqlmoat init --url '\${DATABASE_URL}'   draft a policy for your own database`;

/** `sqlmoat demo`. Every answer in it is real. */
export function define(command: Command): void {
  command.action(() => {
    const { format } = command.optsWithGlobals<CommonOptions>();
    return withSession({ demo: true, format }, async ({ owner, call }) => {
      for (const [index, { title, sql, as }] of TOUR.entries()) {
        if (format !== 'json') print(`${bold(`${index + 1}. ${title}`)}\n\n${indent(sql)}\n`);
        for (const principal of as ?? [owner.caller.principal]) {
          const envelope = await owner.as({ ...owner.caller, principal }).query(sql, call);
          if (call.signal.aborted) return;
          const broken = envelope.status === 'failed' || (envelope.status === 'refused' && !envelope.audit_id);
          if (broken) return reportProblem(envelope, format);
          if (format === 'json') print(jsonLine({ title, sql, principal, envelope }));
          else print(`${indent(`${as ? `As ${principal}:\n` : ''}${describe(envelope, format)}`)}\n`);
        }
      }
      if (format !== 'json') print(NEXT);
    });
  });
}

function describe(envelope: Envelope, format: Exclude<Format, 'json'>): string {
  if (envelope.status !== 'ok') return describeProblem(envelope);
  const headings = envelope.data.columns.map((column) => column.name);
  return [formatRows(headings, envelope.data.rows, format), ...describeReceipt(envelope.receipt)].join('\n');
}

function indent(text: string): string {
  return text.replace(/^/gm, '   ');
}

function bold(text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText('bold', text) : text;
}
