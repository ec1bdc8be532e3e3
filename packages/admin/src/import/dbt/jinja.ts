/** Reads the Jinja in a metric's filter. Nothing is rendered: only the four calls that MetricFlow defines are understood. */
import { cannot } from '../omissions.js';

/** A call such as `TimeDimension('order__placed_at', 'month')`. */
export interface Reference {
  readonly kind: 'Dimension' | 'TimeDimension' | 'Entity' | 'Metric';
  /** Its `entity_path`, then the parts of its name between double underscores. A metric has only its name. */
  readonly path: readonly string[];
  readonly grain?: string;
  readonly datePart?: string;
  readonly groupBy: readonly string[];
}

/** A filter with a stand-in name for each call. */
export interface Template {
  readonly sql: string;
  readonly references: ReadonlyMap<string, Reference>;
}

type Argument = string | readonly string[] | undefined;

const PARAMETERS: Readonly<Record<Reference['kind'], readonly string[]>> = {
  Dimension: ['name', 'entity_path'],
  TimeDimension: ['time_dimension_name', 'time_granularity_name', 'entity_path', 'descending', 'date_part_name'],
  Entity: ['entity_name', 'entity_path'],
  Metric: ['metric_name', 'group_by'],
};
const METHODS: Readonly<Record<string, string>> = { grain: 'time_granularity_name', date_part: 'date_part_name' };
const STAND_IN = 'jinja__';
const UNKNOWN = 'Its filter holds Jinja other than Dimension(), TimeDimension(), Entity() and Metric().';

/** Throws `CannotImport`. */
export function readTemplate(template: string): Template {
  const references = new Map<string, Reference>();
  const sql = template.replace(/\{#[^#]*#\}|\{\{-?([^{}]*?)-?\}\}/g, (_, call: string | undefined) => {
    if (call === undefined) return '';
    const name = `${STAND_IN}${references.size}`;
    references.set(name, readCall(call));
    return ` ${name} `;
  });
  if (/\{[{%#]/.test(sql) || template.toLowerCase().includes(STAND_IN)) cannot(UNKNOWN);
  return { sql, references };
}

function readCall(call: string): Reference {
  const tokens = [...(call.match(/'\w*'|"\w*"|\w+|\S/g) ?? [])].reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  const need = (token: string): boolean => take(token) || cannot(UNKNOWN);
  const text = (): string => (/^['"](\w+)['"]$/.exec(tokens.pop() ?? '')?.[1] ?? cannot(UNKNOWN)).toLowerCase();
  const until = (end: string, read: () => void): void => {
    while (!take(end)) {
      read();
      if (tokens.at(-1) !== end) need(',');
    }
  };
  const value = (): Argument => {
    if (take('None')) return undefined;
    const end = take('[') ? ']' : take('(') ? ')' : undefined;
    if (!end) return text();
    const items: string[] = [];
    until(end, () => items.push(text()));
    return items;
  };

  const kind = (Object.keys(PARAMETERS) as Reference['kind'][]).find(take) ?? cannot(UNKNOWN);
  const parameters = PARAMETERS[kind];
  const given = new Map<string | undefined, Argument>();
  need('(');
  until(')', () => {
    const key = tokens.at(-2) === '=' ? tokens.splice(-2)[1] : parameters[given.size];
    if (key === undefined || !parameters.includes(key)) cannot(UNKNOWN);
    given.set(key, value());
  });
  while (take('.')) {
    const method = Object.keys(METHODS).find(take) ?? cannot(UNKNOWN);
    need('(');
    given.set(METHODS[method], text());
    need(')');
  }
  const list = (key: string | undefined): string[] => [given.get(key) ?? []].flat();
  const [name] = list(parameters[0]);
  if (tokens.length > 0 || name === undefined) return cannot(UNKNOWN);
  return {
    kind,
    path: kind === 'Metric' ? [name] : [...list('entity_path'), name].flatMap((part) => part.split('__')),
    grain: list('time_granularity_name')[0],
    datePart: list('date_part_name')[0],
    groupBy: list('group_by'),
  };
}
