import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { number, revealed } from '../../format.js';
import { to, useParams } from '../../url.js';
import { AccessBadge, type TableDetail } from './access.js';

type Neighbours = TableDetail['neighbours'];

const ROW = 60;
const FIRST_SHOWN = 6;
const MOST_SHOWN = 200;

/** A table, with those that refer to it on its left and those that it refers to on its right. */
export function Diagram({ detail }: { readonly detail: TableDetail }): ReactNode {
  const [params] = useParams();
  const [expanded, setExpanded] = useState<string>();
  const limit = expanded === detail.name ? MOST_SHOWN : FIRST_SHOWN;
  const side = (way: 'in' | 'out'): Neighbours =>
    detail.neighbours.filter((it) => it.direction === way).slice(0, limit);
  const [left, right] = [side('in'), side('out')];
  const height = Math.max(left.length, right.length) * ROW;
  const more = detail.neighbours.length - left.length - right.length;
  const middleOf = (index: number, of: Neighbours): number => height / 2 + (index - (of.length - 1) / 2) * ROW;

  const boxes = (neighbours: Neighbours): ReactNode => (
    <ul>
      {neighbours.map(({ table, access, columns, direction, confines }) => (
        <li key={`${table} ${columns}`} style={{ height: ROW }}>
          <Link className="node" href={to('/policy', { ...params, table })}>
            <span className="mono clipped">{revealed(table)}</span>
            <AccessBadge access={access} />
            <small className="muted clipped">
              {direction === 'in' ? 'by its' : 'by'} {columns.join(', ')}
              {confines && <span className="unseen">, which confines it</span>}
            </small>
          </Link>
        </li>
      ))}
    </ul>
  );
  const arrows = (neighbours: Neighbours): ReactNode => (
    <svg width={56} height={height} aria-hidden="true">
      {neighbours.map(({ table, columns, direction, confines }, index) => {
        const ends = [middleOf(index, neighbours), height / 2];
        const [start, end] = direction === 'in' ? ends : ends.reverse();
        const path = `M0 ${start}C28 ${start} 22 ${end} 50 ${end}h5m-5 -4l5 4l-5 4`;
        return <path key={`${table} ${columns}`} className={confines ? 'confines' : undefined} d={path} />;
      })}
    </svg>
  );
  return (
    <>
      <div className="diagram">
        {boxes(left)}
        {arrows(left)}
        <div className="node centre">
          <span className="mono clipped">{revealed(detail.name)}</span>
          <AccessBadge access={detail.access} />
        </div>
        {arrows(right)}
        {boxes(right)}
      </div>
      <ul className="legend">
        {detail.neighbours.some(({ confines }) => confines) && (
          <li>
            <i className="line" /> The key that confines its table to a tenant
          </li>
        )}
        {more > 0 && (
          <li className="when">
            {limit === FIRST_SHOWN ? (
              <button type="button" className="link" onClick={() => setExpanded(detail.name)}>
                Show {number(more)} more
              </button>
            ) : (
              `and ${number(more)} more`
            )}
          </li>
        )}
      </ul>
    </>
  );
}
