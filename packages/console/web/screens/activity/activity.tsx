import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAnswer } from '../../api.js';
import { duration, moment, number, revealed } from '../../format.js';
import { useSetup } from '../../setup.js';
import { Field, Search, Select } from '../../ui/controls.js';
import { Heading, Table } from '../../ui/layout.js';
import { Outcome } from '../../ui/outcome.js';
import { Answered, Empty } from '../../ui/states.js';
import { type Params, to, useParams } from '../../url.js';
import { CallDetail } from './call-detail.js';
import { ChainStatus } from './chain-status.js';

const FILTERS = ['text', 'source', 'principal', 'outcome', 'rule', 'route', 'since', 'until'] as const;
const ROUTES = ['stdio', 'mcp_http', 'http', 'admin', 'cli', 'library', 'console'];
const REFRESH_MS = 10_000;

/** The audit log, newest first. */
export function Activity(): ReactNode {
  const [params, setParams] = useParams();
  const { sources, principals, rules } = useSetup();
  const filter: Params = Object.fromEntries(FILTERS.map((key) => [key, params[key]]));
  const isFiltered = Object.values(filter).some(Boolean);
  const [before, after] = [params.before, params.after].map((seq) => (seq ? Number(seq) : undefined));
  const isNewest = before === undefined && after === undefined;
  const page = useAnswer(
    'activity.list',
    { filter, before, after },
    { keepPreviousData: true, refreshInterval: isNewest && !isFiltered ? REFRESH_MS : 0 },
  );
  const turn = (changes: Params, replace?: boolean): void =>
    setParams({ before: undefined, after: undefined, ...changes }, { replace });
  const choice = (key: string, label: string, values: readonly string[]): ReactNode => (
    <Select
      label={label}
      value={params[key] ?? ''}
      options={[['', 'Any'], ...values.map((value) => [value, value] as const)]}
      onChange={(value) => turn({ [key]: value })}
    />
  );
  const time = (key: string, label: string): ReactNode => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="datetime-local"
          max="9999-12-31T23:59"
          value={localTime(params[key])}
          onChange={({ target }) => turn({ [key]: target.value && new Date(target.value).toISOString() }, true)}
        />
      )}
    </Field>
  );
  const seen = page.data?.rows.flatMap(({ principal }) => principal ?? []) ?? [];
  return (
    <>
      <Heading title="Activity" about="Every call and every change, from the audit log." tools={<ChainStatus />} />
      <div className="card">
        <div className="row padded filters">
          <Search label="Search the SQL" value={params.text ?? ''} onChange={(text) => turn({ text }, true)} />
          {sources.length > 1 &&
            choice(
              'source',
              'Source',
              sources.map(({ name }) => name),
            )}
          {choice('principal', 'Principal', [...new Set([...principals.map(({ name }) => name), ...seen])].sort())}
          {choice('outcome', 'Outcome', ['ok', 'refused', 'failed'])}
          {choice('rule', 'Rule', rules)}
          {choice('route', 'Route', ROUTES)}
          {time('since', 'From')}
          {time('until', 'Until')}
          {isFiltered && (
            <Link className="button quiet" href="/activity">
              Clear
            </Link>
          )}
        </div>
        <Answered to={page} loading="Reading the audit log…">
          {({ rows, older, newer }) => (
            <div aria-busy={page.isLoading}>
              {rows.length === 0 ? (
                <Empty title={isFiltered ? 'No call matches these filters' : 'The audit log has nothing here'}>
                  {!isFiltered && isNewest && 'Each call of an agent will appear here, whether it is answered or not.'}
                </Empty>
              ) : (
                <Table head={['Time', 'Principal', 'Route', 'Outcome', 'Call', '>Rows', '>Took']}>
                  {rows.map((row) => (
                    <tr key={row.seq} className="linked">
                      <td className="muted">{moment(row.time)}</td>
                      <td>{revealed(row.principal ?? '')}</td>
                      <td className="muted">{revealed(row.route)}</td>
                      <td>
                        <Outcome outcome={row.outcome} cause={row.rule ?? row.kind} />
                      </td>
                      <td className="fills">
                        <Link className="mono clipped" href={to('/activity', { ...params, call: row.id })}>
                          {row.operation !== 'query' && <span className="muted">{row.operation} </span>}
                          {revealed(row.sql) || (row.operation === 'query' && '(no SQL)')}
                        </Link>
                      </td>
                      <td className="right">{row.row_count === null ? '' : number(row.row_count)}</td>
                      <td className="right muted">{row.duration_ms > 0 && duration(row.duration_ms)}</td>
                    </tr>
                  ))}
                </Table>
              )}
              <nav className="row end padded" aria-label="Pages">
                <button type="button" disabled={isNewest} onClick={() => turn({})}>
                  Newest
                </button>
                <button type="button" disabled={newer === undefined} onClick={() => turn({ after: String(newer) })}>
                  Newer
                </button>
                <button type="button" disabled={older === undefined} onClick={() => turn({ before: String(older) })}>
                  Older
                </button>
              </nav>
            </div>
          )}
        </Answered>
      </div>
      {params.call && <CallDetail id={params.call} onClose={() => setParams({ call: undefined })} />}
    </>
  );
}

/** An ISO time as a `datetime-local` input takes it. */
function localTime(time: string | undefined): string {
  const date = new Date(time ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
