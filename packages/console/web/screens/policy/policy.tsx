import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAnswer } from '../../api.js';
import { capitalised, number, revealed } from '../../format.js';
import { useSource } from '../../setup.js';
import { CallerSelect, Segments, SourceSelect } from '../../ui/controls.js';
import { Badge, Card, Code, Facts, Heading, Table } from '../../ui/layout.js';
import { Answered } from '../../ui/states.js';
import { to, useParams } from '../../url.js';
import { AccessBadge, rowsOf, type TableDetail } from './access.js';
import { Diagram } from './diagram.js';
import { ReviewQueue } from './review-queue.js';
import { TableBrowser } from './table-list.js';

/** What each caller can see. */
export function Policy(): ReactNode {
  const [{ as = 'anyone', tab }, setParams] = useParams();
  const source = useSource();
  const queue = useAnswer('policy.review', { source });
  const isReview = tab === 'review';
  return (
    <>
      <Heading
        title="Policy"
        about="Every table and column, as a caller meets it."
        tools={
          <>
            <SourceSelect />
            {!isReview && <CallerSelect label="View as" value={as} onChange={(as) => setParams({ as })} />}
            <Segments
              label="View"
              value={isReview ? 'review' : ''}
              options={[
                ['', 'Tables'],
                ['review', queue.data ? `To review (${number(queue.data.total)})` : 'To review'],
              ]}
              onChange={(tab) => setParams({ tab })}
            />
          </>
        }
      />
      {isReview ? (
        <Answered to={queue}>{(answer) => <ReviewQueue source={source} queue={answer} />}</Answered>
      ) : (
        <TableBrowser as={as}>{(table) => <TableView source={source} as={as} table={table} />}</TableBrowser>
      )}
    </>
  );
}

function TableView({ source, as, table }: Readonly<Record<'source' | 'as' | 'table', string>>): ReactNode {
  const answer = useAnswer('policy.table', { source, as, table }, { keepPreviousData: true });
  return (
    <Answered to={answer}>
      {(detail) => (
        <>
          <Card
            title={
              <>
                <span className="mono">{revealed(detail.name)}</span>
                <AccessBadge access={detail.access} />
                {detail.kind !== 'table' && <Badge tone="plain">{detail.kind.replace('_', ' ')}</Badge>}
                {detail.unreviewed && <Badge tone="warn">unreviewed</Badge>}
              </>
            }
            about={detail.description}
            tools={
              <>
                <Link
                  className="button"
                  href={to('/try', {
                    source,
                    as: as === 'anyone' ? undefined : as,
                    sql: `SELECT * FROM ${detail.name}`,
                  })}
                >
                  Open in Try
                </Link>
                <Link className="button" href={to('/change', { source, table })}>
                  Change rules
                </Link>
              </>
            }
          >
            <Facts
              of={{
                Rows: capitalised(rowsOf(detail)),
                Cure: detail.cure,
                Filter: detail.filter && <Code>{detail.filter}</Code>,
              }}
            />
          </Card>
          {detail.neighbours.length > 0 && (
            <Card title="Relationships" about="Each arrow points from a key to the table that it refers to.">
              <Diagram detail={detail} />
            </Card>
          )}
          <Card flush title="Columns">
            <Table head={['Column', 'Type', 'Access', 'Note']}>
              {detail.columns.map((column) => (
                <ColumnRow key={column.name} column={column} />
              ))}
            </Table>
          </Card>
        </>
      )}
    </Answered>
  );
}

function ColumnRow({ column }: { readonly column: TableDetail['columns'][number] }): ReactNode {
  const { name, type, access, mask, keys, filterable, isPrimaryKey, suspicion, description } = column;
  return (
    <tr>
      <td>
        <span className="mono">{revealed(name)}</span> {isPrimaryKey && <small className="muted">key</small>}
      </td>
      <td className="mono muted">{type}</td>
      <td>
        {access === 'masked' && <Badge tone="info">{keys ? 'only some keys' : `masked: ${mask}`}</Badge>}
        {access === 'hidden' && <Badge tone="plain">hidden</Badge>}
        {(access === 'open' || access === 'unavailable') && <span className="muted">{access}</span>}{' '}
        {filterable && <Badge tone="warn">filterable</Badge>}
      </td>
      <td className="wraps">
        {keys && <code>{keys.join(', ')} </code>}
        {suspicion && <Badge tone="warn">looks like {suspicion.what}</Badge>}{' '}
        <span className="muted">{description}</span>
      </td>
    </tr>
  );
}
