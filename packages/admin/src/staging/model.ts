/** The admin tables, as the config's declarations give them. A key that is not `editable` can be neither read nor changed. */
import { type AdminTable, type ConfigKey, configKeys, type Field, type Keys } from '@sqlmoat/core/config';
import type { Cell, Kind } from './cells.js';
import { type Path, showPath } from './data.js';

/** The rows of each staged table, with their cells in the order of its columns. */
export type Tables = Readonly<Record<string, readonly (readonly Cell[])[]>>;

/** A config key, under the name of its column or variable. */
export interface ConfigColumn {
  readonly name: string;
  readonly path: Path;
  readonly kind: Kind;
  readonly required: boolean;
  /** What holds where the key is not set. */
  readonly fallback?: unknown;
}

/** The way to some entries, such as `sources.NAME.tables.NAME`. */
export interface Place {
  /** The columns that name an entry, outermost first. */
  readonly keys: readonly string[];
  /** For each key, the section that it is looked up in, starting from the entry before. */
  readonly sections: readonly Path[];
}

/** A table with a row for each named entry of a config section. */
export interface Entity extends Place {
  readonly table: string;
  /** The table of the entries that these nest in. */
  readonly parent?: string;
  readonly fields: readonly ConfigColumn[];
}

/** A table with a row for each item of a list. Its `keys` name the entry that has the list at `path`. */
export interface List extends Place {
  readonly table: string;
  readonly path: Path;
  readonly fields: readonly ConfigColumn[];
}

/** All that can be staged. */
export interface Model {
  readonly variables: readonly ConfigColumn[];
  readonly entities: readonly Entity[];
  readonly lists: readonly List[];
}

/** An editable key, with the sections that lead to it. */
interface KeyAtPath {
  readonly path: Path;
  readonly key: ConfigKey;
}

const KINDS: Readonly<Record<Field['kind'], Kind>> = {
  text: 'text',
  number: 'number',
  flag: 'flag',
  list: 'list',
  named: 'json',
  section: 'json',
  mixed: 'json',
};

/** The model of a config with these keys. */
export function modelOf(root: Keys): Model {
  const entities: Entity[] = [];
  const lists: List[] = [];
  const addTables = (keys: Keys, outer: Place, parent?: string): void => {
    for (const { path, key } of editableIn(keys)) {
      const declared = tableOf(key);
      if (!declared) continue;
      const { table, nameColumn = 'name', referenceColumn = nameColumn } = declared;
      const inner = key.field.item?.keys ?? {};
      const fields = fieldsOf(inner, '_');
      if (key.field.kind === 'list') {
        checkWhole(key.field, path);
        lists.push({ ...outer, table, path, fields });
        continue;
      }
      const sections = [...outer.sections, path];
      entities.push({ table, parent, keys: [...outer.keys, nameColumn], sections, fields });
      addTables(inner, { keys: [...outer.keys, referenceColumn], sections }, table);
    }
  };
  addTables(root, { keys: [], sections: [] });
  return { variables: fieldsOf(root, '.'), entities, lists };
}

/** The editable keys, looking into sections: `limits.rows` is one, and `limits` is not. */
function editableIn(keys: Keys, above: Path = []): KeyAtPath[] {
  return Object.entries(keys).flatMap(([name, key]) => {
    if (!key.editable) return [];
    const path = [...above, name];
    return key.field.keys ? editableIn(key.field.keys, path) : { path, key };
  });
}

function tableOf({ editable }: ConfigKey): AdminTable | undefined {
  return typeof editable === 'object' && 'table' in editable ? editable : undefined;
}

/** The keys that each take one cell. */
function fieldsOf(keys: Keys, separator: string): ConfigColumn[] {
  return editableIn(keys)
    .filter(({ key }) => !tableOf(key))
    .map(({ path, key: { field, editable, required, default: fallback } }) => {
      checkWhole(field, path);
      const name = typeof editable === 'object' && 'column' in editable ? editable.column : path.join(separator);
      return { name, path, kind: KINDS[field.kind], required, fallback };
    });
}

/** A list or a cell of JSON is written whole, so whoever can edit it can edit every key inside it. */
function checkWhole({ keys = {}, item }: Field, path: Path): void {
  if (item) checkWhole(item, path);
  for (const [name, { editable, field }] of Object.entries(keys)) {
    if (!editable)
      throw new Error(`${showPath([...path, name])} is not editable, but is in a value that is edited whole.`);
    checkWhole(field, [...path, name]);
  }
}

const MODEL = modelOf(configKeys);

/** The rows of `global_variables`. */
export const VARIABLES: readonly ConfigColumn[] = MODEL.variables;

/** The tables of named entries, each after the one that it nests in. */
export const ENTITIES: readonly Entity[] = MODEL.entities;

/** The tables of list items. */
export const LISTS: readonly List[] = MODEL.lists;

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
      const types = fields.map((field) => [field.name, typeOf(field)]);
      return [table, { columns: [...keys.map((key) => [key, 'TEXT']), ...types], key: keys }];
    }),
  ),
  ...Object.fromEntries(
    LISTS.map(({ table, keys, fields }) => {
      const types = fields.map((field) => [field.name, `${typeOf(field)}${field.required ? ' NOT NULL' : ''}`]);
      return [table, { columns: [...keys.map((key) => [key, 'TEXT NOT NULL']), ...types], key: [] }];
    }),
  ),
};

/** A number or flag may also be a variable reference, which is text. */
function typeOf({ kind }: ConfigColumn): string {
  return kind === 'number' || kind === 'flag' ? 'ANY' : 'TEXT';
}
