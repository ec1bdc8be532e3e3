/** Turns a config into rows, and edited rows into changes. A cell that was not edited never touches the file. */
import { isDeepStrictEqual } from 'node:util';
import { ConfigError } from '@sqlmoat/core';
import { type Cell, fromCell, toCell } from './cells.js';
import { type Change, keysAt, type Path, showPath, valueAt, withChanges } from './data.js';
import {
  type ConfigColumn,
  ENTITIES,
  type Entity,
  LISTS,
  type List,
  type Place,
  type Tables,
  VARIABLES,
} from './model.js';

/** The tables for a config as its file has it, with no variable expanded. */
export function tablesOf(data: unknown): Tables {
  const rowsOf = (entity: Entity): Cell[][] =>
    entriesOf(data, entity).map((names) => rowOf(names, entity.fields, valueAt(data, pathOf(entity, names))));
  return {
    global_variables: VARIABLES.map((variable) => [
      variable.name,
      variableCell(variable, valueAt(data, variable.path)),
    ]),
    ...Object.fromEntries(ENTITIES.map((entity) => [entity.table, rowsOf(entity)])),
    ...Object.fromEntries(
      LISTS.map((list) => [list.table, entriesOf(data, list).flatMap((names) => listRows(data, list, names))]),
    ),
  };
}

/** A variable's cell. One that is not set shows its default. */
export function variableCell({ kind, fallback }: ConfigColumn, value: unknown): string | null {
  return toCell(kind, value === undefined ? fallback : value)?.toString() ?? null;
}

/** Throws `ConfigError` unless the tables have the config's sources and name no other. */
export function checkSources(data: unknown, tables: Tables): void {
  const sources = new Set<unknown>(keysAt(data, ['sources']));
  const named = [...ENTITIES, ...LISTS]
    .filter(({ sections }) => sections[0]?.[0] === 'sources')
    .flatMap(({ table }) => tables[table] ?? []);
  if (tables.sources?.length === sources.size && named.every(([source]) => sources.has(source))) return;
  throw new ConfigError(
    `A source is a connection, so it cannot be added, renamed or removed here. The sources are ${[...sources].join(', ')}.`,
  );
}

/** How the tables differ from the config. Throws `ConfigError` where they could not stand for any config. */
export function changesOf(data: unknown, tables: Tables): Change[] {
  checkSources(data, tables);
  return [
    ...variableChanges(data, tables),
    ...ENTITIES.flatMap((entity) => [...entityChanges(data, entity, tables)]),
    ...LISTS.flatMap((list) => [...listChanges(data, list, tables)]),
  ];
}

function* variableChanges(data: unknown, tables: Tables): Generator<Change> {
  const cells = new Map(tables.global_variables?.map(([name, value]) => [name, value]));
  for (const variable of VARIABLES) {
    const cell = cells.get(variable.name) ?? null;
    cells.delete(variable.name);
    if (cell !== variableCell(variable, valueAt(data, variable.path))) yield* fieldChange(data, [], variable, cell);
  }
  for (const name of cells.keys()) {
    throw new ConfigError(
      `global_variables has a row for ${JSON.stringify(name)}, which is not a variable. Delete it.`,
    );
  }
}

function* entityChanges(data: unknown, entity: Entity, tables: Tables): Generator<Change> {
  const gone = new Map(entriesOf(data, entity).map((names) => [JSON.stringify(names), names]));
  for (const row of tables[entity.table] ?? []) {
    const names = row.slice(0, entity.keys.length).map(String);
    const path = pathOf(entity, names);
    if (!gone.delete(JSON.stringify(names))) {
      if (names.some((name) => name === '' || name !== name.trim() || name === '__proto__')) {
        throw new ConfigError(`${showPath(path)} has a name that is empty, reserved or has a space at one end.`);
      }
      yield { path, from: undefined, to: {} };
    }
    for (const [index, field] of entity.fields.entries()) {
      const cell = row[names.length + index] ?? null;
      if (cell !== toCell(field.kind, valueAt(data, [...path, ...field.path]))) {
        yield* fieldChange(data, path, field, cell);
      }
    }
  }
  const parents = entity.parent === undefined ? [[]] : (tables[entity.parent] ?? []);
  const kept = new Set(parents.map((row) => JSON.stringify(row.slice(0, entity.keys.length - 1))));
  for (const names of gone.values()) {
    // An entry goes with the one that it nests in, as a table's columns do.
    if (!kept.has(JSON.stringify(names.slice(0, -1)))) continue;
    yield { path: pathOf(entity, names), from: {}, to: undefined };
  }
}

function* fieldChange(data: unknown, entry: Path, field: ConfigColumn, cell: Cell): Generator<Change> {
  const path = [...entry, ...field.path];
  const [from, to] = [valueAt(data, path), fromCell(field.kind, cell, path)];
  if (!isDeepStrictEqual(from, to)) yield { path, from, to };
}

/** A list is replaced whole, since its items have no names. */
function* listChanges(data: unknown, list: List, tables: Tables): Generator<Change> {
  for (const names of entriesOf(data, list)) {
    const rows = tables[list.table]?.filter((row) => names.every((name, index) => row[index] === name)) ?? [];
    if (isDeepStrictEqual(rows, listRows(data, list, names))) continue;
    const path = [...pathOf(list, names), ...list.path];
    const itemOf = (row: readonly Cell[]): unknown => {
      const changes = list.fields.map((field, index) => {
        const to = fromCell(field.kind, row[names.length + index] ?? null, [...path, ...field.path]);
        return { path: field.path, from: undefined, to };
      });
      return withChanges({}, changes);
    };
    yield { path, from: valueAt(data, path), to: rows.map(itemOf) };
  }
}

function listRows(data: unknown, list: List, names: Path): Cell[][] {
  const items = valueAt(data, [...pathOf(list, names), ...list.path]);
  return (Array.isArray(items) ? items : []).map((item) => rowOf(names, list.fields, item));
}

function rowOf(names: Path, fields: readonly ConfigColumn[], entry: unknown): Cell[] {
  return [...names, ...fields.map(({ kind, path }) => toCell(kind, valueAt(entry, path)))];
}

/** The names that lead to each entry. */
function entriesOf(data: unknown, place: Place): Path[] {
  return place.sections.reduce<Path[]>(
    (outer, section) =>
      outer.flatMap((names) => keysAt(data, [...pathOf(place, names), ...section]).map((name) => [...names, name])),
    [[]],
  );
}

function pathOf({ sections }: Place, names: Path): Path {
  return names.flatMap((name, index) => [...(sections[index] ?? []), name]);
}
