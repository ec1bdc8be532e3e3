/** The table `DB_METADATA_CONTEXT`: its DDL, its signature, and the only statements that are ever run on it. */
import type { DialectName } from '@sqlmoat/core';
import type { ContextConfig } from '@sqlmoat/core/config';
import type { TableName, WriteSession } from '@sqlmoat/core/driver';
import { Stop } from '../stop.js';
import { type ColumnType, FLAVOURS, type Flavour, isWritable, type WritableDialect } from './flavours.js';

const NAME = 'DB_METADATA_CONTEXT';
const BATCH_ROWS = 500;

/** The columns that a sync fills, with their types and whether they may be null. */
const FIELDS = {
  object_key: ['hash', false],
  object_type: ['word', false],
  database_name: ['text', true],
  schema_name: ['text', false],
  object_name: ['text', false],
  signature: ['text', true],
  column_names: ['text', false],
  definition_sha256: ['hash', false],
  context: ['text', true],
  description: ['text', true],
  tags: ['text', false],
  classification_status: ['word', false],
  classification_source: ['word', true],
} as const satisfies Record<string, readonly [ColumnType, boolean]>;

const COLUMNS: Readonly<Record<string, readonly [ColumnType, boolean]>> = {
  id: ['id', false],
  ...FIELDS,
  is_active: ['flag', false],
  created_at: ['time', false],
  created_by: ['actor', false],
  updated_at: ['time', false],
  updated_by: ['actor', false],
};

/** The fields that only the owner may change once the owner has set them. */
export const CLASSIFICATION = [
  'context',
  'description',
  'tags',
  'classification_status',
  'classification_source',
] as const;

/** A live row. `column_names` and `tags` are JSON arrays. */
export type Row = { readonly [K in keyof typeof FIELDS]: (typeof FIELDS)[K][1] extends true ? string | null : string };

/** What a sync does. */
export interface Writes {
  readonly insert: readonly Row[];
  readonly update: readonly Row[];
  readonly deactivate: readonly Row[];
}

/** Whether a table is the index itself, which no pack holds. */
export function isIndexTable({ schema, name }: TableName, dialect: DialectName, settings: ContextConfig): boolean {
  if (!isWritable(dialect)) return false;
  return name.toUpperCase() === NAME && schema === (settings.index_schema ?? FLAVOURS[dialect].schema);
}

/** The index table of one source. */
export class IndexTable {
  readonly #flavour: Flavour;
  /** Its qualified name as SQL. */
  readonly name: string;

  constructor(dialect: WritableDialect, settings: ContextConfig) {
    this.#flavour = FLAVOURS[dialect];
    this.name = `${this.#flavour.quote(settings.index_schema ?? this.#flavour.schema)}.${NAME}`;
  }

  /** The statements for the owner to run. */
  ddl(): string {
    const { types, identity, active } = this.#flavour;
    const lines = Object.entries(COLUMNS).map(([name, [type, nullable]]) => {
      return `  ${name} ${types[type]} ${type === 'id' ? `${identity} PRIMARY KEY` : nullable ? 'NULL' : 'NOT NULL'}`;
    });
    const index = `CREATE UNIQUE INDEX ${NAME}_LIVE ON ${this.name} (object_key) WHERE ${active};`;
    return `CREATE TABLE ${this.name} (\n${lines.join(',\n')}\n);\n\n${index}\n`;
  }

  /** The live rows, once the table is shown to be exactly what `ddl` makes. It is never created or altered here. */
  async read(session: WriteSession): Promise<Row[]> {
    const { types, signature, active } = this.#flavour;
    const found = (await session.execute(signature, [this.name])).map(([line]) => String(line));
    const remedy = 'The owner creates it with the statements that `sqlmoat context index ddl` prints.';
    if (found.length === 0)
      throw new Stop('bad_index_table', `${this.name} does not exist, or the login cannot see it. ${remedy}`);
    const expected = [
      'an ordinary table',
      ...Object.entries(COLUMNS).map(([name, [type, nullable]]) => {
        return `column ${name} ${types[type]} ${nullable ? 'null' : 'not null'}${type === 'id' ? ' identity' : ''}`;
      }),
      'primary key id',
      `unique key object_key where ${active.replaceAll(' ', '')}`,
    ];
    const faults = [
      ...expected.filter((line) => !found.includes(line)).map((line) => `expected ${line}`),
      ...found.filter((line) => !expected.includes(line)).map((line) => `found ${line}`),
    ];
    if (faults.length > 0) {
      const list = faults.slice(0, 6).join('; ');
      throw new Stop(
        'bad_index_table',
        `${this.name} does not have the expected signature (${list}), and is never migrated. ${remedy}`,
      );
    }
    const names = Object.keys(FIELDS);
    const rows = await session.execute(`SELECT ${names.join(', ')} FROM ${this.name} WHERE ${active} ORDER BY id`);
    return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])) as Row);
  }

  /** Unless `asOwner`, the statement itself spares the classification of a row that the owner has set. */
  async write(session: WriteSession, writes: Writes, actor: number, asOwner: boolean): Promise<void> {
    const { types, records, actor: by, now, active, flag, update } = this.#flavour;
    const names = Object.keys(FIELDS);
    const given = records(
      Object.entries(FIELDS)
        .map(([name, [type]]) => `${name} ${types[type]}`)
        .join(', '),
    );
    const spared = (name: string): boolean => !asOwner && CLASSIFICATION.some((field) => field === name);
    const assignments = names.map((name) =>
      spared(name)
        ? `${name} = CASE WHEN t.classification_source = 'OWNER' THEN t.${name} ELSE r.${name} END`
        : `${name} = r.${name}`,
    );
    const change = (set: string): string =>
      `${update(this.name, `${set}, updated_at = ${now}, updated_by = ${by}`, given)} WHERE t.object_key = r.object_key AND t.${active}`;
    const statements = {
      insert: `INSERT INTO ${this.name} (${Object.keys(COLUMNS).slice(1).join(', ')})
        SELECT ${names.join(', ')}, ${flag(true)}, ${now}, ${by}, ${now}, ${by} FROM ${given}`,
      update: change(assignments.join(', ')),
      deactivate: change(`is_active = ${flag(false)}`),
    };
    for (const kind of asOwner ? (['insert', 'update', 'deactivate'] as const) : (['insert', 'update'] as const)) {
      for (let at = 0; at < writes[kind].length; at += BATCH_ROWS) {
        await session.execute(statements[kind], [JSON.stringify(writes[kind].slice(at, at + BATCH_ROWS)), actor]);
      }
    }
  }
}
