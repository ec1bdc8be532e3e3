import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Output, useAnswer } from '../../api.js';
import { counted, duration, number, revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { Segments, Select } from '../../ui/controls.js';
import { Card, Heading } from '../../ui/layout.js';
import { Answered, Empty } from '../../ui/states.js';
import { to, useParams } from '../../url.js';
import { Chart } from './chart.js';
import { Health } from './health.js';

const RANGES = [
  ['1h', 'Hour'],
  ['24h', 'Day'],
  ['7d', 'Week'],
  ['30d', '30 days'],
] as const;
const REFRESH = { refreshInterval: 30_000, keepPreviousData: true };
const RULE_COLOURS = 5;

const compact = new Intl.NumberFormat('en', { notation: 'compact' }).format;

/** The sources' health, and what agents have been doing. */
export function Overview(): ReactNode {
  const [params, setParams] = useParams();
  const { sources } = useSetup();
  const { source } = params;
  const [range] = RANGES.find(([each]) => each === params.range) ?? RANGES[1];
  const traffic = useAnswer('overview.traffic', { range, source }, REFRESH);
  const refused = useAnswer('overview.refused', { range, source }, REFRESH);
  return (
    <>
      <Heading
        title="Overview"
        about="What agents asked, and whether each source is in good order."
        tools={
          <>
            {sources.length > 1 && (
              <Select
                bare
                label="Source"
                value={source ?? ''}
                options={[['', 'All sources'], ...sources.map(({ name }) => [name, name] as const)]}
                onChange={(chosen) => setParams({ source: chosen })}
              />
            )}
            <Segments label="Period" value={range} options={RANGES} onChange={(range) => setParams({ range })} />
          </>
        }
      />
      {sources.map(({ name }) => (source ?? name) === name && <Health key={name} source={name} />)}
      <Answered to={traffic} loading="Reading the audit log…">
        {(answer) => <Traffic traffic={answer} source={source} />}
      </Answered>
      <div className="columns">
        {(['tables', 'columns'] as const).map((kind) => (
          <Card
            key={kind}
            title={`Most refused ${kind}`}
            about={refused.data?.isPartial && `Among the latest ${counted(refused.data.examined, 'refusal')}.`}
          >
            <Answered to={refused}>{(answer) => <Ranking kind={kind} names={answer[kind]} />}</Answered>
          </Card>
        ))}
      </div>
    </>
  );
}

function Traffic(props: { readonly traffic: Output<'overview.traffic'>; readonly source?: string }): ReactNode {
  const { times, stepMs, outcomes, rules, latency, total } = props.traffic;
  const calls = total.ok + total.refused + total.failed;
  if (calls === 0) {
    return (
      <div className="card">
        <Empty title="No agent has called in this period">
          Calls appear here once an agent uses <code>sqlmoat mcp</code> or <code>sqlmoat serve</code>. Your own in{' '}
          <Link href="/try">Try</Link> are not counted.
        </Empty>
      </div>
    );
  }
  const share = (count: number): string => `${Number(((100 * count) / calls).toFixed(1))}% of calls`;
  const list = (outcome?: string): string => to('/activity', { source: props.source, outcome, since: times[0] });
  const rest = rules.slice(RULE_COLOURS);
  const byRule = rules.slice(0, RULE_COLOURS).map(({ rule, calls }) => ({ name: rule, values: calls }));
  if (rest.length > 0) {
    const values = times.map((_, at) => rest.reduce((sum, { calls }) => sum + (calls[at] ?? 0), 0));
    byRule.push({ name: 'other rules', values });
  }
  return (
    <>
      <div className="tiles">
        <Tile label="Calls" value={number(calls)} note={`${number(total.ok)} answered`} href={list()} />
        <Tile label="Refused" value={number(total.refused)} note={share(total.refused)} href={list('refused')} />
        <Tile label="Failed" value={number(total.failed)} note={share(total.failed)} href={list('failed')} />
        <Tile
          label="Median query"
          value={total.median === null ? 'None' : duration(total.median)}
          note={total.p95 === null ? 'No query was answered' : `95% within ${duration(total.p95)}`}
          href={list('ok')}
        />
      </div>
      <div className="columns three">
        <Card title="Calls">
          <Chart
            {...{ times, stepMs, kind: 'bars', label: 'Calls over time', format: compact }}
            series={[
              { name: 'answered', colour: 'var(--chart-ok)', values: outcomes.ok },
              { name: 'refused', colour: 'var(--chart-refused)', values: outcomes.refused },
              { name: 'failed', colour: 'var(--chart-failed)', values: outcomes.failed },
            ]}
          />
        </Card>
        <Card title="Refusals by rule">
          {rules.length === 0 ? (
            <Empty title="Nothing was refused" />
          ) : (
            <Chart
              {...{ times, stepMs, kind: 'bars', label: 'Refusals over time', format: compact }}
              series={byRule.map((each, index) => ({ ...each, colour: `var(--chart-${index + 1})` }))}
            />
          )}
        </Card>
        <Card title="Latency of queries">
          <Chart
            {...{ times, stepMs, kind: 'lines', label: 'Latency over time', format: duration }}
            series={[
              { name: 'median', colour: 'var(--chart-ok)', values: latency.median },
              { name: '95th percentile', colour: 'var(--chart-2)', values: latency.p95 },
            ]}
          />
        </Card>
      </div>
    </>
  );
}

function Tile({ label, value, note, href }: Readonly<Record<'label' | 'value' | 'note' | 'href', string>>): ReactNode {
  return (
    <Link className="card tile" href={href}>
      <span className="muted">{label}</span>
      <strong>{value}</strong>
      <small className="muted">{note}</small>
    </Link>
  );
}

function Ranking(props: { readonly kind: string; readonly names: Output<'overview.refused'>['tables'] }): ReactNode {
  const { kind, names } = props;
  const { sources } = useSetup();
  if (names.length === 0) return <Empty title={`No ${kind} were refused`} />;
  return (
    <ol className="ranking">
      {names.map(({ source, table, name, calls }) => (
        <li key={`${source} ${name}`}>
          <span className="clipped">
            {table === undefined ? (
              <span className="mono">{revealed(name)}</span>
            ) : (
              <Link className="mono" href={to('/policy', { source, table })}>
                {revealed(name)}
              </Link>
            )}{' '}
            <small className="muted">
              {sources.length > 1 && `in ${source} `}
              {table === undefined && 'does not exist'}
            </small>
          </span>
          <span className="bar">
            <i style={{ width: `${(100 * calls) / (names[0]?.calls ?? 1)}%` }} />
          </span>
          <span className="right">{number(calls)}</span>
        </li>
      ))}
    </ol>
  );
}
