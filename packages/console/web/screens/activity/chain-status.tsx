import type { ReactNode } from 'react';
import { call, useAnswer } from '../../api.js';
import { counted, relative } from '../../format.js';
import { useAction } from '../../ui/action.js';
import { Loading, Notice, Problem } from '../../ui/states.js';

/** Whether the log's hash chain is whole. */
export function ChainStatus(): ReactNode {
  const { data, error, mutate } = useAnswer('activity.chain', {});
  const again = useAction(() => mutate(call('activity.chain', { again: true })));
  const problem = again.error ?? error;
  if (again.isBusy || (!data && !problem)) return <Loading>Verifying the chain…</Loading>;
  if (problem || !data) return <Problem error={problem as Error} retry={again.run} />;
  return (
    <Notice tone={data.ok ? 'good' : 'bad'} title={data.ok ? 'The chain is intact' : 'The chain is broken'}>
      {data.problem && <p>{data.problem}</p>}
      <span title={`Head: ${data.head}`}>
        {counted(data.rows, 'row')} verified {relative(data.time)}.
      </span>{' '}
      <button type="button" className="link" onClick={() => again.run()}>
        Verify again
      </button>
    </Notice>
  );
}
