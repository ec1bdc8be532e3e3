/** The config keys that are staged. A key that is not listed here can be neither read nor changed. */
import { DEFAULT_LIMITS, SERVICE_DEFAULTS } from '@sqlmoat/core/config';
import type { Cell, Kind } from './cells.js';
import type { Path } from './data.js';

/** The rows of each staged table, with their cells in the order of its columns. */
export type Tables = Readonly<Record<string, readonly (readonly Cell[])[]>>;

/** A config key, under the name of its column or variable. */
export interface Field {
  readonly name: string;
  readonly path: Path;
  readonly kind: Kind;
  /** What holds where the key is not set. */
  readonly fallback?: unknown;
}

/** A table with a row for each entry of a config section. */
export interface Entity {
  readonly table: string;
  /** The columns that name an entry, outermost first. */
  readonly keys: readonly string[];
  /** The section that each key is looked up in. */
  readonly sections: readonly string[];
  readonly fields: readonly Field[];
}

const LIMITS = ['rows', 'bytes', 'timeout_seconds', 'concurrency', 'memory_mb', 'scan_bytes'] as const;

function field(key: string, kind: Kind, name: string = key.replaceAll('.', '_')): Field {
  return { name, path: key.split('.'), kind };
}

function variable(key: string, kind: Kind, fallback?: unknown): Field {
  return { ...field(key, kind, key), fallback };
}

/** The rows of `global_variables`. The identity provider's addresses decide which tokens count, so they are left out. */
export const VARIABLES: readonly Field[] = [
  ...LIMITS.map((limit) => variable(`defaults.${limit}`, 'number', DEFAULT_LIMITS[limit])),
  ...Object.entries(SERVICE_DEFAULTS).map(([key, value]) => variable(`service.${key}`, 'number', value)),
  variable('service.allowed_hosts', 'list', []),
  variable('service.jwt.sources', 'list'),
  variable('service.jwt.scopes', 'list'),
  variable('service.jwt.attributes', 'json'),
];

/** The tables of named entries, each after the one that it nests in. */
export const ENTITIES: readonly Entity[] = [
  {
    table: 'sources',
    keys: ['name'],
    sections: ['sources'],
    fields: [
      ...['schemas', 'include', 'exclude', 'object_types'].map((key) => field(key, 'list')),
      ...['functions', 'operators', 'types'].map((key) => field(`${key}.allow`, 'list')),
      field('join_traps', 'text'),
      field('require_read_only_login', 'flag'),
      ...LIMITS.map((limit) => field(`limits.${limit}`, 'number')),
    ],
  },
  {
    table: 'tables',
    keys: ['source', 'table_name'],
    sections: ['sources', 'tables'],
    fields: ['description', 'filter', 'other_columns', 'review_state'].map((key) => field(key, 'text')),
  },
  {
    table: 'columns',
    keys: ['source', 'table_name', 'column_name'],
    sections: ['sources', 'tables', 'columns'],
    fields: [field('description', 'text'), field('hidden', 'flag'), field('mask', 'text'), field('filterable', 'flag')],
  },
  {
    table: 'principals',
    keys: ['name'],
    sections: ['principals'],
    fields: [field('sources', 'list'), field('attributes', 'json')],
  },
  {
    table: 'saved_queries',
    keys: ['name'],
    sections: ['queries'],
    fields: [...['description', 'source', 'sql'].map((key) => field(key, 'text')), field('params', 'list')],
  },
];

/** The keys of one relationship, in the order of their columns. */
export const RELATIONSHIP_KEYS = ['from', 'to', 'cardinality'] as const;

/** Each staged table's columns, as SQLite declares them, and those of its primary key. */
export const LAYOUT: Readonly<Record<string, { columns: readonly (readonly [string, string])[]; key: Path }>> = {
  global_variables: {
    columns: [
      ['variable_name', 'TEXT'],
      ['variable_value', 'TEXT'],
    ],
    key: ['variable_name'],
  },
  ...Object.fromEntries(
    ENTITIES.map(({ table, keys, fields }) => {
      // A number or flag may also be a variable reference, which is text.
      const types = fields.map(({ name, kind }) => [name, kind === 'number' || kind === 'flag' ? 'ANY' : 'TEXT']);
      return [table, { columns: [...keys.map((key) => [key, 'TEXT']), ...types], key: keys }];
    }),
  ),
  relationships: {
    columns: ['source', 'from_column', 'to_column', 'cardinality'].map((name) => [name, 'TEXT NOT NULL']),
    key: [],
  },
};
