import { type ReactNode, useState } from 'react';
import { call, type Output, refresh, useAnswer } from '../../api.js';
import { moment, relative, revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { useAction } from '../../ui/action.js';
import { Field, Select } from '../../ui/controls.js';
import { Badge, Card, Code, Dialog, Table } from '../../ui/layout.js';
import { callAsOwner } from '../../ui/passphrase.js';
import { Answered, Empty, Problem } from '../../ui/states.js';

type Token = Output<'access.tokens'>[number];

const LIFETIMES = [
  ['1', '1 day'],
  ['7', '7 days'],
  ['30', '30 days'],
  ['90', '90 days'],
  ['365', '1 year'],
  ['', 'Until it is revoked'],
] as const;

export function Tokens(): ReactNode {
  const tokens = useAnswer('access.tokens', {});
  const [open, setOpen] = useState<'new' | Token>();
  const close = (): void => setOpen(undefined);
  return (
    <Card
      flush
      title="Tokens"
      about="Agents show these to sqlmoat serve. Only their hashes are kept."
      tools={
        <button type="button" onClick={() => setOpen('new')}>
          New token
        </button>
      }
    >
      <Answered to={tokens}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="There are no tokens">Make one for each agent, so that each can be revoked alone.</Empty>
          ) : (
            <Table head={['Name', 'Acts as', 'Id', 'Created', 'Expires', '_Revoke']}>
              {all.map((token) => (
                <tr key={token.id}>
                  <td>{revealed(token.name)}</td>
                  <td>{token.principal ?? <Badge tone="info">admin</Badge>}</td>
                  <td className="mono muted">{token.id}</td>
                  <td className="muted">{moment(token.created_at)}</td>
                  <td>{expiry(token)}</td>
                  <td className="right">
                    <button
                      type="button"
                      className="small"
                      aria-label={`Revoke ${token.name}`}
                      onClick={() => setOpen(token)}
                    >
                      Revoke
                    </button>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Answered>
      {open === 'new' ? <NewToken onClose={close} /> : open && <Revoke token={open} onClose={close} />}
    </Card>
  );
}

function expiry({ expires_at }: Token): ReactNode {
  if (expires_at === null) return <span className="muted">never</span>;
  return Date.parse(expires_at) <= Date.now() ? <Badge tone="plain">expired</Badge> : relative(expires_at);
}

function NewToken({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { principals } = useSetup();
  const [principal, setPrincipal] = useState(principals[0]?.name ?? '');
  const [name, setName] = useState('');
  const [days, setDays] = useState('30');
  const create = useAction(async () => {
    const request = { name, principal: principal || null, days: days ? Number(days) : undefined };
    const created = await callAsOwner('access.createToken', request);
    await refresh();
    return created;
  });
  const copy = useAction(async (text: string) => navigator.clipboard.writeText(text).then(() => true));
  const token = create.result?.token;
  if (token !== undefined) {
    return (
      <Dialog key="made" title="Copy the token now" about="It cannot be shown again." onClose={onClose}>
        <Code>{token}</Code>
        <div className="row end">
          <button type="button" onClick={() => copy.run(token)}>
            {copy.result ? 'Copied' : copy.error ? 'Select it and copy by hand' : 'Copy'}
          </button>
          <button type="button" className="primary" onClick={onClose}>
            Done
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title="New token" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void create.run();
        }}
      >
        <Field label="Name" hint="What it is for, so that you know which to revoke.">
          {(id) => (
            <input id={id} required maxLength={128} value={name} onChange={({ target }) => setName(target.value)} />
          )}
        </Field>
        <Select
          label="Acts as"
          value={principal}
          options={[...principals.map(({ name }) => [name, name] as const), ['', 'An admin, for /mcp/config']]}
          onChange={setPrincipal}
        />
        <Select label="Lasts" value={days} options={LIFETIMES} onChange={setDays} />
        {create.error && <Problem error={create.error} />}
        <div className="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={create.isBusy}>
            Create
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Revoke({ token, onClose }: { readonly token: Token; readonly onClose: () => void }): ReactNode {
  const revoke = useAction(() => call('access.revokeToken', { id: token.id }).then(refresh).then(onClose));
  return (
    <Dialog
      title={`Revoke ${revealed(token.name)}?`}
      about="Whoever uses this token is shut out at once. That cannot be undone."
      onClose={onClose}
    >
      {revoke.error && <Problem error={revoke.error} />}
      <div className="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="danger" disabled={revoke.isBusy} onClick={() => revoke.run()}>
          Revoke
        </button>
      </div>
    </Dialog>
  );
}
