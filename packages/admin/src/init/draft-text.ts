import type { ColumnRule } from '@sqlmoat/core';
import {
  columnKey,
  type DraftPolicy,
  type DraftTable,
  needsEntry,
  relationshipOf,
  ruledColumns,
  UNTIED,
} from './plan.js';
import type { FoundRelationship } from './relationships.js';
import type { DraftTenancy } from './tenancy.js';

/** Everything that a draft says. */
export interface DraftPlan extends DraftPolicy {
  readonly source: string;
  readonly url: string;
  /** The engine insists on a read-only login by default, and this one can write. */
  readonly writingLogin: boolean;
  /** A sentence on a column that may be the tenant's. */
  readonly doubt?: string;
}

const HEADER = `# A draft policy, made by \`sqlmoat init\`. Masks and hidden columns are guesses from names, comments
# and sampled values: read each entry, then set its review_state to approved or rejected.
# \`sqlmoat schema\` shows what an agent sees, and \`sqlmoat doctor\` checks this file against the database.
version: 1

# defaults: { rows: 1000, bytes: 262144, timeout_seconds: 30, concurrency: 8 }
`;

/** The draft as commented YAML. */
export function draftText(plan: DraftPlan): string {
  const { tenancy, relationships } = plan;
  const source = [
    `url: ${scalar(plan.url)}`,
    ...(plan.schemas.length > 0 ? [`schemas: [${plan.schemas.map(value).join(', ')}]`] : []),
    ...(plan.writingLogin
      ? [
          '# No query runs until this login can only read. Change the login, or else uncomment:',
          '# require_read_only_login: false',
        ]
      : []),
    ...(tenancy ? tenancyLines(tenancy) : []),
    ...(plan.doubt ? [`# No tenancy was drafted. ${oneLine(plan.doubt)}`] : []),
    "# For every table, and for columns that are added later. A table's own rule wins.",
    'columns:',
    ...indent(Object.entries(plan.patterns).map(([pattern, rule]) => ruleLine(pattern, rule))),
    ...(tenancy ? exceptionLines(plan.tables) : allowlistLines(plan.tables)),
    ...(tenancy && relationships.length > 0 ? ['# Check each of these: it decides which tenant sees a row.'] : []),
    ...(relationships.length > 0 ? ['relationships:', ...indent(relationships.map(relationshipLine))] : []),
  ];
  const attribute = scalar(tenancy?.attribute ?? 'tenant_id');
  const principals = [
    tenancy
      ? '# A principal is a named caller. With two of different tenants, `sqlmoat test` checks that they share no row.'
      : '# A principal is a named caller. Its attributes fill the :names in filters.',
    '# principals:',
    `#   example: { sources: [${value(plan.source)}], attributes: { ${attribute}: 1 } }`,
  ];
  return [HEADER, 'sources:', ...indent([`${scalar(plan.source)}:`, ...indent(source)]), '', ...principals, ''].join(
    '\n',
  );
}

function tenancyLines({ rule: { column, attribute, table }, evidence }: DraftTenancy): string[] {
  const columns = typeof column === 'string' ? value(column) : `[${column?.map(value).join(', ')}]`;
  return [
    'include: ["*"]',
    "# Each table, present or future, shows only the rows of the caller's tenant, or else is closed.",
    `# ${oneLine(evidence)}`,
    'tenancy:',
    ...indent([
      ...(column === undefined ? [] : [`column: ${columns}`]),
      ...(attribute === undefined ? [] : [`attribute: ${value(attribute)}`]),
      ...(table === undefined ? [] : [`table: ${value(table)}`]),
    ]),
  ];
}

/** Under `tenancy`: the tables that need a decision, and then those that need a rule. */
function exceptionLines(tables: readonly DraftTable[]): string[] {
  const closed = tables.filter(({ leftOut }) => leftOut);
  const ruled = tables.filter((draft) => !draft.leftOut && needsEntry(draft));
  const advice = [
    '# To decide. These stay closed until you replace `rejected` with `approved`, and add a filter, a relationship,',
    '# `shared: true` (every tenant may read all its rows) or, for a view or copy, `trusted: true`.',
  ];
  return [
    'tables:',
    ...indent([
      ...(closed.length > 0 ? [...advice, ...closed.flatMap(rejectedLines)] : []),
      ...(ruled.length > 0
        ? ['# These are in scope, as is every table that is not listed.', ...ruled.flatMap(tableLines)]
        : []),
    ]),
  ];
}

function allowlistLines(tables: readonly DraftTable[]): string[] {
  const linesOf = (draft: DraftTable): string[] =>
    draft.leftOut
      ? [`# Left out: ${oneLine(draft.leftOut)}.`, ...tableLines(draft).map((line) => `# ${line}`)]
      : tableLines(draft);
  return [
    '# Only the tables listed here are in scope.',
    ...(tables.some(({ leftOut }) => leftOut)
      ? ['# A view or copy that is left out needs `trusted: true`, and then only its own rules apply.']
      : []),
    'tables:',
    ...indent(tables.flatMap(linesOf)),
  ];
}

function rejectedLines(draft: DraftTable): string[] {
  const [name, why, columns] = [scalar(draft.table.label), oneLine(draft.leftOut ?? ''), ruledColumns(draft)];
  const untied = draft.isMisfit
    ? [
        `shared: ${UNTIED.shared} # so that tenancy follows no key through it`,
        `filter: ${UNTIED.filter} # replace this with the condition for a tenant's rows`,
      ]
    : [];
  if (columns.size === 0 && !draft.isMisfit) return [`${name}: { review_state: rejected } # ${why}`];
  return [`${name}:`, ...indent([`review_state: rejected # ${why}`, ...untied, ...columnLines(columns)])];
}

function tableLines({ table, columns, unsampled }: DraftTable): string[] {
  const state = `review_state: unreviewed${unsampled ? ' # its values could not be sampled' : ''}`;
  return [`${scalar(table.label)}:`, ...indent([state, ...columnLines(columns)])];
}

function columnLines(columns: DraftTable['columns']): string[] {
  const entries = [...columns].map(([name, { rule, why }]) => `${ruleLine(columnKey(name), rule)} # ${why}`);
  return entries.length > 0 ? ['columns:', ...indent(entries)] : [];
}

function ruleLine(key: string, { hidden, mask }: ColumnRule): string {
  return `${scalar(key)}: { ${mask ? `mask: ${mask}` : `hidden: ${hidden}`} }`;
}

function relationshipLine(found: FoundRelationship): string {
  const { from, to, cardinality } = relationshipOf(found);
  return `- { from: ${value(from)}, to: ${value(to)}, cardinality: ${cardinality} }${found.guessed ? ' # guessed from the names' : ''}`;
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** A name from the database as a value, where `${` would otherwise read a variable. */
function value(text: string): string {
  return scalar(text.replaceAll('${', () => '$${'));
}

function scalar(text: string): string {
  const bare = /^[A-Za-z_][\w.]*$/.test(text) && !/^(null|true|false|yes|no|on|off|y|n)$/i.test(text);
  return bare ? text : oneLine(JSON.stringify(text));
}

/** A name must not be able to end its line, and so add a key to the policy. */
function oneLine(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\ufeff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
