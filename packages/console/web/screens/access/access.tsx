import type { ReactNode } from 'react';
import type { SWRResponse } from 'swr';
import { call, type Output, refresh, useAnswer } from '../../api.js';
import { relative, revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { useAction } from '../../ui/action.js';
import { Badge, Card, Code, Heading } from '../../ui/layout.js';
import { callAsOwner } from '../../ui/passphrase.js';
import { Answered, Empty, Notice, Problem } from '../../ui/states.js';
import { Tokens } from './tokens.js';

type Approvals = Output<'access.approvals'>;

/** An approval lasts five minutes, so a new one must show by itself. */
const REFRESH = { refreshInterval: 5000 };

/** Approvals and tokens. */
export function Access(): ReactNode {
  const approvals = useApprovals();
  const { hasPassphrase, isDemo } = useSetup();
  return (
    <>
      <Heading title="Access" about="Who may call, and what waits for your consent." />
      {!hasPassphrase && !isDemo && (
        <Notice tone="info" title="No passphrase is set">
          Any program that runs as you can open this console, so it grants no approval. Run{' '}
          <code>sqlmoat owner init</code>. Granting and widening access will then ask for the passphrase.
        </Notice>
      )}
      <Card title="Approvals" about="A grant allows exactly what is shown, once.">
        <Answered to={approvals}>
          {(open) =>
            open.length === 0 ? (
              <Empty title="Nothing waits for approval">
                A request appears here when an admin token would widen access, or an agent would change a routine.
              </Empty>
            ) : (
              <ul className="approvals">
                {open.map((approval) => (
                  <Approval key={approval.id} approval={approval} />
                ))}
              </ul>
            )
          }
        </Answered>
      </Card>
      <Tokens />
    </>
  );
}

/** For the menu. */
export function PendingApprovals(): ReactNode {
  const count = useApprovals().data?.filter(({ status }) => status === 'pending').length ?? 0;
  return (
    count > 0 && (
      <span className="count">
        {count}
        <span className="unseen"> waiting</span>
      </span>
    )
  );
}

function useApprovals(): SWRResponse<Approvals, Error> {
  return useAnswer('access.approvals', {}, REFRESH);
}

function Approval({ approval }: { readonly approval: Approvals[number] }): ReactNode {
  const { id, caller, operation, summary, status, expires_at } = approval;
  const grant = useAction(() => callAsOwner('access.grant', { id }).then(refresh));
  const deny = useAction(() => call('access.deny', { id }).then(refresh));
  const [error, isBusy] = [grant.error ?? deny.error, grant.isBusy || deny.isBusy];
  return (
    <li className="stack">
      <div className="row">
        <div className="grows">
          <strong>{operation}</strong> <Badge tone={status === 'granted' ? 'good' : 'warn'}>{status}</Badge>
          <p className="muted">
            Asked by <code>{revealed(caller)}</code> · id <code>{id}</code> · expires {relative(expires_at)}
          </p>
        </div>
        <button type="button" disabled={isBusy} onClick={() => deny.run()}>
          {status === 'granted' ? 'Take back' : 'Deny'}
        </button>
        {status === 'pending' && (
          <button type="button" className="primary" disabled={isBusy} onClick={() => grant.run()}>
            Grant
          </button>
        )}
      </div>
      <Code>{summary}</Code>
      {error && <Problem error={error} />}
    </li>
  );
}
