import { CST, Lexer } from 'yaml';

/** A stretch of text, from its first offset to the one after its last. */
export type Span = readonly [start: number, end: number];

/** Edits to YAML text by offset. None of them loses a comment. */
export class Splices {
  /** The text as the config's reader sees it, at the same offsets. */
  readonly source: string;
  readonly #text: string;
  readonly #newline: string;
  readonly #comments: Span[] = [];
  readonly #edits: { readonly span: Span; readonly text: string }[] = [];

  constructor(text: string) {
    this.#text = text;
    this.#newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    this.source = text.replace(/\r(?!\n)/g, '\n').replace(/^[ \u00a0-]*(?:[\w.]+:[ \u00a0]+)?/gm, (start) => {
      return start.replaceAll('\u00a0', ' ');
    });
    let offset = 0;
    let previous = '';
    for (const token of new Lexer().lex(this.source)) {
      const isMarker = token === CST.SCALAR || token === CST.DOCUMENT || token === CST.FLOW_END;
      if (token.startsWith('#') && previous !== CST.SCALAR) {
        this.#comments.push([offset, offset + token.trimEnd().length]);
      }
      if (!isMarker) offset += token.length;
      previous = token;
    }
  }

  /** Replaces a span that holds no comment. Insertions at one offset keep the order in which they were made. */
  replace(span: Span, text: string): void {
    this.#edits.push({ span, text: text.replaceAll('\n', this.#newline) });
  }

  insert(offset: number, text: string): void {
    this.replace([offset, offset], text);
  }

  /** Moves the comments of a span that is about to be replaced onto lines of their own, before `offset`. */
  rescue(span: Span, offset: number): void {
    const indent = ' '.repeat(this.column(offset));
    const gap = /\S/.test(this.source[offset - 1] ?? '') ? ' ' : '';
    for (const comment of this.#commentsIn(span)) this.insert(offset, `${gap}${comment}\n${indent}`);
  }

  /** Removes the lines that a span touches, and leaves their comments in their place. */
  removeLines([start, end]: Span): void {
    const lines: Span = [start - this.column(start), this.lineEnd(end)];
    const indent = ' '.repeat(this.column(start));
    const kept = this.#commentsIn(lines).map((comment) => `\n${indent}${comment}`);
    // The break before the first line goes, so that a file with no final break stays so.
    const breakBefore = this.source[lines[0] - 2] === '\r' ? 2 : 1;
    this.replace([Math.max(0, lines[0] - breakBefore), lines[1]], kept.join(''));
  }

  column(offset: number): number {
    return offset === 0 ? 0 : offset - this.source.lastIndexOf('\n', offset - 1) - 1;
  }

  /** Where the line break after an offset starts. */
  lineEnd(offset: number): number {
    const next = /\r?\n|$/g;
    next.lastIndex = offset;
    return next.exec(this.source)?.index ?? this.source.length;
  }

  /** The offset that is left once the blanks before it are passed over. */
  beforeBlanks(offset: number): number {
    let at = offset;
    while (/[ \t\r\n]/.test(this.source[at - 1] ?? '')) at--;
    return at;
  }

  endsComment(offset: number): boolean {
    return this.#comments.some(([, end]) => end === offset);
  }

  /** The text with every edit made. */
  toString(): string {
    let at = 0;
    let result = '';
    for (const { span, text } of this.#edits.toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])) {
      result += this.#text.slice(at, span[0]) + text;
      at = Math.max(at, span[1]);
    }
    return result + this.#text.slice(at);
  }

  #commentsIn([from, to]: Span): string[] {
    return this.#comments.filter(([start]) => start >= from && start < to).map((span) => this.#text.slice(...span));
  }
}
