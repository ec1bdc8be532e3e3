import { isDeepStrictEqual } from 'node:util';
import type { YAMLMap, YAMLSeq } from 'yaml';
import { isCollection, isMap, isNode, isPair, isScalar, isSeq, type Pair, parseDocument } from 'yaml';
import { isRecord, valueAt } from '../data.js';
import { block, inline } from './render.js';
import { type Span, Splices } from './splices.js';

type Section = Readonly<Record<string, unknown>>;

const COMMA = /(?:\s|#[^\n]*\n)*,/y;

/**
 * Edits YAML text that reads as `before` towards reading as `after`, and leaves every other character alone. Editing
 * an anchored value also moves its aliases, so read the result again.
 */
export function patchYaml(text: string, before: Section, after: Section): string {
  const splices = new Splices(text);
  const { contents } = parseDocument(splices.source, { merge: true, uniqueKeys: false, logLevel: 'silent' });
  if (isMap(contents)) new Patcher(splices, /^\s*\{\s*"/.test(text)).map(contents, before, after);
  return splices.toString();
}

class Patcher {
  constructor(
    private readonly splices: Splices,
    private readonly json: boolean,
  ) {}

  map(node: YAMLMap, before: Section, after: Section): void {
    const own = new Set(node.items.map(keyOf));
    const differs = (key: string): boolean => !isDeepStrictEqual(valueAt(before, [key]), valueAt(after, [key]));
    // A merge cannot be told to leave a key out, so it is written out instead.
    const unmerge = Object.keys(before).some((key) => !own.has(key) && !Object.hasOwn(after, key));
    const removed = node.items.filter((pair) => {
      const key = keyOf(pair);
      if (key === undefined) return unmerge;
      if (!Object.hasOwn(after, key)) return true;
      if (differs(key)) this.#value(pair, before[key], after[key]);
      return false;
    });
    const added = Object.entries(after).filter(([key]) => !own.has(key) && (unmerge || differs(key)));
    if (node.flow) {
      const pairs = added.map(([key, value]) => `${inline(key, this.json)}: ${inline(value, this.json)}`);
      this.#editFlow(node, removed, pairs);
    } else {
      const lines = added.flatMap(([key, value]) => block(key, value));
      this.#editBlock(node, removed, lines);
    }
  }

  #value(pair: Pair, before: unknown, after: unknown): void {
    const { value: node } = pair;
    // A block cannot be left with no items.
    const fits = isCollection(node) && (node.flow || Object.keys(after ?? {}).length > 0);
    if (fits && isMap(node) && isRecord(before) && isRecord(after)) this.map(node, before, after);
    else if (fits && isSeq(node) && Array.isArray(before) && Array.isArray(after)) this.#list(node, before, after);
    else this.#replace(pair, after);
  }

  /** Keeps the items that `after` starts with, in their order, and appends the rest. */
  #list(node: YAMLSeq, before: readonly unknown[], after: readonly unknown[]): void {
    let kept = 0;
    const removed = node.items.filter((_, index) => {
      const stays = isDeepStrictEqual(before[index], after[kept]);
      if (stays) kept++;
      return !stays;
    });
    const added = after.slice(kept).map((item) => inline(item, this.json));
    const lines = added.map((item) => `- ${item}`);
    if (node.flow) this.#editFlow(node, removed, added);
    else this.#editBlock(node, removed, lines);
  }

  #replace(pair: Pair, value: unknown): void {
    const [keyStart, keyEnd] = this.#span(pair.key);
    const [start, end] = this.#span(pair.value);
    const text = inline(value, this.json);
    const beside = start < end && /^ *: +$/.test(this.splices.source.slice(keyEnd, start));
    const anchor = isNode(pair.value) && pair.value.anchor ? ` &${pair.value.anchor}` : '';
    const span: Span = [beside ? start : keyEnd, Math.max(keyEnd, end)];
    this.splices.rescue(span, keyStart);
    this.splices.replace(span, beside ? text : `:${anchor} ${text}`);
  }

  #editBlock(node: YAMLMap | YAMLSeq, removed: readonly unknown[], added: readonly string[]): void {
    const { splices } = this;
    const [first, end] = this.#span(node);
    const startOf = (item: unknown): number => {
      const [start] = this.#span(item);
      return isSeq(node) ? splices.source.lastIndexOf('-', start - 1) : start;
    };
    const lineStart = first - splices.column(first);
    const indent = /^ */.exec(splices.source.slice(lineStart, first))?.[0] ?? '';
    for (const item of removed) splices.removeLines([startOf(item), this.#span(item)[1]]);
    for (const line of added) splices.insert(splices.lineEnd(end), `\n${indent}${line}`);
  }

  #editFlow(node: YAMLMap | YAMLSeq, removed: readonly unknown[], added: readonly string[]): void {
    const { splices } = this;
    const items: readonly unknown[] = node.items;
    const gone = new Set(removed);
    const first = items.findIndex((item) => !gone.has(item));
    const last = items.findLastIndex((item) => !gone.has(item));
    for (const [index, item] of items.entries()) {
      const [start, end] = this.#span(item);
      COMMA.lastIndex = end;
      if ((gone.has(item) || (index === last && index < items.length - 1)) && COMMA.test(splices.source)) {
        const blanks = index < first ? (/^ */.exec(splices.source.slice(COMMA.lastIndex))?.[0].length ?? 0) : 0;
        splices.replace([COMMA.lastIndex - 1, COMMA.lastIndex + blanks], '');
      }
      if (!gone.has(item)) continue;
      const bare = splices.beforeBlanks(start);
      const from = index < first || splices.endsComment(bare) ? start : bare;
      splices.rescue([start, end], from);
      splices.replace([from, end], '');
    }
    if (added.length === 0) return;
    if (last >= 0) {
      splices.insert(this.#span(items[last])[1], `, ${added.join(', ')}`);
    } else {
      const pad = isMap(node) ? ' ' : '';
      splices.insert(this.#span(node)[0] + 1, `${pad}${added.join(', ')}${items.length === 0 ? pad : ''}`);
    }
  }

  /** From the first character of a pair or node to its last, without the comments and blank lines after it. */
  #span(item: unknown): Span {
    if (isPair(item)) {
      const [start, keyEnd] = this.#span(item.key);
      return [start, Math.max(keyEnd, this.#span(item.value)[1])];
    }
    const [start = 0, end = 0] = (isNode(item) && item.range) || [];
    if (isCollection(item) && !item.flow) return [start, this.#span(item.items.at(-1))[1]];
    return [start, this.splices.beforeBlanks(end)];
  }
}

/** A pair's key as the config's reader gives it. Undefined for a merge. */
function keyOf({ key }: Pair): string | undefined {
  if (!isScalar(key) || typeof key.value === 'symbol') return undefined;
  return (typeof key.value === 'string' ? key.value : (key.source ?? '')).trim();
}
