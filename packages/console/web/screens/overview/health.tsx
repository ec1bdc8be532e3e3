import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { call, type Output, useAnswer } from '../../api.js';
import { counted, relative } from '../../format.js';
import { useSetup } from '../../setup.js';
import { useAction } from '../../ui/action.js';
import { Icon } from '../../ui/icon.js';
import { Badge, Card } from '../../ui/layout.js';
import { Answered, Empty, Problem } from '../../ui/states.js';
import { to } from '../../url.js';

type Finding = NonNullable<Output<'overview.health'>['checkUp']>['findings'][number];

const FIRST_SHOWN = 3;
const LOOKS = { ok: ['good', 'check'], warning: ['warn', 'alert'], problem: ['bad', 'cross'] } as const;

/** One source's check-up: what `doctor` finds, with the cures. */
export function Health({ source }: { readonly source: string }): ReactNode {
  const health = useAnswer(
    'overview.health',
    { source },
    { refreshInterval: (it) => (it?.checkUp?.isDone === false ? 1000 : 0) },
  );
  const again = useAction(() => health.mutate(call('overview.health', { source, again: true })));
  const [showsAll, setShowsAll] = useState(false);
  const dialect = useSetup().sources.find(({ name }) => name === source)?.dialect;
  const { checkUp } = health.data ?? {};
  const count = (level: Finding['level']): number => checkUp?.counts[level] ?? 0;
  const isBusy = again.isBusy || checkUp?.isDone === false;
  const open = checkUp?.findings.filter(({ level }) => level !== 'ok') ?? [];
  const shown = showsAll ? (checkUp?.findings ?? []) : open.slice(0, FIRST_SHOWN);
  return (
    <Card
      flush
      title={
        <>
          Source {source}
          {count('problem') > 0 && <Badge tone="bad">{counted(count('problem'), 'problem')}</Badge>}
          {count('warning') > 0 && <Badge tone="warn">{counted(count('warning'), 'warning')}</Badge>}
          {checkUp?.isDone && count('problem') === 0 && <Badge tone="good">healthy</Badge>}
        </>
      }
      about={[dialect, checkUp && `${counted(count('ok'), 'check')} passed`, checkUp?.isDone && relative(checkUp.time)]
        .filter(Boolean)
        .join(' · ')}
      tools={
        <>
          {checkUp && (
            <button type="button" className="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll
                ? 'Show less'
                : open.length > FIRST_SHOWN
                  ? `Show ${open.length - FIRST_SHOWN} more`
                  : 'Show every check'}
            </button>
          )}
          <button type="button" disabled={isBusy} onClick={() => again.run()}>
            {isBusy ? 'Checking…' : checkUp ? 'Check again' : 'Check now'}
          </button>
        </>
      }
    >
      {again.error && <Problem error={again.error} />}
      <Answered to={health} loading="Checking the connection, the policy and the login…">
        {() =>
          checkUp ? (
            <ul className="findings">
              {shown.map((finding) => (
                <FindingLine key={finding.message} finding={finding} />
              ))}
              {showsAll && checkUp.isPartial && (
                <li className="muted">
                  For the rest, run <code>sqlmoat doctor</code>.
                </li>
              )}
            </ul>
          ) : (
            <Empty title="Not checked yet">This engine may charge for the queries of a check-up.</Empty>
          )
        }
      </Answered>
    </Card>
  );
}

function FindingLine({ finding }: { readonly finding: Finding }): ReactNode {
  const { level, message, cure, audit_id } = finding;
  const [tone, icon] = LOOKS[level];
  return (
    <li className={tone}>
      <Icon name={icon} />
      <div>
        <span className="unseen">{level}: </span>
        {message}
        {cure && (
          <p className="muted">
            {cure} {audit_id && <Link href={to('/activity', { call: audit_id })}>See the engine's own words.</Link>}
          </p>
        )}
      </div>
    </li>
  );
}
