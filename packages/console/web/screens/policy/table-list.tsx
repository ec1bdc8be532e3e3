import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { type Output, useAnswer } from '../../api.js';
import { capitalised, number, revealed } from '../../format.js';
import { useSource } from '../../setup.js';
import { Search, Select } from '../../ui/controls.js';
import { Answered, Empty } from '../../ui/states.js';
import { useParams } from '../../url.js';
import { AccessBadge, TABLE_TONES, type TableAccess } from './access.js';

type Tables = Output<'policy.tables'>['tables'];

const ROW_HEIGHT = 52;
const ACCESSES = Object.keys(TABLE_TONES) as TableAccess[];

/** A source's tables on the left, and on the right what `children` makes of the chosen one. */
export function TableBrowser(props: {
  readonly as: string;
  readonly children: (table: string) => ReactNode;
}): ReactNode {
  const [params, setParams] = useParams();
  const source = useSource();
  const { q: search = '' } = params;
  const access = ACCESSES.find((each) => each === params.access);
  const found = useAnswer('policy.tables', { source, as: props.as, search, access }, { keepPreviousData: true });
  const counts = found.data?.counts;
  const total = Object.values(counts ?? {}).reduce((sum, count) => sum + count, 0);
  // While the list is still another source's, its first table is no choice.
  const first = found.data?.source === source ? found.data.tables[0]?.name : undefined;
  const chosen = found.error ? undefined : (params.table ?? first);
  return (
    <div className="browser">
      <div className="card tables">
        <div className="stack">
          <Search
            label="Search tables and columns"
            value={search}
            onChange={(q) => setParams({ q, table: undefined }, { replace: true })}
          />
          <Select
            bare
            label="Access"
            value={access ?? ''}
            options={[
              ['', `All tables (${number(total)})`],
              ...ACCESSES.map((each) => [each, `${capitalised(each)} (${number(counts?.[each] ?? 0)})`] as const),
            ]}
            onChange={(access) => setParams({ access, table: undefined })}
          />
        </div>
        <Answered to={found} loading="Reading the catalog…">
          {({ tables }) =>
            tables.length > 0 ? (
              <List tables={tables} chosen={chosen} choose={(table, replace) => setParams({ table }, { replace })} />
            ) : (
              <Empty title={search || access ? 'No table matches' : 'This source has no tables'} />
            )
          }
        </Answered>
      </div>
      <div className="stack">{chosen !== undefined && props.children(chosen)}</div>
    </div>
  );
}

/** Only the rows in sight are rendered, so thousands of tables cost no more than twenty. */
function List(props: {
  readonly tables: Tables;
  readonly chosen: string | undefined;
  readonly choose: (table: string, replace?: boolean) => void;
}): ReactNode {
  const { tables, chosen, choose } = props;
  const frame = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: tables.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const at = tables.findIndex(({ name }) => name === chosen);
  useEffect(() => {
    if (at >= 0) rows.scrollToIndex(at);
  }, [at, rows]);
  const move = (event: KeyboardEvent): void => {
    const steps = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: Infinity };
    const next = steps[event.key as keyof typeof steps];
    if (next === undefined) return;
    event.preventDefault();
    choose(tables[Math.max(0, Math.min(tables.length - 1, next))]?.name ?? '', true);
  };
  return (
    <div
      ref={frame}
      className="listbox"
      role="listbox"
      aria-label="Tables"
      aria-activedescendant={at < 0 ? undefined : `table-${at}`}
      tabIndex={0}
      onKeyDown={move}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const { name, access, why, column, masked, hidden } = tables[index] as Tables[number];
          const withheld = [masked > 0 && `${masked} masked`, hidden > 0 && `${hidden} hidden`].filter(Boolean);
          return (
            <button
              key={name}
              id={`table-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === at}
              aria-posinset={index + 1}
              aria-setsize={tables.length}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => {
                choose(name);
                frame.current?.focus();
              }}
            >
              <span className="mono clipped">{revealed(name)}</span>
              <AccessBadge access={access} />
              <small className="muted clipped">{column ? `has ${column}` : withheld.join(', ') || why}</small>
            </button>
          );
        })}
      </div>
    </div>
  );
}
