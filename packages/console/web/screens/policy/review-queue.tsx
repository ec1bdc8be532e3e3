import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Output } from '../../api.js';
import { counted, number, revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { Card, Table } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { to } from '../../url.js';
import { describeEdit, dropEdit, type Edit, editOf, putEdit, useEdits } from '../change/draft.js';

type Queue = Output<'policy.review'>;
type Decision = readonly [label: string, set: Edit['set']];

/** What the owner has yet to decide. A decision joins the edits of the Change screen. */
export function ReviewQueue({ source, queue }: { readonly source: string; readonly queue: Queue }): ReactNode {
  const edits = useEdits();
  const { configFile } = useSetup();
  const { items, total } = queue;
  if (total === 0) {
    return (
      <div className="card">
        <Empty title="Nothing waits for review">
          No table is marked unreviewed, and no open column looks sensitive.
        </Empty>
      </div>
    );
  }
  return (
    <Card
      flush
      title="To review"
      about={`Being listed here withholds nothing. Your decisions are saved from Change.${total > items.length ? ` These are the first ${number(items.length)}.` : ''}`}
      tools={
        edits.length > 0 && (
          <Link className="button primary" href={to('/change', { source, step: 'review' })}>
            Review {counted(edits.length, 'edit')}
          </Link>
        )
      }
    >
      <Table head={['Table or column', 'Why', '>Decision']}>
        {items.map((item) => {
          const { table, column, suspicion } = item;
          const place = { source, table, column };
          const edit = editOf(edits, place);
          const name = column === undefined ? table : `${table}.${column}`;
          return (
            <tr key={name}>
              <td>
                <Link className="mono" href={to('/policy', { source, table })}>
                  {revealed(name)}
                </Link>
              </td>
              <td>{suspicion ? `It looks like ${suspicion.what}.` : 'The table is marked unreviewed.'}</td>
              <td>
                <div className="row end">
                  {edit && <span className="mono muted">{describeEdit(edit)}</span>}
                  {(edit ? [['Undo', undefined] as const] : decisionsFor(item)).map(([label, set], index) => (
                    <button
                      // The first button stays the same element, and so keeps the focus.
                      key={index === 0 ? 'first' : label}
                      type="button"
                      className="small"
                      disabled={!configFile}
                      onClick={() => (set ? putEdit({ ...place, set }) : dropEdit(place))}
                    >
                      {label}
                    </button>
                  ))}
                </div>
              </td>
            </tr>
          );
        })}
      </Table>
    </Card>
  );
}

function decisionsFor({ suspicion }: Queue['items'][number]): Decision[] {
  if (!suspicion) {
    return [
      ['Approve', { review_state: 'approved' }],
      ['Reject', { review_state: 'rejected' }],
    ];
  }
  const { advice } = suspicion;
  const masking: Decision[] = advice === 'hidden' ? [] : [[`Mask as ${advice}`, { mask: advice }]];
  return [...masking, ['Hide', { hidden: true }], ['Keep open', { hidden: false }]];
}
