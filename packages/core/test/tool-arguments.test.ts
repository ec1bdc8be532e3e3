import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { params } from '../src/tools/arguments.js';
import { defineTool } from '../src/tools/tool.js';

const echo = defineTool({
  name: 'echo',
  description: 'Gives back its arguments.',
  input: {
    params,
    text: z.optional(z.string()),
    rows: z.optional(z.int().check(z.minimum(1))),
    flag: z.optional(z.boolean()),
    detail: z.optional(z.enum(['names'])),
  },
  run: async (args) => args,
});

test.each([
  [
    { rows: '2', flag: 'false' },
    { rows: 2, flag: false },
  ],
  [{ params: '[2, "a 1", null, 1.5e3, true]' }, { params: [2, 'a 1', null, 1500, true] }],
  [{ params: '[9007199254740993, "9007199254740993"]' }, { params: ['9007199254740993', '9007199254740993'] }],
  [{ params: '', rows: ' ', flag: 'null', detail: '' }, {}],
  [{ text: '2' }, { text: '2' }],
  [{ text: '' }, { text: '' }],
])('the arguments %j are read as %j', async (given, meant) => {
  expect(await echo.call(given, {})).toEqual(meant);
});

test.each([
  { rows: 'two' },
  { rows: '2.5' },
  { rows: '0' },
  { params: '[2' },
  { params: '{"a":1}' },
  { params: '[[1]]' },
])('%j is refused by its name', async (given) => {
  expect((await echo.call(given, {})).failure.message).toContain(`Bad arguments. ${Object.keys(given)[0]}`);
});
