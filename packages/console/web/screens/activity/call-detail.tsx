import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAnswer } from '../../api.js';
import { duration, moment, number } from '../../format.js';
import { Icon } from '../../ui/icon.js';
import { Code, Dialog, Facts } from '../../ui/layout.js';
import { Outcome } from '../../ui/outcome.js';
import { Answered } from '../../ui/states.js';
import { to } from '../../url.js';

const QUERIES = ['query', 'explain', 'query_no_safety'];

/** One row of the audit log, in full. */
export function CallDetail({ id, onClose }: { readonly id: string; readonly onClose: () => void }): ReactNode {
  const answer = useAnswer('activity.call', { id });
  const { data } = answer;
  return (
    <Dialog
      drawer
      onClose={onClose}
      title={
        <>
          {data?.operation ?? 'Call'} {data && <Outcome outcome={data.outcome} cause={data.rule ?? data.kind} />}
        </>
      }
      tools={
        <>
          {data && QUERIES.includes(data.operation) && (
            <Link className="button primary" href={to('/try', { source: data.source ?? undefined, call: id })}>
              Open in Try
            </Link>
          )}
          <button type="button" className="quiet" aria-label="Close" onClick={onClose}>
            <Icon name="cross" />
          </button>
        </>
      }
    >
      <Answered to={answer}>
        {(row) => (
          <>
            {row.sql && <Code>{row.sql}</Code>}
            <Facts
              of={{
                Question: row.question,
                Parameters: json(row.params),
                Detail: row.error_detail && <Code>{row.error_detail}</Code>,
                Time: <time title={row.time}>{moment(row.time)}</time>,
                Principal: row.principal,
                Roles: row.roles?.join?.(', '),
                Attributes: json(row.attributes),
                Source: row.source,
                Route: row.route,
                Token: row.token_id,
                Client: row.client_address,
                Rows: row.row_count === null ? null : number(row.row_count),
                Took: row.duration_ms > 0 && duration(row.duration_ms),
                'Tables read': row.receipt?.tables?.join(', '),
                'Rows filtered in': row.receipt?.filters?.join(', '),
                'Columns masked': row.receipt?.masked?.join(', '),
                Policy: row.policy_hash && <code>{row.policy_hash}</code>,
                'Audit id': <code>{row.id}</code>,
                'Place in the chain': number(row.seq),
              }}
            />
          </>
        )}
      </Answered>
    </Dialog>
  );
}

function json(value: unknown): ReactNode {
  return value != null && <Code>{JSON.stringify(value)}</Code>;
}
