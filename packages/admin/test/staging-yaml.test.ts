import { parseConfigData } from '@sqlmoat/core/config';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { keysAt, valueAt, withChanges } from '../src/staging/data.js';
import { rewriteYaml } from '../src/staging/yaml/rewrite.js';

async function edit(text: string, edits: Record<string, unknown>) {
  const changes = Object.entries(edits).map(([path, to]) => ({ path: path.split('.'), from: undefined, to }));
  return rewriteYaml(text, withChanges(await parseConfigData(text), changes));
}

describe('editing YAML', () => {
  it.each([
    ['a scalar', 'a:   1   # one\nb: 007\n', { a: 2 }, 'a:   2   # one\nb: 007\n'],
    ['a new key', 'a:\n    b: 1 # one\n\n# c\nc: 2', { 'a.d': 'x y' }, 'a:\n    b: 1 # one\n    d: x y\n\n# c\nc: 2'],
    ['a new section', 'a: 1\n', { 'b.c.d': true }, 'a: 1\nb:\n  c: { d: true }\n'],
    ['an empty section', 'a: # none\nb: 1\n', { 'a.c': 1 }, 'a: { c: 1 } # none\nb: 1\n'],
    ['a removed key', 'a:\n  b: 1 # why\n  c: 2\n', { 'a.b': undefined }, 'a:\n  # why\n  c: 2\n'],
    ['the last key', 'a:\n  b: 1\nc: 2\n', { 'a.b': undefined }, 'a: {}\nc: 2\n'],
    ['a block scalar', 'a: | # head\n  # text\n  more\nb: 1\n', { a: 'x' }, '# head\na: x\nb: 1\n'],
    ['brackets', 'a: { b: 1, c: 2, d: 3 }\n', { 'a.b': undefined, 'a.d': undefined }, 'a: { c: 2 }\n'],
    ['a flow list', 'a: [x, "y"] # l\n', { a: ['y', '*'] }, 'a: ["y", "*"] # l\n'],
    ['a block list', 'a:\n- x # 1\n- y # 2\n', { a: ['y', 'z'] }, 'a:\n# 1\n- y # 2\n- z\n'],
    ['CRLF', 'a:\r\n  b: 1\r\n  c: 2\r\n', { 'a.b': undefined, 'a.d': 3 }, 'a:\r\n  c: 2\r\n  d: 3\r\n'],
    ['no-break spaces', 'a:\n\u00a0\u00a0b:\u00a01\n', { 'a.b': 2 }, 'a:\n\u00a0\u00a0b:\u00a02\n'],
    ['JSON', '{"a": {"b": 1, "c": 2}}', { 'a.c': undefined, 'a.d': 'x' }, '{"a": {"b": 1, "d": "x"}}'],
    ['an alias', 'a: &x { b: 1 }\nc: *x\n', { 'c.b': 2 }, 'a: &x { b: 1 }\nc: { b: 2 }\n'],
    ['an anchor', 'a: &x { b: 1 }\nc: *x\n', { 'a.b': 2 }, 'a: &x { b: 2 }\nc: { b: 1 }\n'],
    ['a merged key', 'a: &x { b: 1 }\nc:\n  <<: *x\n', { 'c.b': 2 }, 'a: &x { b: 1 }\nc:\n  <<: *x\n  b: 2\n'],
    [
      'a merged key that goes',
      'a: &x { b: 1, d: 2 }\nc:\n  <<: *x\n',
      { 'c.b': undefined },
      'a: &x { b: 1, d: 2 }\nc:\n  d: 2\n',
    ],
  ])('touches only %s', async (_, text, edits, expected) => {
    expect(await edit(text, edits)).toBe(expected);
  });

  it('refuses to remove an anchor that is in use', async () => {
    await expect(edit('z: 1\na: &x { b: 1 }\nc: *x\n', { a: undefined })).rejects.toThrow(/anchor/);
  });

  it('gives the wanted data and keeps every comment, whatever the style and the values', async () => {
    const name = fc.constantFrom('a', 'b', 'c', 'on', '1', 'x.y', 'constructor', 'k: #');
    const odd = fc.constantFrom('007', 'null', 'a\nb\n', '# no', '- x', 'a: b', '*', '\u00a0x', '\u2028', '\0', '');
    const scalar = fc.oneof(odd, fc.string(), fc.nat(), fc.boolean());
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        scalar,
        fc.array(fc.oneof(name, fc.record({ from: name, to: name }, { noNullPrototype: true })), { maxLength: 3 }),
        fc.dictionary(name, tie('value'), { maxKeys: 4, noNullPrototype: true }),
      ),
    }));
    const section = fc.dictionary(name, value, { minKeys: 2, noNullPrototype: true });
    const edits = fc.array(fc.tuple(fc.array(fc.nat(), { maxLength: 3 }), name, fc.option(value, { nil: undefined })));
    const styles = [
      (data: object) =>
        stringify(data, {
          blockQuote: false,
          lineWidth: 0,
          doubleQuotedAsJSON: true,
          defaultStringType: 'QUOTE_DOUBLE',
        }),
      (data: object) =>
        stringify(data, {
          indent: 4,
          indentSeq: false,
          blockQuote: false,
          lineWidth: 0,
          doubleQuotedAsJSON: true,
          defaultStringType: 'QUOTE_DOUBLE',
        }),
      (data: object) => `${JSON.stringify(data, null, 2)}\n`,
      (data: object) => `${JSON.stringify(data)}\n`,
    ];
    const property = fc.asyncProperty(
      section,
      edits,
      fc.constantFrom(...styles),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
      async (start, steps, style, newline, commented) => {
        let count = 0;
        const text = style({ version: 1, ...start }).replaceAll(
          '\n',
          () => (commented ? ` # note${count++}!` : '') + newline,
        );
        let wanted = await parseConfigData(text);
        for (const [turns, key, to] of steps) {
          const path: string[] = [];
          for (const turn of turns) {
            const keys = keysAt(wanted, path).filter((it) => it !== 'version');
            if (keys.length > 0) path.push(keys[turn % keys.length]);
          }
          const full = to === undefined && path.length > 0 ? path : [...path, key];
          wanted = withChanges(wanted, [{ path: full, from: valueAt(wanted, full), to }]);
        }
        const result = await rewriteYaml(text, wanted);
        expect(await parseConfigData(result)).toEqual(wanted);
        expect(result.match(/# note\d+!/g)?.length ?? 0).toBe(count);
        if (newline === '\r\n') expect(result).not.toMatch(/[^\r]\n/);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
