// biome-ignore-all lint/suspicious/noArrayIndexKey: A result's rows and columns have no identity but their position.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Output } from '../../api.js';
import { counted, duration, revealed } from '../../format.js';
import { Badge, Card, Facts } from '../../ui/layout.js';
import { Outcome } from '../../ui/outcome.js';
import { Empty, Notice } from '../../ui/states.js';
import { to } from '../../url.js';
import { Coloured } from './editor.js';

type Run = Output<'try.run'>;
type Answer = Extract<Run['envelope'], { status: 'ok' }>;

/** What one caller got. With `other`, the rows that the other caller did not get are marked. */
export function Result(props: { readonly run: Run; readonly other?: Run; readonly dialect?: string }): ReactNode {
  const { caller, envelope, sql, rewritten, durationMs } = props.run;
  const other = props.other?.envelope;
  const cause =
    envelope.status === 'refused' ? envelope.refusal.rule : envelope.status === 'failed' ? envelope.failure.kind : null;
  const rows = envelope.status === 'ok' ? `${counted(envelope.data.rows.length, 'row')} in ` : '';
  return (
    <Card
      title={
        <>
          As {caller} <Outcome outcome={envelope.status} cause={cause} />
        </>
      }
      tools={
        <span className="muted">
          {rows + duration(durationMs)}
          {envelope.audit_id && (
            <>
              {' · '}
              <Link href={to('/activity', { call: envelope.audit_id })}>Audit row</Link>
            </>
          )}
        </span>
      }
    >
      <div className="stack">
        {envelope.status === 'refused' && (
          <Notice tone="warn" title={revealed(envelope.refusal.detail)}>
            {revealed(envelope.refusal.remediation)}
          </Notice>
        )}
        {envelope.status === 'failed' && (
          <Notice tone="bad" title={envelope.failure.message}>
            {envelope.failure.hint}
          </Notice>
        )}
        {envelope.status === 'ok' && <Rows answer={envelope} other={other?.status === 'ok' ? other : undefined} />}
        {envelope.status === 'ok' && <Receipt receipt={envelope.receipt} />}
        {rewritten !== undefined && (
          <div className={other ? 'stack' : 'columns'}>
            <figure>
              <figcaption>
                {envelope.status === 'ok' && envelope.receipt.metrics
                  ? 'What the metrics compiled to'
                  : 'What the caller sent'}
              </figcaption>
              <Coloured dialect={props.dialect}>{sql}</Coloured>
            </figure>
            <figure>
              <figcaption>What the database got</figcaption>
              <Coloured dialect={props.dialect}>{rewritten}</Coloured>
            </figure>
          </div>
        )}
      </div>
    </Card>
  );
}

function Rows({ answer, other }: { readonly answer: Answer; readonly other?: Answer }): ReactNode {
  const { columns, rows, truncated } = answer.data;
  if (rows.length === 0) return <Empty title="No rows" />;
  const others = other && new Set(other.data.rows.map((row) => JSON.stringify(row)));
  const isOwn = rows.map((row) => others !== undefined && !others.has(JSON.stringify(row)));
  const own = isOwn.filter(Boolean).length;
  const isNumeric = columns.map((_, at) => rows.some((row) => typeof row[at] === 'number'));
  return (
    <>
      <div className="scrolls rows">
        <table>
          <thead>
            <tr>
              {columns.map(({ name, type }, at) => (
                <th key={at} scope="col" title={type} className={isNumeric[at] ? 'right' : undefined}>
                  {revealed(name)} {answer.receipt.masked?.includes(name) && <Badge tone="info">masked</Badge>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="mono">
            {rows.map((row, index) => (
              <tr key={index} className={isOwn[index] ? 'edited' : undefined}>
                {row.map((value, at) => (
                  <td key={at} className={isNumeric[at] ? 'right' : undefined}>
                    {value === null ? <i className="muted">NULL</i> : revealed(String(value))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(truncated || other) && (
        <small className="muted">
          {truncated && 'The result was cut at a limit. '}
          {other &&
            (own === 0
              ? 'The other caller got all of these too.'
              : `Marked: ${counted(own, 'row')} that the other caller did not get.`)}
        </small>
      )}
    </>
  );
}

function Receipt({ receipt }: Pick<Answer, 'receipt'>): ReactNode {
  const { metrics, tables, filters, masked, warnings = [] } = receipt;
  return (
    <>
      {warnings.map(({ rule, detail, remediation }) => (
        <Notice key={detail} tone="warn" title={`${rule}: ${revealed(detail)}`}>
          {remediation}
        </Notice>
      ))}
      <figure>
        <figcaption>Receipt</figcaption>
        <Facts
          of={{
            Metrics: metrics?.map(({ name, review_state }) => `${name} (${review_state})`).join(', '),
            'Tables read': tables?.join(', ') ?? 'None',
            'Rows filtered in': filters?.join(', ') ?? 'None',
            'Columns masked': masked?.join(', ') ?? 'None',
          }}
        />
      </figure>
    </>
  );
}
