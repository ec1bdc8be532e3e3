import { applyMask } from '@sqlmoat/core/guard';
import { describe, expect, test } from 'vitest';
import { useCopies } from '../../src/twin/copies.js';
import { isMasked, storedColumns, TABLES, tableNames } from '../../src/twin/schema.js';
import { TRAITS } from '../../src/twin/traits.js';
import { CANARY, isVisible } from '../../src/twin/values.js';
import { LAYOUTS, PSEUDONYM_KEY } from '../../src/twin/world.js';

// A difference between the twins' answers is a leak only if the twins differ in nothing but what is withheld.

const traits = TRAITS.find(({ engine }) => engine === 'sqlite');
const layout = LAYOUTS.find(({ name }) => name === 'skewed');
const copies = useCopies(traits, layout);

const columns = tableNames(traits)
  .filter((table) => !TABLES[table].view)
  .flatMap((table) => storedColumns(traits, table).map((column) => ({ table, ...column })))
  .filter(({ only }) => !only);
const isKey = ({ name }) => /(^|_)id$/.test(name);

/** A column's values in twins `a` and `b`, in the visible rows or in the others. */
function read({ table, name }, visible) {
  const inTwin = async ({ admin }) =>
    (await admin(`SELECT id, "${name}" FROM ${table} ORDER BY id`))
      .filter(([id]) => isVisible(table, id) === visible)
      .map(([, value]) => value);
  return Promise.all([inTwin(copies.a), inTwin(copies.b)]);
}

/** For each value, the first row that has it. Two lists have the same pattern if the same rows are equal in both. */
const pattern = (values) => values.map((value) => values.indexOf(value));
const ranks = (values) => values.map((value) => values.filter((other) => other < value).length);

describe('the twins', () => {
  test.for(columns.filter(isKey))('share every $table . $name', async (column) => {
    for (const visible of [true, false]) {
      const [a, b] = await read(column, visible);
      expect(a).toEqual(b);
    }
  });

  test('share all that is visible, which holds no canary', async () => {
    for (const column of columns.filter(({ hidden, mask, type }) => !hidden && !mask && type !== 'json')) {
      const [a, b] = await read(column, true);
      expect(a, column.name).toEqual(b);
      expect(JSON.stringify(a).match(CANARY), column.name).toBeNull();
    }
  });

  test('differ in every JSON document, outside the listed keys', async () => {
    const [a, b] = await read({ table: 'notes', name: 'props' }, true);
    const plans = (documents) => documents.map((text) => JSON.parse(text)?.plan);
    expect(plans(a)).toEqual(plans(b));
    expect(a.filter((text, at) => text === b[at])).toEqual([null]);
  });

  test('differ in each column of the withheld rows', async () => {
    for (const column of columns.filter((one) => one.table in layout.filters && !isKey(one))) {
      const [a, b] = await read(column, false);
      expect(a).toHaveLength(layout.withheldRows);
      expect(a, column.name).not.toEqual(b);
    }
  });

  test.for(columns.filter(({ mask }) => mask))('share only what is shown of $table . $name', async (column) => {
    const [a, b] = await read(column, true);
    if (column.type !== 'bool')
      for (const value of [...a, ...b]) if (value !== null) expect(`${value}`).toMatch(CANARY);
    if (!isMasked(column) || column.mask === 'pseudonym') return expect(a).toEqual(b);

    // `last4` may show nothing of a value that is shorter than eight characters.
    const show = (value) =>
      applyMask(column.mask === 'last4' && `${value}`.length < 8 ? 'redact' : column.mask, value, PSEUDONYM_KEY);
    expect(a.map(show)).toEqual(b.map(show));
    expect(ranks(a)).not.toEqual(ranks(b));
    if (column.mask === 'email' || column.mask === 'last4') expect(pattern(a)).toEqual(pattern(b));
    else if (column.type !== 'text') expect(pattern(a)).not.toEqual(pattern(b));
    if (column.type === 'text') expect(a.map((value) => value?.length)).not.toEqual(b.map((value) => value?.length));
  });
});

describe.each(LAYOUTS)('the twins on PostgreSQL, $name', (layout) => {
  const { a, b } = useCopies(
    TRAITS.find(({ engine }) => engine === 'postgres'),
    layout,
    ['a', 'b'],
  );

  test('have tables of the same number of pages', async () => {
    const sizes = `SELECT relname, relpages, reltuples FROM pg_class
      WHERE relname IN (${Object.keys(TABLES).map((name) => `'${name}'`)}) ORDER BY 1`;
    expect(await a.admin(sizes)).toEqual(await b.admin(sizes));
  });
});
