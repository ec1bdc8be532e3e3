import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';

export interface Series {
  readonly name: string;
  /** A CSS colour. */
  readonly colour: string;
  /** One for each of the chart's times. Null where there is nothing to measure. */
  readonly values: readonly (number | null)[];
}

interface Props {
  readonly label: string;
  readonly kind: 'bars' | 'lines';
  readonly times: readonly string[];
  readonly stepMs: number;
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
}

const HEIGHT = 168;
const EDGE = { left: 46, top: 8, bottom: 22 };
const LABEL_WIDTH = 84;
const HOUR_MS = 3_600_000;

/** Stacked bars or lines over time. The pointer or the arrow keys pick a time, and the legend gives its values. */
export function Chart({ label, kind, times, stepMs, series, format }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [picked, setPicked] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);

  const below = (at: number, end: number): number =>
    series.slice(0, end).reduce((sum, { values }) => sum + (values[at] ?? 0), 0);
  const highest = kind === 'bars' ? times.map((_, at) => below(at, series.length)) : series.flatMap((it) => it.values);
  const top = ceiling(Math.max(...highest.map(Number)));
  const slot = Math.max(0, width - EDGE.left) / times.length;
  const x = (at: number): number => EDGE.left + (at + 0.5) * slot;
  const y = (value: number): number => EDGE.top + (1 - value / top) * (HEIGHT - EDGE.top - EDGE.bottom);
  const pick = (at: number): void => setPicked(Math.max(0, Math.min(times.length - 1, at)));
  const every = Math.ceil(LABEL_WIDTH / (slot || 1));
  const when = picked === undefined ? undefined : timeLabel(times[picked] ?? '', true, stepMs < 24 * HOUR_MS);
  const spoken = series.map(({ name, values }) => `${name} ${format(values[picked ?? 0] ?? 0)}`).join(', ');

  return (
    <div className="chart">
      <div
        ref={frame}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={times.length - 1}
        aria-valuenow={picked ?? 0}
        aria-valuetext={when && `${when}: ${spoken}`}
        onFocus={() => setPicked((at) => at ?? times.length - 1)}
        onBlur={() => setPicked(undefined)}
        onPointerLeave={() => setPicked(undefined)}
        onPointerMove={({ clientX, currentTarget }) =>
          pick(Math.floor((clientX - currentTarget.getBoundingClientRect().left - EDGE.left) / slot))
        }
        onKeyDown={({ key }) => key.startsWith('Arrow') && pick((picked ?? 0) + (/Left|Down/.test(key) ? -1 : 1))}
      >
        <svg width={width} height={HEIGHT} aria-hidden="true">
          {picked !== undefined && (
            <rect className="picked" x={x(picked) - slot / 2} y={0} width={slot} height={y(0)} rx={3} />
          )}
          {[0, top / 2, top].map((value) => (
            <g key={value}>
              <line x1={EDGE.left} x2={width} y1={y(value)} y2={y(value)} />
              <text x={EDGE.left - 8} y={y(value) + 4} textAnchor="end">
                {format(value)}
              </text>
            </g>
          ))}
          {times.map(
            (time, at) =>
              at % every === Math.floor(every / 3) &&
              x(at) < width - LABEL_WIDTH / 4 && (
                <text key={time} x={x(at)} y={HEIGHT - 4} textAnchor="middle">
                  {timeLabel(time, stepMs > HOUR_MS, stepMs <= HOUR_MS)}
                </text>
              ),
          )}
          {series.map(({ name, colour, values }, index) => {
            const bar = (value: number, at: number): string =>
              `M${x(at) - slot * 0.36} ${y(below(at, index))}h${slot * 0.72}V${y(below(at, index) + value)}h${-slot * 0.72}z`;
            // The last step draws a dot where a value stands alone.
            const point = (value: number, at: number): string =>
              `${values[at - 1] == null ? 'M' : 'L'}${x(at)} ${y(value)}h0`;
            const path = values.map((value, at) => (value === null ? '' : (kind === 'bars' ? bar : point)(value, at)));
            return <path key={name} className={kind} d={path.join('')} style={{ color: colour }} />;
          })}
        </svg>
      </div>
      <ul className="legend">
        {series.map(({ name, colour, values }) => {
          const value = picked === undefined ? undefined : values[picked];
          return (
            <li key={name}>
              <i style={{ background: colour }} />
              {name} {value != null && <strong>{format(value)}</strong>}
            </li>
          );
        })}
        <li className="when">{when}</li>
      </ul>
    </div>
  );
}

/** A round number, with a round half, that is no less than a value. */
function ceiling(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return ([2, 4, 6, 8, 10].find((step) => step * power >= value) ?? 10) * power;
}

function timeLabel(time: string, withDay: boolean, withClock: boolean): string {
  const day = withDay ? ({ month: 'short', day: 'numeric' } as const) : {};
  const clock = withClock ? ({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const) : {};
  return new Date(time).toLocaleString('en', { ...day, ...clock });
}
