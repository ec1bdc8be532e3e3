import type { Node, SelectStmt } from 'libpg-query';
import { unparseable } from '../refuse.js';
import type { Lexed, Token } from '../token.js';
import type { Expr, Name, Span } from '../tree.js';
import { Extents } from './extents.js';

/** The refusal for a node or field that has no rule here, so that a newer parser cannot open a hole. */
export function unsupported(what: string): Error {
  return unparseable(`The query uses syntax that the guard does not read (${what}).`);
}

/** Makes a check that a node has no fields but these, and `location`. */
export function onlyFields(list: string): <T extends object>(node: T) => T {
  const known = new Set(['location', ...list.split(/\s+/)]);
  return (node) => {
    for (const field in node) if (!known.has(field)) throw unsupported(field);
    return node;
  };
}

/** The kind of a node. */
export function kindOf(node: Node | undefined): string {
  for (const kind in node) return kind;
  return '';
}

/** The strings of a list of String nodes. */
export function strings(nodes: readonly Node[] | undefined): string[] {
  return (nodes ?? []).map((node) => {
    if ('String' in node) return node.String.sval ?? '';
    throw unsupported(kindOf(node));
  });
}

/** The items of a List node. */
export function items(node: Node | undefined): Node[] {
  if (node && 'List' in node) return node.List.items ?? [];
  throw unsupported(kindOf(node));
}

/** A name whose place in the text is never needed. The parser has folded it already. */
export function unplaced(text: string | undefined): Name {
  return { text: text ?? '', quoted: true, start: -1, end: -1 };
}

/** Finds the parser's nodes among our tokens. It gives only where each starts, in UTF-8 bytes. */
export class Lowering {
  readonly parameterUses: Map<number, number> = new Map();
  /** The node that each expression was made from. */
  readonly nodes: Map<Expr, Node> = new Map();
  readonly #tokens: readonly Token[];
  readonly #byOffset: Map<number, number> = new Map();
  #extents: Extents | undefined;

  constructor(
    { text, tokens }: Lexed,
    readonly outermost: SelectStmt | undefined,
  ) {
    this.#tokens = tokens;
    const ascii = Buffer.byteLength(text) === text.length;
    let bytes = 0;
    let previous = 0;
    for (const [index, { start }] of tokens.entries()) {
      bytes += ascii ? start - previous : Buffer.byteLength(text.slice(previous, start));
      previous = start;
      this.#byOffset.set(bytes, index);
    }
  }

  /** The token `ahead` places after the one at a node's location. If none starts there, the two lexers disagree. */
  token(location: number | undefined, ahead = 0): Token {
    const index = this.#byOffset.get(location ?? 0);
    if (index === undefined) throw unparseable('The text could be read two ways.');
    return this.#tokens[index + ahead] ?? { type: 'end', text: '', key: '', start: -1, end: -1 };
  }

  /** Where an expression stands. Few queries need to know, so it is worked out on demand. */
  spanOf(expr: Expr): Span | undefined {
    const node = this.nodes.get(expr);
    this.#extents ??= new Extents(this.#tokens, (location) => this.#byOffset.get(location));
    return node && this.#extents.spanOf(node);
  }

  /** The parts of the dotted name that starts at a location. */
  names(location: number | undefined, parts: readonly string[]): Name[] {
    return parts.map((text, index) => {
      const { start, end } = this.token(location, 2 * index);
      const dotted = index === 0 || this.token(location, 2 * index - 1).key === '.';
      if (!dotted || this.token(location, 2 * index + 1).key === 'uescape') throw unsupported('UESCAPE');
      return { text, quoted: true, start, end };
    });
  }
}
