/** What saving the edits would do. */
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ApiError, type Output, refresh, useAnswer } from '../../api.js';
import { counted, number, revealed } from '../../format.js';
import { useAction } from '../../ui/action.js';
import { Badge, Card, Heading, Table } from '../../ui/layout.js';
import { callAsOwner } from '../../ui/passphrase.js';
import { Answered, Empty, Loading, Notice, Problem } from '../../ui/states.js';
import { to } from '../../url.js';
import { describeEdit, dropEdit, dropEdits, type Edit } from './draft.js';

type Preview = Output<'change.preview'>;
type Effects = Output<'change.effects'>;

const SIGNS = { context: ' ', removed: '−', added: '+' };
const CHANGES = {
  now_refused: ['warn', 'now refused'],
  now_allowed: ['bad', 'now allowed'],
  other_rule: ['plain', 'refused by another rule'],
  rewritten: ['info', 'other rows, columns or masks'],
} as const;
/** What is shown must be what would be saved, so an answer from an earlier visit is never enough. */
const FRESH = { revalidateOnMount: true, dedupingInterval: 0 };

export function Review(props: {
  readonly edits: Edit[];
  readonly onBack: () => void;
  readonly onSaved: () => void;
}): ReactNode {
  const { edits, onBack, onSaved } = props;
  const preview = useAnswer('change.preview', { edits }, FRESH);
  const version = preview.error || preview.isValidating ? undefined : preview.data?.version;
  const isEmpty = preview.data?.changes.length === 0;
  const effects = useAnswer('change.effects', version === undefined || isEmpty ? null : { edits, version }, FRESH);
  const save = useAction(async (version: string) => {
    await callAsOwner('change.save', { edits, version });
    onSaved();
    await refresh();
  });
  const isStale = save.error instanceof ApiError && save.error.code === 'file_changed';
  const isReady = version !== undefined && !isEmpty && !effects.isValidating && !effects.data?.fault;
  const reviewAgain = (): void => {
    save.reset();
    void preview.mutate();
  };
  return (
    <>
      <Heading
        title="Review the change"
        about="Saving rewrites the config file, keeps its comments, and makes the new rules live."
        tools={
          <>
            <button type="button" className="quiet" onClick={dropEdits}>
              Discard all
            </button>
            <button type="button" onClick={onBack}>
              Back to the forms
            </button>
            <button
              type="button"
              className="primary"
              disabled={!isReady || save.isBusy}
              onClick={() => save.run(version ?? '')}
            >
              {save.isBusy ? 'Saving…' : 'Save'}
            </button>
          </>
        }
      />
      {save.error && <Problem error={save.error} retry={isStale ? reviewAgain : undefined} />}
      {preview.isValidating ? (
        <Loading>Checking the edits…</Loading>
      ) : (
        <Answered to={preview}>{(answer) => <Widening changes={answer.changes} />}</Answered>
      )}
      {version !== undefined && effects.data?.fault && (
        <Notice tone="bad" title="These rules would stop a source from answering">
          {effects.data.fault}
        </Notice>
      )}
      <div className="columns">
        <Card flush title="Edits">
          <Table head={['Table or column', 'Rule', '_Undo']}>
            {edits.map((edit) => (
              <tr key={JSON.stringify([edit.source, edit.table, edit.column])}>
                <td className="mono">{revealed([edit.table, edit.column].filter(Boolean).join('.'))}</td>
                <td className="mono muted wraps">{describeEdit(edit)}</td>
                <td className="right">
                  <button type="button" className="small" onClick={() => dropEdit(edit)}>
                    Undo
                  </button>
                </td>
              </tr>
            ))}
          </Table>
        </Card>
        {version !== undefined && preview.data && !isEmpty && (
          <Card flush title="The config file">
            <pre className="diff">
              {preview.data.diff.map(({ kind, line, text }) => (
                <div key={`${kind} ${line}`} className={kind}>
                  <span>{line}</span>
                  {SIGNS[kind]} {revealed(text)}
                </div>
              ))}
            </pre>
          </Card>
        )}
      </div>
      {version !== undefined && !isEmpty && !effects.data?.fault && (
        <Answered to={effects} loading="Running the policy's tests, and replaying past queries…">
          {(answer) => (
            <>
              {answer.unavailable.map((message) => (
                <Notice key={message} tone="warn" title={message} />
              ))}
              <Tests tests={answer.tests} />
              <PastQueries past={answer.past} />
            </>
          )}
        </Answered>
      )}
    </>
  );
}

function Widening({ changes }: Pick<Preview, 'changes'>): ReactNode {
  if (changes.length === 0) return <Notice tone="plain" title="The file already has these rules." />;
  const wider = changes.filter(({ widens }) => widens !== undefined);
  if (wider.length === 0) return <Notice tone="good" title="This widens nobody's access." />;
  return (
    <Notice tone="warn" title="This may widen access">
      <ul className="widening">
        {[...new Set(wider.map(({ widens }) => widens))].map((way) => (
          <li key={way}>
            It {way}:{wider.map(({ line, widens }) => widens === way && <code key={line}>{revealed(line)}</code>)}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Tests({ tests }: Pick<Effects, 'tests'>): ReactNode {
  const { passed, failed, incomplete, failures } = tests;
  return (
    <Card
      flush
      title={
        <>
          Policy tests
          {failed > 0 && <Badge tone="bad">{number(failed)} failed</Badge>}
          {incomplete > 0 && <Badge tone="warn">{number(incomplete)} incomplete</Badge>}
          {passed > 0 && <Badge tone="good">{number(passed)} passed</Badge>}
        </>
      }
      about={
        passed + failed + incomplete === 0
          ? 'The config has none. Add some under tests, and they run here before each save.'
          : 'The tests in the config and the isolation check, under the new rules.'
      }
    >
      {failures.length > 0 && (
        <Table head={['Test', 'What went wrong']}>
          {failures.map(({ name, message }) => (
            <tr key={name + message}>
              <td className="mono wraps">{revealed(name)}</td>
              <td className="wraps">{message}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}

function PastQueries({ past }: Pick<Effects, 'past'>): ReactNode {
  const { compared, different, differences, isPartial } = past;
  const among = `${isPartial ? 'the latest ' : ''}${counted(compared, 'past query', 'past queries')}`;
  return (
    <Card
      flush
      title="Past queries"
      about={compared > 0 && `${number(different)} of ${among} would be treated differently.`}
    >
      {compared === 0 && <Empty title="There are no past queries to compare" />}
      {differences.length > 0 && (
        <Table head={['Query', 'Principal', 'Difference', '>Calls']}>
          {differences.map(({ id, sql, principal, change, after, calls }) => (
            <tr key={id}>
              <td className="fills">
                <Link className="mono clipped" href={to('/activity', { call: id })}>
                  {revealed(sql)}
                </Link>
              </td>
              <td>{principal}</td>
              <td>
                <Badge tone={CHANGES[change][0]}>
                  {CHANGES[change][1]}
                  {after.outcome === 'refused' && `: ${after.rule}`}
                </Badge>
              </td>
              <td className="right">{number(calls)}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
